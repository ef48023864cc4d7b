# The one way in for training data. An input is a list of:
#   predictors  the columns (see data-columns.R), and the names of those that
#               were left out as a `numbering` of the rows
#   outcome     name, type, levels, classes and positive (see data-outcome.R)
#   y           positions in outcome$classes, or a quantity
#   weights     each row's whole weight, or NULL when all are 1: its count times
#               its scaled case weight (see data-rows.R)
#   case_weights, counts   as the user gave them, or NULL if they say nothing
#   may_be_counts          whether the weights are unequal whole numbers
#   whole_unit             if they are one whole number, that; else 1
#   groups      NULL, or codes from 1 in the order of first appearance
#   rows, kept  the number of rows kept, and their places in the user's data
#   quiet       TRUE for a part of an input, whose remarks were made already

# For a learner, called from its `frame`: the input also has the `origin` of its
# model (model-origin.R). For `roles`, see data-roles.R.
read_input <- function(x, y, ..., roles = list(), positive = NULL,
                       frame = parent.frame()) {
  given <- split_arguments(x, y, ...)
  check_no_extras(given$rest)
  parts <- read_parts(given, roles)
  input <- plain_input(parts, positive)
  c(input, list(origin = new_origin(given, parts, frame)))
}

# Sorts the arguments into `data`, and `formula` or `y`. `rest` names the other
# arguments in `...` ("" if unnamed), which are not evaluated.
split_arguments <- function(x, y, ...) {
  names <- rlang::names2(as.list(substitute(list(...)))[-1])
  at <- match(c("formula", "data"), names, nomatch = 0L)
  loose <- c(if (!missing(x)) list(x), if (!missing(y) && !is.null(y)) list(y))
  loose <- lapply(loose, from_snp_matrix)
  is_formula <- vapply(loose, inherits, NA, "formula")
  formulas <- c(loose[is_formula], if (at[[1]] > 0) list(...elt(at[[1]])))
  others <- c(if (at[[2]] > 0) list(...elt(at[[2]])), loose[!is_formula])
  rest <- names[!seq_along(names) %in% at]

  if (length(formulas) == 1 && length(others) <= 1) {
    data <- from_snp_matrix(c(others, list(NULL))[[1]])
    return(list(formula = formulas[[1]], data = data, rest = rest))
  }
  if (any(missing(x), at > 0, is_formula)) {
    stop_boolspec(c(
      "Give either a formula and {.arg data}, or {.arg x} and {.arg y}.",
      i = if (at[[2]] > 0 && !missing(x)) {
        "Beside {.arg x}, name a covariate with its table, as in
         {.code adjust = ~ d$age}."
      }
    ))
  }
  c(xy_arguments(loose[[1]], y), list(rest = rest))
}

# A `y` that is NULL may be a misspelt column, so only one left out is implied.
xy_arguments <- function(x, y) {
  if (missing(y) && is_genotypes(x)) {
    return(list(formula = phenotype_formula(x), data = x, implied = TRUE))
  }
  list(data = x, y = if (!missing(y)) y)
}

new_input <- function(given, roles, positive, ...) {
  plain_input(read_parts(given, roles), positive, ...)
}

# Of classes or a quantity, without an offset. See also data-family.R.
plain_input <- function(parts, positive, needs_outcome = TRUE,
                        read = read_outcome) {
  refuse_offset(parts$offset)
  if (needs_outcome) {
    check_has_outcome(parts)
  }
  parts_input(parts, positive, read)
}

check_has_outcome <- function(parts) {
  if (is.null(parts$y)) {
    stop_absent(c(
      "There is no outcome for the data.",
      i = "Give {.arg y}, or a formula such as {.code y ~ .} and the data."
    ), character(), parts$table)
  }
}

