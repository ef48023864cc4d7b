# How far a surrogate may be from its black box. A model's `surrogate` has:
#   r_squared  on the queries that were held out
#   held_out   their number; 0 if the whole truth table was asked
#   std_error  of the link's Shapley values: two numbers, from the errors in the
#              pairs' differences and in their sums. The former decide the
#              indices of odd order, and the latter those of even order. A third
#              is the least error of its Banzhaf values.
#   ends       the black box's own answers with no input true, and with all

is_surrogate <- function(learner) {
  learner == "learn_surrogate"
}

exact_surrogate <- function(y) {
  list(
    r_squared = 1, held_out = 0, std_error = double(3),
    ends = y[c(1, length(y))]
  )
}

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
  # Few held pairs give only a rough variance, as in a t test.
  widening <- stats::qt(0.975, length(held)) / stats::qnorm(0.975)
  shapley <- widening * sqrt(variance * (gain + ends))
  list(
    r_squared = if (spread > 0) 1 - mean(errors[held, ]^2) / spread else 1,
    held_out = 2 * length(held),
    std_error =
      unit * (c(shapley, banzhaf_error(x, errors)) + least_coefficient_share),
    ends = colMeans(answers$y[rowSums(x) == 0, , drop = FALSE])
  )
}

# Banzhaf values rest on the masks with about half of the inputs true, where a
# fit to all sizes can be off in one direction, as for a majority vote. This is
# the usual size of the Banzhaf values of the errors themselves.
banzhaf_error <- function(x, errors) {
  size <- rowSums(x)
  chance <- stats::dbinom(size, ncol(x), 0.5) / (1 + (2 * size == ncol(x)))
  weights <- proportions(chance / tabulate(size + 1)[size + 1])
  sqrt(mean(crossprod(2 * x - 1, weights * (errors[, 1] - errors[, 2]))^2))
}

# Each further input of a set doubles the differences that it takes. Only the
# Shapley values of single inputs are corrected to be unbiased, so the others'
# errors are larger, by about this factor (bench/shapley.R).
uncorrected_error <- 1.5

index_errors <- function(surrogate, order, index) {
  is_corrected <- order == 1 & index == "shapley"
  error <- surrogate$std_error[2 - order %% 2]
  if (index == "banzhaf") {
    error <- pmax(error, surrogate$std_error[[3]])
  }
  error * 2^(order - 1) * ifelse(is_corrected, 1, uncorrected_error)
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
