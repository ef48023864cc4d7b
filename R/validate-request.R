# What cross_validate() is asked to do. A request has the data as
# split_arguments() has it `given`, the `roles`, and the `learner` with its
# `arguments`. For a model it `is_refit`, and has the `width` that the data must
# have.

read_request <- function(x, y, ..., .roles, .env, .learner) {
  names <- rlang::names2(as.list(substitute(list(...)))[-1])
  others <- lapply(seq_along(names), function(i) {
    withCallingHandlers(
      with_context(...elt(i), sub("^$", "...", names[[i]])),
      boolspec_error = function(e) check_not_misspelt(names[[i]], .learner)
    )
  })
  names(others) <- names
  model <- if (missing(x)) others[["model"]] else x
  if (is.list(model) && inherits(model, "basis_model")) {
    others$model <- NULL
    second <- if (!missing(y)) y
    return(model_request(model, second, others, .roles, .env))
  }
  given <- split_arguments(x, y, ...)
  if (!all(nzchar(given$rest))) {
    stop_extra_arguments("")
  }
  list(given = given, roles = .roles, arguments = others[given$rest])
}

# `group = id` cannot be computed, since only `groups` looks among the columns.
check_not_misspelt <- function(name, learner) {
  own <- names(formals(cross_validate))
  is_near <- any(utils::adist(name, own) <= min(2, nchar(name) - 2))
  if (is_near && !name %in% names(formals(learner))) {
    stop_extra_arguments(name)
  }
}

# `y` is the data, unless that is among the `others`. `env` is the caller's.
model_request <- function(model, y, others, roles, env) {
  model <- open_saved(model)
  origin <- model_origin(model)
  at <- which(rlang::names2(others) %in% c("", "data"))
  if (length(at) > 1) {
    stop_extra_arguments("")
  }
  given <- list(data = y)
  if (length(at) == 1) {
    given <- list(data = others[[at]], y = y)
  }
  if (is.null(given$data)) {
    stop_boolspec("{.arg data} is needed, because a model keeps no data.")
  }
  given$data <- from_snp_matrix(given$data)
  table <- as_table(given$data, "data")
  left <- if (is.null(given$y)) refit_outcome(origin, table)
  given$formula <- rlang::new_formula(
    left, origin_right(origin), open_scope(origin$scope, env)
  )
  given$name <- model$outcome$name
  for (arg in names(origin$roles)) {
    if (rlang::quo_is_null(roles[[arg]])) {
      roles[[arg]] <- column_role(origin$roles[[arg]], arg, table, env)
    }
  }
  arguments <- origin_arguments(origin, env)
  others[at] <- NULL
  arguments[names(others)] <- others
  list(
    given = given, roles = roles, arguments = arguments, width = origin$width,
    learner = get(model$learner, topenv()), is_refit = TRUE
  )
}

refit_outcome <- function(origin, table) {
  left <- origin$outcome
  if (is.null(left)) {
    stop_not_kept("y")
  }
  absent <- code_variables(left)
  if (!any(absent %in% table$names)) {
    stop_absent(c(
      "The data has no column {some_of(absent)}, for the outcome.",
      i = "Add it, or give the outcome as {.arg y}."
    ), absent, table)
  }
  left
}

column_role <- function(role, arg, table, env) {
  if (!role$in_data || is.null(role$code)) {
    stop_not_kept(arg)
  }
  absent <- setdiff(code_variables(role$code), table$names)
  if (length(absent) > 0) {
    problem <- "The data has no column {some_of(absent)}, for {.arg %s}."
    stop_absent(sprintf(problem, arg), absent, table)
  }
  rlang::new_quosure(role$code, env)
}

is_own_learner <- function(learner) {
  identical(environment(learner), topenv())
}

# A worker would not find the variables that a basis's function reads.
for_workers <- function(arguments, learner) {
  if (is_own_learner(learner)) {
    order <- arguments[["max_order"]] %||% formals(learner)$max_order
    arguments$bases <- without_functions(arguments[["bases"]], order)
  }
  arguments
}

