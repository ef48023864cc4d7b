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
#' groups. Only a column or a term can be removed.
#'
#' A computed term means at prediction what it meant when fitted. Its constants,
#' your own functions and its columns' types are saved with it, and what it
#' learned from the rows is written in: `I(x > k)` becomes `I(x > 3)`. In the
#' same way `I(x > mean(x))`, `scale(x)` and `cut(x, 3)` get fixed numbers. A
#' term that still needs other rows, such as `rank(x)`, is an error. One such as
#' `d$x` can be fitted, but not predicted from.
#'
#' Columns may be logical, numeric, text, factors, ordered factors, dates,
#' date-times, time differences, periods, 64-bit integers or labelled. Those of
#' a matrix without column names are called `V1`, `V2`, ... and are matched by
#' position at prediction. The zeros of a sparse matrix are values. Wherever a
#' matrix is taken, so are the genotypes of [read_genotypes()] and a
#' `SnpMatrix`.
#'
#' No row is dropped for a missing predictor. Rows are dropped if their weight
#' is zero, or if their outcome is missing or blank.
#'
#' A column gives no conditions if it is constant, all missing, or the same as
#' an earlier column. Text with more than 10 values that are distinct in over
#' 80% of the rows, not counting those of its commonest value, is an ID: its
#' only conditions are `is.na()` and the values that 5 or more rows share. Saved
#' row numbers (a column such as `X` or `...1`, of distinct whole values) are
#' left out, unless the formula names them.
#'
#' Text is never converted, and two kinds are errors, in an outcome too:
#' * More than 10 values that are numbers or dates, but for their spelling
#'   (`"1,5"`, `"$1,200"`) or a few cells (`"n/a"`). Codes such as `"00501"`,
#'   and a predictor of plain whole numbers, are categories.
#' * Values that differ only in letter case or outer spaces, other than
#'   genotypes (`"AA"`, `"Aa"`, `"aa"`).
#'
#' Use [factor()] to say that such values are categories, and differ.
#'
#' @section New data:
#' Columns are matched by name and levels by label, and columns that are not
#' used may be absent. Another spelling of one known level (`"Yes"` for `"yes"`)
#' is that level, and so is what a file's reader makes of it (`FALSE` for `"F"`,
#' 501 for `"00501"`). Any other new level is in no listed set. A missing value
#' in a column that had none gives `NA`: see `missing`. One warning names such
#' columns. (To stay small, an object remembers up to 500 levels. In columns
#' with more, a new level gets no warning.)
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
#' @inheritParams basis_model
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
  given <- split_arguments(x, y, ...)
  check_no_extras(given$rest)
  roles <- rlang::enquos(weights = weights, counts = counts)
  input <- new_input(given, roles, NULL, needs_outcome = FALSE)
  fit_encoder(input, encoding)
}

#' @rdname bool_encoder
#' @importFrom stats predict
#' @export
predict.bool_encoder <- function(object, newdata, ...,
                                 missing = c("unknown", "false")) {
  check_dots_empty(...)
  rules <- encoder_rules(object)
  check_matrix_size(rules, newdata)
  missing <- check_choice(missing, missing_choices)
  holds <- rules_evaluate(rules, newdata, missing)
  colnames(holds) <- rules_text(rules)
  holds
}

#' @rdname bool_encoder
#' @export
print.bool_encoder <- function(x, ..., n = 30) {
  check_count(n, allow_inf = TRUE)
  rules <- encoder_rules(x)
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

encoder_rules <- function(encoder) {
  single_rules(open_saved(encoder))
}
