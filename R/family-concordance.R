# Harrell's concordance, in O(n log n): of the pairs in which one row is known
# to have had its event first, the weighted share in which that row has the
# higher score. A tie in the score counts half.

concordance_index <- function(score, input) {
  if (anyNA(score)) {
    return(NA_real_)
  }
  rank <- dense_rank(score)
  # In this order an event is set against the rows before it, but for the events
  # of its own time, and none of those has a lower score.
  sorted <- order(-input$y, input$event, -rank)
  rank <- rank[sorted]
  weight <- row_shares(input)[sorted]
  event <- weight * input$event[sorted]
  is_new <- c(TRUE, diff(input$y[sorted]) != 0 | diff(input$event[sorted]) != 0)
  # The weight before each row's run of equal times and events.
  pairs <- sum(event * weight_before(weight, is_new))
  if (pairs == 0) {
    return(NA_real_)
  }
  by_rank <- order(rank)
  is_new_rank <- c(TRUE, diff(rank[by_rank]) != 0)
  is_new_run <- is_new_rank | c(TRUE, diff(cumsum(is_new)[by_rank]) != 0)
  tied <- weight_before(weight[by_rank], is_new_run) -
    weight_before(weight[by_rank], is_new_rank)
  (lower_pairs(rank, weight, event) + sum(event[by_rank] * tied) / 2) / pairs
}

# From 0, with equal values ranked alike and no gaps.
dense_rank <- function(x) {
  sorted <- order(x)
  rank <- integer(length(x))
  rank[sorted] <- cumsum(c(0L, x[sorted[-1]] != x[sorted[-length(x)]]))
  rank
}

# For each row, the weight of the rows before the start of its run.
weight_before <- function(weight, starts_run) {
  c(0, cumsum(weight))[which(starts_run)][cumsum(starts_run)]
}

# The sum of each row's `event` times the `weight` of the earlier rows of lower
# `rank`. A pair is counted at the highest bit in which its ranks differ, among
# the rows that share the bits above.
lower_pairs <- function(rank, weight, event) {
  total <- 0
  for (bit in rev(seq_len(ceiling(log2(max(rank) + 1)))) - 1L) {
    is_high <- bitwAnd(rank, bitwShiftL(1L, bit)) > 0L
    low <- which(!is_high)
    high <- which(is_high)
    # The rows are in order of the bits above, and else as they were.
    prefix <- bitwShiftR(rank, bit + 1L)
    lows_of_prefix <- tabulate(prefix[low] + 1L, max(prefix) + 1L)
    lows_before <- c(0L, cumsum(lows_of_prefix))[prefix[high] + 1L]
    sums <- c(0, cumsum(weight[low]))
    earlier <- sums[high - seq_along(high) + 1L] - sums[lows_before + 1L]
    total <- total + sum(event[high] * earlier)
    sorted <- order(bitwShiftR(rank, bit), method = "radix")
    rank <- rank[sorted]
    weight <- weight[sorted]
    event <- event[sorted]
  }
  total
}
