# The regressions of confirm_rules(), by stats::glm.fit() and survival::coxph().

# A further Newton step moves a finite effect by next to nothing, and an
# infinite one by about 1.
runaway_step <- 0.01

# For each column of `values`, fitted together to the `total` of the input: its
# `estimate`, `std.error`, `p.value` and `note`. Rows with an NA are left out.
regress_rules <- function(values, input, total) {
  none <- rep(NA_real_, ncol(values))
  result <- list(
    estimate = none, std.error = none, p.value = none,
    note = rep("constant", ncol(values))
  )
  rows <- which(!is.na(rowSums(values)))
  values <- values[rows, , drop = FALSE]
  spans <- apply(values, 2, function(x) max(x, -Inf) - min(x, Inf))
  at <- which(spans > 0)
  if (length(at) == 0) {
    return(result)
  }
  input <- input_rows(input, rows)
  y <- averaged_outcome(input)[, total]
  if (!outcome_family(input$outcome)$varies(replace(input, "y", list(y)))) {
    result$note[at] <- "constant outcome"
    return(result)
  }
  fit <- if (input$outcome$type == "survival") cox_effects else glm_effects
  fit <- fit(values[, at, drop = FALSE], y, input)
  Map(replace, result, list(at), wald_tests(fit, spans[at]))
}

# `fit` has each rule's `estimate`, `variance` and further `step`, and the `df`.
wald_tests <- function(fit, spans) {
  estimate <- fit$estimate
  note <- ifelse(is.na(estimate), "follows from others", NA_character_)
  runs <- which(abs(fit$step) * spans > runaway_step)
  note[runs] <- "separates"
  estimate[runs] <- sign(fit$step[runs]) * Inf
  error <- replace(sqrt(fit$variance), !is.na(note), NA)
  list(
    estimate = estimate, std.error = error,
    p.value = 2 * stats::pt(-abs(estimate / error), fit$df), note = note
  )
}

# Sampling weights and groups break the likelihood's own variance.
needs_sandwich <- function(input) {
  !is.null(input$case_weights) || !is.null(input$groups)
}

glm_effects <- function(values, y, input) {
  x <- cbind(1, values)
  family <- switch(input$outcome$type,
    numeric = stats::gaussian(),
    count = stats::poisson(),
    stats::binomial()
  )
  weights <- (input$weights %||% rep(1, input$rows)) * (input$trials %||% 1)
  # Its warnings are of separation, which is noted, and of uneven weights.
  run <- function(...) {
    suppressWarnings(stats::glm.fit(
      x, y, weights, ...,
      offset = input$offset, family = family
    ))
  }
  fit <- run()
  estimate <- unname(fit$coefficients)
  is_linear <- input$outcome$type == "numeric"
  further <- if (!is_linear) {
    start <- replace(estimate, is.na(estimate), 0)
    run(start = start, control = list(maxit = 1))
  }
  df <- if (is_linear) case_count(input) - fit$rank else Inf
  list(
    estimate = estimate[-1], variance = glm_variances(fit, x, input, df)[-1],
    step = unname((further %||% fit)$coefficients - estimate)[-1],
    df = if (df > 0) df else NA
  )
}

glm_variances <- function(fit, x, input, df) {
  rank <- seq_len(fit$rank)
  at <- fit$qr$pivot[rank]
  inverse <- chol2inv(fit$qr$qr[rank, rank, drop = FALSE])
  variances <- if (df == 0) {
    NA
  } else if (needs_sandwich(input)) {
    pulls <- (fit$weights * fit$residuals * x[, at, drop = FALSE]) %*% inverse
    sandwich_variances(pulls, input)
  } else {
    diag(inverse) * if (is.finite(df)) fit$deviance / df else 1
  }
  replace(rep(NA_real_, ncol(x)), at, variances)
}

# `pulls` is how far each row moves each estimate.
sandwich_variances <- function(pulls, input) {
  if (is.null(input$groups)) {
    return(colSums(pulls^2 / (input$counts %||% 1)))
  }
  # One group's pulls cancel, which would pass for certainty.
  if (max(input$groups) == 1) NA else colSums(rowsum(pulls, input$groups)^2)
}

cox_effects <- function(values, y, input) {
  # Efron's method takes repeated rows as ties, and a weight as one row.
  input$kept <- seq_len(input$rows)
  input <- repeat_rows(input)
  data <- list(
    outcome = survival::Surv(input$y, input$event),
    values = values[input$kept, , drop = FALSE],
    shift = input$offset %||% double(input$rows)
  )
  weights <- input$weights
  run <- function(...) {
    suppressWarnings(survival::coxph(
      outcome ~ values + offset(shift), data,
      weights = weights, robust = FALSE, x = TRUE, ...
    ))
  }
  fit <- run()
  estimate <- unname(fit$coefficients)
  further <- run(init = replace(estimate, is.na(estimate), 0), iter.max = 1)
  variance <- if (needs_sandwich(input)) {
    pulls <- stats::residuals(fit, "dfbeta", weighted = TRUE)
    sandwich_variances(as.matrix(pulls), input)
  }
  list(
    estimate = estimate, variance = unname(variance %||% diag(fit$var)),
    step = unname(further$coefficients) - estimate, df = Inf
  )
}
