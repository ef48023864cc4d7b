# What cross_validate() returns, and its measures.
#
# format_version  see saved-open.R
# folds           the table of tidy()
# predictions     one row for each test row of each fold
# pooled          the measures of all those rows at once
# exact           for each fold: whether its model is exact
# outcome         see data-outcome.R
# learner         the name that the models give, or NULL if there were none
# rows, weight    as in a model's `fit`

new_validation <- function(plan, results, input) {
  tests <- lapply(plan, `[[`, "test")
  sizes <- lengths(tests)
  predicted <- lapply(results, `[[`, "predicted")
  measures <- do.call(rbind, Map(test_measures, predicted, tests, list(input)))
  labels <- list(
    repetition = pluck_each(plan, "repetition"), fold = pluck_each(plan, "fold")
  )
  test <- unlist(tests)
  pooled <- list(
    value = pluck_each(predicted, "value"),
    shares = do.call(rbind, lapply(predicted, `[[`, "shares"))
  )
  validation <- c(list(
    format_version = current_format,
    folds = data.frame(
      labels,
      rows = sizes, measures, rules = pluck_each(results, "rules"),
      seconds = pluck_each(results, "seconds")
    ),
    predictions = list2DF(c(
      lapply(labels, rep, sizes), prediction_columns(pooled, test, input)
    )),
    pooled = test_measures(pooled, test, input),
    exact = pluck_each(results, "exact"), outcome = input$outcome,
    learner = pluck_each(results, "learner")[1]
  ), input_size(input))
  class(validation) <- "basis_validation"
  validation
}

prediction_columns <- function(predicted, test, input) {
  outcome <- input$outcome
  values <- list(outcome_labels(predicted$value, outcome))
  if (outcome$type == "numeric") {
    names(values) <- ".pred"
  } else {
    classes <- seq_along(outcome$classes)
    values <- c(values, lapply(classes, function(k) predicted$shares[, k]))
    names(values) <- prediction_names(outcome$classes)
  }
  c(list(
    row = input$kept[test], observed = outcome_labels(input$y[test], outcome),
    weight = (input$case_weights[test] %||% rep(1, length(test))) *
      (input$counts[test] %||% 1)
  ), values)
}

# `predicted` is from predict_fold(), for the rows `test` of the input.
test_measures <- function(predicted, test, input) {
  outcome <- input$outcome
  rows <- list(
    outcome = outcome, y = input$y[test], weights = input$weights[test],
    rows = length(test)
  )
  if (outcome$type == "numeric") {
    return(fit_measures(as.matrix(predicted$value), rows))
  }
  weights <- row_shares(rows)
  is_class <- outer(rows$y, seq_along(outcome$classes), `==`)
  areas <- vapply(search_targets(outcome), function(k) {
    area_under_curve(predicted$shares[, k], is_class[, k], weights)
  }, 0)
  c(
    accuracy = sum(weights[predicted$value == rows$y]),
    auc = mean_present(areas),
    brier = sum(weights * (predicted$shares - is_class)^2) /
      if (outcome$type == "binary") 2 else 1
  )
}

# The weighted share of the pairs of a positive and a negative row in which the
# positive one scores higher. A tie counts half.
area_under_curve <- function(score, is_positive, weights) {
  if (all(is_positive) || !any(is_positive)) {
    return(NA_real_)
  }
  rank <- match(score, sort(unique(score)))
  sums <- rowsum(weights * cbind(is_positive, !is_positive), rank)
  shares <- proportions(sums, 2)
  sum(shares[, 1] * (cumsum(shares[, 2]) - shares[, 2] / 2))
}

mean_present <- function(x) {
  if (all(is.na(x))) NA_real_ else mean(x, na.rm = TRUE)
}
