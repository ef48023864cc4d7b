# A formula's terms (data-terms.R) as SQL, where a database computes just what R
# does. Code becomes a piece, which has:
#   sql         its value: text, or else a number as R stores it
#   type        one of `column_types`
#   test        NULL, or the same as a test, for a logical value
#   date        NULL, or the same as a DATE
#   is_literal  NULL, or whether it is text that the code spells out

term_piece <- function(term, name, dialect) {
  place <- list(
    term = term, dialect = dialect,
    refuse = function(reason) refuse_term(name, reason)
  )
  if (is.null(term$kinds)) {
    place$refuse("it was saved without the types of its columns")
  }
  code <- term$code
  # Conditions know levels by their labels.
  while (rlang::is_call(code, label_keepers, n = 1) &&
           is_base_call(code, term)) {
    code <- code[[2]]
  }
  piece <- code_piece(code, place)
  is_labelled <- !identical(code, term$code)
  if (is_labelled && !piece$type %in% c("logical", "number", level_types)) {
    place$refuse(paste("it makes levels of", type_words[[piece$type]]))
  }
  piece
}

label_keepers <- c("factor", "as.factor", "as.character")

refuse_term <- function(name, reason) {
  stop_boolspec(c(
    "The term {.code {name}} can't be written in SQL: {reason}.",
    i = "Make it a column of the data, in R and in the database, and fit again."
  ))
}

column_piece <- function(name, type, dialect) {
  list(
    sql = sql_column(name, type, dialect), type = type,
    date = if (type == "date" && dialect$has_dates) {
      sprintf("CAST(%s AS DATE)", sql_name(name, dialect))
    }
  )
}

# The scope has whatever is not base R's, under whichever name.
is_base_call <- function(code, term) {
  rlang::is_call(code, ns = c("", "base")) &&
    !is.null(rlang::call_name(code)) &&
    !rlang::call_name(code) %in% names(term$scope)
}

code_piece <- function(code, place) {
  term <- place$term
  j <- if (is.symbol(code)) match(as.character(code), term$inputs) else NA
  if (!is.na(j) && !is.na(term$kinds$type[[j]])) {
    return(column_piece(term$inputs[[j]], term$kinds$type[[j]], place$dialect))
  }
  value <- constant_value(code, term)
  if (length(value) == 1) {
    return(constant_piece(value, place))
  }
  if (!is.call(code)) {
    place$refuse(sprintf("`%s` is not one plain value", deparse1(code)))
  }
  call_piece(code, place)
}

call_piece <- function(code, place) {
  is_known <- is_base_call(code, place$term) &&
    rlang::call_name(code) %in% names(sql_functions)
  if (!is_known) {
    place$refuse(sprintf("it calls `%s()`", deparse1(code[[1]])))
  }
  write <- sql_functions[[rlang::call_name(code)]]
  arguments <- as.list(code)[-1]
  is_plain <- !any(nzchar(names(arguments))) &&
    length(arguments) %in% attr(write, "counts")
  piece <- if (is_plain) write(arguments, place)
  piece %||% place$refuse(
    sprintf("a database would not compute `%s` as R does", deparse1(code))
  )
}

# Only these are run, to find the value of code that reads no column.
constant_makers <- c(
  "c", "(", ":", "+", "-", "*", "/", "^", "pi", "T", "F", "as.Date"
)

# NULL if the code is no constant.
constant_value <- function(code, term) {
  values <- Filter(length, lapply(term$scope, `[[`, "value"))
  values <- Filter(is.atomic, values)
  known <- c(setdiff(constant_makers, names(term$scope)), names(values))
  if (all(all.names(code) %in% setdiff(known, term$inputs))) {
    value <- or_null(eval(code, values, baseenv()))
    if (!is.na(column_type(value))) value
  }
}

constant_piece <- function(value, place) {
  type <- column_type(value)
  sql <- if (is.na(value)) {
    if (type %in% level_types) "NULL" else sql_double("NULL")
  } else {
    sql_literals(stored_values(value), place$dialect)
  }
  list(sql = sql, type = type, is_literal = is.character(value))
}

stored_values <- function(x) {
  if (column_type(x) %in% level_types) as.character(x) else bare_numbers(x)
}
