# What a model keeps of its training rows, as `trained_on`:
#   fingerprint  see confirm-fingerprint.R
#   mean_true    like `coefficients`: the mean outcome where the rule is true
#   low, high    for each of the rules' columns: where most of its finite
#                amounts lie, or NA if it has none
#   is_whole     for each: whether those are whole numbers
#   present      for each: the share of rows that hold an amount, finite or not
#   quantiles    a matrix of those amounts: one row for each of
#                `quantile_shares`, and one column for each of those columns

trained_on <- function(rules, input) {
  means <- matrix(0, length(rules$order), total_count(input$outcome))
  for (at in rule_batches(rules, input)) {
    some <- rules_subset(rules, at)
    means[at, ] <- means_where(rules_values_on(some, input$predictors), input)
  }
  means[rules$basis %in% unbounded_bases, ] <- NA
  c(
    list(fingerprint = new_fingerprint(rules, input), mean_true = means),
    column_ranges(rules, input)
  )
}

# The outcome as a number to average: a matrix with one column a total.
averaged_outcome <- function(input) {
  if (is.null(input$outcome$classes)) {
    return(cbind(input$event %||% input$y))
  }
  outer(input$y, search_targets(input$outcome), `==`) + 0
}

# For each column of `values` and each total. A row counts as far as the rule
# holds in it, which for a ramp may be in part.
means_where <- function(values, input) {
  shares <- row_shares(input) * (input$trials %||% 1)
  sums <- crossprod(values, shares * cbind(1, averaged_outcome(input)))
  means <- unname(sums[, -1, drop = FALSE] / sums[, 1])
  replace(means, !is.finite(means), NA)
}

# A column with many values loses this share at each end, so that an outlier
# does not squeeze its plot.
range_trim <- 0.01
most_untrimmed_values <- 20
quantile_shares <- c(range_trim, 1:15 / 16, 1 - range_trim)
# Enough rows to place those ends.
most_range_rows <- 5000

column_ranges <- function(rules, input) {
  columns <- rules$columns
  sample <- measured_rows(input, most_factor_cells / most_range_rows)
  predictors <- select_predictors(input$predictors, columns$name)
  predictors <- predictors_rows(predictors, sample$rows)
  figures <- vapply(seq_along(columns$name), function(j) {
    if (columns$type[[j]] %in% c("logical", level_types)) {
      return(c(NA, NA, 0, 0, NA * quantile_shares))
    }
    x <- bare_numbers(predictor_column(predictors, j))
    at <- which(!is.na(x) & !x %in% columns$special[[j]])
    x <- x[at]
    shares <- sample$shares[at]
    c(
      usual_range(x[is.finite(x)], shares[is.finite(x)]), all(x == trunc(x)),
      min(sum(shares), 1), weighted_quantiles(x, shares)
    )
  }, double(4 + length(quantile_shares)))
  list(
    low = figures[1, ], high = figures[2, ], is_whole = figures[3, ] == 1,
    present = figures[4, ], quantiles = figures[-(1:4), , drop = FALSE]
  )
}

usual_range <- function(x, shares) {
  is_few <- length(unique(x)) %in% seq_len(most_untrimmed_values)
  range(if (is_few) x else weighted_quantiles(x, shares))
}

weighted_quantiles <- function(x, shares) {
  sorted <- order(x)
  # Rounded, so that counted and repeated rows get the same ones.
  below <- round(cumsum(shares[sorted]) / sum(shares), 10)
  x[sorted][findInterval(quantile_shares, below) + 1]
}
