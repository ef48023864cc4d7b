# A term says how to compute a column for new rows. It is closed when it is
# made: a row's value then depends on that row alone. It is a list of:
#   code    with its constants, and what it learned from the rows, written in
#   inputs  the columns that new data must hold; none for a term such as `d$x`,
#           which can't follow new data
#   kinds   what those held, as in a rule set's columns (rule-table.R), and
#           whether each `is_factor` to the code
#   scope   the functions that it calls, and any long constants (data-scope.R)
# Terms of format 1 have only the first two, and look in the global environment.

# `value` is the code's own, in all rows. Nothing is learned from the columns of
# the `outcome`, which would leak it. NULL for a plain column.
new_term <- function(code, value, table, env, outcome = character()) {
  if (!is.call(code) || is.na(column_type(value))) {
    return(NULL)
  }
  rows <- length(value)
  columns <- term_columns(code, table)
  name <- term_name(code)
  close <- function(columns) {
    place <- list(columns = columns, rows = rows, env = env, outcome = outcome)
    quietly(closed_term(code, value, place))
  }
  term <- if (length(columns) > 0) with_context(close(columns), name)
  # Like a bare name, a variable with a value for each row is a column.
  loose <- loose_columns(code, names(columns), env, rows)
  if (is.null(term) && length(loose) > 0) {
    columns <- c(columns, loose)
    term <- with_context(close(columns), name)
  }
  if (is.null(term) && is_detached(code, names(columns), env, rows)) {
    term <- bare_term(code)
  }
  alleles <- counted_alleles(table, term$inputs)
  if (!all(is.na(alleles))) {
    term$kinds$unit[!is.na(alleles)] <- alleles[!is.na(alleles)]
  }
  term %||% stop_boolspec(c(
    "The term {.code {name}} can't be computed for one row alone, so a row's
     prediction would depend on the others.",
    i = "Write it with fixed numbers, or make it a column of the data first."
  ))
}

bare_term <- function(code, columns = list()) {
  list(
    code = code, inputs = as.character(names(columns)),
    kinds = input_kinds(columns, FALSE), scope = list()
  )
}

# Trial runs of a user's code must leave no trace.
quietly <- function(expr) {
  keep_random_state(suppressMessages(suppressWarnings(expr)))
}

or_null <- function(expr) {
  tryCatch(expr, error = function(error) NULL)
}

term_columns <- function(code, table) {
  names <- intersect(code_variables(code), table$names)
  lapply(table_columns(table, names), held_values)
}

loose_columns <- function(code, known, env, rows) {
  names <- setdiff(code_variables(code), known)
  values <- lapply(rlang::set_names(names), get0, env)
  is_column <- function(x) !is.na(column_type(x)) && length(x) == rows
  lapply(Filter(is_column, values), held_values)
}

# Whether the code takes rows from somewhere other than its `columns`.
is_detached <- function(code, columns, env, rows) {
  if (!is.call(code)) {
    return(FALSE)
  }
  if (!any(code_variables(code) %in% columns)) {
    return(NROW(quietly(or_null(eval(code, env)))) == rows)
  }
  any(vapply(as.list(code)[-1], is_detached, NA, columns, env, rows))
}

# NULL if it can't be closed. A `place` has the `columns`, their number of
# `rows`, the formula's `env` and the names of the `outcome`.
closed_term <- function(code, value, place) {
  code <- fixed_code(code, place, is_whole = TRUE)
  columns <- place$columns[names(place$columns) %in% code_variables(code)]
  scope <- code_scope(code, names(columns), place$env)
  env <- open_scope(scope)
  compute <- function(columns) or_null(eval(code, columns, env))
  if (length(columns) == 0 || !is_row_wise(compute, columns, value)) {
    return(NULL)
  }
  # Codes and order matter to `as.integer(f)`, and not to `f == "a"`.
  is_factor <- vapply(names(columns), function(name) {
    x <- columns[[name]]
    is.factor(x) && !same_values(
      compute(replace(columns, name, list(as.character(x)))), value
    )
  }, NA, USE.NAMES = FALSE)
  list(
    code = code, inputs = names(columns),
    kinds = input_kinds(columns, is_factor | vapply(columns, is.ordered, NA)),
    scope = scope
  )
}

input_kinds <- function(columns, is_factor) {
  columns <- unname(columns)
  type <- vapply(columns, column_type, "")
  is_factor <- unname(rep_len(is_factor, length(type)))
  levels <- Map(function(x, type, is_factor) {
    levels <- if (type %in% level_types) levels(as_factor(x))
    if (is_factor || length(levels) <= most_levels_kept) levels
  }, columns, type, is_factor)
  unit <- as.character(Map(column_unit, columns, type))
  list(type = type, unit = unit, levels = levels, is_factor = is_factor)
}

# How many rows are tried alone for their value of the term.
tried_rows <- 10

# Tries the rows where dependence would show: each input's extremes and a
# missing value, and rows of different results. Each alone, then all together.
is_row_wise <- function(compute, columns, value) {
  rows_of <- function(rows) lapply(columns, vector_rows, rows)
  spread <- function(x) x[ceiling(seq_len(tried_rows) / tried_rows * length(x))]
  telling <- lapply(c(columns, list(value)), function(x) {
    x <- if (is.atomic(x) && NCOL(x) == 1) unclass(x)
    c(if (!is.character(x)) c(which.min(x), which.max(x)), which(is.na(x))[1])
  })
  tried <- c(spread(which(!duplicated(value))), spread(seq_along(value)))
  tried <- stats::na.omit(unique(c(unlist(telling), tried)))
  for (rows in c(list(seq_along(value), rev(tried)), tried)) {
    if (!same_values(compute(rows_of(rows)), value[rows])) {
      return(FALSE)
    }
  }
  # New data may have gaps where these rows had none.
  alone <- compute(rows_of(NA_integer_))
  among <- compute(rows_of(c(NA, tried)))
  is.null(alone) || is.null(among) || same_values(alone, among[1])
}

vector_rows <- function(x, rows) {
  if (length(dim(x)) == 2) x[rows, , drop = FALSE] else x[rows]
}

same_values <- function(a, b) {
  if (is.null(a) || is.na(column_type(a)) || length(a) != length(b)) {
    return(FALSE)
  }
  if (column_type(a) %in% level_types || column_type(b) %in% level_types) {
    return(identical(as.character(a), as.character(b)))
  }
  a <- plain_amounts(a)
  b <- plain_amounts(b)
  # Matrix products may round differently with the number of rows.
  is_close <- a == b | (is.finite(b) & abs(a - b) <= 1e-9 * abs(b))
  identical(is.na(a), is.na(b)) && all(is_close, na.rm = TRUE)
}
