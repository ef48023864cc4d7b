# A formula's offset: a number that is added to each row's link as it is. Its
# term (data-terms.R) also has a `name`.

is_offset <- function(code) {
  rlang::is_call(code, "offset", ns = c("", "stats"))
}

# The `term` and `values` of the sum of the offset() `calls`; NULL for none.
read_offset <- function(calls, table, env, rows) {
  if (length(calls) == 0) {
    return(NULL)
  }
  if (any(lengths(calls) != 2)) {
    stop_boolspec("{.fn offset} takes one argument, as in {.fn glm}.")
  }
  codes <- unname(lapply(calls, `[[`, 2))
  code <- sum_code(codes)
  name <- deparse1(code, backtick = TRUE)
  values <- Reduce(`+`, lapply(codes, function(code) {
    offset_numbers(term_value(code, table, env), name, rows)
  }))
  # A bare name would have no term.
  term <- new_term(base::call("(", code), values, table, env)
  term$code <- term$code[[2]]
  term$name <- name
  if (length(term$inputs) == 0) {
    stop_boolspec(c(
      "The offset {.code {term$name}} uses no column of the data, so it could
       not be computed for new rows.",
      i = "Name its columns bare, as in {.code offset(log(exposure))}."
    ))
  }
  list(term = term, values = values)
}

offset_numbers <- function(values, name, rows) {
  if (!(is.numeric(values) || is.logical(values)) || length(values) != rows) {
    stop_boolspec(
      "The offset {.code {name}} must be one number for each row, not
       {value_text(values)}."
    )
  }
  bare_numbers(values)
}

# The offset for each row of `newdata`, or 0 where there is none.
newdata_offset <- function(term, newdata) {
  if (is.null(term)) {
    return(0)
  }
  table <- as_table(newdata, "newdata")
  absent <- setdiff(term$inputs, table$names)
  if (length(absent) > 0) {
    problem <- "{.arg newdata} has no column {some_of(absent)} for the offset."
    stop_absent(problem, absent, table)
  }
  check_names(table$names[table$names %in% term$inputs])
  values <- new_term_value(term, term$name, table)
  offset_numbers(values, term$name, table$rows)
}

refuse_offset <- function(offset) {
  if (!is.null(offset)) {
    stop_boolspec(
      "Offsets are only for {.fn learn_sparse}: remove
       {.code offset({offset$term$name})}."
    )
  }
}
