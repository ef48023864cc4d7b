#' Read and use the result of a search
#'
#' Methods for the result of [find_correlated()] or [find_subgroups()]. See also
#' [rule_conditions()].
#'
#' `print()` remarks on a condition that adds almost nothing: the rule keeps 97%
#' of its score or more without it.
#'
#' The printed count of rules covered includes those that a bound ruled out
#' without scoring them. With negations, a rule and its opposite count once.
#'
#' @param x,object The result of [find_correlated()] or [find_subgroups()].
#' @param newdata A data frame, a matrix or a sparse `Matrix` with the columns
#'   that the rules use. See [bool_encoder()] for how they are matched.
#' @param n A whole number, or `Inf`: the most rules to print. With more than
#'   two classes, they share it, and of many classes those with the best rules
#'   are shown.
#' @param i The rules to keep: their positions (negative to leave them out), or
#'   a logical vector.
#' @param row.names `NULL`, or a character vector of names for the rows.
#' @param optional Ignored.
#' @inheritParams basis_model
#' @param ... Must be empty for `predict()` and `summary()`; otherwise ignored.
#' @return `as.data.frame()` and `tidy()` give a data frame, one row a rule:
#'   * `class`: with more than two classes, the one searched against the rest.
#'   * `rule`: its R code.
#'   * `basis`: `"and"`, `"or"`, `"xor"`, `"at_least"` or the name of your own.
#'   * `order`: its number of conditions.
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
#'   * `n_true`: the number of rows where the rule is true, each as often as
#'     `counts` say, whatever its weight.
#'   * `n_positive`, `lift`: for classes, how many of those are of the positive
#'     class, and `mean_true` over the rate in all rows.
#'
#'   `x[i]` gives the chosen rules, as a result of the same kind, and so do
#'   `head()` and `tail()`.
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
#' found[tidy(found)$lift > 2]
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
  refuse_newdata(...)
  x <- open_saved(x)
  table <- search_table(x)
  with_context(`row.names<-`(table, row.names), "row.names")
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
  check_dots_empty(...)
  object <- open_saved(object)
  check_matrix_size(object$rules, newdata)
  missing <- check_choice(missing, missing_choices)
  holds <- rules_evaluate(object$rules, newdata, missing)
  colnames(holds) <- rules_names(object$rules)
  holds
}

#' @rdname basis_search
#' @export
`[.basis_search` <- function(x, i, ...) {
  if (nargs() > 2) {
    stop_boolspec(c(
      "Rules are chosen by one index, as in {.code x[1:3]}.",
      i = "For rows and columns, use {.code tidy(x)}."
    ))
  }
  # The result is also a list, whose fields may be taken by name.
  if (!missing(i) && is.character(i) && all(i %in% names(x))) {
    return(unclass(x)[i])
  }
  x <- open_saved(x)
  all <- seq_along(x$rules$order)
  at <- if (missing(i)) all else chosen_rules(i, length(all))
  if (!identical(at, all)) {
    x$rules <- rules_subset(x$rules, at)
    x$statistics <- take(x$statistics, at)
    x$settings$is_part <- TRUE
  }
  x
}

chosen_rules <- function(i, count) {
  is_sound <- if (is.logical(i)) {
    length(i) %in% c(1, count)
  } else {
    is.numeric(i) && all(i == trunc(i) & i <= count) &&
      (all(i >= 0) || all(i <= 0))
  }
  if (!isTRUE(is_sound) || anyNA(i)) {
    wanted <- sprintf(
      "positions among the %s, or `TRUE` or `FALSE` for each",
      count_text(count, "rule")
    )
    stop_argument(i, wanted, "i")
  }
  seq_len(count)[if (count > 0) as.vector(i)]
}

# The defaults of these three would give `[` the positions of the list's fields.

#' @exportS3Method utils::head basis_search
head.basis_search <- function(x, n = 6L, ...) { # nolint: object_name.
  x[utils::head(seq_along(x$rules$order), n)]
}

#' @exportS3Method utils::tail basis_search
tail.basis_search <- function(x, n = 6L, ...) { # nolint: object_name.
  x[utils::tail(seq_along(x$rules$order), n)]
}

#' @exportS3Method utils::str basis_search
str.basis_search <- function(object, ...) {
  utils::str(unclass(object), ...)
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
    if (type != "numeric") list(accuracy = rule_accuracy(search)),
    found[names(found) == "p_value"],
    list(columns = list_column(rules_columns(rules))), found["n_true"],
    if (type != "numeric") {
      overall <- search$data$outcome_mean[found$target]
      list(n_positive = found$n_positive, lift = found$mean_true / overall)
    }
  ))
}

# A side with no rows has no mean, and adds nothing.
rule_accuracy <- function(search) {
  found <- search$statistics
  hits <- replace(found$support * found$mean_true, found$support == 0, 0)
  right <- 1 - search$data$outcome_mean[found$target] - found$support + 2 * hits
  pmin(pmax(right, 1 - right), 1)
}
