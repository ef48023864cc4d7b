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
# factor_means    see model-columns.R; zeros where they were not measured
# importance      like `coefficients`: the standard deviation of that term
# outcome         see data-outcome.R
# link            what the totals mean (model-link.R): a `name` and a `scale`
# learner         the function's name
# settings        a named list of plain values: its arguments, and its choices
# exact           whether every search behind the rules was finished
# fit             NULL, or `rows`, `weight` (their total, or NULL), `deviance`
#                 and `mean_offset` (NULL in format 1), and named measures
#                 (family.R): `training`, `baseline` (with no rules), and from
#                 held-out rows maybe its own `validation` or that of its
#                 `teacher`, the long model
# hazard          absent, or for survival: see baseline_hazard()
# origin          absent, or how it was asked for: see model-origin.R
# trained_on      NULL, or figures of the training rows: see model-trained.R
# path            absent, or see fit-path.R
# notes           NULL, or see encode-notes.R
# queries         NULL, or how many a black box answered
# check           absent, or what fresh queries showed: see learn-query-check.R
# surrogate       absent, or the same for learn_surrogate(): surrogate-errors.R
# inputs          absent, or all those of the function that was asked: their
#                 names, or their number

# Folds rules without conditions into the intercept, drops those whose
# coefficients are all zero unless they are `kept`, and sorts the rest. `spread`
# is each rule's standard deviation, which for one that is true or false follows
# from its `support`. On the training `input`, which ramps and linear terms
# need, both are measured for those, and so are the columns.
new_basis_model <- function(rules, intercept, coefficients, support, outcome,
                            link, learner, settings = list(), exact = TRUE,
                            fit = NULL, notes = NULL, queries = NULL,
                            kept = FALSE, spread = NULL, input = NULL) {
  count <- length(rules$order)
  coefficients <- matrix(as.double(coefficients), count, length(intercept))
  always <- rules$order == 0 & rules$basis %in% c("and", "product")
  intercept <- intercept + colSums(coefficients[always, , drop = FALSE])
  moments <- rules_moments(rules, support, spread, input)
  importance <- abs(coefficients) * moments$spread
  kept <- rep_len(kept, count)
  at <- which(rules$order > 0 & (kept | rowSums(coefficients != 0) > 0))
  # Rounded, so that rounding errors do not reorder equal rules.
  at <- at[order(-signif(rowSums(importance)[at], 10))]
  rules <- rules_subset(rules, at)
  means <- moments$means[at]

  model <- list(
    format_version = current_format, rules = rules,
    intercept = unname(intercept),
    coefficients = coefficients[at, , drop = FALSE],
    support = replace(means, rules$basis %in% unbounded_bases, NA),
    importance = importance[at, , drop = FALSE], outcome = outcome,
    link = link, learner = learner, settings = settings, exact = exact,
    fit = fit, notes = notes, queries = queries, kept = kept[at], means = means,
    trained_on = if (!is.null(input)) trained_on(rules, input)
  )
  structure(c(model, column_figures(model, input)), class = "basis_model")
}

# Each rule's `means` and `spread`.
rules_moments <- function(rules, support, spread, input) {
  is_product <- rules$basis == "product"
  means <- replace(as.double(support), is_product, 0)
  shares <- pmin(pmax(means, 0), 1)
  means <- ifelse(rules$basis == "linear", means, shares)
  spread <- spread %||% replace(sqrt(shares * (1 - shares)), is_product, 1)
  if (!is.null(input) && has_graded(rules)) {
    weights <- row_shares(input)
    for (i in which(rules$basis %in% graded_bases)) {
      values <- rules_values_on(rules_subset(rules, i), input$predictors)
      # Within the values' range, which rounding could otherwise leave.
      means[[i]] <- min(sum(weights * values), max(values))
      spread[[i]] <- root_mean_square(values - means[[i]], weights)
    }
  }
  list(means = as.double(means), spread = as.double(spread))
}

column_figures <- function(model, input) {
  rules <- model$rules
  if (!is.null(input) && length(rules$order) > 0) {
    measured <- measure_columns(rules, model$coefficients, input)
    # A sample of the rows may miss every one where a rare rule is true.
    if (any(measured$column_spread > 0)) {
      return(measured)
    }
  }
  list(
    factor_means = double(count_factor_means(rules)),
    column_spread = shared_importance(rules, model$importance)
  )
}

total_count <- function(outcome) {
  if (outcome$type == "multiclass") length(outcome$classes) else 1L
}
