# From a fitted sum of rules (learn-sum.R) to a model, with its link and fit.

# A model from a sum of rules. `totals` are its own on the training rows, and
# `validation` is NULL, or some `rows` and their held-out `totals`. `...` goes
# to new_basis_model().
model_from_sum <- function(rule_sum, encoder, input, link, totals,
                           validation = NULL, ...) {
  rules <- rule_sum$rules
  plain <- merge_equal_rules(
    plain_rules(found_rule_set(encoder, rules)), rule_sum$coefficients
  )
  model <- new_basis_model(
    plain$rules, rule_sum$intercept, plain$coefficients,
    rules$support[plain$kept], input$outcome, link,
    fit = model_fit(totals, link, input, list(validation = validation)),
    notes = encoder$notes, input = input, ...
  )
  model$origin <- input$origin
  with_idle_columns(model, encoder)
}

# A model whose rules vote. `fit` has the `rule_sum`, the `status` of its search
# and some `held_out` rows and their totals, unless it is of a quantity.
# `...` goes to new_basis_model().
voting_model <- function(fit, encoder, packed, input, ...) {
  totals <- sum_totals(fit$rule_sum, packed)
  outcomes <- input[names(input) != "predictors"]
  held <- input_rows(outcomes, fit$held_out$rows %||% TRUE)
  link <- vote_link(fit$held_out$totals, held)
  model_from_sum(
    fit$rule_sum, encoder, input, link, totals, fit$held_out,
    exact = fit$status$exact && is.na(folds_stopped_by(fit)), ...
  )
}

# The link of totals that are votes, with the scale that makes the outcome
# likeliest. As in Platt's scaling the labels are softened by one row's worth,
# which keeps the scale finite when the votes make no mistake.
vote_link <- function(totals, input) {
  if (!outcome_family(input$outcome)$has_classes) {
    return(family_link(input$outcome))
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