# A job: see validate-fold.R.
validation_job <- function(request) {
  arguments <- request$arguments
  family <- family_name(arguments[["family"]])
  needs_predictors <- is.null(arguments[["keep"]])
  parts <- read_parts(request$given, request$roles, needs_predictors)
  if (isTRUE(request$is_refit)) {
    check_none_outside(
      outside_variables(request$given$formula, arguments[["keep"]], parts)
    )
  }
  check_model_width(length(parts$predictors$name), request$width)
  input <- family_input(parts, family, arguments[["positive"]])
  check_weights_meaning(input)
  if (inherits(arguments[["keep"]], "formula")) {
    # For its errors: a fold forgives a term that its rows leave idle.
    kept_rules(
      arguments[["keep"]], c(input, request$given["data"]),
      arguments[["encoding"]], read_monotone(NULL, input$predictors)
    )
  }
  input$facts <- table_facts(input, parts$table)
  input <- repeat_rows(input)
  copies <- if (is.null(input$groups)) copy_groups(input)
  input$predictors <- NULL
  data <- learner_data(request$given, parts, arguments[["keep"]])
  if (!is_own_learner(request$learner)) {
    data$x <- text_as_factors(data$x)
  }
  c(request[c("learner", "arguments")], data, list(
    input = input, copies = copies
  ))
}

# Other packages number the values of text anew in each table, or stop at one
# that they have not seen.
text_as_factors <- function(x) {
  is_text <- if (is.data.frame(x)) vapply(x, is.character, NA)
  if (any(is_text)) {
    x[is_text] <- lapply(x[is_text], as_factor)
  }
  x
}

# Where a model has only `.` for its columns, another one could be the outcome.
check_model_width <- function(width, wanted) {
  if (!is.null(wanted) && width != wanted) {
    stop_boolspec(
      "The model was fitted to {wanted} predictors, but the data gives {width}.
       Give it the columns that it had."
    )
  }
}

# `x`, in all of the user's rows. An offset, or a column that is only kept, is
# no predictor, and just a formula can say so: then there is its `right` side.
learner_data <- function(given, parts, keep) {
  names <- parts$predictors$name
  kept <- if (inherits(keep, "formula")) all.vars(keep)
  more <- table_columns(
    parts$table, setdiff(intersect(kept, parts$table$names), names)
  )
  aside <- parts$table$aside
  offset <- NULL
  if (!is.null(parts$offset)) {
    offset <- new_names(parts$offset$term$name, c(names, names(more), aside))
    more[[offset]] <- parts$offset$values
  }
  data <- if (is_genotypes(given$data)) {
    learner_genotypes(given$data, parts$predictors, more)
  } else {
    list(x = with_columns(learner_table(given, parts), more))
  }
  if (length(more) + length(data$added) == 0) {
    return(data["x"])
  }
  right <- sum_code(c(quote(.), rlang::syms(data$added)))
  right <- code_without(right, names(more))
  if (!is.null(offset)) {
    right <- call("+", right, call("offset", as.name(offset)))
  }
  list(x = data$x, right = right)
}

with_columns <- function(x, more) {
  if (length(more) == 0) {
    return(x)
  }
  if (!is.data.frame(x)) {
    return(cbind(x, do.call(cbind, more)))
  }
  x[names(more)] <- more
  x
}

learner_table <- function(given, parts) {
  predictors <- parts$predictors
  is_whole <- identical(predictors$name, parts$table$names)
  if (is_whole && !"formula" %in% names(given)) {
    return(given$data)
  }
  if (is.list(predictors$values)) {
    values <- stats::setNames(predictors$values, predictors$name)
    return(list2DF(values, predictors$rows))
  }
  table <- predictors$values[, predictors$index, drop = FALSE]
  colnames(table) <- predictors$name
  table
}
