# The R functions that a term may call in SQL (sql-terms.R). Each takes the code
# of its arguments and gives a piece, or NULL where the result could differ from
# R's. Where R gives NaN or an infinity, a database would stop the whole query,
# so those cases are written out.

# `counts` are the numbers of arguments that it takes.
sql_function <- function(counts, write) {
  structure(write, counts = counts)
}

# `write` takes the pieces of the arguments.
on_pieces <- function(counts, write) {
  sql_function(counts, function(arguments, place) {
    write(lapply(arguments, code_piece, place), place$dialect)
  })
}

# What can stand together: logical values are numbers, and all levels are text.
piece_kinds <- function(pieces) {
  kinds <- c(logical = "number", ordered = "nominal")
  types <- pluck_each(pieces, "type")
  unique(ifelse(types %in% names(kinds), kinds[types], types))
}

are_numbers <- function(pieces) {
  identical(piece_kinds(pieces), "number")
}

# In `form`, {x} and {y} are the arguments, {inf} is infinity, and {log} is the
# logarithm of {x}.
number_piece <- function(form, pieces, dialect) {
  if (!are_numbers(pieces)) {
    return(NULL)
  }
  x <- sql_double(pluck_each(pieces, "sql"))
  parts <- c(
    "{x}" = x[[1]], "{y}" = x[2], "{inf}" = dialect$infinity,
    "{log}" = sprintf(dialect$log, x[[1]])
  )
  # In one pass, since a column's name may hold braces too.
  slots <- gregexpr("[{][a-z]+[}]", form)
  regmatches(form, slots) <- list(parts[regmatches(form, slots)[[1]]])
  list(sql = sprintf(dialect$no_nan, form), type = "number")
}

on_numbers <- function(count, form) {
  on_pieces(count, function(pieces, dialect) {
    number_piece(form, pieces, dialect)
  })
}

test_piece <- function(test, dialect) {
  test <- sprintf("(%s)", test)
  list(sql = sprintf(dialect$indicator, test), type = "logical", test = test)
}

piece_test <- function(piece) {
  piece$test %||% sprintf("(%s <> 0)", piece$sql)
}

on_tests <- function(count, form) {
  on_pieces(count, function(pieces, dialect) {
    if (are_numbers(pieces)) {
      test_piece(do.call(sprintf, c(form, lapply(pieces, piece_test))), dialect)
    }
  })
}

# Text has no order here, since that depends on the locale or on the levels.
sql_comparison <- function(operator) {
  is_equality <- operator %in% c("=", "<>")
  kinds <- c("number", "date", "time", if (is_equality) "nominal")
  on_pieces(2, function(pieces, dialect) {
    kind <- piece_kinds(pieces)
    if (length(kind) == 1 && kind %in% kinds) {
      test_piece(paste(pieces[[1]]$sql, operator, pieces[[2]]$sql), dialect)
    }
  })
}

minus_piece <- function(pieces, dialect) {
  if (length(pieces) == 2 && identical(piece_kinds(pieces), "date")) {
    days <- sprintf("(%s - %s)", pieces[[1]]$sql, pieces[[2]]$sql)
    return(list(sql = days, type = "difftime"))
  }
  number_piece(c("(- {x})", "({x} - {y})")[[length(pieces)]], pieces, dialect)
}

power_piece <- function(arguments, place) {
  power <- constant_value(arguments[[2]], place$term)
  if (length(power) == 1 && isTRUE(power >= 1 && power == trunc(power))) {
    pieces <- lapply(arguments, code_piece, place)
    number_piece("POWER({x}, {y})", pieces, place$dialect)
  }
}

# Unlike IN, %in% is never NA.
among_piece <- function(arguments, place) {
  piece <- code_piece(arguments[[1]], place)
  set <- constant_value(arguments[[2]], place$term)
  kind <- piece_kinds(list(piece, list(type = column_type(set))))
  if (length(kind) == 1 && kind != "difftime" && !all(is.na(set))) {
    test_piece(paste(
      piece$sql, if (anyNA(set)) "IS NULL OR" else "IS NOT NULL AND",
      sql_among(piece$sql, stored_values(set[!is.na(set)]), place$dialect)
    ), place$dialect)
  }
}

