#' List the conditions of every rule
#'
#' Gives the rules of a search or a model as a table, which is enough to
#' evaluate them in SQL or any other language.
#'
#' @details
#' Where the column's value is missing, a condition's answer is `if_missing`.
#' Elsewhere it is `column operator value`. An `"and"` rule is true where all of
#' its conditions are, an `"or"` rule where any is, and an `"xor"` rule where an
#' odd number are. A `"product"` rule, from [learn_km()], has a number for a
#' value: the product over its conditions of `(p - x) / sqrt(p * (1 - p))`,
#' where `x` is 1 if the condition is true and otherwise 0.
#'
#' A rule with no conditions has no rows here. It is always true if its basis is
#' `"and"`, and otherwise never.
#'
#' @param object A search result or a model.
#' @return A data frame with one row for each condition of each rule:
#'   * `rule`: the rule's number.
#'   * `basis`: `"and"`, `"or"`, `"xor"` or `"product"`.
#'   * `column`: the column's name, or the code of a formula's term.
#'   * `operator`: `">"`, `"<="`, `"=="`, `"!="`, `"%in%"`, `"is.na"` or
#'     `"!is.na"`.
#'   * `value`: a list of what to compare with: a number, a date, a time, `TRUE`
#'     or `FALSE`, one or more levels, or `NULL` for the last two operators.
#'   * `if_missing`: `TRUE` or `FALSE`.
#'   * `p`: only if there are products, the condition's chance of being true.
#' @export
#' @examples
#' found <- find_correlated(am ~ wt + gear + hp, mtcars, top = 3)
#' rule_conditions(found)
rule_conditions <- function(object) {
  call <- environment()
  if (missing(object)) {
    object <- NULL
  }
  if (!inherits(object, c("basis_search", "basis_model")) || !is.list(object)) {
    stop_argument(object, "a search result or a model", "object", call)
  }
  rules <- open_saved(object, call)$rules
  conditions <- rules$conditions
  values <- lapply(seq_along(conditions$column), condition_value, rules)
  operator <- conditions$operator
  operator[operator %in% c("true", "false")] <- "=="
  at <- rules$condition
  table <- list2DF(list(
    rule = rep.int(seq_along(rules$order), rules$order),
    basis = rep.int(rules$basis, rules$order),
    column = rules$columns$name[conditions$column[at]],
    operator = operator[at], value = values[at],
    if_missing = conditions$if_missing[at]
  ))
  if (has_products(rules)) {
    table$p <- replace(conditions$p[at], table$basis != "product", NA)
  }
  table
}

condition_value <- function(i, rules) {
  operator <- rules$conditions$operator[[i]]
  if (operator %in% c("true", "false")) {
    return(operator == "true")
  }
  if (!operator %in% c(">", "<=")) {
    return(rules$conditions$labels[[i]])
  }
  threshold <- rules$conditions$threshold[[i]]
  j <- rules$conditions$column[[i]]
  switch(rules$columns$type[[j]],
    date = .Date(threshold),
    time = .POSIXct(threshold, rules$columns$unit[[j]]),
    difftime = .difftime(threshold, rules$columns$unit[[j]]),
    threshold
  )
}
