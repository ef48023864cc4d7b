# Residuals as they might have been, were the covariates all that matters. No
# one way of drawing them is right for every outcome:
#
# * Shuffles keep the residuals' shape, on which a rare rule's tail depends. A
#   quantity's are shuffled in units of their fitted spread, and classes are
#   dealt by their fitted chances.
# * Flips of sign keep each unit's own variance and each group's dependence,
#   whatever causes them, but make skewed residuals symmetric.
# * Where groups can't be shuffled, skewed factors stand in for the shuffles.

# A unit that the fit passes through has no residual to restore.
least_freedom <- 0.05
# Nor can a spread that is fitted as 0 divide one. This is a share of the mean.
least_spread <- 1e-3

# Each gives factors of mean 0 and variance 1. The second are Mammen's, whose
# third moment is 1 too.
multipliers <- list(
  flipped = function(count) 2 * (stats::runif(count) < 0.5) - 1,
  skewed = function(count) {
    is_high <- stats::runif(count) < (5 - sqrt(5)) / 10
    (1 + sqrt(5) * (2 * is_high - 1)) / 2
  }
)

# For one target, a function that draws residuals. `from` is the unit that each
# takes its outcome from, or else each is multiplied by one of `factors`.
residual_drawer <- function(y, fit, design, own_weights, groups) {
  is_class <- !is.null(fit$link)
  restored <- restored_residuals(fit, design, own_weights, groups)
  spread <- if (!is_class) fitted_spread(restored, design)
  # The observed residuals vary more than chances that were fitted to them say.
  stretch <- sqrt(nrow(design) / (nrow(design) - ncol(design)))
  variance <- fit$variance %||% 1
  function(from, factors, weights) {
    drawn <- if (is.null(from)) {
      factors * restored
    } else if (is_class) {
      stretch * ((y[from] > 0) - fit$fitted)
    } else {
      spread * (restored / spread)[from]
    }
    # For a class, this is one Newton step from the observed fit.
    variance *
      residuals_on(design, drawn / variance, (weights %||% 1) * variance)
  }
}

# A fit shrinks a residual by its leverage, and a group's mean by the group's.
restored_residuals <- function(fit, design, weights, groups) {
  own <- rep_len(fit$variance %||% 1, nrow(design))
  variance <- own * (weights %||% 1)
  basis <- weighted_basis(design, variance)
  leverage <- rowSums(basis^2)
  stretch <- function(leverage) 1 / sqrt(pmax(1 - leverage, least_freedom))
  if (is.null(groups)) {
    return(fit$residuals * stretch(leverage))
  }
  sums <- function(x) as.vector(rowsum(x, groups))
  totals <- sums(variance)
  between <- rowSums(rowsum(basis * sqrt(variance), groups)^2) / totals
  within <- (sums(leverage) - between) / pmax(tabulate(groups) - 1, 1)
  shared <- own * (sums(variance / own * fit$residuals) / totals)[groups]
  shared * stretch(between)[groups] +
    (fit$residuals - shared) * stretch(within)[groups]
}

# The size of the residuals, as the covariates predict it.
fitted_spread <- function(residuals, design) {
  size <- abs(residuals) / mean(abs(residuals))
  # It warns where a level's residuals are all 0.
  model <- suppressWarnings(
    stats::glm.fit(design, size, family = stats::quasipoisson())
  )
  pmax(model$fitted.values, least_spread)
}
