# The input (data-input.R) of rows that a search or a model has not seen. It has
# no predictors, and its outcome is coded as in training.

# `roles` has only those that the user gave. `env` is the user's.
confirming_input <- function(object, newdata, y, roles, env) {
  outcome <- object$outcome
  table <- as_table(newdata, "newdata")
  origin <- object[["origin"]] %||% guessed_origin(outcome, y, table)
  for (arg in setdiff(names(origin$roles), names(roles))) {
    roles[[arg]] <- column_role(origin$roles[[arg]], arg, table, env)
  }
  if (is.null(y) && is.null(origin$outcome)) {
    stop_boolspec(c(
      "The outcome was given as values, and the object keeps no data.",
      i = "Give the outcome of the new rows as {.arg y}."
    ))
  }
  left <- if (is.null(y)) refit_outcome(origin, table)
  formula <- rlang::new_formula(left, 1, open_scope(origin$scope, env))
  given <- list(formula = formula, data = newdata, y = y, name = outcome$name)
  parts <- read_parts(given, roles, needs_predictors = FALSE)
  check_none_outside(outside_variables(formula, NULL, parts))
  pair <- outcome_pair(parts$y, outcome$name, table$rows)
  parts$y <- pair$values$y %||% parts$y
  parts$more <- c(pair$values[-1], list(offset = if (!is.null(outcome$offset)) {
    newdata_offset(outcome$offset, newdata)
  }))
  input <- parts_input(parts, NULL, function(y, ...) {
    list(outcome = outcome, y = outcome_again(y, pair$type, outcome))
  })
  check_offset(input)
  input$predictors <- NULL
  input
}

# Objects of format 1, and models of queries, have only the outcome's name.
guessed_origin <- function(outcome, y, table) {
  if (is.null(y) && !outcome$name %in% table$names) {
    stop_boolspec(c(
      "{.arg newdata} has no column {some_of(outcome$name)}, for the outcome.",
      i = "Add it, or give the outcome as {.arg y}."
    ))
  }
  list(outcome = as.name(outcome$name))
}

# `type` is that of an outcome of two columns, or NULL.
outcome_again <- function(y, type, outcome) {
  name <- outcome$name
  if (is.null(type) && !is.null(outcome$classes)) {
    return(classes_again(as.character(y), outcome))
  }
  if (identical(levels(y), c("FALSE", "TRUE"))) {
    y <- as.integer(y) - 1
  }
  suits <- if (is.null(type)) c("numeric", "count") else type
  if (is.factor(y) || !outcome$type %in% suits) {
    stop_boolspec(
      "The outcome {.var {name}} must be as it was in training:
       {family_needs[[suited_families[[outcome$type]][[1]]]]}."
    )
  }
  check_finite_outcome(y, name)
  if (outcome$type == "count") {
    check_whole_outcome(y, "counts", name)
  }
  y
}

classes_again <- function(labels, outcome) {
  y <- match(labels, outcome$classes)
  if (anyNA(y)) {
    stop_boolspec(c(
      "The outcome {.var {outcome$name}} has classes that training did not have:
       {some_of(unique(labels[is.na(y)]))}.",
      i = "Recode them as {some_of(outcome$classes)}, or leave those rows out."
    ))
  }
  y
}
