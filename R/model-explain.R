most_explained <- 1e8

#' Which columns matter, and why a row got its prediction
#'
#' `column_importance()` ranks the columns that a model uses. `explain_rows()`
#' splits each row's link into the intercept and the rules that are true for it.
#'
#' A rule's importance is the standard deviation of what it adds to the link
#' (see [basis_model]), summed over the classes if there are more than two. It
#' is shared equally among the rule's columns. This describes the model, not
#' causes: of two columns that say the same, a model may use only one.
#'
#' A row's contributions add up to its `predict(type = "link")`. A `"product"`
#' rule contributes to every row: its coefficient times its value. Rows times
#' coefficients may be at most 100 million.
#'
#' @param model A [basis_model], from any learner.
#' @inheritParams basis_model
#' @return `column_importance()` gives a data frame with one row for each
#'   `column` in the rules, and its `importance`: shares that sum to 1, largest
#'   first.
#'
#'   `explain_rows()` gives a data frame. For each row the intercept comes
#'   first, then the rules by the size of their contributions:
#'   * `row`: the position in `newdata`.
#'   * `class`: with more than two classes, whose link it adds to.
#'   * `rule`: `"(Intercept)"`, or the rule's R code.
#'   * `contribution`: what it adds to the link.
#' @seealso [plots], for pictures of a model.
#' @examples
#' set.seed(1)
#' fit <- learn_sparse(mpg ~ wt + hp + qsec, mtcars, max_rules = 4)
#' column_importance(fit)
#'
#' why <- explain_rows(fit, mtcars[1:2, ])
#' why
#' rowsum(why$contribution, why$row)
#' predict(fit, mtcars[1:2, ])
#' @export
column_importance <- function(model) {
  call <- environment()
  check_given(missing(model), "model", call)
  model <- open_model(model, call)
  model_columns(model)
}

#' @rdname column_importance
#' @export
explain_rows <- function(model, newdata) {
  call <- environment()
  check_given(missing(model), "model", call)
  model <- open_model(model, call)
  # The intercept is term 1, and is listed even if it is zero.
  weights <- rbind(model$intercept, model$coefficients)
  terms <- unname(which(weights != 0 | row(weights) == 1, arr.ind = TRUE))
  if (!missing(newdata)) {
    check_explained(NROW(newdata), nrow(terms), call)
  }
  values <- rules_values(model$rules, newdata, call)
  values <- cbind(rep(1, nrow(values)), values)[, terms[, 1], drop = FALSE]
  held <- unname(which(values != 0, arr.ind = TRUE))
  term <- terms[held[, 2], 1]
  total <- terms[held[, 2], 2]
  contribution <- values[held] * weights[cbind(term, total)]
  ranked <- order(held[, 1], total, term > 1, -abs(contribution))
  list2DF(take(c(
    list(row = held[, 1]),
    if (ncol(weights) > 1) list(class = model$outcome$classes[total]),
    list(
      rule = c("(Intercept)", rules_text(model$rules))[term],
      contribution = contribution
    )
  ), ranked))
}

open_model <- function(model, call) {
  if (!inherits(model, "basis_model")) {
    wanted <- "a model from a learner such as `learn_sparse()`"
    stop_argument(model, wanted, "model", call)
  }
  open_saved(model, call)
}

check_explained <- function(rows, terms, call) {
  most <- most_explained %/% terms
  if (rows > most) {
    stop_boolspec(c(
      "{.arg newdata} has {big_number(rows)} rows, and the limit for this model
       is {big_number(most)}.",
      i = "Explain the rows in parts."
    ), call)
  }
}
