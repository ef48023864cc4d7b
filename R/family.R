# A family says what a kind of outcome (data-outcome.R) means, for models and
# validations. Below, `totals` is a matrix with one row a row, offset included,
# `link` is a model's (model-link.R), and `input` has at least an input's rows
# and outcome. What totals predict is a list of a `value` for each row, coded as
# input$y is, and for classes their `shares`.
#
# Models
#   links           the links that it allows; the first is its likelihood's
#   total_names     NULL for a single total, else the name of each
#   has_classes     whether it predicts classes
#   has_intercept   whether its models have one
#   baseline        NULL, or (totals, input): their `hazard` in its place
#   null_intercept  (input): that of the best model without rules
#   expected        (totals, link): what they predict
#   types           for each type of predict(), the default first, a function of
#                   (totals, model, times)
#   columns         (predicted): the columns that augment() adds
# Fit
#   measures        (predicted, input): named numbers, the leading score first
#   explained       NULL, or (measures, those without rules): the named share of
#                   the error that the rules explain
#   deviance        (totals, link, input)
# Folds
#   strata          (input): numbers whose range the folds spread evenly
#   varies          (input): whether there is anything to learn
#   lack            in words, what the outcome has if there is not
#   as_given        (input): the outcome, as a user would give it
#   response        what another package's model must predict: the `words` for
#                   it, its `range`, and a function from it `to_value`
#   observed        (input): the same, as columns of a table
#   chances         NULL, or (a validation's predictions): for each curve,
#                   a list of the chances, the successes and the weights
#   panels          the plots of a validation
# Words
#   heading         NULL, or a line under a result's title
#   ratio           NULL, or the heading and the name of exp(points)
#   instructions    (adding, link): how to predict by hand, given the words that
#                   say how to add up a total
#   effect          (link): what a rule's points are added to
outcome_family <- function(outcome) {
  make <- switch(outcome$type,
    numeric = quantity_family,
    binary = binary_family,
    multiclass = multiclass_family,
    trials = trials_family,
    count = count_family,
    survival = survival_family
  )
  make(outcome)
}

# The defaults are those of one number a row, which a single total predicts
# through the `inverse` of the link.
new_family <- function(..., inverse = identity) {
  family <- list(
    has_classes = FALSE, has_intercept = TRUE,
    expected = function(totals, link) list(value = inverse(totals[, 1])),
    types = list(
      response = function(totals, ...) inverse(totals[, 1]),
      link = function(totals, ...) totals[, 1]
    ),
    columns = function(predicted) list(.pred = predicted$value),
    strata = function(input) input$y,
    varies = function(input) any(input$y != input$y[[1]]),
    lack = "only one value",
    as_given = function(input) input$y,
    response = wanted_response("one finite number"),
    observed = function(input) list(observed = input$y)
  )
  family[...names()] <- list(...)
  family
}

wanted_response <- function(words, least = -most, most = .Machine$double.xmax,
                            to_value = identity) {
  list(words = words, range = c(least, most), to_value = to_value)
}

# The totals of the best model without rules, on the rows of `on`.
null_totals <- function(input, on = input) {
  intercept <- outcome_family(input$outcome)$null_intercept(input)
  matrix(intercept, on$rows, length(intercept), byrow = TRUE) +
    (on$offset %||% 0)
}

# The link under which totals are those of the family's likelihood.
family_link <- function(outcome) {
  new_link(outcome_family(outcome)$links[[1]])
}

total_measures <- function(totals, link, input) {
  family <- outcome_family(input$outcome)
  family$measures(family$expected(totals, link), input)
}

weighted_sum <- function(x, input) {
  sum(x * (input$weights %||% 1))
}

weighted_average <- function(x, input) {
  if (is.null(input$weights)) mean(x) else sum(x * row_shares(input))
}
