# The families (family.R) of counts: of events (Poisson), and of successes in a
# known number of trials (binomial).

count_family <- function(outcome) {
  new_family(
    links = "log", inverse = exp,
    null_intercept = function(input) {
      offset <- input$offset %||% 0
      exposure <- weighted_average(
        rep_len(exp(offset - max(offset)), input$rows), input
      )
      log(weighted_average(input$y, input) / exposure) - max(offset)
    },
    measures = function(predicted, input) {
      each <- poisson_deviances(input$y, predicted$value)
      c(deviance = weighted_average(each, input))
    },
    explained = function(measures, null) {
      c(deviance_explained = 1 - measures[["deviance"]] / null[["deviance"]])
    },
    deviance = function(totals, link, input) {
      weighted_sum(poisson_deviances(input$y, exp(totals[, 1])), input)
    },
    varies = function(input) any(input$y > 0), lack = "only zeros",
    response = wanted_response("the expected count, not its logarithm", 0),
    panels = list(observed = observed_panel),
    ratio = c(rate = "rate ratio"),
    instructions = function(adding, link) {
      c(
        paste("For a row's total,", adding), "The expected count is exp(total)."
      )
    },
    effect = function(link) "the log of the expected count"
  )
}

poisson_deviances <- function(y, expected) {
  2 * (times_log(y, log(y / expected)) - (y - expected))
}

# `x` times a logarithm, which may be infinite where `x` is 0.
times_log <- function(x, logarithm) {
  replace(x * logarithm, x == 0, 0)
}

trials_family <- function(outcome) {
  new_family(
    links = "logit", inverse = stats::plogis,
    null_intercept = function(input) null_log_odds(input$y, by_trial(input)),
    measures = function(predicted, input) {
      chance <- predicted$value
      shares <- row_shares(by_trial(input))
      chance_measures(chance, chance > 0.5, input$y, shares)
    },
    deviance = function(totals, link, input) {
      side <- function(share, total) {
        times_log(share, log(share) - stats::plogis(total, log.p = TRUE))
      }
      each <- side(input$y, totals[, 1]) + side(1 - input$y, -totals[, 1])
      2 * weighted_sum(each, by_trial(input))
    },
    varies = function(input) any(input$y > 0) && any(input$y < 1),
    lack = "only successes or only failures",
    response = wanted_response("the probability of a success", 0, 1),
    as_given = function(input) {
      successes <- round(input$y * input$trials)
      cbind(successes, failures = input$trials - successes)
    },
    observed = function(input) list(observed = input$y, trials = input$trials),
    chances = function(rows) {
      list(success = list(rows$.pred, rows$observed, rows$weight * rows$trials))
    },
    panels = list(roc = roc_panel, calibration = calibration_panel),
    ratio = c(odds = "odds ratio"),
    instructions = function(adding, link) {
      c(
        paste("For a row's total,", adding),
        "The probability of a success is 1/(1+exp(-total))."
      )
    },
    effect = function(link) "the log-odds of a success"
  )
}

# The input, with each row weighted by its trials too.
by_trial <- function(input) {
  input$weights <- (input$weights %||% 1) * input$trials
  input
}
