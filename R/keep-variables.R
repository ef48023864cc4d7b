# One variable of `keep` as conditions: a ramp or a comparison on its column
# where it is written as one, and else according to the type of its values.

mirrored_comparisons <- c(
  ">" = "<", ">=" = "<=", "<" = ">", "<=" = ">=", "==" = "==", "!=" = "!="
)

# Gives the `code` of a column and its `value` in all the table's rows; and for
# a test on it, the `operator` and the `constants`.
read_kept <- function(code, table, env) {
  value_of <- function(code) term_value(code, table, env)
  # A printed rule may be an OR, where a random effect has its groups.
  if (!rlang::is_call(code, "|", n = 2) || !is.logical(value_of(code[[3]]))) {
    check_not_special(code)
  }
  inner <- code
  while (rlang::is_call(inner, c("(", "I"), n = 1)) {
    inner <- inner[[2]]
  }
  test <- written_test(inner, table)
  if (!is.null(test)) {
    test$value <- check_one_column(value_of(test$code), test$code)
    test$constants <- lapply(lapply(test$constants, value_of), simple_column)
    if (test$operator == "ramp") {
      ends <- test$constants
      with_context(ramp(test$value, ends[[1]], ends[[2]]), deparse1(code))
    }
    if (is_condition(test)) {
      return(test)
    }
  }
  list(code = code, value = check_one_column(value_of(code), code))
}

written_test <- function(code, table) {
  if (rlang::is_call(code, "ramp", n = 3, ns = c("", "boolspec"))) {
    code <- with_context(match.call(ramp, code), deparse1(code))
    ends <- list(code$from, code$to)
    return(list(code = code$x, operator = "ramp", constants = ends))
  }
  if (rlang::is_call(code, "is.na", n = 1)) {
    return(list(code = code[[2]], operator = "is.na"))
  }
  if (rlang::is_call(code, c(names(mirrored_comparisons), "%in%"), n = 2)) {
    written_comparison(code, table)
  }
}

# NULL unless one side reads the data and the other is a constant.
written_comparison <- function(code, table) {
  operator <- rlang::call_name(code)
  sides <- as.list(code)[-1]
  reads <- vapply(sides, reads_table, NA, table)
  if (reads[[2]] && !reads[[1]] && operator != "%in%") {
    operator <- mirrored_comparisons[[operator]]
    sides <- rev(sides)
  } else if (reads[[2]] || !reads[[1]]) {
    return(NULL)
  }
  list(code = sides[[1]], operator = operator, constants = sides[2])
}

# Without a table, any variable may be a column.
reads_table <- function(code, table) {
  any(all.vars(code) %in% (table$names %||% all.vars(code)))
}

check_one_column <- function(value, code) {
  if (NCOL(value) > 1) {
    stop_boolspec(c(
      "The kept term {.code {term_name(code)}} is a matrix.",
      i = "Write its columns as terms of their own, as in {.code x + I(x^2)}."
    ))
  }
  value
}

# Whether a rule set has a condition for the test. Any other is computed by R,
# as a column of its own.
is_condition <- function(test) {
  type <- column_type(test$value)
  if (test$operator == "is.na") {
    return(!is.na(type))
  }
  is_single <- all(lengths(test$constants) == 1) || test$operator == "%in%"
  given <- vapply(test$constants, column_type, "")
  if (!is_single || anyNA(c(type, given, unlist(test$constants)))) {
    return(FALSE)
  }
  sets <- c("==", "!=", "%in%")
  switch(type,
    logical = FALSE,
    nominal = test$operator %in% sets,
    ordered = given %in% level_types,
    number = all(given == type, is.finite(unlist(test$constants))) &&
      test$operator != "%in%",
    all(given == type) && !test$operator %in% sets
  )
}

# Gives the variable's `conditions`, and as literals among those: the `first`
# level, which a term usually leaves to the intercept, the `others`, and any of
# those that was `added` for missing values.
kept_conditions <- function(variable, predictors, columns) {
  j <- match(term_name(variable$code), predictors$name)
  type <- columns$type[[j]]
  is_column <- type %in% level_types ||
    (type == "logical" && is.symbol(variable$code))
  if (is.null(variable$operator) && is_column) {
    return(level_dummies(j, columns))
  }
  conditions <- if (!is.null(variable$operator)) {
    tested_condition(variable, j, predictors)
  } else if (type == "logical") {
    new_conditions(j, "true", 0)
  } else {
    new_conditions(j, "linear")
  }
  is_graded <- conditions$operator %in% graded_bases
  list(conditions = conditions, first = if (!is_graded) -1, others = 1)
}

# Missing values are one more level. Among the first level's rows they would
# bias the contrasts with it.
level_dummies <- function(j, columns) {
  levels <- columns$levels[[j]]
  conditions <- if (columns$type[[j]] == "logical") {
    new_conditions(c(j, j), c("false", "true"), 0)
  } else {
    new_conditions(rep(j, length(levels)), "==", labels = as.list(levels))
  }
  if (columns$has_missing[[j]]) {
    conditions <- bind_tables(conditions, missing_condition(j))
  }
  # A lone level is left in, to be refused as a constant.
  count <- length(conditions$column)
  list(
    conditions = conditions, first = 1, others = min(2, count):count,
    added = if (columns$has_missing[[j]] && count > 1) count
  )
}

missing_condition <- function(j) {
  new_conditions(j, "is.na", if_missing = TRUE)
}

tested_condition <- function(test, j, predictors) {
  operator <- test$operator
  if (operator == "is.na") {
    return(missing_condition(j))
  }
  if (predictors$type[[j]] %in% level_types) {
    return(tested_levels(test, j, predictors$values[[j]]))
  }
  at <- vapply(test$constants, stored_thresholds, 0, predictors, j)
  new_conditions(j, operator, at[[1]], to = at[2])
}

tested_levels <- function(test, j, x) {
  labels <- as.character(test$constants[[1]])
  # A fold's text may lack a level that the whole table has.
  levels <- union(levels(x), if (is_in_fold()) labels)
  if (length(labels) == 0 || !any(labels %in% levels)) {
    stop_boolspec(c(
      "{.arg keep} compares {.var {term_name(test$code)}} with no level that it
       has.",
      i = "Its levels are {some_of(levels, 20)}."
    ))
  }
  if (test$operator %in% c("==", "!=")) {
    return(new_conditions(j, test$operator, labels = list(labels)))
  }
  compare <- get(test$operator, baseenv())
  inside <- compare(seq_along(levels), match(labels, levels))
  if (!any(inside)) {
    stop_boolspec(
      "{.arg keep} has a test on {.var {term_name(test$code)}} that no level
       passes: leave it out."
    )
  }
  new_conditions(
    j, "%in%",
    labels = list(levels[inside]), opposite = list(levels[!inside])
  )
}
