# Permuted outcomes. The units that are shuffled are the rows, or with whole
# weights the repeats of each row.

most_units <- 1e7

# A function that draws one permutation. For each target it gives the `y` and
# `weights` to search, and the `scale` that makes its scores those of the units.
shuffler <- function(input, score) {
  row <- unit_rows(input)
  counted <- length(row) > input$rows
  weights <- if (!counted) input$weights
  moves_weights <- !is.null(weights) && has_class_weights(input)
  values <- lapply(signed_values(input), `[`, row)
  design <- input$design[row, , drop = FALSE]
  fits <- lapply(input$fits, take, row)
  # A class that the covariates explain completely has no score under any draw.
  is_open <- vapply(fits, function(fit) any(fit$residuals != 0), NA)

  outcome <- function(y, fit, from) {
    if (moves_weights) {
      weights <- weights[from]
    }
    y <- if (is.null(fit)) y[from] else refitted(y, fit, from, design, weights)
    if (counted) {
      row_means(y, input$weights, score)
    } else {
      list(y = y, weights = weights, scale = 1)
    }
  }
  function() {
    if (is.null(design)) {
      return(lapply(values, outcome, NULL, sample.int(length(row))))
    }
    Map(
      function(y, fit) outcome(y, fit, adjusted_order(y, fit)),
      values[is_open], fits[is_open]
    )
  }
}

# As the search scores them: a class is 1 and the rest are -1.
signed_values <- function(input) {
  values <- searched_values(input)
  if (input$outcome$type == "numeric") {
    return(values)
  }
  lapply(values, function(y) 2 * y - 1)
}

unit_rows <- function(input) {
  repeats <- if (whole_weight(input) > 0) input$weights else 1
  rep.int(seq_len(input$rows), repeats)
}

# Weights that only balance the classes belong to the outcome, not to the row.
has_class_weights <- function(input) {
  input$outcome$type != "numeric" &&
    all(input$weights == input$weights[match(input$y, input$y)])
}

# Where each unit takes its outcome from. The members of a class go to the units
# with the highest log-odds plus logistic noise (Pareto sampling), so each unit
# gets one with very nearly its fitted chance.
adjusted_order <- function(y, fit) {
  from <- sample.int(length(y))
  if (!is.null(fit$link)) {
    from[order(fit$link + stats::rlogis(length(y)))] <- from[order(y[from])]
  }
  from
}

# The residuals of the permuted outcome on the covariates. For a class, the fit
# takes one Newton step from the observed one.
refitted <- function(y, fit, from, design, weights) {
  weights <- weights %||% 1
  if (is.null(fit$link)) {
    return(residuals_on(design, fit$residuals[from], weights))
  }
  variance <- pmax(fit$fitted * (1 - fit$fitted), 1e-10)
  working <- ((y[from] > 0) - fit$fitted) / variance
  variance * residuals_on(design, working, weights * variance)
}

# A rule takes all the repeats of a row or none, so their mean serves for them.
# Only the variance, which a correlation is divided by, is less than theirs.
row_means <- function(y, counts, score) {
  if (score != "agreement") {
    y <- y - mean(y)
  }
  means <- diff(c(0, cumsum(y)[cumsum(counts)])) / counts
  scale <- if (score == "correlation") {
    centre <- mean(y)
    sqrt(sum(counts * (means - centre)^2) / sum((y - centre)^2))
  }
  list(y = means, weights = counts, scale = max(scale %||% 1, 0, na.rm = TRUE))
}
