# SQLite, or the server of `make test-postgres`.
local_database <- function(env = parent.frame()) {
  testthat::skip_if_not_installed("RSQLite")
  connect <- getOption("boolspec.test_database", function() {
    DBI::dbConnect(RSQLite::SQLite(), ":memory:")
  })
  con <- connect()
  withr::defer(DBI::dbDisconnect(con), env)
  con
}

# Each value as a literal, and the column's SQL type. SQLite has no dates or
# Booleans: it gets numbers, or else they go `as_text`.
stored_column <- function(x, con, as_text) {
  type <- column_type(x)
  is_sqlite <- inherits(con, "SQLiteConnection")
  native <- c(logical = "BOOLEAN", date = "DATE", time = "TIMESTAMPTZ")
  if (type %in% level_types ||
        (type %in% names(native) && (as_text || !is_sqlite))) {
    text <- if (type == "time") {
      format(x, "%Y-%m-%d %H:%M:%S+00:00", tz = "UTC")
    } else {
      as.character(x)
    }
    return(list(
      values = as.character(DBI::dbQuoteString(con, text)),
      type = if (is_sqlite || type %in% level_types) "TEXT" else native[[type]]
    ))
  }
  stored_numbers(as.double(unclass(x)), is_sqlite)
}

stored_numbers <- function(numbers, is_sqlite) {
  values <- sprintf("%.17g", numbers)
  values <- sub("(-?)Inf", if (is_sqlite) "\\19e999" else "'\\1Inf'", values)
  values[is.na(numbers)] <- "NULL"
  values[is.nan(numbers) & !is_sqlite] <- "'NaN'"
  fits <- numbers == trunc(numbers) & abs(numbers) < 2^31
  is_whole <- all(fits, na.rm = TRUE) && !any(is.nan(numbers))
  list(values = values, type = if (is_whole) "INTEGER" else "DOUBLE PRECISION")
}

# Drivers' own ways to write a table may round numbers, and change names.
store_rows <- function(con, data, as_text = FALSE) {
  data$.row <- seq_len(nrow(data))
  columns <- lapply(data, stored_column, con, as_text)
  fields <- paste(
    DBI::dbQuoteIdentifier(con, names(data)), pluck_each(columns, "type")
  )
  values <- unname(lapply(columns, `[[`, "values"))
  rows <- sprintf("(%s)", do.call(paste, c(values, sep = ", ")))
  DBI::dbExecute(con, "DROP TABLE IF EXISTS cases")
  DBI::dbExecute(
    con, paste0("CREATE TEMPORARY TABLE cases (", toString(fields), ")")
  )
  DBI::dbExecute(con, paste("INSERT INTO cases VALUES", toString(rows)))
}

# A matrix with one column an expression.
run_sql <- function(con, sql) {
  selected <- toString(paste0(sql, " AS v", seq_along(sql)))
  found <- DBI::dbGetQuery(
    con, paste("SELECT", selected, "FROM cases ORDER BY \".row\"")
  )
  unname(do.call(cbind, lapply(found, as.double)))
}

# `data` has been stored. `writer` is the connection that as_sql() gets.
expect_sql <- function(object, con, data, type = "link", writer = con) {
  found <- run_sql(con, as_sql(object, writer, type = type))
  wanted <- suppressWarnings(if (inherits(object, "basis_model")) {
    predict(object, data, type)
  } else {
    predict(object, data)
  })
  wanted <- unname(as.matrix(wanted))
  testthat::expect_identical(is.na(found), is.na(wanted))
  gaps <- abs(found - wanted) / pmax(abs(wanted), 1)
  testthat::expect_lt(max(gaps[which(found != wanted)], 0), 1e-9)
}

# A model of two classes, with these rules and by default random log-odds.
odds_model <- function(rules, data, ...) {
  model <- model_of(rules, data, ...)
  y <- rep_len(c("good", "bad"), nrow(data))
  model$outcome <- read_data(data, y, positive = "bad")$outcome
  model$link <- new_link("logit")
  model
}
