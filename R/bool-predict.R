#' @rdname bool_function
#' @export
predict.bool_function <- function(object, newdata, ...) {
  check_dots_empty(...)
  check_given(missing(newdata), "newdata")
  object <- open_saved(object)
  table <- as_table(newdata, "newdata")
  if (can_route(object[["routes"]], table)) {
    return(route_rows(object$routes, table))
  }
  f <- own_function(object)
  table$names <- column_roles(table, object, f$inputs)
  columns <- input_columns(f, table)
  known <- rep(TRUE, table$rows)
  for (x in Filter(anyNA, columns)) {
    known <- known & !is.na(x)
  }
  sets <- lapply(columns, function(x) .Call(ffi_boolean_pack, x[known]))
  bits <- as.raw(unlist(sets, use.names = FALSE))
  values <- query_bits(f, bits, sum(known))
  result <- rep(NA, table$rows)
  result[known] <- if (attr(values, "is_logical")) values < 0 else values
  result
}

# The columns' names, or the inputs' where position decides. It never overrules
# a name that is an input's.
column_roles <- function(table, f, needed) {
  names <- table$names
  if (length(names) != length(f$inputs)) {
    return(names)
  }
  in_place <- f$by_position && !all(needed %in% names) &&
    all(names == f$inputs | !names %in% f$inputs)
  if (in_place || !is.na(table$width)) f$inputs else names
}

# A logical vector for each input.
input_columns <- function(f, table) {
  given <- f$inputs %in% table$names
  absent <- setdiff(f$inputs[!given], names(f[["splits"]]))
  if (length(absent) > 0) {
    stop_boolspec(c(
      "{.arg newdata} has no column {some_of(absent)}, which the function
       uses.",
      i = if (f$by_position || !is.na(table$width)) {
        "To be matched by position, it needs exactly one column an input."
      }
    ))
  }
  check_names(table$names[table$names %in% f$inputs])
  columns <- vector("list", length(given))
  columns[given] <- Map(
    input_column, table_columns(table, f$inputs[given]), f$inputs[given]
  )
  columns[!given] <- lapply(f$splits[f$inputs[!given]], function(split) {
    split_holds(split, split_variable(split, table))
  })
  columns
}

input_column <- function(x, name) {
  if (is.factor(x) && nlevels(x) == 2) {
    return(as.integer(x) == 2L)
  }
  sound <- is.logical(x) ||
    (is.numeric(x) && all(x == 0 | x == 1, na.rm = TRUE))
  if (!sound || NCOL(x) != 1) {
    stop_boolspec(
      "Column {.var {name}} of {.arg newdata} must be logical, 0 and 1, or a
       factor of two levels."
    )
  }
  as.logical(x)
}
