# The one way in for training data. An input is a list of:
#   predictors  the columns (see data-columns.R)
#   outcome     name, type, levels, classes and positive (see data-outcome.R)
#   y           positions in outcome$classes, or a quantity
#   weights     positive numbers, or NULL when all are 1
#   rows, kept  the number of rows kept, and their places in the user's data
#   quiet       TRUE for a part of an input, whose remarks were made already

# `weights` is a quosure, so that it can name a column.
read_input <- function(x, y, ..., weights = rlang::quo(NULL), positive = NULL,
                       call = parent.frame()) {
  given <- split_arguments(x, y, ..., .call = call)
  check_no_extras(given$rest, call)
  new_input(given, weights, positive, call)
}

# Sorts the arguments into `data`, and `formula` or `y`. `rest` names the other
# arguments in `...` ("" if unnamed), which are not evaluated.
split_arguments <- function(x, y, ..., .call) {
  names <- rlang::names2(as.list(substitute(list(...)))[-1])
  at <- match(c("formula", "data"), names, nomatch = 0L)
  if (missing(y)) {
    y <- NULL
  }
  loose <- c(if (!missing(x)) list(x), if (!is.null(y)) list(y))
  is_formula <- vapply(loose, inherits, NA, "formula")
  formulas <- c(loose[is_formula], if (at[[1]] > 0) list(...elt(at[[1]])))
  others <- c(if (at[[2]] > 0) list(...elt(at[[2]])), loose[!is_formula])
  rest <- names[!seq_along(names) %in% at]

  if (length(formulas) == 1 && length(others) <= 1) {
    data <- c(others, list(NULL))[[1]]
    return(list(formula = formulas[[1]], data = data, rest = rest))
  }
  if (any(missing(x), at > 0, is_formula)) {
    stop_boolspec(
      "Give either a formula and {.arg data}, or {.arg x} and {.arg y}.", .call
    )
  }
  list(data = x, y = y, rest = rest)
}

new_input <- function(given, weights, positive, call, needs_outcome = TRUE,
                      read = read_outcome) {
  by_formula <- "formula" %in% names(given)
  parts <- if (by_formula) {
    read_formula(given$formula, given$data, call)
  } else {
    read_xy(given$data, given$y, call)
  }
  rows <- parts$predictors$rows
  if (rows == 0) {
    stop_boolspec("The data has no rows.", call)
  }
  if (length(parts$predictors$name) == 0) {
    stop_boolspec("There are no predictors: give at least one column.", call)
  }
  if (is.null(parts$y) && needs_outcome) {
    stop_absent(c(
      "There is no outcome for the data.",
      i = "Give {.arg y}, or a formula such as {.code y ~ .} and the data."
    ), character(), parts$table, call)
  }
  inform_if_predictor(weights, parts$predictors, by_formula)
  weights <- read_weights(weights, parts$table, by_formula, rows, call)
  y <- if (!is.null(parts$y)) outcome_values(parts$y, parts$name, rows, call)

  kept <- rows_to_keep(y, weights, parts$name, rows, call)
  predictors <- parts$predictors
  if (length(kept) < rows) {
    predictors <- predictors_rows(predictors, kept)
    y <- y[kept]
    weights <- weights[kept]
  }
  coded <- if (!is.null(y)) read(y, parts$name, positive, call)
  list(
    predictors = code_text(predictors), outcome = coded$outcome, y = coded$y,
    weights = unless_all_one(weights), rows = length(kept), kept = kept,
    quiet = FALSE
  )
}

# The outcome keeps its classes, even those that these rows lack.
input_rows <- function(input, rows) {
  rows <- seq_len(input$rows)[rows]
  list(
    predictors = predictors_rows(input$predictors, rows),
    outcome = input$outcome, y = input$y[rows],
    weights = unless_all_one(input$weights[rows]), rows = length(rows),
    kept = input$kept[rows], quiet = TRUE
  )
}

read_xy <- function(x, y, call) {
  table <- as_table(x, "x", call)
  check_names(table$names, call)
  predictors <- new_predictors(table, table$names, call = call)
  list(table = table, predictors = predictors, y = y, name = "y")
}

# With a formula a column hides a variable of the same name, as in glm(). With
# `x` and `y` the variable comes first, so that code can pass its own safely.
read_weights <- function(quosure, table, columns_first, rows, call) {
  if (rlang::quo_is_null(quosure)) {
    return(NULL)
  }
  names <- intersect(all.vars(quosure), table$names)
  if (!columns_first) {
    env <- rlang::quo_get_env(quosure)
    names <- names[!vapply(names, is_variable, NA, env)]
  }
  weights <- with_context(
    rlang::eval_tidy(quosure, table_columns(table, names)), "weights", call
  )
  if (!is.null(weights)) check_weights(weights, rows, call)
}

# As in glm(), `.` includes a column of weights, which is seldom what is meant.
inform_if_predictor <- function(quosure, predictors, by_formula) {
  if (by_formula && rlang::quo_is_symbol(quosure)) {
    name <- rlang::as_name(quosure)
    if (name %in% predictors$name) {
      inform_boolspec(c(
        "The weights {.var {name}} are also among the predictors.",
        i = "To leave them out, add {.code - {name_text(name)}} to the formula."
      ))
    }
  }
}

check_weights <- function(weights, rows, call) {
  if (!is.numeric(weights)) {
    stop_argument(weights, "a numeric vector", "weights", call)
  }
  if (length(weights) != rows) {
    stop_boolspec(
      "{.arg weights} has {length(weights)} value{?s}, but the data has
       {rows} row{?s}. Give one weight for each row.", call
    )
  }
  weights <- bare_numbers(weights)
  bad <- which(!is.finite(weights) | weights < 0)
  if (length(bad) > 0) {
    stop_boolspec(
      "{.arg weights} must be finite and not negative, but row {bad[[1]]} has
       {weights[[bad[[1]]]]}.", call
    )
  }
  if (!is.finite(sum(weights))) {
    stop_boolspec("{.arg weights} are too large to add: scale them down.", call)
  }
  weights
}

rows_to_keep <- function(y, weights, name, rows, call) {
  keep <- if (is.null(weights)) TRUE else weights > 0
  if (!any(keep)) {
    stop_boolspec("{.arg weights} are all zero, so no rows are left.", call)
  }
  if (anyNA(y)) {
    keep <- keep & !is.na(y)
    if (!any(keep)) {
      stop_boolspec("The outcome {.var {name}} is missing in every row.", call)
    }
    inform_boolspec(
      "Dropped {sum(is.na(y))} row{?s} where the outcome {.var {name}} is
       missing."
    )
  }
  if (all(keep)) seq_len(rows) else which(keep)
}

unless_all_one <- function(weights) {
  if (!all(weights == 1)) weights
}

is_variable <- function(name, env) {
  value <- get0(name, env)
  !is.null(value) && !is.function(value)
}

# Gives the package's class to an error in a user's own expression.
with_context <- function(expr, what, call) {
  tryCatch(expr, error = function(error) {
    stop_boolspec(
      c("Can't compute {.code {what}}.", x = "{conditionMessage(error)}"), call
    )
  })
}
