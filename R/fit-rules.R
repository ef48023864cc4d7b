# From features on the grid to a rule set on the user's columns, each rule in
# the form that is easiest to read.

# Gives the `rules`, and for each whether it is its feature's opposite
# (`is_flipped`): 1 less the feature's value.
features_as_rules <- function(features, problem) {
  factors <- features$factors
  own <- factors_as_conditions(factors, problem)
  other <- factors_as_conditions(opposite_factors(factors), problem)
  columns <- problem$encoder$columns
  harder <- reading_effort(own, columns) - reading_effort(other, columns)
  forms <- Map(function(at, i) {
    choose <- if (features$table[[i]] > 0) tabled_form else choose_form
    choose(features_subset(features, i), harder[at], problem)
  }, split_runs(seq_along(harder), features$order), seq_along(features$order))
  is_turned <- as.logical(pluck_each(forms, "is_turned"))
  chosen <- seq_along(harder) + length(harder) * is_turned
  conditions <- take(bind_tables(own, other), chosen)
  fields <- lapply(conditions, vapply, deparse1, "", control = "exact")
  key <- do.call(paste, fields)
  # `x == 0` would not be monotone on new values.
  columns$whole_from[problem$settings$monotone != 0] <- NA
  tables <- list(
    columns = columns, width = problem$encoder$width, conditions = conditions
  )
  list(
    rules = plain_rules(new_rule_set(
      tables, as.character(pluck_each(forms, "basis")), features$order,
      match(key, key), lapply(forms, `[[`, "true_for")
    )),
    is_flipped = as.logical(pluck_each(forms, "is_flipped"))
  )
}

opposite_factors <- function(factors) {
  factors[c("from", "to")] <- factors[c("to", "from")]
  factors$bins <- lapply(factors$bins, `!`)
  factors
}

# For one feature: its `basis`, which factors are turned into their opposites,
# and whether that flips its value. `harder` is how much harder each factor is
# to read than its opposite.
choose_form <- function(feature, harder, problem) {
  factors <- feature$factors
  form <- function(basis, is_turned, is_flipped = any(is_turned)) {
    is_turned <- rep_len(is_turned, feature$order)
    list(basis = basis, is_turned = is_turned, is_flipped = is_flipped)
  }
  if (any(factors$from > 0)) {
    # Missing values give 0 whichever way a ramp runs.
    j <- problem$grid$columns[[factors$column[[1]]]]
    columns <- problem$encoder$columns
    is_whole <- !columns$has_missing[[j]] && length(columns$special[[j]]) == 0
    falls <- feature$order == 1 && factors$from > factors$to
    return(form("ramp", is_whole && falls))
  }
  bases <- problem$settings$bases
  if (feature$is_parity) {
    rises <- vapply(factors$bins, function(bins) !bins[[1]], NA)
    is_turned <- harder > 0 | (harder == 0 & !rises)
    return(form("xor", is_turned, sum(is_turned) %% 2 == 1))
  }
  prefers_opposite <- is_opposite_plainer(feature, sum(harder), problem$grid)
  if (feature$order == 1) {
    return(form(plain_basis(bases), prefers_opposite))
  }
  is_or <- "or" %in% bases && (prefers_opposite || !"and" %in% bases)
  form(if (is_or) "or" else "and", is_or)
}

# As choose_form(), with the rule's `true_for`. The factors are turned all
# together, and only if some basis has the verdict that this takes.
tabled_form <- function(feature, harder, problem) {
  order <- feature$order
  harder <- sum(harder)
  mirrored <- mirrored_tables(feature$table, order)
  tables <- c(mirrored, opposite_tables(mirrored, order), feature$table)
  # A cover is sought without XOR, and so may have a parity of the user's.
  settings <- problem$settings
  settings$bases <- setdiff(settings$bases, "xor")
  basis <- tables_basis(tables, order, searched_verdicts(settings))
  is_wanted <-
    c(harder > 0, is_opposite_plainer(feature, harder, problem$grid), TRUE)
  at <- which(is_wanted & !is.na(basis))[[1]]
  list(
    basis = basis[[at]], is_turned = rep(at < 3, order), is_flipped = at == 2,
    true_for = table_true_for(tables[[at]])
  )
}

