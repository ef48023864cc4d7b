# Rules as SQL. NULL in AND and OR is just as NA in `&` and `|`, so a condition
# is NULL exactly where rule-undecided.R takes it for unknown.

# For each rule: its `sql`, whether that `is_test` or else a number, and whether
# it `may_be_null`.
rules_sql <- function(rules, dialect) {
  subjects <- lapply(seq_along(rules$columns$name), function(j) {
    sql_subject(lapply(rules$columns, `[[`, j), dialect)
  })
  conditions <- rules$conditions
  conditions$codes <- condition_codes(conditions, rules$columns$special)
  conditions$is_open <- conditions$operator != "!is.na" &
    !conditions$if_missing & !rules$columns$has_missing[conditions$column]
  conditions$sql <- vapply(seq_along(conditions$column), function(i) {
    condition <- lapply(conditions, `[[`, i)
    condition_sql(condition, subjects[[condition$column]], dialect)
  }, "")
  own <- lapply(split_runs(rules$condition, rules$order), function(at) {
    take(conditions, at)
  })
  list(
    sql = as.character(
      Map(rule_sql, own, rules$basis, rules_true_for(rules), list(dialect))
    ),
    is_test = !rules$basis %in% number_bases,
    may_be_null = rules$basis == "linear" |
      vapply(own, function(x) any(x$is_open), NA)
  )
}

rule_sql <- function(conditions, basis, true_for, dialect) {
  tests <- conditions$sql
  if (length(tests) == 0) {
    return(if (basis == "and") "(1 = 1)" else "(1 = 0)")
  }
  values <- ifelse(
    conditions$operator %in% graded_bases, tests,
    sprintf(dialect$indicator, tests)
  )
  switch(basis,
    and = sprintf("(%s)", sql_chain(tests, " AND ")),
    or = sprintf("(%s)", sql_chain(tests, " OR ")),
    product = sql_chain(sprintf(
      "((%s - %s) / %s)", sql_literals(conditions$p, dialect),
      sql_double(values),
      sql_literals(sqrt(conditions$p * (1 - conditions$p)), dialect)
    ), " * "),
    ramp = ,
    linear = graded_sql(values, conditions),
    count_sql(values, conditions, true_for, dialect)
  )
}

# An unknown test leaves the verdict open only if it can change between the
# fewest and the most that may be true. A parity's always can.
count_sql <- function(values, conditions, true_for, dialect) {
  sum_of <- function(parts) sprintf("(%s)", sql_chain(parts, " + "))
  runs <- rle(0:length(values) %in% true_for)
  if (!any(conditions$is_open) || all(runs$lengths == 1)) {
    return(sprintf("(%s)", sql_among(sum_of(values), true_for, dialect)))
  }
  last <- cumsum(runs$lengths) - 1L
  cases <- sprintf(
    "WHEN %s >= %d AND %s <= %d THEN %d",
    sum_of(sprintf("COALESCE(%s, 0)", values)), last - runs$lengths + 1L,
    sum_of(sprintf("COALESCE(%s, 1)", values)), last, runs$values
  )
  sprintf("(CASE %s END = 1)", join_words(cases))
}

# Zero times an unknown ramp or test is zero. A linear term has no such bound.
graded_sql <- function(values, conditions) {
  product <- paste(values, collapse = " * ")
  is_linear <- conditions$operator == "linear"
  if (length(values) == 1 || !any(conditions$is_open & !is_linear)) {
    return(product)
  }
  sprintf(
    "CASE WHEN %s THEN %s ELSE %s END",
    paste(values, "= 0", collapse = " OR "),
    paste(c("0", values[is_linear]), collapse = " * "), product
  )
}

# What a column's conditions are about: a piece, as in sql-terms.R.
sql_subject <- function(column, dialect) {
  if (is.null(column$term)) {
    return(column_piece(column$name, column$type, dialect))
  }
  piece <- term_piece(column$term, column$name, dialect)
  if (column$type %in% level_types && piece$type == "number") {
    numbers <- suppressWarnings(as.double(column$levels))
    if (length(numbers) == 0 || !isTRUE(all(numbers == trunc(numbers)))) {
      refuse_term(column$name, "its levels are not whole numbers")
    }
  }
  piece
}

condition_sql <- function(condition, subject, dialect) {
  x <- subject$sql
  codes <- condition$codes
  switch(condition$operator,
    "is.na" = paste(x, "IS NULL"),
    "!is.na" = paste(x, "IS NOT NULL"),
    ramp = ramp_sql(condition, x, dialect),
    linear = sql_double(if (length(codes) == 0) x else sprintf(
      "CASE WHEN %s THEN %s END", sql_among(x, codes, dialect, TRUE), x
    )),
    test_sql(condition, subject, dialect) |>
      with_missing_sql(condition, x, dialect)
  )
}

# The test of a value that is present.
test_sql <- function(condition, subject, dialect) {
  operator <- condition$operator
  x <- subject$sql
  if (operator %in% c("true", "false")) {
    return(paste(x, if (operator == "true") "<> 0" else "= 0"))
  }
  if (!operator %in% amount_operators) {
    # The levels of factor(x) spell the values of `x`.
    values <- switch(subject$type,
      logical = as.double(as.logical(condition$labels)),
      number = as.double(condition$labels %||% condition$threshold),
      condition$labels
    )
    return(sql_among(x, values, dialect, negate = operator == "!="))
  }
  day <- if (!is.null(subject$date)) iso_date(condition$threshold)
  if (!is.null(day)) {
    return(sprintf("%s %s DATE '%s'", subject$date, operator, day))
  }
  paste(x, operator, sql_literals(condition$threshold, dialect))
}

# NULL for a part of a day, or a year that is not of four digits.
iso_date <- function(days) {
  text <- format(.Date(days), "%Y-%m-%d")
  if (grepl("^[1-9][0-9]{3}-", text) && days == trunc(days)) text
}

with_missing_sql <- function(test, condition, x, dialect) {
  if_missing <- condition$if_missing
  parts <- c(
    if (!condition$is_open) {
      paste(x, if (if_missing) "IS NULL" else "IS NOT NULL")
    },
    test,
    if (length(condition$codes) > 0) {
      sql_among(x, condition$codes, dialect, negate = !if_missing)
    }
  )
  if (length(parts) == 1) {
    return(test)
  }
  sprintf("(%s)", paste(parts, collapse = if (if_missing) " OR " else " AND "))
}

ramp_sql <- function(condition, x, dialect) {
  ends <- c(condition$threshold, condition$to)
  beyond <- if (ends[[1]] < ends[[2]]) c("<=", ">=") else c(">=", "<=")
  numbers <- sql_literals(c(ends, diff(ends)), dialect)
  gaps <- c(
    if (!condition$is_open) paste(x, "IS NULL"),
    if (length(condition$codes) > 0) sql_among(x, condition$codes, dialect)
  )
  cases <- sprintf(
    "WHEN %s THEN %d", c(gaps, paste(x, beyond, numbers[1:2])),
    c(rep(as.integer(condition$if_missing), length(gaps)), 0:1)
  )
  sprintf(
    "CASE %s ELSE (%s - %s) / %s END",
    join_words(cases), sql_double(x), numbers[[1]], numbers[[3]]
  )
}
