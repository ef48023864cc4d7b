# What differs between databases. A dialect has the connection that quotes names
# and text, and templates for sprintf():
#   read       for each type of amount, a column as the number that R stores
#   indicator  a test as 1, 0 or NULL
#   no_nan     a number, with NULL in place of NaN
#   log        the natural logarithm
#   infinity   a literal
#   has_dates  whether a column can be compared with a DATE literal

sql_dialect <- function(con) {
  own <- if (inherits(con, "SQLiteConnection")) {
    sqlite_dialect
  } else if (inherits(con, c("PqConnection", "PostgreSQLConnection"))) {
    postgres_dialect
  }
  c(utils::modifyList(standard_dialect, as.list(own)), con = con)
}

standard_dialect <- list(
  read = list(
    logical = "CAST(%s AS INTEGER)", number = "%s",
    date = "(EXTRACT(EPOCH FROM CAST(%s AS DATE)) / 86400)",
    time = "EXTRACT(EPOCH FROM %s)"
  ),
  indicator = "CASE WHEN %1$s THEN 1 WHEN NOT (%1$s) THEN 0 END",
  no_nan = "%s", log = "LN(%s)",
  infinity = "CAST('Infinity' AS DOUBLE PRECISION)", has_dates = TRUE
)

# To PostgreSQL, NaN is a number above all others.
postgres_dialect <- list(
  read = list(number = "NULLIF(CAST(%s AS DOUBLE PRECISION), 'NaN')"),
  indicator = "CAST(%s AS INTEGER)", no_nan = "NULLIF(%s, 'NaN')"
)

# In SQLite each value has a type of its own, and text is above every number.
sqlite_value <- function(from_text) {
  paste("CASE typeof(%1$s) WHEN 'text' THEN", from_text, "ELSE %1$s END")
}

sqlite_dialect <- list(
  read = list(
    logical = sqlite_value(paste(
      "CASE WHEN upper(%1$s) IN ('TRUE', 'T', '1') THEN 1",
      "WHEN upper(%1$s) IN ('FALSE', 'F', '0') THEN 0 END"
    )),
    # CAST takes '' and 'NA' for 0, but `=` converts only text that is a number.
    number =
      "CASE WHEN CAST(%1$s AS NUMERIC) = %1$s THEN CAST(%1$s AS REAL) END",
    date = sqlite_value("julianday(%1$s) - 2440587.5"),
    time = sqlite_value(
      "round((julianday(%1$s) - 2440587.5) * 86400000) / 1000"
    )
  ),
  indicator = "(%s)",
  # Some builds have no LN(), and the base of LOG() is e or 10.
  log = "(LOG(%s) / LOG(EXP(1)))", infinity = "9e999", has_dates = FALSE
)

sql_name <- function(name, dialect) {
  as.character(DBI::dbQuoteIdentifier(dialect$con, name))
}

# A column of that `type`: text as it is, and all else as a number.
sql_column <- function(name, type, dialect) {
  form <- dialect$read[[if (type == "difftime") "number" else type]]
  sprintf(form %||% "%s", sql_name(name, dialect))
}

sql_literals <- function(x, dialect) {
  if (is.character(x)) {
    return(as.character(DBI::dbQuoteString(dialect$con, unname(x))))
  }
  # No more digits than it takes, or an exact DECIMAL 0.3 would be above 0.3.
  text <- number_text(abs(x))
  long <- startsWith(text, "0x")
  text[long] <- sprintf("%.17g", abs(x[long]))
  text[is.infinite(x)] <- dialect$infinity
  # After another minus sign, a bare one could start a comment.
  ifelse(x < 0, sprintf("(-%s)", text), text)
}

# Whole numbers would be divided without a remainder, and could overflow.
sql_double <- function(sql) {
  sprintf("CAST(%s AS DOUBLE PRECISION)", sql)
}

sql_among <- function(sql, values, dialect, negate = FALSE) {
  form <- if (length(values) == 1) {
    if (negate) "%s <> %s" else "%s = %s"
  } else {
    if (negate) "%s NOT IN (%s)" else "%s IN (%s)"
  }
  sprintf(form, sql, toString(sql_literals(values, dialect)))
}

# SQLite refuses an expression over 1,000 deep, as a plain long sum would be.
longest_sql_chain <- 100

sql_chain <- function(parts, joint) {
  if (length(parts) <= longest_sql_chain) {
    return(paste(parts, collapse = joint))
  }
  groups <- split(parts, (seq_along(parts) - 1) %/% longest_sql_chain)
  sql_chain(sprintf("(%s)", vapply(groups, sql_chain, "", joint)), joint)
}
