# What the sparse learner fits, as C takes it (src/fit/family.h), and the fit of
# given terms. Losses and gains are in nats: units of log-likelihood.

fit_families <- c("gaussian", "binomial", "poisson", "cox")

new_response <- function(family, y, weight, time = NULL) {
  list(
    family = match(family, fit_families), y = as.double(y),
    weight = as.double(weight), time = time,
    by_time = if (!is.null(time)) order(time)
  )
}

is_family <- function(response, family) {
  fit_families[[response$family]] == family
}

# A list of:
#   responses     one for each total; of more than two classes, each is set
#                 against the rest
#   offset        for each row
#   centre, unit  a total is `centre` plus `unit` times the link that is fitted
read_responses <- function(input) {
  weight <- (input$weights %||% rep(1, input$rows)) * (input$trials %||% 1)
  offset <- input$offset %||% double(input$rows)
  if (input$outcome$type == "numeric") {
    return(scaled_quantity(input$y - offset, weight))
  }
  responses <- switch(input$outcome$type,
    trials = list(new_response("binomial", input$y, weight)),
    count = list(new_response("poisson", input$y, weight)),
    survival = list(new_response("cox", input$event, weight, input$y)),
    lapply(search_targets(input$outcome), function(class) {
      new_response("binomial", input$y == class, weight)
    })
  )
  list(responses = responses, offset = offset, centre = 0, unit = 1)
}

scaled_quantity <- function(y, weight) {
  shares <- weight / sum(weight)
  centre <- sum(shares * y)
  unit <- max(root_mean_square(y - centre, shares), .Machine$double.xmin)
  list(
    responses = list(new_response("gaussian", (y - centre) / unit, weight)),
    offset = double(length(y)), centre = centre, unit = unit
  )
}

no_terms <- list(dense = double(), sign = integer())

# Fits an intercept, the `pinned` terms (a `dense` matrix, and the `sign` that
# each coefficient must have, or 0) and `features` of the `grid`, with one
# `ridge` for all or for each. Gives the `coefficients` in that order, the
# `loss`, and for each row its `link`, `gradient` and `curvature`.
fit_terms <- function(response, offset, pinned = no_terms, features = NULL,
                      grid = NULL, ridge = 0, tolerance = 1e-10) {
  # From a start this near, exp() neither overflows nor vanishes.
  shift <- if (is_family(response, "poisson")) {
    rate <- sum(response$weight * exp(offset - max(offset)))
    log(max(sum(response$weight * response$y), 1e-10) / rate) - max(offset)
  } else if (is_family(response, "cox")) {
    -mean(offset)
  } else {
    0
  }
  fit <- .Call(ffi_fit_terms, list(
    response = response, offset = offset + shift, dense = pinned$dense,
    sign = pinned$sign, features = features, grid = grid,
    ridge = rep_len(ridge, length(features$order)),
    tolerance = tolerance * sum(response$weight)
  ))
  fit$coefficients[[1]] <- fit$coefficients[[1]] + shift
  fit
}

# Given the hazard that a row has met by its time, its event is a Poisson count.
# That has a mean for the teacher to give, which a partial likelihood has not.
as_counts <- function(response, link) {
  if (!is_family(response, "cox")) {
    return(response)
  }
  exposure <- fit_terms(response, link)$curvature / exp(link)
  rate <- ifelse(exposure > 0, response$weight * response$y / exposure, 0)
  new_response("poisson", rate, exposure)
}

response_means <- function(response, link) {
  switch(fit_families[[response$family]],
    gaussian = link,
    binomial = stats::plogis(link),
    exp(link)
  )
}

response_rows <- function(response, rows) {
  response[c("y", "weight")] <- take(response[c("y", "weight")], rows)
  response
}
