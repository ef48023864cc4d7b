# What a set's interaction looks like: its cells, and the rule that best tells
# it. A `side` of a column says which of its levels a condition holds for.

# For each set: its `labels`, `n`, `mean` and `target` (interact-find.R), and
# its `rule`: a `basis`, its `columns` and their `sides`.
describe_sets <- function(sets, study, factors, input) {
  tables <- test_sets(sets, list(
    study = study, checked = -Inf, significant = -Inf,
    control = control_for_c(search_control(), NULL)
  ))
  used <- unique(study$columns[unlist(sets)])
  labels <- lapply(used, level_labels, factors = factors)
  names(labels) <- factors$columns$name[used]
  Map(function(set, totals, expected) {
    columns <- study$columns[set]
    cells <- cell_figures(totals, expected, study, input$outcome)
    list(
      labels = labels[match(columns, used)], n = cells$n, mean = cells$mean,
      target = cells$target, rule = telling_rule(cells, columns, factors)
    )
  }, sets, tables$totals, tables$expected)
}

# Each cell's `n`, `sum` and `mean`, and its `residual` and `variance` under
# main effects. Of many classes, the `target` is the one that they fit worst.
cell_figures <- function(totals, expected, study, outcome) {
  if (study$classes == 0) {
    n <- totals[1, ]
    return(list(
      n = n, sum = totals[2, ], residual = totals[2, ] - expected[1, ],
      variance = n, mean = study$centre + study$scale * totals[2, ] / n,
      target = 1L
    ))
  }
  n <- colSums(totals)
  classes <- search_targets(outcome)
  misfit <- rowSums((totals - expected)^2 / expected, na.rm = TRUE)
  target <- which.max(misfit[classes])
  seen <- totals[classes[[target]], ]
  fitted <- expected[classes[[target]], ]
  list(
    n = n, sum = seen, residual = seen - fitted, mean = seen / n,
    variance = pmax(fitted * (1 - fitted / pmax(n, 1)), 0), target = target
  )
}

# The rule that adds most to the main effects, on its higher side. Several forms
# add the same, and of those it is the one that goes best with the outcome.
telling_rule <- function(cells, columns, factors) {
  counts <- factors$levels[columns]
  place <- arrayInd(seq_along(cells$n), rev(counts))
  level <- lapply(rev(seq_along(counts)), function(f) place[, f])
  sides <- Map(column_sides, columns, level, list(cells), list(factors))
  used <- cells$n > 0
  level <- take(level, used)
  cells <- take(cells[c("n", "sum", "residual", "variance")], used)

  parts <- if (length(columns) == 2) list(1:2) else list(1:2, -2, 2:3, 1:3)
  forms <- lapply(parts, function(part) rule_forms(sides[part], level[part]))
  holds <- do.call(cbind, lapply(forms, `[[`, "holds"))
  best <- best_form(holds, cells, level)
  sizes <- vapply(forms, function(form) ncol(form$holds), 0L)
  k <- which(best <= cumsum(sizes))[[1]]
  counts <- vapply(sides[parts[[k]]], ncol, 0L)
  chosen <- arrayInd(best - sum(sizes[seq_len(k - 1)]), c(counts, 3))
  list(
    basis = rule_bases[[chosen[[length(chosen)]]]],
    columns = columns[parts[[k]]],
    sides = Map(\(all, i) all[, i], sides[parts[[k]]], chosen[-length(chosen)])
  )
}

# Enough for a variant's three, and few enough for triples to be quick.
most_splits <- 4

# A matrix with a line for each level, and a column for each side.
column_sides <- function(j, level, cells, factors) {
  count <- factors$levels[[j]]
  lines <- matrix(cells$residual[order(level)], count, byrow = TRUE)
  weight <- rowSums(matrix(cells$variance[order(level)], count, byrow = TRUE))
  place <- seq_len(count)
  if (factors$columns$type[[j]] == "nominal" && count > 2) {
    root <- sqrt(weight + 1e-9)
    place <- rank(svd(lines / root, 1, 0)$u / root, ties.method = "first")
  }
  sides <- outer(place, seq_len(count - 1), ">")
  is_whole <- !is.na(factors$columns$whole_from[[j]]) &&
    !anyNA(column_cuts(factors, j)$below)
  if (is_whole) {
    sides <- cbind(sides, outer(place, place[-c(1, count)], "=="))
  }
  if (ncol(sides) > most_splits) {
    inside <- drop(weight %*% sides)
    worth <- rowSums(crossprod(sides, lines)^2) /
      (inside * (sum(weight) - inside) + 1e-9)
    sides <- sides[, sort(order(-worth)[seq_len(most_splits)])]
  }
  cbind(sides, !sides)
}

# Where each rule `holds`, by the side of each column and then by basis.
rule_forms <- function(sides, level) {
  counts <- vapply(sides, ncol, 0L)
  chosen <- arrayInd(seq_len(prod(counts)), counts)
  true <- 0L
  for (f in seq_along(sides)) {
    true <- true + sides[[f]][level[[f]], chosen[, f], drop = FALSE]
  }
  list(holds = cbind(true == length(sides), true > 0L, true %% 2L == 1L))
}

best_form <- function(holds, cells, level) {
  root <- sqrt(cells$variance)
  effects <- do.call(cbind, lapply(level, \(x) outer(x, unique(x), "==")))
  room <- colSums(stats::.lm.fit(effects * root, holds * root)$residuals^2)
  adds <- drop(cells$residual %*% holds) / sqrt(room)
  adds[room <= 1e-9 * sum(cells$variance)] <- 0
  inside <- drop(cells$n %*% holds)
  lead <- cells$sum - cells$n * sum(cells$sum) / sum(cells$n)
  goes <- drop(lead %*% holds) / sqrt(inside * (sum(cells$n) - inside))
  tied <- which(adds >= (1 - 1e-4) * max(adds) & is.finite(goes))
  tied[[which.max(signif(goes[tied], 9))]]
}

set_rules <- function(rules, factors) {
  columns <- lapply(rules, `[[`, "columns")
  sides <- unlist(lapply(rules, `[[`, "sides"), recursive = FALSE)
  conditions <- c(
    list(new_conditions(integer(), character())),
    Map(side_condition, unlist(columns), sides, list(factors))
  )
  factors$conditions <- do.call(Map, c(list(c), conditions))
  basis <- as.character(pluck_each(rules, "basis"))
  plain_rules(new_rule_set(factors, basis, lengths(columns), seq_along(sides)))
}

side_condition <- function(j, side, factors) {
  type <- factors$columns$type[[j]]
  if (type %in% level_types) {
    labels <- unlist(level_members(factors, j)[side])
    return(new_conditions(j, "%in%", labels = list(labels)))
  }
  cuts <- column_cuts(factors, j)
  changes <- which(diff(side) != 0)
  if (length(changes) == 2) {
    operator <- if (side[[1]]) "!=" else "=="
    return(new_conditions(j, operator, cuts$below[[changes[[2]]]]))
  }
  operators <- if (type == "logical") c("true", "false") else c(">", "<=")
  new_conditions(j, operators[[side[[1]] + 1]], cuts$threshold[[changes]])
}
