#' Compare learners on the same folds
#'
#' Sets the results of [cross_validate()] side by side, and tests whether each
#' differs from the first by more than the luck of the folds. All must have the
#' same folds: give the first result as the `folds` of the others.
#'
#' The test is the corrected resampled t-test. It takes the paired
#' differences d in the J folds of all the repetitions. Folds share training
#' rows, so the variance of their mean is taken as `var(d) * (1 / J + r)`, where
#' r is the ratio of test rows to training rows: 1/9 for ten folds. The p-value
#' is two-sided, from Student's t with J - 1 degrees of freedom. It does not
#' allow for the number of learners: for that, see [p.adjust()].
#'
#' A fold without the measure, such as one of a single class for the AUC, is
#' left out. A fold that is repeated with the very same rows counts once, with
#' its mean.
#'
#' @param ... Two or more results of [cross_validate()], each with a name. A
#'   variable gives its own.
#' @param metric A string: the measure to compare, one of those in
#'   [basis_validation]. `NULL` is `"auc"`, or for other outcomes their one
#'   measure.
#' @return A data frame with one row a result: its `name`, the means of
#'   [glance()], the `metric`, its `difference` in that from the first result,
#'   and the `std.error` and `p.value` of the difference (`NA` for the first,
#'   and with a single fold). A positive difference is a gain in `accuracy`,
#'   `auc` and `concordance`, and a loss in the others.
#' @examplesIf rlang::is_installed("rpart")
#' rpart_tree <- function(x, y, ...) {
#'   fit <- rpart::rpart(.y ~ ., data.frame(x, .y = y))
#'   function(new) predict(fit, data.frame(new))
#' }
#'
#' # Parities, all three bases and a tree, as in Drake (2006)
#' set.seed(1)
#' parities <- cross_validate(am ~ ., mtcars,
#'   learner = learn_largest, top = 20, bases = "xor", folds = 4
#' )
#' all_bases <- cross_validate(am ~ ., mtcars,
#'   learner = learn_largest, top = 20, folds = parities
#' )
#' tree <- cross_validate(am ~ ., mtcars,
#'   learner = rpart_tree, folds = parities
#' )
#' compare_validations(parities, all_bases, tree, metric = "accuracy")
#' @export
compare_validations <- function(..., metric = NULL) {
  results <- read_validations(rlang::dots_list(..., .named = TRUE))
  first <- results[[1]]
  measures <- names(first$pooled)
  metric <- metric %||% c(intersect("auc", measures), measures)[[1]]
  metric <- check_choice(metric, measures)
  if (all(is.na(first$folds[[metric]]))) {
    stop_boolspec(c(
      "No fold has a value of {quoted(metric)}, since the outcomes within each
       do not differ.",
      i = "Use larger folds, or another {.arg metric}."
    ))
  }
  tested <- mean(first$folds$rows)
  fold <- fold_keys(first)
  tests <- vapply(results, function(result) {
    differences <- result$folds[[metric]] - first$folds[[metric]]
    corrected_t_test(
      tapply(differences, fold, mean), tested / (first$rows - tested)
    )
  }, double(3))
  tests[, 1] <- c(0, NA, NA)
  data.frame(
    name = names(results), do.call(rbind, lapply(results, glance)),
    metric = metric, t(tests), row.names = NULL
  )
}

corrected_t_test <- function(differences, ratio) {
  differences <- differences[!is.na(differences)]
  count <- length(differences)
  difference <- mean_present(differences)
  error <- stats::sd(differences) * sqrt(1 / count + ratio)
  statistic <- if (all(differences == 0)) 0 else difference / error
  c(
    difference = difference, std.error = error,
    p.value = if (count > 1) 2 * stats::pt(-abs(statistic), count - 1) else NA
  )
}

read_validations <- function(results) {
  names <- names(results)
  for (i in seq_along(results)) {
    if (!inherits(results[[i]], "basis_validation")) {
      wanted <- "the result of `cross_validate()`"
      stop_argument(results[[i]], wanted, names[[i]])
    }
  }
  if (length(results) < 2 || anyDuplicated(names)) {
    stop_boolspec(
      "Give two or more results of {.fn cross_validate}, each with a name of its
       own, as in {.code compare_validations(rules = a, tree = b)}."
    )
  }
  results <- lapply(results, open_saved)
  for (i in seq_along(results)[-1]) {
    check_comparable(results[c(1, i)])
  }
  results
}

check_comparable <- function(pair) {
  names <- names(pair)
  rows <- lapply(pair, tested_rows)
  differs <- function(tables, fields) {
    !isTRUE(all.equal(tables[[1]][fields], tables[[2]][fields]))
  }
  if (differs(pair, "rows") || !identical(rows[[1]][1:3], rows[[2]][1:3])) {
    stop_boolspec(c(
      "{.arg {names[[2]]}} was not validated on the folds of
       {.arg {names[[1]]}}.",
      i = "On the same data, give {.fn cross_validate} the first result as its
           {.arg folds}, or call {.fn set.seed} with one seed before each."
    ))
  }
  outcomes <- lapply(pair, `[[`, "outcome")
  if (differs(outcomes, "type") || differs(rows, names(rows[[1]]))) {
    stop_boolspec(c(
      "{.arg {names[[1]]}} and {.arg {names[[2]]}} were not scored on the same
       outcome with the same weights.",
      i = "Give both the same outcome, {.arg family}, {.arg weights} and
           {.arg counts}."
    ))
  }
  # A basis_model names its classes, so its measures are the same for either.
  is_foreign <- anyNA(c(pair[[1]]$folds$rules, pair[[2]]$folds$rules))
  if (is_foreign && differs(outcomes, "positive")) {
    stop_boolspec(c(
      "The positive class is {quoted(outcomes[[1]]$positive)} in
       {.arg {names[[1]]}} and {quoted(outcomes[[2]]$positive)} in
       {.arg {names[[2]]}}, so another package's chances may have been read the
       wrong way round.",
      i = "Give both the same {.arg positive}."
    ))
  }
}

# What each fold was scored on, in an order that no list of folds changes.
tested_rows <- function(validation) {
  rows <- validation$predictions
  rows$weight <- rows$weight / max(rows$weight)
  fields <- c(
    "repetition", "fold", "row", "weight", "observed", "trials", "event"
  )
  rows <- take(
    rows[intersect(fields, names(rows))],
    order(rows$repetition, rows$fold, rows$row, rows$weight)
  )
  lapply(rows, as.vector)
}

# For each row of `folds`, a key that only its cases decide.
fold_keys <- function(validation) {
  predictions <- validation$predictions
  folds <- validation$folds
  # Cases of one counted row share its number, so like folds are not the same.
  is_counted <- sum(folds$rows[folds$repetition == 1]) == validation$rows &&
    anyDuplicated(predictions$row[predictions$repetition == 1])
  if (is_counted) {
    return(seq_len(nrow(folds)))
  }
  rows <- split(predictions$row, fold_of_rows(validation))
  vapply(rows, function(rows) rlang::hash(sort(rows) + 0), "")
}
