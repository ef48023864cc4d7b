# A scorecard. Users save it, so these fields keep their meaning.
#
# format_version  see saved-open.R
# rules           its rows, as a rule set (rule-table.R) without ramps. Those on
#                 one column are that column's bins, and come first.
# intercept       the whole points that every total starts from
# coefficients    for each row: its whole points
# outcome         the model's
# scaling         `points`, `odds` and `pdo`, as the user gave them
# error           the most that a total can differ from the model's exact one
# usual_error     about how much it differs on average, on the training rows

#' Turn a model into a scorecard
#'
#' A scorecard is a model that can be worked out on paper. Each column is cut
#' into bins, each bin is worth some whole points, and a row's points add up to
#' its total. As in credit scoring, a *higher* total makes the positive class
#' (the default, the failure) *less* likely.
#'
#' @details
#' All the rules on one column are gathered into its bins, the lowest of which
#' gets 0 points. Every value is in exactly one bin. Each special code has its
#' own, and so have missing values if training had any; otherwise a missing
#' value makes the total `NA`. A level that training never saw goes in the last
#' bin of levels. A column or a rule that rounds to no points is left out.
#'
#' A [ramp()] becomes steps at round values, as few as keep a total within a
#' quarter of `pdo` of the model's exact points on average. They are narrow
#' where the training rows were many, and wide where those were few.
#'
#' A rule on several columns is a row of its own, or one for each step if it has
#' a ramp. Unlike bins, these rows overlap: add the points of every one that
#' holds. The more rules a model has, the finer each one's steps must be, so for
#' a single page fit it with a low `max_rules`, or with `ramps = FALSE`.
#'
#' `print()` says how far the steps and the rounding move a total: on average
#' and in rare rows, for rows like those of training, and at most for any row.
#' The last adds up the worst case of every column and rule, so on a long
#' scorecard no row comes near it. Where training had only whole numbers in a
#' column, it is for whole numbers from its lowest up. If `pdo` is too small for
#' whole points to follow the model, there is a warning.
#'
#' An offset, a straight line from `keep`, and the products of [learn_km()] have
#' no bins, and are refused.
#'
#' @param model A model of two classes, or of successes and failures.
#' @param ... Must be empty for `as_scorecard()` and `predict()`; otherwise
#'   ignored.
#' @param points,odds One number each: a total of `points` means odds of `odds`
#'   to 1 against the positive class.
#' @param pdo A positive number: the points that double those odds.
#' @param x,object A scorecard.
#' @param newdata A data frame, a matrix or a sparse `Matrix` with the columns
#'   that the scorecard uses.
#' @return `as_scorecard()` gives a `basis_scorecard`: plain data, which can be
#'   saved, and which [as_sql()] takes.
#'
#'   `predict()` gives the total of each row of `newdata`.
#'
#'   `tidy()` gives a data frame whose first row is the `(Intercept)`:
#'   * `column`: its name, or the names of several joined by `", "`.
#'   * `rule`: the R code of the bin or the rule.
#'   * `points`: a whole number, added where the rule is true.
#'
#'   `print()` shows the page, and returns `x` invisibly.
#' @seealso [explain_rows()], for the points of one row, and [plots].
#' @export
#' @examples
#' set.seed(1)
#' loans <- data.frame(age = sample(18:80, 800, TRUE), owner = runif(800) < 0.6)
#' loans$default <- runif(800) < plogis(1 - loans$age / 25 - loans$owner)
#' card <- as_scorecard(learn_sparse(default ~ age + owner, loans))
#' card
#' tidy(card)
#' predict(card, loans[1:3, ])
as_scorecard <- function(model, ..., points = 600, odds = 50, pdo = 20) {
  check_given(missing(model), "model")
  check_dots_empty(...)
  if (!inherits(model, "basis_model") || !is.list(model)) {
    stop_argument(model, "a model, as from `learn_sparse()`", "model")
  }
  model <- open_saved(model)
  scaling <- list(
    points = check_number(points, -most_points, most_points),
    odds = check_above_zero(odds, Inf, "odds"),
    pdo = check_above_zero(pdo, most_points, "pdo")
  )
  check_scorable(model)
  line <- points_line(scaling)
  slope <- -line$slope * model$link$scale
  parts <- scorecard_parts(model, slope, pdo)
  # The intercept is rounded too.
  blur <- sqrt(parts_variance(parts) + 1 / 12)
  check_rounding(blur, pdo)
  start <- line$at_evens + slope * model$intercept +
    sum(pluck_each(parts, "shift"))
  errors <- Reduce(`+`, lapply(parts, `[[`, "error"), round(start) - start)
  rows <- parts_rows(parts, model$rules)
  structure(class = "basis_scorecard", list(
    format_version = current_format, rules = rows$rules,
    intercept = round(start), coefficients = rows$points,
    outcome = model$outcome, scaling = scaling, error = max(abs(errors)),
    # The mean size of a normal error.
    usual_error = min(sqrt(2 / pi) * blur, max(abs(errors)))
  ))
}

