# Permuted outcomes. The units that are shuffled are the rows, or with counts
# the repeats of each row.

most_units <- 1e7

# A function that draws one outcome by one of null_schemes(). For each target it
# gives the `y` and `weights` to search, the `scale` that makes its scores those
# of the units, and for the partial score the `covariates`.
outcome_shuffler <- function(input, score) {
  row <- unit_rows(input)
  permute <- unit_permuter(input, row)
  own_weights <- scaled_weights(input)[row]
  groups <- input$groups[row] %||% seq_along(row)
  targets <- if (is.null(input$fits)) {
    lapply(signed_values(input), plain_target, input, row, score)
  } else {
    # A class that the covariates explain has no score under any draw.
    is_open <- vapply(input$fits, function(fit) any(fit$residuals != 0), NA)
    Map(
      function(y, fit) adjusted_target(y, fit, input, row, score),
      signed_values(input)[is_open], input$fits[is_open]
    )
  }
  function(scheme) {
    draw <- list(weights = own_weights, moved = scheme == "moved")
    if (scheme %in% names(multipliers)) {
      draw$factors <- multipliers[[scheme]](max(groups))[groups]
    } else {
      draw$from <- permute()
    }
    if (draw$moved) {
      draw$weights <- own_weights[draw$from]
    }
    lapply(targets, function(target) target(draw))
  }
}

# These two give a function from a draw of the units to what is searched.
plain_target <- function(y, input, row, score) {
  y <- y[row]
  function(draw) by_rows(y[draw$from], draw$weights, input, score)
}

adjusted_target <- function(y, fit, input, row, score) {
  units <- take(fit, row)
  residuals <- residual_drawer(
    y[row], units, input$design[row, , drop = FALSE],
    scaled_weights(input)[row], input$groups[row]
  )
  covariates <- if (score == "partial") {
    covariates_for_c(fit, input$design, input$weights)
  }
  function(draw) {
    y <- residuals(draw$from, draw$factors, draw$weights)
    if (score != "partial") {
      return(by_rows(y, draw$weights, input, score))
    }
    y <- standard_residuals(y, units, draw$weights)
    outcome <- by_rows(y, draw$weights, input, "covariance")
    outcome$covariates <- if (draw$moved) {
      covariates_for_c(fit, input$design, outcome$weights)
    } else {
      covariates
    }
    outcome$same_covariates <- !draw$moved
    outcome
  }
}

by_rows <- function(y, weights, input, score) {
  if (length(y) > input$rows) {
    return(row_means(y, weights, input$counts, score))
  }
  list(y = y, weights = weights, scale = 1)
}

# A function that draws the unit from which each unit takes its outcome. `row`
# is each unit's row of the input.
unit_permuter <- function(input, row) {
  odds <- input$odds[row, , drop = FALSE]
  class <- if (input$outcome$type == "binary") {
    1 + searched_values(input)[[1]][row]
  } else {
    input$y[row]
  }
  draw <- function(at) {
    if (is.null(odds)) {
      return(sample.int(length(at)))
    }
    class_sources(class[at], odds[at, , drop = FALSE])
  }
  if (is.null(input$groups)) {
    return(function() draw(seq_along(row)))
  }
  group_exchanger(input, row, draw)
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
  rep.int(seq_len(input$rows), input$counts %||% 1)
}

# The ways of drawing an outcome that are tried: shuffles in which the weights
# are "fixed" or "moved" with the outcome, and the `multipliers` of
# search-null.R. Weights may depend on the predictors or on the outcome, and
# each shuffle is valid for only one of those.
null_schemes <- function(input) {
  is_adjusted <- !is.null(input$fits)
  if (is_adjusted && !is.null(input$groups) && !can_exchange(input)) {
    return(names(multipliers))
  }
  shuffles <- if (is.null(input$case_weights)) {
    "fixed"
  } else {
    c(if (!has_class_weights(input)) "fixed", "moved")
  }
  # Classes have no variance but that of their chances.
  c(shuffles, if (is_adjusted && input$outcome$type == "numeric") "flipped")
}

# Weights that only balance the classes belong to the outcome, not to the row.
has_class_weights <- function(input) {
  weights <- input$case_weights
  input$outcome$type != "numeric" &&
    all(weights == weights[match(input$y, input$y)])
}

# Where each unit takes its class from. From the last class down, its members go
# to the free units with the highest log-odds plus logistic noise (Pareto
# sampling), so each unit gets one with very nearly its fitted chance.
class_sources <- function(class, odds) {
  from <- sample.int(length(class))
  places <- seq_along(class)
  for (k in rev(seq_len(ncol(odds)))) {
    at <- seq_len(sum(class <= k + 1))
    free <- places[at]
    places[at] <- free[order(odds[free, k] + stats::rlogis(length(at)))]
  }
  replace(from, places, from[order(class[from])])
}

# For class_sources(): each row's log-odds of each class after the first,
# against those before it. NULL without `adjust`, and for a quantity.
dealing_odds <- function(input) {
  if (is.null(input$fits) || input$outcome$type == "numeric") {
    return(NULL)
  }
  if (input$outcome$type == "binary") {
    return(cbind(input$fits[[1]]$link))
  }
  chances <- pmax(multinomial_chances(input), 1e-100)
  earlier <- upper.tri(diag(ncol(chances)))
  log(chances / (chances %*% earlier))[, -1]
}

# The fits of each class against the rest will not do: they miss that a middle
# class is likeliest at middling values, and rules would get the credit for it.
multinomial_chances <- function(input) {
  share <- row_cases(input) / case_count(input)
  design <- input$design * sqrt(input$rows)
  member <- do.call(cbind, searched_values(input))
  log_chances <- function(slopes) {
    link <- design %*% matrix(slopes, ncol(design))
    link <- link - link[cbind(seq_along(share), max.col(link, "first"))]
    link - log(rowSums(exp(link)))
  }
  fit <- stats::optim(
    numeric(ncol(design) * ncol(member)),
    function(b) -sum(share * member * log_chances(b)),
    function(b) crossprod(design, share * (exp(log_chances(b)) - member)),
    method = "L-BFGS-B", control = list(maxit = 500, factr = 1e4)
  )
  exp(log_chances(fit$par))
}

# A rule takes all the repeats of a row or none, so their mean serves for them.
# Only the variance, which a correlation is divided by, is less than theirs.
row_means <- function(y, weights, counts, score) {
  if (is.null(weights)) {
    totals <- counts
    weights <- 1
    sums <- function(x) diff(c(0, cumsum(x)[cumsum(counts)]))
  } else {
    # Slower, but a running sum would drown the small weights.
    row <- rep.int(seq_along(counts), counts)
    sums <- function(x) as.vector(rowsum(x, row, reorder = FALSE))
    totals <- sums(weights)
  }
  if (score != "agreement") {
    y <- y - mean(weights * y) / mean(weights)
  }
  means <- sums(weights * y) / totals
  scale <- if (score %in% correlations) {
    # In units whose squares neither overflow nor vanish.
    centre <- mean(weights * y) / mean(weights)
    squares <- function(x) ((x - centre) / max(abs(y)))^2
    sqrt(sum(totals * squares(means)) / sum(weights * squares(y)))
  }
  list(y = means, weights = totals, scale = max(scale %||% 1, 0, na.rm = TRUE))
}
