#' Use a Fourier spectrum
#'
#' Methods for the result of [fourier_spectrum()]. Coefficients that a
#' `threshold` left out count as 0.
#'
#' @param x,object A `fourier_spectrum`.
#' @param newdata A data frame or matrix with the inputs, or the columns that
#'   they come from. `NULL` stands for the whole truth table.
#' @param n A whole number, or `Inf`: the most terms to print.
#' @param row.names,optional Ignored.
#' @param ... Must be empty for `coef()`, `predict()` and `summary()`; otherwise
#'   ignored.
#' @return
#' `coef()` gives all 2^n coefficients in the order of a truth table: the
#' constant, then a, b, a:b, c, a:c, and so on.
#'
#' `as.data.frame()` and `tidy()` give the nonzero ones, largest first: `term`
#' (the inputs, joined by `:`), `order` (their number) and `estimate`. A
#' coefficient within rounding error of zero, about 1e-15 of the function's
#' size, is left out.
#'
#' `predict()` is the inverse transform: a numeric vector, in which true is -1.
#'
#' `summary()` gives a data frame with a row for each `order` from 1: its number
#' of nonzero `terms`, their `variance` (the sum of their squares) and its
#' `share` of the whole. That needs all the true coefficients, so a spectrum
#' that is estimated, or lost terms to a `threshold`, is refused, and prints no
#' shares.
#'
#' `print()` returns `x` invisibly.
#' @name spectrum_methods
#' @examples
#' majority <- fourier_spectrum(~ a & b | a & c | b & c)
#' coef(majority)
#' tidy(majority)
#' summary(majority)
#' predict(majority)
#' predict(majority, data.frame(a = TRUE, b = FALSE, c = TRUE))
NULL

#' @rdname spectrum_methods
#' @export
coef.fourier_spectrum <- function(object, ...) {
  check_dots_empty(...)
  dense_coefficients(
    open_saved(object),
    "{.fn as.data.frame} lists the nonzero coefficients."
  )
}

dense_coefficients <- function(spectrum, advice) {
  terms <- spectrum$terms
  if (is.null(terms)) {
    return(spectrum$dense)
  }
  width <- length(spectrum$inputs)
  check_dense(width, advice)
  sets <- group_sums(
    2^(terms$input - 1), term_owners(terms), length(terms$order)
  )
  group_sums(terms$estimate, sets + 1, 2^width)
}

# nolint start: object_name_linter.
#' @rdname spectrum_methods
#' @export
as.data.frame.fourier_spectrum <- function(x, row.names = NULL,
                                           optional = FALSE, ...) {
  spectrum_table(x)
}

#' @rdname spectrum_methods
#' @export
tidy.fourier_spectrum <- function(x, ...) {
  refuse_newdata(...)
  spectrum_table(x)
}
# nolint end

spectrum_table <- function(spectrum) {
  spectrum <- open_saved(spectrum)
  terms <- ranked_terms(spectrum)
  list2DF(list(
    term = terms_text(terms, spectrum$inputs), order = terms$order,
    estimate = terms$estimate
  ))
}

#' @rdname spectrum_methods
#' @export
predict.fourier_spectrum <- function(object, newdata = NULL, ...) {
  check_dots_empty(...)
  object <- open_saved(object)
  if (is.null(newdata)) {
    advice <- "Give {.arg newdata}: the rows to predict."
    return(product_values(dense_coefficients(object, advice), object$p))
  }
  x <- spectrum_inputs(object, newdata)
  if (is.null(object$dense)) {
    return(terms_values(object$terms, x, object$p))
  }
  cell <- drop(x %*% 2^(seq_len(ncol(x)) - 1)) + 1
  product_values(object$dense, object$p)[cell]
}

# A matrix with one column an input: true or false, or a ramp's value.
spectrum_inputs <- function(spectrum, newdata) {
  inputs <- spectrum$inputs
  if (is.null(spectrum$reader)) {
    table <- as_table(newdata, "newdata")
    table$names <- column_roles(table, spectrum, inputs)
    columns <- input_columns(spectrum, table)
    return(matrix(as.logical(unlist(columns)), table$rows, length(inputs)))
  }
  rules_values(spectrum$reader, newdata, missing = "unknown")
}

# Rows go in batches, so that the basis functions' values fit in memory.
terms_values <- function(terms, x, p) {
  values <- numeric(nrow(x))
  before <- cumsum(terms$order) - terms$order
  size <- max(2^22 %/% max(length(before), 1), 1)
  for (rows in batches(nrow(x), size)) {
    basis <- (p - t(x[rows, , drop = FALSE])) / sqrt(p * (1 - p))
    products <- matrix(terms$estimate, length(before), length(rows))
    for (place in seq_len(max(terms$order, 0))) {
      at <- which(terms$order >= place)
      products[at, ] <-
        products[at, ] * basis[terms$input[before[at] + place], ]
    }
    values[rows] <- colSums(products)
  }
  values
}

#' @rdname spectrum_methods
#' @export
summary.fourier_spectrum <- function(object, ...) {
  check_dots_empty(...)
  object <- open_saved(object)
  check_whole(object, "shares of variance")
  sums <- spectrum_sums(object)
  orders <- seq_len(max(which(sums$count > 0) - 1, 0))
  variance <- sums$squares[orders + 1]
  has_variance <- is.finite(sum(variance)) && sum(variance) >= 1e-300
  if (length(orders) > 0 && !has_variance) {
    stop_boolspec(
      "A variance needs coefficients from about 1e-150 to 1e150, which is the
       limit. Multiply the values by a constant."
    )
  }
  table <- list2DF(list(
    order = orders, terms = sums$count[orders + 1], variance = variance,
    share = variance / sum(variance)
  ))
  structure(
    table,
    heading = spectrum_heading(object, sums),
    class = c("summary.fourier_spectrum", "data.frame")
  )
}
