# The partial score: what src/search/covariates.h needs from a regression.

# Columns that are orthonormal under `variance`, each times its root. The first
# stands for the intercept.
weighted_basis <- function(design, variance) {
  parts <- qr(design * sqrt(variance))
  qr.Q(parts)[, seq_len(parts$rank), drop = FALSE]
}

covariates_for_c <- function(fit, design, weights) {
  shares <- (weights %||% rep(1, nrow(design))) * (fit$variance %||% 1)
  shares <- shares / sum(shares)
  columns <- weighted_basis(design, shares) * sqrt(shares)
  columns[, 1] <- shares
  columns
}

# In units of the root of their mean variance, which for a class is the one that
# its fitted chances give, as in Rao's statistic.
standard_residuals <- function(residuals, fit, weights) {
  if (all(residuals == 0)) {
    return(residuals)
  }
  variance <- fit$variance
  if (is.null(variance)) {
    # So that the squares neither overflow nor vanish.
    residuals <- residuals / max(abs(residuals))
    variance <- residuals^2
  }
  weights <- weights %||% 1
  residuals / sqrt(mean(weights * variance) / mean(weights))
}