ifelse_piece <- function(pieces, dialect) {
  kind <- piece_kinds(pieces[2:3])
  # Of a factor, ifelse() takes the codes.
  is_text <- identical(kind, "nominal") &&
    sum(pluck_each(pieces[2:3], "is_literal")) == 2
  if (are_numbers(pieces[1]) && (identical(kind, "number") || is_text)) {
    test <- piece_test(pieces[[1]])
    types <- unique(pluck_each(pieces[2:3], "type"))
    list(type = if (length(types) == 1) types else kind, sql = sprintf(
      "CASE WHEN %s THEN %s WHEN NOT %s THEN %s END",
      test, pieces[[2]]$sql, test, pieces[[3]]$sql
    ))
  }
}

as_number_piece <- function(pieces, dialect) {
  if (!pieces[[1]]$type %in% level_types) {
    list(sql = pieces[[1]]$sql, type = "number")
  }
}

sql_logarithm <- function(form) {
  paste("CASE WHEN {x} > 0 THEN", form, "WHEN {x} = 0 THEN -{inf} END")
}

log1p_piece <- function(arguments, place) {
  sql_functions$log(list(call("+", 1, arguments[[1]])), place)
}

# SQLite's results are 64-bit integers, and larger numbers are whole anyway.
sql_rounding <- function(name) {
  sprintf("CASE WHEN ABS({x}) < 5e15 THEN %s({x}) ELSE {x} END", name)
}

sql_functions <- list(
  "(" = on_pieces(1, function(pieces, dialect) pieces[[1]]),
  I = on_pieces(1, function(pieces, dialect) pieces[[1]]),
  "+" = on_numbers(2, "({x} + {y})"),
  "-" = on_pieces(1:2, minus_piece),
  "*" = on_numbers(2, "({x} * {y})"),
  "/" = on_numbers(2, paste(
    "CASE WHEN {y} <> 0 THEN {x} / {y} WHEN {y} = 0 AND {x} <> 0",
    "THEN {x} * {inf} END"
  )),
  "^" = sql_function(2, power_piece),
  abs = on_numbers(1, "ABS({x})"),
  sqrt = on_numbers(1, "CASE WHEN {x} >= 0 THEN SQRT({x}) END"),
  exp = on_numbers(1, paste(
    "CASE WHEN {x} > 709.78 THEN {inf} WHEN {x} < -708 THEN 0",
    "ELSE EXP({x}) END"
  )),
  log = on_numbers(1, sql_logarithm("{log}")),
  log10 = on_numbers(1, sql_logarithm("LOG10({x})")),
  log1p = sql_function(1, log1p_piece),
  floor = on_numbers(1, sql_rounding("FLOOR")),
  ceiling = on_numbers(1, sql_rounding("CEIL")),
  pmin = on_numbers(
    2, "CASE WHEN {x} < {y} THEN {x} WHEN {x} >= {y} THEN {y} END"
  ),
  pmax = on_numbers(
    2, "CASE WHEN {x} > {y} THEN {x} WHEN {x} <= {y} THEN {y} END"
  ),
  as.numeric = on_pieces(1, as_number_piece),
  as.double = on_pieces(1, as_number_piece),
  ">" = sql_comparison(">"), ">=" = sql_comparison(">="),
  "<" = sql_comparison("<"), "<=" = sql_comparison("<="),
  "==" = sql_comparison("="), "!=" = sql_comparison("<>"),
  "%in%" = sql_function(2, among_piece),
  "&" = on_tests(2, "%s AND %s"), "|" = on_tests(2, "%s OR %s"),
  "!" = on_tests(1, "NOT %s"),
  is.na = on_pieces(1, function(pieces, dialect) {
    test_piece(paste(pieces[[1]]$sql, "IS NULL"), dialect)
  }),
  ifelse = on_pieces(3, ifelse_piece)
)
