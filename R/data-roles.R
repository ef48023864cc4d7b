# `weights`, `counts` and `groups`: what a user says about the rows. They arrive
# as `roles`, a named list of quosures, so that each can name a column.

# For each role that was given: its `values`, its `code`, whether that reads
# only columns (`in_data`), and the `column` that `.` must leave out, if any.
read_roles <- function(roles, table, columns_first) {
  read <- list()
  for (arg in names(roles)) {
    quosure <- .subset2(roles, arg)
    if (!rlang::quo_is_null(quosure)) {
      read[[arg]] <- read_role(quosure, arg, table, columns_first)
    }
  }
  read
}

# With a formula a column hides a variable of the same name, as in glm(). With
# `x` and `y` the variable comes first, so that code can pass its own safely.
read_role <- function(quosure, arg, table, columns_first) {
  code <- rlang::quo_squash(quosure)
  variables <- if (is.language(code)) unique(code_variables(code))
  names <- intersect(variables, table$names)
  if (!columns_first) {
    names <- names[!vapply(names, is_in_scope, NA, rlang::quo_get_env(quosure))]
  }
  columns <- table_columns(table, names)
  # As numbers, long IDs would be rounded into each other.
  if (arg != "groups") {
    columns <- lapply(columns, held_values)
  }
  values <- with_context(rlang::eval_tidy(quosure, columns), arg)
  if (rlang::is_string(values)) {
    return(named_role(values[[1]], arg, table))
  }
  check_names(table$names[table$names %in% names])
  if (!is.null(values)) {
    is_column <- length(names) == 1 &&
      (is.symbol(code) || says_the_same(values, columns[[1]], arg))
    list(
      values = values, code = code,
      column = if (is_column) names else given_column(values, code, arg, table),
      in_data = length(names) > 0 && length(names) == length(variables)
    )
  }
}

# The column that a role is, though it came as a vector: `d$w`, or a copy.
given_column <- function(values, code, arg, table) {
  is_vector <- is.atomic(values) && identical(length(values), table$rows)
  if (!is_vector || is_in_fold()) {
    return(NULL)
  }
  texts <- if (is.call(code)) unlist(Filter(is.character, as.list(code)))
  written <- c(if (is.language(code)) all.vars(code), texts)
  names <- intersect(table$names, written)
  if (is.list(table$values) && length(unique(values)) > 1) {
    is_copy <- vapply(table$values, may_be_copy, NA, values, arg)
    names <- union(names, table$names[is_copy])
  }
  columns <- table_columns(table, names)
  names[vapply(columns, says_the_same, NA, values = values, arg = arg)]
}

# Quick, for wide tables. Any column of distinct values would make the same
# groups as an ID does, so those must be identical.
may_be_copy <- function(x, values, arg) {
  if (arg == "groups" || is.object(x) || is.object(values)) {
    return(identical(x, values))
  }
  ends <- c(1, length(values))
  is.numeric(x) && is.numeric(values) && {
    crossed <- as.double(x[ends]) * values[rev(ends)]
    isTRUE(abs(diff(crossed)) <= 1e-8 * abs(crossed[[1]]))
  }
}

named_role <- function(name, arg, table) {
  if (!name %in% table$names) {
    problem <- paste0("{.arg ", arg, "} names no column: {some_of(absent)}.")
    stop_absent(problem, name, table)
  }
  check_names(table$names[table$names == name])
  list(
    values = table_columns(table, name)[[1]], code = as.name(name),
    column = name, in_data = TRUE
  )
}

is_in_scope <- function(name, env) {
  exists(name, env) && !is.function(get0(name, env))
}

# `w / sum(w)` and `factor(id)` still stand for their columns. `1 / age` does
# not, so `age` stays a predictor.
says_the_same <- function(values, column, arg) {
  if (!is.atomic(values) || length(values) != length(column)) {
    return(FALSE)
  }
  if (arg == "groups") {
    return(identical(match(values, values), match(column, column)))
  }
  relative <- function(x) bare_numbers(x) / max(bare_numbers(x))
  is.numeric(values) && is.numeric(column) &&
    isTRUE(all.equal(relative(values), relative(column)))
}