# Of two forms that read as easily, the rarer is the plainer.
is_opposite_plainer <- function(feature, harder, grid) {
  harder > 0 || (harder == 0 && mean(feature_holds(feature, grid)) > 0.5)
}

# A negation counts 1, a clause for missing values 2, and each further level a
# half.
reading_effort <- function(conditions, columns) {
  operator <- conditions$operator
  is_nominal <- columns$type[conditions$column] == "nominal"
  (operator %in% c("!=", "false", "!is.na")) +
    2 * (conditions$if_missing & operator != "is.na") +
    is_nominal * pmax(lengths(conditions$labels) - 1, 0) / 2
}

factors_as_conditions <- function(factors, problem) {
  each <- lapply(seq_along(factors$column), function(at) {
    factor_as_condition(lapply(factors, `[[`, at), problem)
  })
  Reduce(bind_tables, each, new_conditions(integer(), character()))
}

factor_as_condition <- function(factor, problem) {
  grid <- problem$grid
  i <- factor$column
  j <- grid$columns[[i]]
  knots <- grid$knots[[i]]
  if (factor$from > 0) {
    ends <- knots[c(factor$from, factor$to)]
    return(new_conditions(j, "ramp", ends[[1]], to = ends[[2]]))
  }
  columns <- problem$encoder$columns
  bins <- factor$bins
  ordinary <- bins[seq_len(length(knots) + 1)]
  coded <- bins[length(ordinary) + seq_along(grid$codes[[i]])]
  condition <- if (columns$type[[j]] == "nominal") {
    levels <- levels(problem$input$predictors$values[[j]])
    seen <- columns$levels[[j]] %||% levels
    at <- match(match(seen, levels), grid$codes[[i]], nomatch = 0)
    levels_condition(j, seen, bins[at + 1])
  } else if (sum(diff(ordinary) != 0) == 2) {
    # See middle_bins().
    new_conditions(j, if (ordinary[[1]]) "!=" else "==", 1)
  } else if (any(ordinary != ordinary[[1]])) {
    knot <- knots[[sum(ordinary == ordinary[[1]])]]
    step_condition(i, knot, ordinary[[1]], problem)
  } else if (any(coded != ordinary[[1]])) {
    code <- grid$codes[[i]][coded != ordinary[[1]]]
    new_conditions(j, if (ordinary[[1]]) "!=" else "==", code)
  } else {
    new_conditions(j, if (ordinary[[1]]) "!is.na" else "is.na")
  }
  condition$if_missing <- bins[[length(bins)]] &&
    (has_gaps(condition, columns) || condition$operator == "is.na")
  condition
}

levels_condition <- function(j, levels, is_in) {
  if (all(is_in) || !any(is_in)) {
    new_conditions(j, if (any(is_in)) "!is.na" else "is.na")
  } else if (sum(is_in) == 1) {
    new_conditions(j, "==", labels = list(levels[is_in]))
  } else if (sum(!is_in) == 1) {
    new_conditions(j, "!=", labels = list(levels[!is_in]))
  } else {
    new_conditions(j, "%in%", labels = list(levels[is_in]))
  }
}

# The learner's own threshold becomes the shortest that splits the rows alike.
step_condition <- function(i, knot, is_below, problem) {
  grid <- problem$grid
  predictors <- problem$input$predictors
  j <- grid$columns[[i]]
  if (grid$is_free[[i]]) {
    x <- amounts_of(predictors, j, grid$codes[[i]])
    knot <- thresholds_between(
      max(x[which(x <= knot)]), min(x[which(x > knot)]), predictors$type[[j]]
    )
  }
  cut <- list(column = j, threshold = knot)
  above <- threshold_conditions(cut, predictors, FALSE)[[1]]
  reverse_conditions(above, which(is_below))
}
