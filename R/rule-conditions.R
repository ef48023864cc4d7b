#' List the conditions of every rule
#'
#' Gives the rules of a search or a model as a table, which is enough to
#' evaluate them in SQL or any other language.
#'
#' @details
#' Where the column's value is missing, or is one of the `special` codes, a
#' condition's answer is `if_missing`. Elsewhere it is `column operator value`.
#' A rule is true where the number of its true conditions is among `true_for`:
#' all of them for `"and"`, any for `"or"`, and an odd number for `"xor"`. For
#' `"at_least"` and your own bases, only `true_for` tells.
#'
#' Three bases have a number for a value. A `"ramp"` or `"linear"` rule is the
#' product of its conditions, with `TRUE` as 1 and `FALSE` as 0. There the
#' operator `"ramp"` stands for [ramp()] between its two values, and `"linear"`
#' for the column's own value (a date in days and a time in seconds since 1970),
#' which makes the rule `NA` where it is missing. A `"product"` rule, from
#' [learn_km()], is the product over its conditions of
#' `(p - x) / sqrt(p * (1 - p))`, where `x` is 1 if the condition is true and
#' otherwise 0.
#'
#' A rule with no conditions has no rows here. It is always true if its basis is
#' `"and"`, and otherwise never.
#'
#' @param object A search result or a model.
#' @return A data frame with one row for each condition of each rule:
#'   * `rule`: the rule's number.
#'   * `basis`: `"and"`, `"or"`, `"xor"`, `"at_least"`, the name of your own
#'     basis, `"ramp"`, `"linear"` or `"product"`.
#'   * `column`: the column's name, or the code of a formula's term.
#'   * `operator`: `">"`, `"<="`, `"=="`, `"!="`, `"%in%"`, `"is.na"`,
#'     `"!is.na"` or `"ramp"`; in a kept term also `">="`, `"<"` or `"linear"`.
#'   * `value`: a list of what to compare with: a number, a date, a time, `TRUE`
#'     or `FALSE`, or one or more levels. A ramp has its ends, `from` and `to`,
#'     and a linear time difference has its unit. Otherwise it is `NULL`.
#'   * `if_missing`: `TRUE` or `FALSE`, and `NA` for `"linear"`.
#'   * `special`: a list of the codes that count as missing here, or `NULL`.
#'   * `true_for`: a list of the numbers of true conditions that make the rule
#'     true, or `NULL` if its value is a number.
#'   * `p`: only if there are products, the condition's chance of being true.
#'
#'   [write.csv()] joins the values in a cell of a list with `|`.
#' @export
#' @examples
#' found <- find_correlated(am ~ wt + gear + hp, mtcars, top = 3)
#' rule_conditions(found)
rule_conditions <- function(object) {
  if (missing(object)) {
    object <- NULL
  }
  if (!inherits(object, c("basis_search", "basis_model")) || !is.list(object)) {
    stop_argument(object, "a search result or a model", "object")
  }
  rules <- open_saved(object)$rules
  conditions <- rules$conditions
  values <- lapply(seq_along(conditions$column), condition_value, rules)
  operator <- conditions$operator
  operator[operator %in% c("true", "false")] <- "=="
  at <- rules$condition
  rule <- rule_owners(rules)
  table <- list2DF(list(
    rule = rule, basis = rules$basis[rule],
    column = rules$columns$name[conditions$column[at]],
    operator = operator[at], value = values[at],
    if_missing = replace(conditions$if_missing, operator == "linear", NA)[at],
    special = condition_codes(conditions, rules$columns$special)[at],
    true_for = rules_true_for(rules)[rule]
  ))
  lists <- c("value", "special", "true_for")
  table[lists] <- lapply(table[lists], list_column)
  if (has_products(rules)) {
    table$p <- replace(conditions$p[at], table$basis != "product", NA)
  }
  table
}

condition_value <- function(i, rules) {
  conditions <- rules$conditions
  j <- conditions$column[[i]]
  type <- rules$columns$type[[j]]
  threshold <- conditions$threshold[[i]]
  value <- switch(conditions$operator[[i]],
    "true" = TRUE,
    "false" = FALSE,
    "is.na" = ,
    "!is.na" = NULL,
    ramp = c(threshold, conditions$to[[i]]),
    linear = if (type == "difftime") 1,
    conditions$labels[[i]] %||% threshold
  )
  if (!is.null(value)) typed_amounts(value, type, rules$columns$unit[[j]])
}
