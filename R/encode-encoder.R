#' Turn the columns of a table into conditions
#'
#' `bool_encoder()` learns the conditions that a search or a learner would build
#' its rules from, and `predict()` evaluates them on any data. Use it to check
#' a [bool_encoding()], or to make logical features for another model.
#'
#' @section Data:
#' Give either `x` and `y`, or a formula and a data frame in either order. The
#' latter may be named `formula` and `data`. A formula can add and remove
#' columns (`y ~ . - id`) and compute them (`y ~ log(x)`), but has no
#' interactions or offsets. `.` leaves out the columns of weights, counts and
#' groups. At prediction, a formula's functions are looked up from
#' the global environment, and its terms are computed from the new rows alone:
#' so write `x > 3` and fixed breaks, not `x > mean(x)` or `cut(x, 3)`.
#'
#' Columns may be logical, numeric, text, factors, ordered factors, dates,
#' date-times, time differences or labelled. Those of a matrix without column
#' names are called `V1`, `V2`, ... and are matched by position at prediction.
#' The zeros of a sparse matrix are values.
#'
#' No row is dropped for a missing predictor. Rows are dropped if their weight
#' is zero, or if their outcome is missing or blank.
#'
#' A column gives no conditions if it is constant, all missing, the same as an
#' earlier column, or text with more than 10 values that are distinct in over
#' 80% of the rows (an ID).
#'
#' Text is never converted. Where it looks like numbers (`"1,5"`, `"$1,200"`, or
#' numbers among a few cells such as `"n/a"`) you get a warning, and where it
#' looks like dates, a message.
#'
#' @section New data:
#' Columns are matched by name and levels by label, and columns that are not
#' used may be absent. Where a level or a missing value is new, the printed
#' condition decides as it would in [subset()], and one warning names the
#' columns. (To stay small, an object remembers up to 500 levels. In columns
#' with more, it notices only near misses such as `"Yes"` for `"yes"`.)
#'
#' @param x A data frame, a matrix or a sparse `Matrix` of predictors, or a
#'   formula. For `print()`, an encoder.
#' @param y The outcome: a factor, or a character, logical or numeric vector,
#'   with one value for each row. Only thresholds by entropy need it. If `x` is
#'   a formula, the data.
#' @param ... Only `formula` and `data`, by name. Anything else is an error.
#' @inheritParams find_correlated
#' @param encoding The result of [bool_encoding()].
#' @param object An encoder.
#' @param newdata A data frame, a matrix or a sparse `Matrix`.
#' @param n A whole number: the most conditions to print.
#' @return `bool_encoder()` gives a list of class `bool_encoder`, which holds no
#'   training data and can be saved with [saveRDS()]. `predict()` gives a
#'   logical matrix with one row for each row of `newdata`, and one column for
#'   each condition, named by its R code.
#' @export
#' @examples
#' encoder <- bool_encoder(~ Ozone + Temp, airquality,
#'   encoding = bool_encoding(cuts = 2)
#' )
#' encoder
#' predict(encoder, airquality[3:6, ])
bool_encoder <- function(x, y = NULL, ..., weights = NULL, counts = NULL,
                         encoding = bool_encoding()) {
  call <- environment()
  given <- split_arguments(x, y, ..., .call = call)
  check_no_extras(given$rest, call)
  roles <- rlang::enquos(weights = weights, counts = counts)
  input <- new_input(given, roles, NULL, call, needs_outcome = FALSE)
  fit_encoder(input, encoding, call)
}

#' @rdname bool_encoder
#' @importFrom stats predict
#' @export
predict.bool_encoder <- function(object, newdata, ...) {
  call <- environment()
  check_dots_empty(...)
  rules <- encoder_rules(object, call)
  check_matrix_size(rules, newdata, call)
  holds <- rules_evaluate(rules, newdata, call)
  colnames(holds) <- rules_text(rules)
  holds
}

#' @rdname bool_encoder
#' @export
print.bool_encoder <- function(x, ..., n = 30) {
  check_count(n, allow_inf = TRUE)
  rules <- encoder_rules(x, environment())
  count <- length(rules$order)
  writeLines(cli::pluralize(
    "An encoder of {length(rules$columns$name)} column{?s} into ",
    "{count} condition{?s}"
  ))
  shown <- rules_text(rules_subset(rules, seq_len(min(n, count))))
  writeLines(sprintf("  %s", shown))
  if (count > n) {
    writeLines(sprintf("  ... and %d more (print with n = Inf)", count - n))
  }
  print_notes(x$notes)
  invisible(x)
}

encoder_rules <- function(encoder, call) {
  single_rules(open_saved(encoder, call))
}
