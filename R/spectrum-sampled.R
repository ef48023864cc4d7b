# Influences from random queries, for a function that is too wide for a table.

# Each sample is asked once for every input, so the work grows with the square
# of the inputs. The default number keeps the cells to a few seconds' worth.
most_sampled_inputs <- 10000
usual_samples <- 10000
usual_sampled_cells <- 2^32
least_samples <- 100
most_samples <- 1e6

sampled_influences <- function(f, p, samples) {
  own <- own_function(f)
  at <- match(own$inputs, f$inputs)
  p <- check_p(p, f$inputs)[at]
  samples <- sample_count(samples, length(at))
  oracle <- new_oracle(own, Inf, FALSE)
  changes <- squared_changes(oracle, p, samples)
  by_input <- function(x) {
    x <- p * (1 - p) * x * oracle$unit^2
    stats::setNames(group_sums(x, at, length(f$inputs)), f$inputs)
  }
  structure(by_input(changes$mean), std.error = by_input(changes$error))
}

sample_count <- function(samples, width) {
  if (width > most_sampled_inputs) {
    stop_boolspec(c(
      "{.arg f} uses {big_number(width)} inputs, and the limit for sampling
       their influences is {big_number(most_sampled_inputs)}.",
      i = "If few of them matter, take those of a model from {.fn learn_km}."
    ))
  }
  most <- min(most_samples, most_sample_cells %/% width)
  check_count(samples, least_samples, most, allow_null = TRUE)
  samples %||%
    max(min(usual_samples, usual_sampled_cells %/% width^2), least_samples)
}

# For each input, the `mean` squared change when it flips, and its `error`.
squared_changes <- function(oracle, p, samples) {
  bits <- draw_queries(p, samples)
  before <- ask_oracle(oracle, bits, samples)
  means <- errors <- largest <- numeric(length(p))
  for (i in seq_along(p)) {
    bits[, i] <- !bits[, i]
    squares <- (ask_oracle(oracle, bits, samples) - before)^2
    bits[, i] <- !bits[, i]
    means[[i]] <- mean(squares)
    largest[[i]] <- max(squares)
    # A sample of one value proves no certainty, so both extremes join it.
    errors[[i]] <- stats::sd(c(squares, 0, largest[[i]])) / sqrt(samples)
  }
  # An input that changed nothing might have done so in one more sample.
  one_change <- if (oracle$is_logical) 4 else max(largest, 0)
  errors[largest == 0] <- one_change / samples
  list(mean = means, error = errors)
}
