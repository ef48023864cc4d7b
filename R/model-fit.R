# What a model keeps of how it fits its training rows.

# The model of a family's likelihood, from rules and their `coefficients` (one
# column a total) on the training input, whose predictors hold the rules'
# columns. `held_out` is NULL, or some `rows` of the input and the out-of-fold
# `totals` of the learner's long model there, offset included.
fitted_model <- function(rules, intercept, coefficients, input, learner,
                         settings = list(), exact = TRUE, notes = NULL,
                         kept = FALSE, held_out = NULL) {
  family <- outcome_family(input$outcome)
  link <- family_link(input$outcome)
  intercept <- if (family$has_intercept) intercept else 0
  coefficients <- matrix(coefficients, length(rules$order), length(intercept))
  measured <- measure_rules(rules, coefficients, input)
  totals <- measured$sums + rep(intercept, each = input$rows) +
    (input$offset %||% 0)
  model <- new_basis_model(
    rules, intercept, coefficients, measured$means, input$outcome, link,
    learner, settings, exact,
    fit = model_fit(totals, link, input, list(teacher = held_out)),
    notes = notes, kept = kept, input = input
  )
  if (!family$has_intercept) {
    model$hazard <- family$baseline(totals, input)
  }
  model$origin <- input$origin
  model
}

# The most of the rules' values to hold at once: 80 MB.
most_values_held <- 1e7

rule_batches <- function(rules, input) {
  batches(length(rules$order), ceiling(most_values_held / input$rows))
}

# The rules' weighted `means`, and each row's `sums` of their values times the
# coefficients.
measure_rules <- function(rules, coefficients, input) {
  shares <- row_shares(input)
  sums <- matrix(0, input$rows, ncol(coefficients))
  means <- double(length(rules$order))
  for (at in rule_batches(rules, input)) {
    values <- rules_values_on(rules_subset(rules, at), input$predictors)
    sums <- sums + values %*% coefficients[at, , drop = FALSE]
    means[at] <- crossprod(values, shares)
  }
  list(sums = sums, means = means)
}

# Notes the columns that gave conditions and are in no rule.
with_idle_columns <- function(model, encoder) {
  encoded <- encoder$columns$name[unique(encoder$conditions$column)]
  idle <- setdiff(encoded, model$rules$columns$name)
  if (length(idle) > 0) {
    model$notes$unused[["in no rule"]] <-
      list(count = length(idle), names = utils::head(idle, most_noted))
  }
  model
}

# A model's `fit`: see model-object.R. `totals` are its own on the rows of the
# input. `held_out` is a named list, in which each is NULL or has some `rows`
# and their out-of-fold `totals`.
model_fit <- function(totals, link, input, held_out = list()) {
  input$predictors <- NULL
  null <- null_totals(input)
  baseline <- null_measures(null, input)
  held_out <- lapply(Filter(length, held_out), function(part) {
    rows <- input_rows(input, part$rows)
    with_explained(
      total_measures(as.matrix(part$totals), link, rows),
      null_measures(null[part$rows, , drop = FALSE], rows), input$outcome
    )
  })
  training <- total_measures(totals, link, input)
  c(input_size(input), held_out, list(
    training = with_explained(training, baseline, input$outcome),
    baseline = with_explained(baseline, baseline, input$outcome),
    deviance = outcome_family(input$outcome)$deviance(totals, link, input),
    mean_offset = weighted_average(input$offset %||% 0, input)
  ))
}

null_measures <- function(totals, input) {
  total_measures(totals, family_link(input$outcome), input)
}

with_explained <- function(measures, null, outcome) {
  explained <- outcome_family(outcome)$explained
  c(if (!is.null(explained)) explained(measures, null), measures)
}
