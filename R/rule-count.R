#' Is an odd number of conditions true?
#'
#' The XOR of any number of conditions. XOR rules print as calls to `parity()`,
#' so that their text works in [subset()].
#'
#' @param ... Logical vectors of one length, or of length 1. `NA` counts as
#'   `FALSE`. Numbers count as they do for `&`: all but 0 are `TRUE`.
#' @return A logical vector with no `NA`: `TRUE` where an odd number of the
#'   arguments are `TRUE`. With no arguments, `FALSE`.
#' @export
#' @examples
#' parity(c(TRUE, TRUE, FALSE, NA), c(TRUE, FALSE, FALSE, TRUE))
#' subset(mtcars, parity(am > 0, vs > 0, wt > 3))
parity <- function(...) {
  count_true(list(...)) %% 2L == 1L
}

#' How many conditions are true?
#'
#' Checklists count: "any two of fever, a fast pulse and fast breathing" is
#' `n_true(fever, pulse > 90, rate > 20) >= 2`. Rules of the basis `"at_least"`,
#' and of your own bases (see [find_correlated()]), print as calls to
#' `n_true()`, so that their text works in [subset()].
#'
#' @inheritParams parity
#' @return An integer vector with no `NA`: the number of arguments that are
#'   `TRUE`. With no arguments, 0.
#' @export
#' @examples
#' n_true(c(TRUE, TRUE, FALSE, NA), c(TRUE, FALSE, FALSE, TRUE))
#' subset(mtcars, n_true(am > 0, vs > 0, wt < 2.5) >= 2)
n_true <- function(...) {
  count_true(list(...))
}

count_true <- function(inputs) {
  sizes <- unique(lengths(inputs))
  if (sum(sizes != 1) > 1) {
    stop_boolspec(
      "The arguments must have one length, or length 1, not {sizes}."
    )
  }
  count <- 0L
  for (i in seq_along(inputs)) {
    x <- inputs[[i]]
    if (!is.logical(x) && !is.numeric(x)) {
      stop_argument(x, "a logical vector", paste0("..", i))
    }
    count <- count + (as.logical(x) & !is.na(as.vector(x)))
  }
  count
}
