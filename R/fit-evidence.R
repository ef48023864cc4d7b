# How much a fit could gain by chance. Uneven weights, rows that belong together
# and counts that vary more than Poisson's all make a nat worth less. The spread
# of the gradients over the independent units (groups, or else cases) measures
# all of those at once.

# The sum of squares of `x` over the independent units.
unit_squares <- function(x, input) {
  if (is.null(input$groups)) {
    return(sum(x^2 / (input$counts %||% 1)))
  }
  sum(rowsum(x, input$groups, reorder = FALSE)^2)
}

# The nats that are worth one on independent rows of equal weight; for a
# quantity, also the variance of its errors. `fit` is from fit_terms().
dispersion <- function(fit, response, input) {
  curvature <- max(sum(fit$curvature), .Machine$double.xmin)
  seen <- unit_squares(fit$gradient, input) / curvature
  if (is_family(response, "gaussian")) {
    return(max(seen, .Machine$double.eps))
  }
  # Classes that are told apart without a mistake leave no gradient.
  case_weights <- (input$weights %||% 1) / (input$counts %||% 1)
  max(seen, sum(case_weights * fit$curvature) / curvature)
}

# Half the square of the score test's z for adding `x` to a fit. Its variance is
# the larger of what the model expects and what the rows show, so that a few odd
# rows prove nothing.
evidence_for <- function(x, fit, dispersion, input) {
  x <- x - sum(x * fit$curvature) / sum(fit$curvature)
  variance <- max(
    dispersion * sum(x^2 * fit$curvature),
    unit_squares(x * fit$gradient, input)
  )
  if (isTRUE(variance > 0)) sum(x * fit$gradient)^2 / (2 * variance) else 0
}
