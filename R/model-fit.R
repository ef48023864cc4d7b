# What a model keeps of how it fits its training rows.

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
    baseline = with_explained(baseline, baseline, input$outcome)
  ))
}

null_measures <- function(totals, input) {
  total_measures(totals, family_link(input$outcome), input)
}

with_explained <- function(measures, null, outcome) {
  explained <- outcome_family(outcome)$explained
  c(if (!is.null(explained)) explained(measures, null), measures)
}
