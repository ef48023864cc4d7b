# `adjust` in find_correlated(). An adjusted input also has:
#   with_incomplete  the input before rows that lack a covariate were dropped
#   terms      the covariates, as text
#   design     an orthonormal basis of them and the intercept
#   fits       for each target, see fit_covariates()
#   odds       only while permuting: see dealing_odds()

most_adjust_columns <- 1000

# As read_input(), but for `adjust`, and for `positive` among many classes.
read_adjusted <- function(x, y, ..., adjust, roles, positive) {
  given <- split_arguments(x, y, ...)
  check_no_extras(given$rest)
  parts <- read_parts(given, roles)
  input <- plain_input(parts, positive, read = read_searched_outcome)
  input$origin <- outcome_origin(given, parts)
  if (is.null(adjust)) {
    return(against_the_rest(input))
  }
  frame <- covariate_frame(adjust, given$data, input)
  terms <- attr(attr(frame, "terms"), "term.labels")
  covariates <- c(all.vars(adjust), names(frame))
  input$predictors <- predictors_without(input$predictors, covariates)
  input$with_incomplete <- input
  input <- against_the_rest(drop_incomplete(input, frame))
  input$terms <- terms
  input$design <- covariate_design(
    with_splines(frame[input$kept, , drop = FALSE], row_cases(input))
  )
  input$fits <- lapply(searched_values(input), fit_covariates, input)
  if (all(pluck_each(input$fits, "residuals") == 0)) {
    stop_boolspec(
      "The terms of {.arg adjust} explain the outcome completely, so nothing is
       left to search. Leave out the outcome itself, and any ID. With few rows,
       write {.code I(x)} for a line in place of a spline."
    )
  }
  input
}

# The covariates in all of the user's rows.
covariate_frame <- function(adjust, data, input) {
  if (!inherits(adjust, "formula") || length(adjust) != 2) {
    stop_argument(
      adjust, "a one-sided formula such as `~ age + sex`, or `NULL`", "adjust"
    )
  }
  variables <- all.vars(adjust)
  functions <- setdiff(all.names(adjust), variables)
  if ("." %in% variables || "offset" %in% functions) {
    stop_boolspec(
      "{.arg adjust} can't hold {.code .} or an offset: name each covariate."
    )
  }
  table <- if (!is.null(data)) as_table(data, "data")
  inside <- variables %in% table$names
  # In `other$age`, `age` is not a variable.
  if (!"$" %in% functions) {
    check_found(variables[!inside], table, environment(adjust))
  }
  terms <- with_context(stats::terms(adjust), "adjust")
  lapply(as.list(attr(terms, "variables")), check_not_special)
  check_names(table$names[table$names %in% variables])
  rows <- table$rows %||% max(input$kept)
  columns <- structure(
    lapply(table_columns(table, variables[inside]), held_values),
    class = "data.frame", row.names = c(NA, -rows)
  )
  frame <- with_context(
    stats::model.frame(adjust, columns, na.action = stats::na.pass), "adjust"
  )
  sizes <- vapply(frame, NROW, 0L)
  if (any(sizes < rows | (sizes > rows & !is.null(table)))) {
    stop_boolspec(
      "The terms of {.arg adjust} have {sizes[[1]]} value{?s}, but the data has
       {rows} row{?s}. Give one value for each row."
    )
  }
  for (name in names(Filter(is.character, frame))) {
    x <- as_factor(frame[[name]])
    check_labels(x, tabulate(x, nlevels(x)), TRUE, "Column", name)
  }
  frame[] <- lapply(frame, simple_column)
  frame
}

predictors_without <- function(predictors, names) {
  kept <- which(!predictors$name %in% names)
  if (length(kept) == 0) {
    stop_boolspec(
      "Every predictor is in {.arg adjust}, so none is left to search."
    )
  }
  select_predictors(predictors, predictors$name[kept])
}

drop_incomplete <- function(input, frame) {
  lacking <- rowSums(is.na(frame))[input$kept] > 0
  if (length(frame) == 0 || !any(lacking)) {
    return(input)
  }
  if (all(lacking)) {
    stop_boolspec(
      "Every row lacks a term of {.arg adjust}. Leave out the terms that are
       mostly missing."
    )
  }
  inform_boolspec(
    "Dropped {sum(lacking)} row{?s} where a term of {.arg adjust} is missing."
  )
  input <- input_rows(input, !lacking)
  # A class may have gone with them.
  outcome <- input$outcome
  input[c("outcome", "y")] <- read_searched_outcome(
    outcome_family(outcome)$as_given(input), outcome$name, outcome$positive
  )
  input$quiet <- FALSE
  input
}

covariate_design <- function(frame) {
  width <- 1
  for (j in seq_along(frame)) {
    if (is.character(frame[[j]]) || is.factor(frame[[j]])) {
      x <- factor(as_factor(frame[[j]]), exclude = NULL, ordered = FALSE)
      width <- width + nlevels(x) - 1
      # One level has no contrasts.
      frame[[j]] <- if (nlevels(x) > 1) x else 1
    }
  }
  if (width > most_adjust_columns) {
    stop_boolspec(
      "{.arg adjust} has more than {big_number(most_adjust_columns)} levels.
       Leave out IDs, and merge rare levels."
    )
  }
  design <- with_context(
    stats::model.matrix(attr(frame, "terms"), frame), "adjust"
  )
  if (!all(is.finite(design))) {
    stop_boolspec(
      "A term of {.arg adjust} has infinite values. Remove those rows."
    )
  }
  # Without centring, a time in seconds would pass for the intercept.
  parts <- qr(cbind(1, scale(design, scale = FALSE)))
  qr.Q(parts)[, seq_len(parts$rank), drop = FALSE]
}

# What each search is about: the quantity, or 1 in a class and 0 outside it.
searched_values <- function(input) {
  if (input$outcome$type == "numeric") {
    return(list(input$y))
  }
  lapply(search_targets(input$outcome), function(k) as.double(input$y == k))
}

# Gives the `residuals`, and for a class the `link`, the `fitted` chances and
# their `variance`.
fit_covariates <- function(y, input) {
  weights <- input$weights %||% rep(1, input$rows)
  weights <- weights / mean(weights)
  centred <- y - stats::weighted.mean(y, weights)
  fit <- if (input$outcome$type == "numeric") {
    list(residuals = residuals_on(input$design, centred, weights))
  } else {
    # It warns where a level of a covariate has one class only. The residuals
    # there are 0, as they should be.
    model <- suppressWarnings(stats::glm.fit(
      input$design, y, weights,
      mustart = (y + 0.5) / 2, family = stats::quasibinomial(),
      control = list(epsilon = 1e-12, maxit = 100)
    ))
    list(
      residuals = y - model$fitted.values, link = model$linear.predictors,
      fitted = model$fitted.values,
      variance = model$fitted.values * (1 - model$fitted.values)
    )
  }
  # What is left of a perfect fit is rounding, in which rules could be found.
  if (max(abs(fit$residuals)) <= 1e-7 * max(abs(centred))) {
    fit$residuals[] <- 0
  }
  fit
}

residuals_on <- function(design, y, weights) {
  root <- sqrt(weights)
  stats::.lm.fit(design * root, y * root)$residuals / root
}
