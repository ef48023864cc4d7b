# A bare number in `adjust` enters as a natural spline. A line would leave its
# curve in the residuals, for any column that follows the number to explain.

spline_df <- 4

with_splines <- function(frame, counts) {
  variables <- as.list(attr(attr(frame, "terms"), "variables"))[-1]
  for (j in seq_along(frame)) {
    if (is_bare(variables[[j]]) && has_many_values(frame[[j]])) {
      frame[[j]] <- natural_spline(as.double(frame[[j]]), counts)
    }
  }
  frame
}

is_bare <- function(code) {
  is.name(code) || rlang::is_call(code, c("$", "[[", "["))
}

# Enough of them to fix a spline. Infinite ones are refused later.
has_many_values <- function(x) {
  !is.factor(x) && is.numeric(unclass(x)) && NCOL(x) == 1 &&
    all(is.finite(x)) && length(unique(x)) > spline_df
}

# The knots are those of splines::ns(), unless common values make some coincide.
natural_spline <- function(x, counts) {
  x <- (x / 2 - min(x) / 2) / (max(x) / 2 - min(x) / 2)
  knots <- counted_knots(x, counts)
  if (anyDuplicated(c(0, knots, 1))) {
    values <- unique(x)
    knots <- counted_knots(values, rep(1, length(values)))
  }
  splines::ns(x, knots = knots)
}

# What quantile() would give for the repeated rows.
counted_knots <- function(x, counts) {
  sorted <- order(x)
  ends <- cumsum(as.double(counts[sorted]))
  value_at <- function(place) x[sorted][findInterval(place, ends) + 1]
  place <- (max(ends) - 1) * seq_len(spline_df - 1) / spline_df
  below <- value_at(floor(place))
  below + (place %% 1) * (value_at(ceiling(place)) - below)
}
