# A column's effect: what it adds to the totals at each of its values, compared
# with the average training row, while the other columns' factors in its rules
# (model-columns.R) stay at their means.

# Ramps on one column multiply to a curve, which this many points draw.
curve_points <- 41
# Up to this many whole numbers are shown one by one, like levels.
most_listed_numbers <- 6

# Where to show column `j`: `x`, as its conditions read it, and for each element
# its `value` on a curve, or else its `level` in words.
effect_points <- function(model, j) {
  columns <- model$rules$columns
  conditions <- model$rules$conditions
  conditions <- take(conditions, which(conditions$column == j))
  type <- columns$type[[j]]
  curve <- double()
  if (type %in% level_types) {
    listed <- columns$levels[[j]] %||% unique(unlist(conditions$labels))
    if (is.null(columns$levels[[j]])) {
      listed <- c(listed, new_names("(other)", listed))
    }
  } else if (type == "logical") {
    listed <- c(FALSE, TRUE)
  } else {
    listed <- as.double(columns$special[[j]])
    range <- take(model$trained_on[c("low", "high", "is_whole")], j)
    curve <- setdiff(amount_points(conditions, listed, range), listed)
    if (type == "number" && length(curve) <= most_listed_numbers) {
      listed <- c(curve, listed)
      curve <- double()
    }
  }
  gap <- if (columns$has_missing[[j]]) NA
  x <- c(if (length(curve) > 0) curve, listed, gap)
  words <- if (is.double(listed)) sprintf("%.15g", listed) else listed
  list(
    x = if (type %in% level_types) factor(x, listed) else x,
    value = c(curve, rep(NA_real_, length(x) - length(curve))),
    level = c(
      rep(NA_character_, length(curve)), words, rep("missing", length(gap))
    )
  )
}

# The usual `range`, widened to every threshold, with a point on each side of a
# jump.
amount_points <- function(conditions, special, range) {
  is_code <- conditions$operator %in% c("==", "!=") &
    conditions$threshold %in% special
  conditions <- take(conditions, !is_code)
  jumps <- conditions$threshold[!conditions$operator %in% graded_bases]
  ends <- c(range$low, range$high, conditions$threshold, conditions$to)
  ends <- ends[is.finite(ends)]
  if (length(ends) == 0) {
    return(double())
  }
  points <- c(ends, seq(min(ends), max(ends), length.out = curve_points))
  near <- if (range$is_whole) 1 else 1e-6 * (max(ends) - min(ends))
  beside <- c(jumps - near, jumps + near)
  points <- c(points, beside[which(beside > min(ends) & beside < max(ends))])
  is_above <- conditions$operator %in% c(">", "<=")
  points <- c(points, conditions$threshold[is_above] + near)
  points <- points[is.finite(points)]
  sort(unique(if (range$is_whole) floor(points) else points))
}

# A matrix with a row for each of `x` and a column for each total.
column_effect <- function(model, name, x) {
  rules <- model$rules
  j <- match(name, rules$columns$name)
  if (is.na(j)) {
    return(matrix(0, length(x), length(model$intercept)))
  }
  own <- which(rules$conditions$column == j)
  table <- as_table(list2DF(stats::setNames(list(x), name)), "x")
  values <- matrix(0, length(x), length(rules$conditions$column))
  values[, own] <- rules_values_on(
    rules_subset(single_rules(rules), own),
    new_predictors(table, name)
  )
  factors <- product_factors(rules)
  means <- model$factor_means[factors$mean_at]
  at <- which(factors$column == j)
  moves <- factor_values(factors, values)[, at, drop = FALSE] -
    rep(means[at], each = length(x))
  weights <- product_weights(factors, model$coefficients)
  others <- other_factors(rbind(means), factors$rule)[at]
  moves %*% (others * weights[factors$rule[at], , drop = FALSE])
}

# One column's rows of a table of effects, total after total. `...` is more
# columns, each a matrix like `effect`.
effect_rows <- function(model, j, points, ...) {
  columns <- model$rules$columns
  classes <- outcome_family(model$outcome)$total_names
  figures <- lapply(list(...), as.vector)
  count <- length(figures[[1]])
  list2DF(c(
    list(column = rep(columns$name[[j]], count)),
    if (!is.null(classes)) list(class = rep(classes, each = length(points$x))),
    list(type = rep(columns$type[[j]], count)),
    lapply(points[c("value", "level")], rep_len, count), figures
  ))
}

model_effects <- function(model, names) {
  do.call(rbind, lapply(names, function(name) {
    j <- match(name, model$rules$columns$name)
    points <- effect_points(model, j)
    effect_rows(model, j, points, effect = column_effect(model, name, points$x))
  }))
}

# The columns that share a rule with another.
interacting_columns <- function(rules) {
  columns <- rules_columns(rules)
  unique(as.character(unlist(columns[lengths(columns) > 1])))
}
