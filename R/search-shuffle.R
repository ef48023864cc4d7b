# Permuted outcomes. The units that are shuffled are the rows, or with counts
# the repeats of each row.

most_units <- 1e7

# A function that draws one permutation, in which weights stay with their
# rows or move with the outcome. For each target it gives the `y` and `weights`
# to search, and the `scale` that makes its scores those of the units.
shuffler <- function(input, score) {
  row <- unit_rows(input)
  counted <- length(row) > input$rows
  values <- lapply(signed_values(input), `[`, row)
  design <- input$design[row, , drop = FALSE]
  fits <- lapply(input$fits, take, row)
  permute <- unit_permuter(input, row)
  own_weights <- scaled_weights(input)[row]
  # A class that the covariates explain completely has no score under any draw.
  is_open <- vapply(fits, function(fit) any(fit$residuals != 0), NA)

  function(moves_weights) {
    from <- permute()
    weights <- if (moves_weights) own_weights[from] else own_weights
    drawn <- if (is.null(design)) {
      lapply(values, `[`, from)
    } else {
      Map(
        function(y, fit) refitted(y, fit, from, design, weights),
        values[is_open], fits[is_open]
      )
    }
    if (counted) {
      return(lapply(drawn, row_means, weights, input$counts, score))
    }
    lapply(drawn, function(y) list(y = y, weights = weights, scale = 1))
  }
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
    dealt(class[at], odds[at, , drop = FALSE])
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

# Whether the weights move with the outcome, in each scheme that is tried.
# They may depend on the predictors or on the outcome, and each scheme is
# valid for only one of those.
weight_schemes <- function(input) {
  if (is.null(input$case_weights)) {
    return(FALSE)
  }
  if (has_class_weights(input)) TRUE else c(FALSE, TRUE)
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
dealt <- function(class, odds) {
  from <- sample.int(length(class))
  places <- seq_along(class)
  for (k in rev(seq_len(ncol(odds)))) {
    at <- seq_len(sum(class <= k + 1))
    free <- places[at]
    places[at] <- free[order(odds[free, k] + stats::rlogis(length(at)))]
  }
  replace(from, places, from[order(class[from])])
}

# For dealt(): each row's log-odds of each class after the first, against those
# before it. NULL without `adjust`, and for a quantity.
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
  share <- tabulate(unit_rows(input))
  share <- share / sum(share)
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

# The residuals of the permuted outcome on the covariates. For a class, the fit
# takes one Newton step from the observed one. They have been through two fits
# and the observed ones through one, so the variance lost to one is put back.
refitted <- function(y, fit, from, design, weights) {
  weights <- weights %||% 1
  stretch <- sqrt(nrow(design) / (nrow(design) - ncol(design)))
  if (is.null(fit$link)) {
    return(stretch * residuals_on(design, fit$residuals[from], weights))
  }
  variance <- pmax(fit$fitted * (1 - fit$fitted), 1e-10)
  working <- ((y[from] > 0) - fit$fitted) / variance
  stretch * variance * residuals_on(design, working, weights * variance)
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
  scale <- if (score == "correlation") {
    # In units whose squares neither overflow nor vanish.
    centre <- mean(weights * y) / mean(weights)
    squares <- function(x) ((x - centre) / max(abs(y)))^2
    sqrt(sum(totals * squares(means)) / sum(weights * squares(y)))
  }
  list(y = means, weights = totals, scale = max(scale %||% 1, 0, na.rm = TRUE))
}
