most_explained <- 1e8

#' Which columns matter, and why a row got its prediction
#'
#' `column_importance()` ranks the columns that a model uses, by how far each
#' moves the link. `explain_rows()` splits each row's link among the rules, or
#' among the columns: the reasons for a decision.
#'
#' # Importance
#'
#' Give a training row another row's value of one column, and its link moves. A
#' column's importance is the typical size of that move, as a share of the sum
#' over all columns (and classes, if there are more than two). For a column that
#' acts alone, it follows the standard deviation of all that its rules add,
#' whether they are one or twenty. On large data it is measured on a sample of
#' the rows. This describes the model, not causes: of two columns that say the
#' same, a model may use only one.
#'
#' Models learned from queries, and those saved by boolspec 0.1.0, have no such
#' measure. There each rule's importance (see [basis_model]) is shared equally
#' among its columns, and so is its contribution to a row.
#'
#' # Contributions
#'
#' By rule, a row's contributions add up to its `predict(type = "link")`. Each
#' is a coefficient times its rule's value, and rules whose value is 0 are left
#' out.
#'
#' By column, they add up to the row's link less the mean link of the training
#' rows: they say why this row differs from the average one. A rule on several
#' columns is divided among them by their Shapley values. So where `a & b` fails
#' only because of `b`, it is `b` that counts against the row.
#'
#' Where a missing value leaves a rule undecided (see `missing`), that rule or
#' that column contributes `NA`.
#'
#' An offset is each row's last contribution, under a name such as
#' `"offset(log(years))"`.
#'
#' For a scorecard, the contributions are points: those of the start and of each
#' bin or rule that holds, in the order of its `tidy()`. They add up to its
#' total.
#'
#' Rows times coefficients (by column: times columns and classes, or conditions
#' if those are more) may be at most 100 million.
#'
#' @param model A [basis_model], from any learner. `explain_rows()` also takes a
#'   scorecard from [as_scorecard()], by rule.
#' @param by A string: `"rule"` or `"column"`.
#' @inheritParams basis_model
#' @return `column_importance()` gives a data frame with one row for each
#'   `column` in the rules, and its `importance`: shares that sum to 1, largest
#'   first.
#'
#'   `explain_rows()` gives a data frame. For each row any intercept comes
#'   first, then the contributions by their size, whatever their sign:
#'   * `row`: the position in `newdata`.
#'   * `class`: with more than two classes, whose link it adds to.
#'   * `rule`: `"(Intercept)"`, or the rule's R code. Or else `column`: its
#'     name.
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
#'
#' explain_rows(fit, mtcars[1:2, ], by = "column")
#' @export
column_importance <- function(model) {
  check_given(missing(model), "model")
  model_columns(model)
}

#' @rdname column_importance
#' @export
explain_rows <- function(model, newdata, by = c("rule", "column"),
                         missing = c("unknown", "false")) {
  # First, since a function given as `missing` would hide the one of base R.
  missing <- check_choice(missing, missing_choices)
  check_given(missing(model), "model")
  by <- check_choice(by, c("rule", "column"))
  newdata <- if (!missing(newdata)) newdata
  if (inherits(model, "basis_scorecard")) {
    return(explain_scorecard(open_saved(model), newdata, by, missing))
  }
  model <- open_model(model)
  explain <- if (by == "rule") explain_by_rule else explain_by_column
  table <- explain(model, newdata, missing)
  if (!is.null(model$outcome$offset)) {
    table <- with_offset_rows(table, model, newdata, by)
  }
  table$class <- outcome_family(model$outcome)$total_names[table$class]
  list2DF(table)
}

explain_by_rule <- function(model, newdata, missing) {
  # The intercept is term 1, and is listed even if it is zero.
  weights <- rbind(model$intercept, model$coefficients)
  has_intercept <- outcome_family(model$outcome)$has_intercept
  is_intercept <- row(weights) == 1 & has_intercept
  terms <- unname(which(weights != 0 | is_intercept, arr.ind = TRUE))
  check_explained(row_count(newdata), nrow(terms))
  values <- rules_values(model$rules, newdata, missing)
  values <- cbind(rep(1, nrow(values)), values)[, terms[, 1], drop = FALSE]
  held <- unname(which(values != 0 | is.na(values), arr.ind = TRUE))
  term <- terms[held[, 2], 1]
  total <- terms[held[, 2], 2]
  contribution <- values[held] * weights[cbind(term, total)]
  take(list(
    row = held[, 1], class = total,
    rule = c("(Intercept)", rules_text(model$rules))[term],
    contribution = contribution
  ), order(held[, 1], total, term > 1, -abs(contribution)))
}

explain_by_column <- function(model, newdata, missing) {
  names <- model$rules$columns$name
  width <- max(
    length(names) * length(model$intercept),
    length(model$rules$conditions$column)
  )
  check_explained(row_count(newdata), width)
  parts <- column_contributions(model, newdata, missing)
  at <- arrayInd(seq_along(parts), dim(parts))
  take(list(
    row = at[, 1], class = at[, 2], column = names[at[, 3]],
    contribution = as.vector(parts)
  ), order(at[, 1], at[, 2], -signif(abs(parts), tie_digits)))
}

# Each row's offset comes after its other contributions.
with_offset_rows <- function(table, model, newdata, by) {
  term <- model$outcome$offset
  offset <- newdata_offset(term, newdata)
  if (by == "column") {
    offset <- offset - model$fit$mean_offset
  }
  count <- length(offset)
  name <- sprintf("offset(%s)", term$name)
  more <- list(seq_len(count), rep(1L, count), rep(name, count), offset)
  table <- Map(c, table, more)
  take(table, order(table$row))
}

open_model <- function(model) {
  if (!inherits(model, "basis_model")) {
    wanted <- "a model from a learner such as `learn_sparse()`"
    stop_argument(model, wanted, "model")
  }
  open_saved(model)
}

check_explained <- function(rows, terms) {
  most <- most_explained %/% terms
  if (rows > most) {
    stop_boolspec(c(
      "{.arg newdata} has {big_number(rows)} rows, and the limit for this model
       is {big_number(most)}.",
      i = "Explain the rows in parts."
    ))
  }
}
