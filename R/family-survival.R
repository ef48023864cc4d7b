# The family (family.R) of survival times: Cox's proportional hazards, with
# Efron's treatment of ties.

survival_family <- function(outcome) {
  new_family(
    links = "hazard", has_intercept = FALSE,
    null_intercept = function(input) 0,
    baseline = baseline_hazard,
    types = list(
      link = function(totals, ...) totals[, 1],
      response = function(totals, ...) exp(totals[, 1]),
      survival = function(totals, model, times) {
        survival_chances(totals[, 1], model$hazard, times)
      }
    ),
    measures = function(predicted, input) {
      c(concordance = concordance_index(predicted$value, input))
    },
    deviance = function(totals, link, input) {
      -2 * efron_steps(totals[, 1], input)$log_likelihood
    },
    strata = function(input) input$event + dense_rank(input$y) / input$rows,
    varies = function(input) any(input$event == 1), lack = "no event",
    response = wanted_response(
      "the relative risk, above 0 and not its logarithm", .Machine$double.xmin,
      to_value = log
    ),
    as_given = function(input) {
      times <- cbind(time = input$y, status = input$event)
      structure(times, type = "right", class = "Surv")
    },
    observed = function(input) list(observed = input$y, event = input$event),
    panels = list(survival = survival_panel),
    ratio = c(hazard = "hazard ratio"),
    instructions = function(adding, link) {
      c(
        paste("For a row's total,", adding),
        "Its hazard is exp(total) times that of a row whose total is 0, so a
         higher total means an earlier event."
      )
    },
    effect = function(link) "the log of the hazard"
  )
}

# The `log_likelihood`, and at each `time` of an event the `step` of the hazard
# of a row whose link is `centre`.
#
# With d events of risk D among a risk R, Efron sums over R - k D / d for k from
# 0 to d - 1. That is (a - k) D / d with a = R d / D, so the sums have closed
# forms, and counts of any size cost nothing.
efron_steps <- function(link, input) {
  centre <- weighted_average(link, input)
  late_first <- order(input$y, decreasing = TRUE)
  sorted <- function(x) rep_len(x, input$rows)[late_first]
  time <- sorted(input$y)
  weight <- sorted(input$weights %||% 1)
  link <- sorted(link - centre)
  risk <- weight * exp(link)
  is_last <- c(diff(time) != 0, TRUE)
  at <- which(sorted(input$event) == 1)
  moment <- cumsum(c(1L, is_last))[at]
  sums <- cbind(sorted(input$counts %||% 1), weight, risk)[at, , drop = FALSE]
  sums <- unname(rowsum(sums, moment, reorder = FALSE))
  ends <- which(is_last)[unique(moment)]
  events <- sums[, 1]
  each <- sums[, 3] / events
  a <- pmax(cumsum(risk)[ends] / each, events)
  logs <- events * log(each) + lgamma(events) - lbeta(a - events + 1, events)
  list(
    log_likelihood = sum((weight * link)[at]) - sum(sums[, 2] / events * logs),
    centre = centre, time = rev(time[ends]),
    step = rev(sums[, 2] / sums[, 3] * sum_of_inverses(a, events))
  )
}

# Past this ratio of a to d, a difference of digamma() is the less exact way.
far_from_ties <- 1e5

# The sum of 1 / (a - k) for k from 0 to d - 1.
sum_of_inverses <- function(a, d) {
  sums <- d / (a - (d - 1) / 2)
  at <- which(d > 1 & a < far_from_ties * d)
  sums[at] <- digamma(a[at] + 1) - digamma(a[at] - d[at] + 1)
  sums
}

# 32 kB of a model.
most_hazard_steps <- 2000

# The `cumulative` hazard at each `time`, for a row whose link is `centre`.
baseline_hazard <- function(totals, input) {
  steps <- efron_steps(totals[, 1], input)
  cumulative <- cumsum(steps$step)
  at <- seq_along(cumulative)
  if (length(at) > most_hazard_steps) {
    # Half are spread over the events and half over the hazard, so that neither
    # the many early steps nor the large late ones are far off.
    shares <- seq_len(most_hazard_steps / 2) / (most_hazard_steps / 2)
    by_hazard <- findInterval(
      shares * max(cumulative), cumulative,
      left.open = TRUE
    )
    at <- sort(unique(c(by_hazard + 1, ceiling(shares * length(at)))))
  }
  list(
    centre = steps$centre, time = steps$time[at], cumulative = cumulative[at]
  )
}

survival_chances <- function(link, hazard, times) {
  cumulative <- c(0, hazard$cumulative)[findInterval(times, hazard$time) + 1]
  chances <- exp(-exp(outer(link - hazard$centre, log(cumulative), `+`)))
  colnames(chances) <- as.character(times)
  chances
}
