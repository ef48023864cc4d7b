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
  call <- environment()
  inputs <- list(...)
  sizes <- unique(lengths(inputs))
  if (sum(sizes != 1) > 1) {
    stop_boolspec(
      "The arguments must have one length, or length 1, not {sizes}.", call
    )
  }
  odd <- FALSE
  for (i in seq_along(inputs)) {
    x <- inputs[[i]]
    if (!is.logical(x) && !is.numeric(x)) {
      stop_argument(x, "a logical vector", paste0("..", i), call)
    }
    odd <- odd != (as.logical(x) & !is.na(as.vector(x)))
  }
  odd
}
