# How far a surrogate may be from its black box. A model's `surrogate` has:
#   r_squared  on the queries that were held out
#   held_out   their number; 0 if the whole truth table was asked
#   std_error  of the link's Shapley values: two numbers, from the errors in the
#              pairs' differences and in their sums. The former decide the
#              indices of odd order, and the latter those of even order.

is_surrogate <- function(learner) {
  learner == "learn_surrogate"
}

exact_surrogate <- list(r_squared = 1, held_out = 0, std_error = c(0, 0))

# `errors` are those of a sum of so many `linear` terms, at all the `answers`.
# It was fitted without the pairs that are `held`.
surrogate_errors <- function(answers, errors, held, linear, has_noise) {
  x <- answers$x
  unit <- max(abs(answers$y - mean(answers$y)), .Machine$double.xmin)
  errors <- errors / unit
  spread <- mean(((answers$y[held, ] - mean(answers$y)) / unit)^2)
  # Each pair's part in the variance of Kernel SHAP's regression.
  weights <- kernel_weights(x)
  squares <- rowSums(x) * (1 - rowMeans(x))
  parts <- weights^2 * squares
  gain <- sum(parts) * (ncol(x) - 1)^2 / ncol(x) /
    max(sum(weights * squares)^2, .Machine$double.xmin) /
    (1 - linear / nrow(x))
  ends <- has_noise * 4 / ncol(x)^2 / sum(rowSums(x) == 0)
  halves <- (errors %*% cbind(c(0.5, -0.5), 0.5))^2
  # A rare error may have missed the few held pairs.
  variance <- apply(halves, 2, function(own) {
    max(
      mean(own[held]), mean(own),
      stats::weighted.mean(own[held], parts[held]),
      stats::weighted.mean(own, parts),
      na.rm = TRUE
    )
  })
  list(
    r_squared = if (spread > 0) 1 - mean(errors[held, ]^2) / spread else 1,
    held_out = 2 * length(held),
    std_error = unit *
      (sqrt(variance * (gain + ends)) + least_coefficient_share)
  )
}

# Each further input of a set doubles the differences that it takes. Only the
# Shapley values of single inputs are corrected to be unbiased, so the others'
# errors are larger, by about this factor (bench/shapley.R).
uncorrected_error <- 1.5

index_errors <- function(surrogate, order, index) {
  is_corrected <- order == 1 & index == "shapley"
  surrogate$std_error[2 - order %% 2] * 2^(order - 1) *
    ifelse(is_corrected, 1, uncorrected_error)
}

surrogate_text <- function(surrogate) {
  if (is.null(surrogate)) {
    NULL
  } else if (surrogate$held_out == 0) {
    "The black box was asked for its whole truth table, so this is exact."
  } else {
    sprintf(
      "On %s queries that were held out, the model's R-squared was %.3f.",
      big_number(surrogate$held_out), surrogate$r_squared
    )
  }
}
