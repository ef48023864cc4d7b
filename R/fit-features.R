# Features: rules on the grid (src/fit/feature.h). A list of them has, for each,
# `is_parity`, `table` (rule-basis.R; 0 unless it is tabled) and `order`, and
# then their `factors` one after another:
#   column    of the grid
#   from, to  the knots where a ramp is 0 and 1; both 0 for a condition
#   bins      a list: for a condition, whether it is true in each bin

new_features <- function(column = integer(), bins = list(),
                         order = rep(1L, length(column)),
                         is_parity = logical(length(order)),
                         table = integer(length(order))) {
  none <- integer(length(column))
  list(
    is_parity = is_parity, table = table, order = order,
    factors = list(column = column, from = none, to = none, bins = bins)
  )
}

features_subset <- function(features, at) {
  factors <- take_runs(seq_along(features$factors$column), features$order, at)
  list(
    is_parity = features$is_parity[at], table = features$table[at],
    order = features$order[at], factors = take(features$factors, factors)
  )
}

bind_features <- function(a, b) {
  list(
    is_parity = c(a$is_parity, b$is_parity), table = c(a$table, b$table),
    order = c(a$order, b$order), factors = bind_tables(a$factors, b$factors)
  )
}

# Features without ramps, as a bit set each (src/base/bits.h).
feature_bits <- function(features, grid, rows = grid$real) {
  .Call(ffi_fit_bits, list(grid = grid, features = features, rows = rows))
}

# For one feature without ramps.
feature_holds <- function(feature, grid, rows = grid$real) {
  bits_holding(feature_bits(feature, grid, rows), rows)
}

# The words of a bit set are in the processor's own byte order.
bits_holding <- function(bits, rows) {
  if (.Platform$endian == "big") {
    bits <- matrix(bits, 8)[8:1, ]
  }
  as.logical(rawToBits(bits)[seq_len(rows)])
}

# Features without ramps, on a grid that has gained knots.
features_regridded <- function(features, before, after) {
  features$factors$bins <- Map(function(bins, i) {
    old <- before$knots[[i]]
    tops <- c(after$knots[[i]], Inf)
    ordinary <- findInterval(tops, old, left.open = TRUE) + 1
    c(bins[ordinary], bins[-seq_len(length(old) + 1)])
  }, features$factors$bins, features$factors$column)
  features
}
