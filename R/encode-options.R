#' Choose how columns become conditions
#'
#' Rules are built from conditions: yes/no tests on one column, such as
#' `age > 40`, `job == "clerk"` or `is.na(income)`. `bool_encoding()` says which
#' conditions to make. Pass its result as the `encoding` argument of any
#' function that takes data, and see what it does with [bool_encoder()].
#'
#' @details
#' A complete column of two values is always one condition, true at the higher
#' value or the second level. A threshold is the shortest decimal that splits
#' the training values as its cut does, so a printed rule is exact. Values that
#' differ only past their 12th digit, as `0.1 + 0.2` and `0.3` do, are not
#' split, unless they are whole numbers.
#'
#' `bool_encoding("entropy", "binary")` is the encoding of Drake (2006,
#' Appendix A), in which a missing value makes all of its column's conditions
#' false.
#'
#' @param numeric A string: how to cut numbers, dates and ordered factors.
#'   * `"quantile"` cuts at weighted quantiles, or at every gap if the column
#'     has few values. A very common value, such as the zero of a column of
#'     amounts, takes only one bin, and the other cuts go to the other values.
#'     A value that is far from the rest or much commoner than its neighbours,
#'     as codes such as 999 are, gets cuts of its own.
#'   * `"entropy"` makes the one cut with the greatest information gain (for a
#'     numeric outcome, the least squared error).
#' @param nominal A string: how to encode text and unordered factors.
#'   * `"onehot"` makes one condition for each level in use.
#'   * `"binary"` writes a level's position among the declared levels, counted
#'     from 0, in binary, and makes one condition for each bit.
#' @param cuts One of:
#'   * `NULL`, for at most 9 quantile thresholds a column, and up to 8 more for
#'     such values.
#'   * A whole number: the most quantile thresholds a column.
#'   * A named list of your own thresholds, such as `list(age = c(40, 65))`.
#'     Give dates for a date column and levels for an ordered factor. Thresholds
#'     that split no rows are dropped, and other columns are cut as usual.
#' @param missing A string: what to do with a column that has missing values. A
#'   comparison with a missing value is false either way.
#'   * `"condition"` adds `is.na(x)`, and `x <= 3` beside each `x > 3`. This is
#'     the default, except with both `"entropy"` and `"binary"`.
#'   * `"false"` adds no conditions.
#' @param special `NULL`, or a named list of the codes in columns of numbers
#'   that are not amounts, such as `list(income = c(-9999, -8888))` for
#'   "refused" and "unknown". Each code that occurs is a condition of its own,
#'   `income == -9999`. Cuts are chosen without the codes, and thresholds and
#'   ramps treat them as missing. Where that changes a condition's answer its
#'   text says so, as in `(income <= 500 & income != -9999)`. `is.na()` is false
#'   for a code. A formula's own arithmetic, as in `I(debt / income)`, takes a
#'   code for the number that it is.
#' @return A list of class `bool_encoding`.
#' @references Drake, A. (2006). *Learning Real-World Problems by Finding
#'   Correlated Basis Functions*. MS thesis, Brigham Young University.
#' @export
#' @examples
#' bool_encoder(iris, encoding = bool_encoding(cuts = 2))
#'
#' own <- bool_encoding(cuts = list(Temp = c(70, 85)), missing = "false")
#' bool_encoder(~ Temp + Ozone, airquality, encoding = own)
#'
#' survey <- data.frame(income = c(12, 30, 45, 80, -9999, -9999))
#' coded <- bool_encoding(cuts = 1, special = list(income = -9999))
#' bool_encoder(survey, encoding = coded)
#'
#' thesis <- bool_encoding("entropy", "binary")
#' bool_encoder(Species ~ ., iris, encoding = thesis)
bool_encoding <- function(numeric = c("quantile", "entropy"),
                          nominal = c("onehot", "binary"), cuts = NULL,
                          missing = c("condition", "false"), special = NULL) {
  numeric <- check_choice(numeric, c("quantile", "entropy"))
  nominal <- check_choice(nominal, c("onehot", "binary"))
  if (base::missing(missing) && numeric == "entropy" && nominal == "binary") {
    missing <- "false"
  }
  missing <- check_choice(missing, c("condition", "false"))
  if (is.list(cuts)) {
    check_cut_list(cuts)
  } else if (length(cuts) > 1) {
    wanted <- "one count, or a named list such as `list(age = c(40, 65))`"
    stop_argument(cuts, wanted, "cuts")
  } else {
    check_count(cuts, min = 1, max = 1e6, allow_null = TRUE)
  }
  encoding <- list(
    numeric = numeric, nominal = nominal, cuts = cuts, missing = missing,
    special = check_special(special)
  )
  class(encoding) <- "bool_encoding"
  encoding
}

default_cuts <- 9L

check_cut_list <- function(cuts) {
  if (!rlang::is_dictionaryish(cuts)) {
    stop_boolspec(
      "A list of {.arg cuts} must name each column once, as in
       {.code list(age = c(40, 65))}."
    )
  }
  for (name in names(cuts)) {
    at <- cuts[[name]]
    if (is.na(column_type(at)) || anyNA(at) || any(is.infinite(at))) {
      stop_boolspec(
        "The {.arg cuts} for {.var {name}} must be a vector with no missing or
         infinite values."
      )
    }
  }
}
