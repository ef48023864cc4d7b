#' A soft threshold
#'
#' A threshold such as `age > 50` jumps from 0 to 1. A ramp climbs there
#' steadily: `ramp(age, 30, 70)` is 0 up to the age of 30, 1 from 70 on, and a
#' straight line between. So one ramp describes a slope that would take many
#' thresholds. Rules from [learn_sparse()] print as calls to `ramp()`, so that
#' their text can be run on your data.
#'
#' @param x A vector of numbers, dates, date-times or time differences. Logical
#'   values count as 0 and 1.
#' @param from,to One finite value each, of the same kind as `x`: where the ramp
#'   is 0, and where it is 1. They must differ. If `from` is the larger, the
#'   ramp falls as `x` rises.
#' @return A numeric vector as long as `x`, from 0 to 1. It is 0 where `x` is
#'   missing, just as a comparison with a missing value selects no row.
#' @export
#' @examples
#' ramp(c(20, 30, 40, 70, 90, NA), 30, 70)
#' ramp(c(20, 30, 40, 70, 90, NA), 70, 30)
#'
#' spring <- as.Date(c("2024-03-01", "2024-06-01"))
#' ramp(as.Date("2024-04-16"), spring[1], spring[2])
ramp <- function(x, from, to) {
  check_given(missing(x), "x")
  check_given(missing(from), "from")
  check_given(missing(to), "to")
  type <- ramp_type(x, from)
  from <- ramp_end(from, type, "from")
  to <- ramp_end(to, type, "to")
  if (from == to || !is.finite(to - from)) {
    stop_boolspec(c(
      "{.arg from} and {.arg to} must differ, by a finite amount.",
      i = "For a step, use a comparison such as {.code x > 3}."
    ))
  }
  values <- (plain_amounts(x) - from) / (to - from)
  pmin(pmax(values, 0, na.rm = TRUE), 1)
}

ramp_type <- function(x, from) {
  type <- column_type(x)
  if (type %in% "logical") {
    # R reads a column with no values as logical, whatever it was meant to hold.
    is_empty <- all(is.na(x)) && column_type(from) %in% amount_types
    type <- if (is_empty) column_type(from) else "number"
  }
  if (!type %in% amount_types) {
    wanted <- "a vector of numbers, dates, date-times or time differences"
    stop_argument(x, wanted, "x")
  }
  type
}

ramp_end <- function(end, type, arg) {
  value <- if (column_type(end) %in% type) plain_amounts(end)
  if (length(value) != 1 || !is.finite(value)) {
    wanted <- paste("one finite value, of the same kind as `x`:", switch(type,
      number = "a number",
      date = "a date",
      time = "a date-time",
      difftime = "a time difference"
    ))
    stop_argument(end, wanted, arg)
  }
  value
}
