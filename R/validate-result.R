# What cross_validate() returns.
#
# format_version  see saved-open.R
# folds           the table of tidy()
# predictions     one row for each test row of each fold
# pooled          the measures of all those rows at once
# baseline        the folds' mean measures without rules; NULL in format 1
# exact           for each fold: whether its model is exact
# outcome         see data-outcome.R
# learner         the name that the models give, or NULL if there were none
# rows, weight    as in a model's `fit`

new_validation <- function(plan, results, input) {
  family <- outcome_family(input$outcome)
  tests <- lapply(plan, `[[`, "test")
  sizes <- lengths(tests)
  parts <- lapply(tests, input_rows, input = input)
  fold_measures <- function(field) {
    do.call(rbind, Map(family$measures, lapply(results, `[[`, field), parts))
  }
  measures <- fold_measures("predicted")
  labels <- list(
    repetition = pluck_each(plan, "repetition"), fold = pluck_each(plan, "fold")
  )
  test <- unlist(tests)
  tested <- input_rows(input, test)
  predicted <- join_predicted(lapply(results, `[[`, "predicted"))
  columns <- family$columns(predicted)
  if (!family$has_intercept) {
    # The folds' links have no common level until each is taken from its mean.
    centres <- rep(pluck_each(results, "centre"), sizes)
    columns$risk <- predicted$value <- predicted$value - centres
  }
  rules <- pluck_each(results, "rules")
  validation <- c(list(
    format_version = current_format,
    folds = data.frame(
      labels,
      rows = pluck_each(lapply(parts, input_size), "rows"),
      measures[, sort_text(colnames(measures)), drop = FALSE],
      rules = if (anyNA(rules)) NA_integer_ else rules,
      seconds = pluck_each(results, "seconds")
    ),
    predictions = list2DF(c(
      lapply(labels, rep, sizes), list(row = tested$kept),
      family$observed(tested), list(weight = given_weights(input)[test]),
      columns
    )),
    pooled = family$measures(predicted, tested),
    baseline = apply(fold_measures("baseline"), 2, mean_present),
    exact = pluck_each(results, "exact"), outcome = input$outcome,
    learner = pluck_each(results, "learner")[1]
  ), input_size(input))
  class(validation) <- "basis_validation"
  validation
}

# For each row of `predictions`, its row of `folds`.
fold_of_rows <- function(validation) {
  rows <- validation$predictions
  cumsum(c(TRUE, diff(rows$repetition) != 0 | diff(rows$fold) != 0))
}

join_predicted <- function(parts) {
  list(
    value = pluck_each(parts, "value"),
    shares = do.call(rbind, lapply(parts, `[[`, "shares"))
  )
}

given_weights <- function(input) {
  (input$case_weights %||% rep(1, input$rows)) * (input$counts %||% 1)
}
