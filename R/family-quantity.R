# The family (family.R) of a quantity: least squares.

quantity_family <- function(outcome) {
  new_family(
    links = "identity",
    null_intercept = function(input) {
      weighted_average(input$y - (input$offset %||% 0), input)
    },
    measures = function(predicted, input) {
      c(rmse = root_mean_square(predicted$value - input$y, row_shares(input)))
    },
    explained = function(measures, null) {
      c(r_squared = 1 - (measures[["rmse"]] / null[["rmse"]])^2)
    },
    deviance = function(totals, link, input) {
      weighted_sum((totals[, 1] - input$y)^2, input)
    },
    panels = list(observed = observed_panel),
    instructions = function(adding, link) paste("To predict,", adding),
    effect = function(link) paste("the predicted", encodeString(outcome$name))
  )
}
