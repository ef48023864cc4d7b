#' Read and use the result of a search
#'
#' Methods for the result of [find_correlated()]. See also [rule_conditions()].
#'
#' The printed count of rules covered includes those that a bound ruled out
#' without scoring them. With negations, a rule and its opposite count once.
#'
#' @param x,object The result of [find_correlated()].
#' @param newdata A data frame, a matrix or a sparse `Matrix` with the columns
#'   that the rules use. See [bool_encoder()] for how they are matched.
#' @param n A whole number, or `Inf`: the most rules to print. With more than
#'   two classes, they share it, and of many classes those with the best rules
#'   are shown.
#' @param row.names `NULL`, or a character vector of names for the rows.
#' @param optional Ignored.
#' @inheritParams basis_model
#' @param ... Must be empty for `predict()` and `summary()`; otherwise ignored.
#' @return `as.data.frame()` and `tidy()` give a data frame, one row a rule:
#'   * `class`: with more than two classes, the one searched against the rest.
#'   * `rule`: its R code.
#'   * `basis`, `order`: `"and"`, `"or"` or `"xor"`, and how many conditions.
#'   * `score`: positive where the rule goes with the positive class, or with
#'     higher values.
#'   * `gain`: the absolute score, less that of the best rule made by dropping
#'     one condition.
#'   * `support`: the share of the weight where the rule is true.
#'   * `mean_true`, `mean_false`: the rate of the positive class, or the mean
#'     outcome, where the rule is true and where it is false.
#'   * `accuracy`: for classes, that of the rule or of its opposite, whichever
#'     is higher.
#'   * `p_value`: with `permutations`, adjusted for the whole search.
#'   * `columns`: a list of the names of its columns. [write.csv()] joins them
#'     with `|`.
#'
#'   `glance()` gives a data frame of one row:
#'   * `exact`: whether the rules are proven to be the best.
#'   * `exact_order`: all orders up to this one were finished.
#'   * `bound`: no rule left unexamined has an absolute score above it.
#'   * `nodes`, `seconds`: the expansions made, and the time taken.
#'
#'   `predict()` gives a logical matrix with one row for each row of `newdata`
#'   and one column for each rule, named by its code (made unique).
#'
#'   `summary()` gives an object that prints more detail, and `print()` returns
#'   `x` invisibly.
#' @examples
#' found <- find_correlated(am ~ wt + qsec + hp, mtcars, top = 3)
#' found
#' summary(found)
#' tidy(found)
#' glance(found)
#' predict(found, mtcars[1:4, ])
#' @name basis_search
NULL

#' @rdname basis_search
#' @export
tidy.basis_search <- function(x, ...) {
  refuse_newdata(...)
  x <- open_saved(x)
  search_table(x)
}

#' @rdname basis_search
#' @export
as.data.frame.basis_search <- function(x,
                                       row.names = NULL, # nolint: object_name.
                                       optional = FALSE, ...) {
  call <- environment()
  refuse_newdata(...)
  x <- open_saved(x, call)
  table <- search_table(x)
  with_context(`row.names<-`(table, row.names), "row.names", call)
}

#' @rdname basis_search
#' @export
glance.basis_search <- function(x, ...) {
  refuse_newdata(...)
  x <- open_saved(x)
  list2DF(x$status[c("exact", "exact_order", "bound", "nodes", "seconds")])
}

#' @rdname basis_search
#' @export
predict.basis_search <- function(object, newdata, ...,
                                 missing = c("unknown", "false")) {
  call <- environment()
  check_dots_empty(...)
  object <- open_saved(object, call)
  check_matrix_size(object$rules, newdata, call)
  missing <- check_choice(missing, missing_choices)
  holds <- rules_evaluate(object$rules, newdata, call, missing)
  colnames(holds) <- make.unique(rules_text(object$rules), sep = " #")
  holds
}

search_table <- function(search) {
  rules <- search$rules
  found <- search$statistics
  type <- search$outcome$type
  list2DF(c(
    if (type == "multiclass") {
      list(class = search$outcome$classes[found$target])
    },
    list(rule = rules_text(rules), basis = rules$basis, order = rules$order),
    found[c("score", "gain", "support", "mean_true", "mean_false")],
    if (type != "numeric") list(accuracy = rule_accuracy(found)),
    found[names(found) == "p_value"],
    list(columns = list_column(rules_columns(rules)))
  ))
}

# A side with no rows has no mean, and adds nothing.
rule_accuracy <- function(found) {
  right <- rowSums(na.rm = TRUE, cbind(
    found$support * found$mean_true,
    (1 - found$support) * (1 - found$mean_false)
  ))
  pmax(right, 1 - right)
}
