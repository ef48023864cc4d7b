# The model that every learner returns. Users save it, so the fields below keep
# their meaning for as long as the package lives. A "total" is the intercept
# plus each coefficient times its rule's value. There is one for each class if
# there are more than two, and else only one.
#
# format_version  see saved-open.R
# rules           a rule set (rule-table.R), most important first; no constants
# intercept       for each total
# coefficients    a matrix: one row a rule, one column a total
# support         for each rule: its weighted mean value, which for a rule that
#                 is true or false is a share of the rows; NA for the bases
#                 "product" and "linear"
# means           the same, for every basis
# kept            for each rule: whether the user forced it in
# column_spread   for each of the rules' columns: how far it moves the totals
# importance      like `coefficients`: the standard deviation of that term
# outcome         see data-outcome.R
# link            what the totals mean (model-link.R): a `name` and a `scale`
# learner         the function's name
# settings        a named list of plain values: its arguments, and its choices
# exact           whether every search behind the rules was finished
# fit             NULL, or `rows`, `weight` (their total, or NULL), `deviance`
#                 (NULL in format 1) and named measures (family.R): `training`,
#                 `baseline` (with no rules), and from held-out rows maybe its
#                 own `validation` or that of its `teacher`, the long model
# hazard          absent, or for survival: see baseline_hazard()
# origin          absent, or how it was asked for: see model-origin.R
# notes           NULL, or see encode-notes.R
# queries         NULL, or how many a black box answered
# check           absent, or what fresh queries showed: see learn-query-check.R
# inputs          absent, or all those of the function that was asked: their
#                 names, or their number

# Folds rules without conditions into the intercept, drops those whose
# coefficients are all zero unless they are `kept`, and sorts the rest.
# `support` has the mean of a linear rule too. `spread` is each rule's standard
# deviation, which follows from the support of one that is true or false.
# `column_spread` is named by column.
new_basis_model <- function(rules, intercept, coefficients, support, outcome,
                            link, learner, settings = list(), exact = TRUE,
                            fit = NULL, notes = NULL, queries = NULL,
                            kept = FALSE, spread = NULL, column_spread = NULL) {
  count <- length(rules$order)
  coefficients <- matrix(as.double(coefficients), count, length(intercept))
  always <- rules$order == 0 & rules$basis %in% c("and", "product")
  intercept <- intercept + colSums(coefficients[always, , drop = FALSE])
  is_product <- rules$basis == "product"
  means <- replace(as.double(support), is_product, 0)
  bounded <- !rules$basis %in% unbounded_bases
  means[bounded] <- pmin(pmax(means[bounded], 0), 1)
  support <- replace(means, !bounded, NA)
  spread <- spread %||% replace(sqrt(support * (1 - support)), is_product, 1)
  importance <- abs(coefficients) * unname(spread)
  kept <- rep_len(kept, count)
  at <- which(rules$order > 0 & (kept | rowSums(coefficients != 0) > 0))
  # Rounded, so that rounding errors do not reorder equal rules.
  at <- at[order(-signif(rowSums(importance)[at], 10))]
  rules <- rules_subset(rules, at)
  importance <- importance[at, , drop = FALSE]

  model <- list(
    format_version = current_format, rules = rules,
    intercept = unname(intercept),
    coefficients = coefficients[at, , drop = FALSE], support = support[at],
    importance = importance, outcome = outcome,
    link = link, learner = learner, settings = settings, exact = exact,
    fit = fit, notes = notes, queries = queries, kept = kept[at],
    means = means[at],
    column_spread = unname(column_spread[rules$columns$name]) %||%
      shared_importance(rules, importance)
  )
  class(model) <- "basis_model"
  model
}

total_count <- function(outcome) {
  if (outcome$type == "multiclass") length(outcome$classes) else 1L
}

# Stands in for `column_spread` where there are no training rows to measure it
# on: each rule's importance, shared equally among its columns.
shared_importance <- function(rules, importance) {
  columns <- rules_columns(rules)
  sizes <- lengths(columns)
  names <- rules$columns$name
  each <- rep(rowSums(importance) / sizes, sizes)
  group_sums(each, match(unlist(columns), names), length(names))
}

# Gives `column` and `importance`: shares, largest first.
model_columns <- function(model) {
  spread <- model$column_spread
  shares <- if (sum(spread) > 0) spread / sum(spread) else spread
  table <- list(column = model$rules$columns$name, importance = shares)
  list2DF(take(table, order(-shares)))
}
