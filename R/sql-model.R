#' Run a model in a database
#'
#' Writes a model, a scorecard or the rules of a search as SQL, so that a
#' database gives what [predict()] would, with no R beside it. Put the result in
#' a `SELECT`, a view or a `WHERE`.
#'
#' @details
#' DBI quotes every name and level, so none is ever run as SQL. Numbers keep all
#' their digits. `NULL` behaves as `NA` does in `predict()`: where training had
#' missing values it gets their points, and elsewhere it makes the result `NULL`
#' unless the other conditions settle each rule. Special codes and offsets are
#' included.
#'
#' # Databases
#' The SQL is tested on SQLite and PostgreSQL. Any other connection, and the
#' default, get standard SQL, but for `EXTRACT(EPOCH FROM x)` where a date-time
#' or a ramp of dates needs it. Give the connection that will run it, since
#' databases differ in their quotes and dates.
#'
#' | in R | in SQLite | elsewhere |
#' |---|---|---|
#' | logical | 0 or 1, or `'TRUE'` or `'FALSE'` | a Boolean, or 0 or 1 |
#' | date | days since 1970, or ISO text | a date, or ISO text |
#' | date-time | seconds since 1970, or ISO text | a timestamp |
#' | time difference | a number, in the training units | the same |
#'
#' Each column must hold the type that it had in training, in one of these
#' forms, with `NULL` for a missing value. SQLite lets text into any column, as
#' when it imports a CSV file. There text that is no number, logical value or
#' date, such as `''` or `'NA'`, counts as missing; but in a column of levels it
#' is a level.
#'
#' A date-time without a time zone is in UTC, and SQLite reads its text to the
#' millisecond. Levels must be spelt as in training: where `predict()` would
#' take `"Paris "` for `"Paris"` and warn, the database sees a new level.
#'
#' # Terms of a formula
#' A term or an offset is translated if it is made of:
#' * `+`, `-`, `*`, `/`, `^` with a positive whole power, `abs()`, `sqrt()`,
#'   `exp()`, `log()`, `log10()`, `log1p()`, `floor()`, `ceiling()`, and
#'   `pmin()` or `pmax()` of two numbers;
#' * comparisons, `%in%`, `&`, `|`, `!`, `is.na()` and `ifelse()`;
#' * `I()`, `as.numeric()`, the difference of two dates, and `factor()` of text,
#'   logical values or whole numbers.
#'
#' Any other, such as one that calls your own function, is an error that names
#' it.
#'
#' @param model A model, a scorecard from [as_scorecard()], or the result of a
#'   search.
#' @param con A DBI connection. Nothing is sent to it.
#' @param ... Must be empty.
#' @param type A string: `"link"` or `"response"`, as in
#'   [predict()][basis_model]. For a scorecard, `"link"` is the total of points
#'   and `"response"` the probability of the positive class that this stands
#'   for. A search has only `"link"`.
#' @return A [DBI::SQL()] vector of one expression. With more than two classes
#'   it has one for each, named by the class. For a search it has one test for
#'   each rule, named by the rule's R code.
#' @seealso [rule_conditions()], to rebuild a model in another language.
#' @export
#' @examplesIf requireNamespace("RSQLite", quietly = TRUE)
#' set.seed(1)
#' fit <- learn_sparse(mpg ~ wt + log(hp), mtcars, max_rules = 2)
#' as_sql(fit)
#'
#' con <- DBI::dbConnect(RSQLite::SQLite(), ":memory:")
#' DBI::dbWriteTable(con, "cars", mtcars[1:3, ])
#' DBI::dbGetQuery(con, paste("SELECT", as_sql(fit, con), "AS mpg FROM cars"))
#' predict(fit, mtcars[1:3, ])
#' DBI::dbDisconnect(con)
as_sql <- function(model, con = DBI::ANSI(), ...,
                   type = c("link", "response")) {
  check_given(missing(model), "model")
  check_dots_empty(...)
  type <- check_choice(type, c("link", "response"))
  writer <- sql_writers[intersect(class(model), names(sql_writers))]
  if (length(writer) == 0 || !is.list(model)) {
    wanted <- "a model, a scorecard or a search result"
    stop_argument(model, wanted, "model")
  }
  if (!requireNamespace("DBI", quietly = TRUE)) {
    stop_boolspec(c(
      "The package DBI is needed to quote names and text.",
      i = "Install it with {.code install.packages(\"DBI\")}."
    ))
  }
  if (!methods::is(con, "DBIConnection")) {
    stop_argument(con, "a connection from `DBI::dbConnect()`", "con")
  }
  sql <- writer[[1]](open_saved(model), type, sql_dialect(con))
  DBI::SQL(unname(sql), names = names(sql))
}

