# What a model keeps of its training rows, as `trained_on`:
#   fingerprint  see confirm-fingerprint.R
#   mean_true    like `coefficients`: the mean outcome where the rule is true
#   low, high    for each of the rules' columns: where most of its amounts lie,
#                or NA if it has none
#   is_whole     for each: whether those are whole numbers

trained_on <- function(rules, input) {
  count <- length(rules$order)
  means <- matrix(0, count, total_count(input$outcome))
  step <- ceiling(most_values_held / input$rows)
  for (at in split(seq_len(count), (seq_len(count) - 1) %/% step)) {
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
# Enough rows to place those ends.
most_range_rows <- 5000

column_ranges <- function(rules, input) {
  columns <- rules$columns
  sample <- measured_rows(input, most_factor_cells / most_range_rows)
  predictors <- select_predictors(input$predictors, columns$name)
  predictors <- predictors_rows(predictors, sample$rows)
  ranges <- vapply(seq_along(columns$name), function(j) {
    if (columns$type[[j]] %in% c("logical", level_types)) {
      return(c(NA, NA, 0))
    }
    x <- bare_numbers(predictor_column(predictors, j))
    at <- which(is.finite(x) & !x %in% columns$special[[j]])
    c(usual_range(x[at], sample$shares[at]), all(x[at] == trunc(x[at])))
  }, double(3))
  list(low = ranges[1, ], high = ranges[2, ], is_whole = ranges[3, ] == 1)
}

usual_range <- function(x, shares) {
  if (length(unique(x)) <= most_untrimmed_values) {
    return(if (length(x) > 0) range(x) else c(NA, NA))
  }
  sorted <- order(x)
  # Rounded, so that counted and repeated rows get the same ends.
  below <- round(cumsum(shares[sorted]) / sum(shares), 10)
  x[sorted][findInterval(c(range_trim, 1 - range_trim), below) + 1]
}