# The user's `table`, and in all its rows the `predictors`, the outcome `y` with
# its `name`, the `roles`, and what else read_formula() gives.
read_parts <- function(given, roles, needs_predictors = TRUE) {
  by_formula <- "formula" %in% names(given)
  table <- if (!by_formula || !is.null(given$data)) {
    as_table(given$data, if (by_formula) "data" else "x")
  }
  roles <- read_roles(roles, table, by_formula && is.null(given$implied))
  taken <- pluck_each(roles, "column")
  parts <- if (by_formula) {
    read_formula(given$formula, table, taken)
  } else {
    read_xy(table, given$y, taken)
  }
  if (by_formula && !is.null(given[["y"]])) {
    parts[c("y", "name")] <- given[c("y", "name")]
  }
  check_phenotype(parts$y, parts$name, table)
  if (parts$predictors$rows == 0) {
    stop_boolspec("The data has no rows.")
  }
  if (needs_predictors && length(parts$predictors$name) == 0) {
    stop_boolspec("There are no predictors: give at least one column.")
  }
  c(parts, list(table = table, roles = roles))
}

read_xy <- function(table, y, taken) {
  check_names(table$names)
  names <- table$names[!table$names %in% c(taken, table$aside)]
  numbering <- left_out_numbering(table, names)
  predictors <- new_predictors(table, names[!names %in% numbering])
  list(predictors = predictors, y = y, name = "y", numbering = numbering)
}

# `read` codes the outcome, as read_outcome() does. `parts$more` is other
# fields of the input that have a value for each row.
parts_input <- function(parts, positive, read) {
  rows <- parts$predictors$rows
  input <- c(
    list(predictors = parts$predictors, rows = rows, kept = seq_len(rows)),
    role_values(parts$roles, rows), parts$more
  )
  y <- if (!is.null(parts$y)) outcome_values(parts$y, parts$name, rows)
  kept <- rows_to_keep(y, input, parts$name)
  check_grouped(input$groups, kept)
  if (length(kept) < rows) {
    check_dropped_text(input$predictors)
    input <- take_rows(input, kept)
    y <- y[kept]
  }
  input$may_be_counts <- input$may_be_counts && are_whole(input$case_weights)
  input$whole_unit <- common_whole_weight(input)
  input$predictors <- code_text(input$predictors)
  input$predictors$numbering <- as.character(parts$numbering)
  check_text_columns(input$predictors, input)
  input$quiet <- FALSE
  coded <- if (!is.null(y)) read(y, parts$name, positive)
  with_weights(c(input, coded))
}

common_whole_weight <- function(input) {
  weights <- input$case_weights
  if (input$may_be_counts && all(weights == weights[[1]])) weights[[1]] else 1
}

rows_to_keep <- function(y, input, name) {
  keep <- (input$case_weights %||% 1) > 0 & (input$counts %||% 1) > 0
  if (!any(keep)) {
    stop_boolspec("Every row has a weight or a count of zero.")
  }
  keep <- without_missing(keep, y, "outcome", name)
  keep <- without_missing(keep, input$offset, "offset of", name)
  if (!is.null(input$trials)) {
    keep <- keep & !input$trials %in% 0
    if (!any(keep)) {
      stop_boolspec("The outcome {.var {name}} has no trials.")
    }
  }
  if (all(keep)) input$kept else which(keep)
}

without_missing <- function(keep, values, what, name) {
  if (!anyNA(values)) {
    return(keep)
  }
  keep <- keep & !is.na(values)
  if (!any(keep)) {
    stop_boolspec("The {what} {.var {name}} is missing in every row.")
  }
  inform_boolspec(
    "Dropped {sum(is.na(values))} row{?s} where the {what} {.var {name}} is
     missing."
  )
  keep
}

is_variable <- function(name, env) {
  value <- get0(name, env)
  !is.null(value) && !is.function(value)
}

# Gives the package's class to an error in a user's own expression.
with_context <- function(expr, what) {
  tryCatch(expr, error = function(error) {
    stop_boolspec(
      c("Can't compute {.code {what}}.", x = "{conditionMessage(error)}")
    )
  })
}