# Gives `case_weights`, `counts`, `groups` and `may_be_counts`, for all `rows`.
role_values <- function(roles, rows) {
  read <- list(may_be_counts = FALSE)
  for (arg in intersect(c("weights", "counts"), names(roles))) {
    given <- roles[[arg]]$values
    values <- check_amounts(given, arg, rows)
    is_importance <- inherits(given, "hardhat_importance_weights")
    is_count <- inherits(given, "hardhat_frequency_weights") ||
      (arg == "counts" && !is_importance)
    if (is_count) {
      read$counts <- check_counts((read$counts %||% 1) * values)
    } else {
      read$case_weights <- (read$case_weights %||% 1) * values
      read$may_be_counts <- !is_importance
    }
  }
  if (!is.null(roles$groups)) {
    read$groups <- check_groups(roles$groups$values, rows)
  }
  read
}

check_one_a_row <- function(values, arg, rows) {
  if (length(values) != rows) {
    stop_boolspec(
      "{.arg {arg}} has {length(values)} value{?s}, but the data has {rows}
       row{?s}. Give one for each row, or a column's name."
    )
  }
}

check_amounts <- function(values, arg, rows) {
  if (!is.numeric(values)) {
    stop_argument(values, "a numeric vector or a column's name", arg)
  }
  check_one_a_row(values, arg, rows)
  values <- bare_numbers(values)
  bad <- which(!is.finite(values) | values < 0)
  if (length(bad) > 0) {
    stop_boolspec(
      "{.arg {arg}} must be finite and not negative, but row {bad[[1]]} has
       {values[[bad[[1]]]]}."
    )
  }
  if (all(values == 0)) {
    stop_boolspec("{.arg {arg}} are all zero, so no rows are left.")
  }
  values
}

# Past this, a double no longer holds every whole number.
most_counted <- 2^53

check_counts <- function(counts) {
  bad <- which(counts != trunc(counts))
  if (length(bad) > 0) {
    stop_boolspec(c(
      "{.arg counts} must be whole numbers, but row {bad[[1]]} has
       {counts[[bad[[1]]]]}.",
      i = "To say how much each row matters, use {.arg weights}."
    ))
  }
  if (sum(counts) > most_counted) {
    stop_boolspec(c(
      "{.arg counts} may add up to {big_number(most_counted)} at most.",
      i = "To say how much each row matters, use {.arg weights}."
    ))
  }
  counts
}

# Codes in the order of first appearance, with NA where a group is missing.
check_groups <- function(groups, rows) {
  if (is.na(column_type(groups))) {
    stop_argument(groups, "a vector or a column's name", "groups")
  }
  check_one_a_row(groups, "groups", rows)
  # As numbers, long IDs would be rounded into each other.
  groups <- if (inherits(groups, "integer64")) {
    integer64_halves(groups)
  } else {
    unclass(simple_column(groups))
  }
  replace(match(groups, unique(groups)), is.na(groups), NA)
}

check_grouped <- function(groups, kept) {
  lacking <- kept[is.na(groups[kept])]
  if (length(lacking) > 0) {
    stop_boolspec(c(
      "{.arg groups} is missing in row {lacking[[1]]}.",
      i = "Give such a row a group of its own, or leave it out."
    ))
  }
}

are_whole <- function(weights) {
  is.numeric(weights) &&
    isTRUE(sum(weights) <= most_counted && all(weights == trunc(weights)))
}

# For whatever takes repeated rows as more evidence, and weights as less.
check_weights_meaning <- function(input) {
  if (input$may_be_counts) {
    stop_boolspec(c(
      "{.arg weights} are unequal whole numbers, which can mean two things.",
      i = "If they say how often each row was seen, use {.code counts = w}.",
      i = "If they say how much each row matters, as sampling or class weights
           do, use {.code weights = w / sum(w)}."
    ))
  }
}
