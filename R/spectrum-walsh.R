#' The fast Walsh-Hadamard transform
#'
#' Multiplies by the Hadamard matrix in n 2^n additions. The transform is not
#' normalised, so `walsh(walsh(x))` is `length(x) * x`. Its order is the natural
#' (Hadamard) one: counting from 0, element s of the result is the sum over i of
#' `x[i]` times -1 to the number of bits that s and i share.
#'
#' Long vectors use up to `getOption("boolspec.threads", 2)` threads. The result
#' does not depend on the threads or the processor.
#'
#' @param x A numeric or logical vector whose length is a power of two, or a
#'   matrix with such columns. `TRUE` counts as -1 and `FALSE` as +1; numbers
#'   are taken as they are. No value may be missing or infinite.
#' @return A numeric vector as long as `x`, or a matrix of the transformed
#'   columns.
#' @export
#' @examples
#' walsh(c(1, 0, 1, 0, 0, 1, 1, 0))
#' walsh(diag(4))
#'
#' # The Fourier coefficients of a & b, from its truth table:
#' walsh(c(FALSE, FALSE, FALSE, TRUE)) / 4
walsh <- function(x) {
  call <- environment()
  check_given(missing(x), "x", call)
  if (!is.numeric(x) && !is.logical(x)) {
    stop_argument(x, "a numeric or logical vector or matrix", "x", call)
  }
  rows <- if (is.matrix(x)) nrow(x) else length(x)
  if (rows == 0 || rows != 2^round(log2(rows))) {
    stop_boolspec(c(
      "The {if (is.matrix(x)) 'number of rows' else 'length'} of {.arg x} must
       be a power of two, not {big_number(rows)}.",
      i = "Pad it with zeros to {big_number(2^ceiling(log2(max(rows, 1))))}."
    ), call)
  }
  result <- .Call(ffi_walsh, c(list(x = x, rows = rows), walsh_control(call)))
  # A column's first result is its sum, which spares a pass over the data.
  sums <- result[seq.int(1, by = rows, length.out = length(x) / rows)]
  if (!all(is.finite(sums)) && !all(is.finite(x))) {
    stop_boolspec(
      "{.arg x} must have no missing or infinite value, and has one at position
       {which.min(is.finite(x))}.", call
    )
  }
  if (is.matrix(x)) {
    dim(result) <- dim(x)
    dimnames(result) <- if (!is.null(colnames(x))) list(NULL, colnames(x))
  }
  result
}

# The kernel and threads that the options ask for, as C reads them.
walsh_control <- function(call = user_call()) {
  threads <- check_count(
    getOption("boolspec.threads", 2), 1,
    arg = "options(boolspec.threads)", call = call
  )
  control_for_c(list(threads = threads), NULL, call)[c("kernel", "threads")]
}

# Unchecked: `x` is a vector of 2^n values.
walsh_transform <- function(x) {
  .Call(ffi_walsh, c(list(x = x, rows = length(x)), walsh_control()))
}