# Keeps totals far within the whole numbers that a database holds.
most_points <- 1e6

check_above_zero <- function(x, max, arg) {
  if (check_number(x, max = max, arg = arg) <= 0) {
    stop_argument(x, "a number above 0", arg)
  }
  x
}

# A total is `at_evens` plus `slope` times the log of the odds against.
points_line <- function(scaling) {
  slope <- scaling$pdo / log(2)
  list(slope = slope, at_evens = scaling$points - slope * log(scaling$odds))
}

scored_outcomes <- c("binary", "trials")

check_scorable <- function(model) {
  outcome <- model$outcome
  if (!outcome$type %in% scored_outcomes) {
    stop_boolspec(c(
      "A scorecard is for two classes, and {.var {outcome$name}} holds
       {switch(outcome$type, numeric = 'a quantity', count = 'counts',
       survival = 'survival times', 'more than two')}.",
      i = "Fit a model of a yes/no outcome, or print this one to see its
           points."
    ))
  }
  if (!is.null(outcome$offset)) {
    stop_boolspec(c(
      "The offset {.code {outcome$offset$name}} has no bins, so it can't be on a
       scorecard.",
      i = "Fit the model without it."
    ))
  }
  for (i in which(model$rules$basis %in% unbounded_bases)) {
    stop_boolspec(c(
      "The term {.code {rules_text(model$rules)[[i]]}} has no bins, so it can't
       be on a scorecard.",
      i = switch(model$rules$basis[[i]],
        linear = "A straight line has no ends. Keep a ramp in its place, as in
                  {.code keep = ~ ramp(age, 18, 90)}.",
        "Learn the function with {.code p = 0.5}."
      )
    ))
  }
}

check_rounding <- function(blur, pdo) {
  if (blur > pdo / 4) {
    warn_boolspec(c(
      "Whole points are too coarse for this model: they move a total by about
       {signif(blur, 2)}, and {.arg pdo} is only {pdo}.",
      i = "Raise {.arg pdo}, or use a model with fewer rules."
    ))
  }
}

#' @rdname as_scorecard
#' @export
predict.basis_scorecard <- function(object, newdata, ...) {
  if (any(rlang::names2(rlang::enexprs(...)) %in% c("type", ""))) {
    stop_boolspec(c(
      "A scorecard gives only points, so it has no {.arg type}.",
      i = "For probabilities or classes, predict from its model."
    ))
  }
  check_dots_empty(...)
  object <- open_saved(object)
  sums <- rules_sum(object$rules, newdata, object$coefficients, "unknown")
  object$intercept + sums[, 1]
}

#' @rdname as_scorecard
#' @export
tidy.basis_scorecard <- function(x, ...) {
  refuse_newdata(...)
  x <- open_saved(x)
  columns <- rules_columns(x$rules)
  text <- rules_text(x$rules)
  # A bin names the codes that it leaves out.
  is_bin <- lengths(columns) == 1
  x$rules$columns$special[] <- list(NULL)
  text[is_bin] <- rules_text(x$rules)[is_bin]
  list2DF(list(
    column = c("(Intercept)", vapply(columns, paste, "", collapse = ", ")),
    rule = c("(Intercept)", text), points = c(x$intercept, x$coefficients)
  ))
}

# As explain_rows(). A bin of 0 points is listed, since it is a column's worst.
explain_scorecard <- function(card, newdata, by, missing) {
  if (by == "column") {
    stop_boolspec(c(
      "A scorecard does not know the average row, which {.code by = \"column\"}
       compares with.",
      i = "Leave out {.arg by} for each row's bins, or explain its model."
    ))
  }
  table <- tidy(card)
  check_explained(row_count(newdata), nrow(table))
  values <- rules_values(card$rules, newdata, missing)
  values <- t(cbind(rep(1, nrow(values)), values))
  held <- unname(which(values != 0 | is.na(values), arr.ind = TRUE))
  list2DF(list(
    row = held[, 2], rule = table$rule[held[, 1]],
    contribution = values[held] * table$points[held[, 1]]
  ))
}
