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
  check_given(missing(x), "x")
  transform_columns(x, "walsh")
}

#' The Moebius transform
#'
#' Writes a function of yes/no inputs as a polynomial in inputs that are 0 or 1:
#' a constant, plus a coefficient times the AND of each set of inputs. A set's
#' coefficient is what its inputs add together, beyond all that its smaller sets
#' add, when the other inputs are false. In the theory of games these are the
#' Harsanyi dividends.
#'
#' Counting from 0, element s of the result belongs to the inputs that are the
#' bits of s, the first input lowest. So for inputs a, b and c the order is the
#' constant, a, b, ab, c, ac, bc, abc. For a Boolean function, `mobius(x) %% 2`
#' is its algebraic normal form: it is the XOR of the ANDs that are marked 1.
#'
#' It takes about as long as [walsh()], and uses threads in the same way.
#'
#' @param x A truth table: a numeric or logical vector of 2^n values in the
#'   order of [expand.grid()], or a matrix with such columns. `TRUE` counts as 1
#'   and `FALSE` as 0. No value may be missing or infinite.
#' @param inverse `TRUE` or `FALSE`. With `TRUE`, `x` holds coefficients, and
#'   the result is their truth table.
#' @inherit walsh return
#' @seealso [bool_properties()], [fourier_spectrum()]
#' @export
#' @examples
#' # a | b is a + b - ab:
#' mobius(c(FALSE, TRUE, TRUE, TRUE))
#' mobius(c(0, 1, 1, -1), inverse = TRUE)
#'
#' # The majority of three is parity(a & b, a & c, b & c):
#' majority <- as.data.frame(bool_function(~ a & b | a & c | b & c))
#' majority[mobius(majority$value) %% 2 == 1, 1:3]
mobius <- function(x, inverse = FALSE) {
  check_given(missing(x), "x")
  check_flag(inverse)
  transform_columns(x, if (inverse) "zeta" else "mobius")
}

transform_codes <- c(walsh = 0L, mobius = 1L, zeta = 2L)

transform_columns <- function(x, transform) {
  if (!is.numeric(x) && !is.logical(x)) {
    stop_boolspec(c(
      "{.arg x} must be a numeric or logical vector or matrix, not
       {value_text(x)}.",
      i = if (inherits(x, c("formula", "bool_function"))) {
        "Its values are {.code as.data.frame(bool_function(x))$value}."
      }
    ))
  }
  rows <- if (is.matrix(x)) nrow(x) else length(x)
  if (rows == 0 || rows != 2^round(log2(rows))) {
    stop_boolspec(c(
      "The {if (is.matrix(x)) 'number of rows' else 'length'} of {.arg x} must
       be a power of two, not {big_number(rows)}.",
      i = if (transform == "walsh") {
        "Pad it with zeros to {big_number(2^ceiling(log2(max(rows, 1))))}."
      }
    ))
  }
  result <- walsh_transform(x, rows, transform)
  # A column's last result takes in all its values, which spares a pass.
  last <- result[seq.int(rows, by = rows, length.out = length(x) / rows)]
  if (!all(is.finite(last))) {
    check_transformed(x, transform)
  }
  if (is.matrix(x)) {
    dim(result) <- dim(x)
    dimnames(result) <- if (!is.null(colnames(x))) list(NULL, colnames(x))
  }
  result
}

check_transformed <- function(x, transform) {
  if (!all(is.finite(x))) {
    stop_boolspec(
      "{.arg x} must have no missing or infinite value, and has one at position
       {which.min(is.finite(x))}."
    )
  }
  # Its kernels multiply by 0, which would spread an overflow as NaN.
  if (transform != "walsh") {
    stop_boolspec("The transform overflows. Scale {.arg x} down.")
  }
}

# The kernel and threads that the options ask for, as C reads them.
walsh_control <- function() {
  threads <- check_count(
    getOption("boolspec.threads", 2), 1,
    arg = "options(boolspec.threads)"
  )
  control_for_c(list(threads = threads), NULL)[c("kernel", "threads")]
}

# Unchecked: `x` has columns of `rows` values, a power of two.
walsh_transform <- function(x, rows = length(x), transform = "walsh") {
  request <- list(x = x, rows = rows, transform = transform_codes[[transform]])
  .Call(ffi_walsh, c(request, walsh_control()))
}
