# From a fitted sum of rules (learn-sum.R) to a model, with its link and fit.

# A model from a sum of rules. `totals` are its own on the training rows, and
# `held_out` those from validation, if any, on the rows of `held_out_input`.
# `...` goes to new_basis_model().
model_from_sum <- function(sum, encoder, input, link, totals, held_out = NULL,
                           ..., held_out_input = input) {
  rules <- sum$rules
  model <- new_basis_model(
    new_rule_set(encoder, rules$basis, rules$order, rules$literal),
    sum$intercept, sum$coefficients, rules$support, input$outcome, link,
    fit = c(input_size(input), list(
      training = fit_measures(totals, input, link),
      validation = if (!is.null(held_out)) {
        fit_measures(held_out, held_out_input, link)
      },
      baseline = baseline_measures(input)
    )),
    notes = encoder$notes, ...
  )
  encoded <- encoder$columns$name[unique(encoder$conditions$column)]
  idle <- setdiff(encoded, model$rules$columns$name)
  if (length(idle) > 0) {
    model$notes$unused[["in no rule"]] <-
      list(count = length(idle), names = utils::head(idle, most_noted))
  }
  model
}

# A model whose rules vote. `fit` has the `sum`, the `status` of its search and
# any `held_out` totals. `...` goes to new_basis_model().
voting_model <- function(fit, encoder, packed, input, ...) {
  totals <- sum_totals(fit$sum, packed)
  link <- vote_link(fit$held_out %||% totals, input)
  model_from_sum(
    fit$sum, encoder, input, link, totals, fit$held_out,
    exact = fit$status$exact, ...
  )
}

# The link of totals that are votes, with the scale that makes the outcome
# likeliest. As in Platt's scaling the labels are softened by one row's worth,
# which keeps the scale finite when the votes make no mistake.
vote_link <- function(totals, input) {
  if (input$outcome$type == "numeric") {
    return(new_link("identity"))
  }
  size <- max(abs(totals))
  if (size < 1e-12) {
    return(new_link("vote"))
  }
  classes <- seq_along(input$outcome$classes)
  rows <- whole_weight(input)
  labels <- (rows * outer(input$y, classes, `==`) + 1) /
    (rows + length(classes)) * row_shares(input)
  loss <- function(log_scale) {
    -sum(labels * log_probabilities(totals, input$outcome, exp(log_scale)))
  }
  best <- stats::optimize(loss, log(c(1e-3, 1e3) / size), tol = 1e-5)
  # Rounded to what print() shows.
  new_link("vote", signif(exp(best$minimum), 3))
}

# The Brier score of two classes is that of one, and of more is their sum.
fit_measures <- function(totals, input, link) {
  outcome <- input$outcome
  shares <- row_shares(input)
  if (outcome$type == "numeric") {
    errors <- totals[, 1] - input$y
    size <- max(abs(errors), .Machine$double.xmin)
    return(c(rmse = size * sqrt(sum(shares * (errors / size)^2))))
  }
  errors <- total_probabilities(totals, outcome, link) -
    outer(input$y, seq_along(outcome$classes), `==`)
  c(
    accuracy = sum(shares[total_classes(totals, outcome) == input$y]),
    brier = sum(shares * errors^2) / if (outcome$type == "binary") 2 else 1
  )
}

baseline_measures <- function(input) {
  means <- outcome_means(input)
  totals <- switch(input$outcome$type,
    numeric = means,
    binary = stats::qlogis(min(max(means, 1e-15), 1 - 1e-15)),
    multiclass = log(means)
  )
  totals <- matrix(totals, input$rows, length(totals), byrow = TRUE)
  fit_measures(totals, input, list(scale = 1))
}