search_sql <- function(search, type, dialect) {
  if (type != "link") {
    stop_boolspec(c(
      "The rules of a search are true or false, and have no {.val {type}}.",
      i = "Leave out {.arg type}, or fit a model with {.fn learn_sparse}."
    ))
  }
  sql <- rules_sql(search$rules, dialect)$sql
  if (is_subgroups(search)) {
    sql <- stats::ave(sql, search$statistics$target, FUN = first_that_fits_sql)
  }
  stats::setNames(sql, rules_names(search$rules))
}

# As first_that_fits().
first_that_fits_sql <- function(tests) {
  vapply(seq_along(tests), function(i) {
    earlier <- sprintf("NOT (%s) AND ", tests[seq_len(i - 1)])
    paste0("(", paste(earlier, collapse = ""), "(", tests[[i]], "))")
  }, "")
}

scorecard_sql <- function(card, type, dialect) {
  addends <- sql_addends(card$rules, NULL, dialect)
  points <- c(card$intercept, card$coefficients)
  if (type == "link") {
    return(sum_sql(addends, points, dialect))
  }
  line <- points_line(card$scaling)
  points[[1]] <- points[[1]] - line$at_evens
  share_sql(addends, cbind(points / line$slope), dialect)
}

model_sql <- function(model, type, dialect) {
  offset <- model$outcome$offset
  addends <- sql_addends(model$rules, offset, dialect)
  weights <- rbind(model$intercept, model$coefficients, if (!is.null(offset)) 1)
  scaled <- weights * model$link$scale
  form <- if (type == "link") "identity" else model$link$name
  sql <- vapply(seq_len(ncol(weights)), function(k) {
    switch(form,
      identity = sum_sql(addends, weights[, k], dialect, is_whole = FALSE),
      log = ,
      hazard = exp_sql(addends, weights[, k], dialect),
      share_sql(addends, rival_weights(scaled, k), dialect)
    )
  }, "")
  stats::setNames(sql, outcome_family(model$outcome)$total_names)
}

sql_writers <- list(
  basis_model = model_sql, basis_scorecard = scorecard_sql,
  basis_search = search_sql
)

# What a total adds to its intercept, as numbers: the `sql` of each rule and of
# the `offset`, whether it `may_be_null`, and whether it `is_bounded` by 1.
sql_addends <- function(rules, offset, dialect) {
  found <- rules_sql(rules, dialect)
  sql <- found$sql
  sql[found$is_test] <- sprintf(dialect$indicator, sql[found$is_test])
  more <- if (!is.null(offset)) {
    term_piece(offset, offset$name, dialect)$sql
  }
  list(
    sql = c(sql, sql_double(more)),
    may_be_null = c(found$may_be_null, rep(TRUE, length(more))),
    is_bounded = c(!rules$basis %in% unbounded_bases, logical(length(more)))
  )
}

# `weights` has the intercept first. A rule that is undecided makes every
# class's total NULL, as in predict(), so it stays even with a weight of 0.
sum_sql <- function(addends, weights, dialect, is_whole = TRUE) {
  numbers <- sql_literals(weights, dialect)
  start <- if (is_whole) numbers[[1]] else sql_double(numbers[[1]])
  used <- weights[-1] != 0 | addends$may_be_null
  parts <- c(start, sprintf("%s * %s", numbers[-1], addends$sql)[used])
  sprintf("(%s)", sql_chain(parts, "\n  + "))
}

# Beyond this, EXP() is an error that stops the whole query.
largest_exponent <- 700

exp_sql <- function(addends, weights, dialect) {
  total <- sum_sql(addends, weights, dialect, is_whole = FALSE)
  if (all(addends$is_bounded) && sum(abs(weights)) <= largest_exponent) {
    return(paste0("EXP", total))
  }
  sprintf(
    "EXP(CASE WHEN %1$s > %2$d THEN %2$d WHEN %1$s < -%2$d THEN -%2$d %3$s)",
    total, largest_exponent, paste("ELSE", total, "END")
  )
}

# For each other class, the weights of its log-odds against class `k`.
rival_weights <- function(weights, k) {
  if (ncol(weights) == 1) {
    return(-weights)
  }
  weights[, -k, drop = FALSE] - weights[, k]
}

share_sql <- function(addends, rivals, dialect) {
  odds <- apply(rivals, 2, exp_sql, addends = addends, dialect = dialect)
  sprintf("(1 / (%s))", sql_chain(c("1", odds), " + "))
}
