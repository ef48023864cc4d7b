#' Read and use a model
#'
#' Every learner, such as [learn_largest()], returns a `basis_model`: an
#' intercept plus a weighted sum of rules. It is plain data that holds none of
#' the training rows, and after [saveRDS()] it predicts the same in every later
#' version of the package. See also [rule_conditions()].
#'
#' A row's *link* is the intercept plus the coefficients of the rules that are
#' true for it, plus the offset if the formula had one; the learner's help page
#' gives its scale. A model of survival has no intercept. With two classes, a
#' link above 0 predicts the positive class, and a tie (0, to within rounding
#' error) the negative one. With more, each class has a link, and the first of
#' the highest wins.
#'
#' [learn_sparse()] also makes rules that are numbers, which multiply their
#' coefficients:
#' * A `"ramp"` rule is a [ramp()], alone or times other ramps and conditions.
#'   It runs from 0 to 1, so its coefficient is the most that it can add. It is
#'   0 where its column holds a special code, or is missing as it could be in
#'   training.
#' * A `"linear"` rule has a plain number as a factor, so its coefficient is a
#'   slope, in that column's units. Only `keep` makes these.
#'
#' *Kept* rules are the terms of `keep`. They are in the model whatever they
#' gain, do not count towards `max_rules`, and have coefficients that are not
#' shrunk.
#'
#' A `"product"` rule, from [learn_km()], is not true or false. Its code gives a
#' number, which multiplies its coefficient.
#'
#' @param x,object A model.
#' @param newdata A data frame, a matrix or a sparse `Matrix` with the columns
#'   that the rules use. See [bool_encoder()] for how they are matched.
#' @param type A string, or `NULL` for `"class"` with classes, `"link"` for
#'   survival, and else `"response"`:
#'   * `"class"`: a factor with all the levels of the training outcome, ordered
#'     if that was.
#'   * `"prob"`: a matrix with one named column for each class that had rows.
#'   * `"link"`: a vector, or with more than two classes a matrix.
#'   * `"response"`: a vector of the quantity, the expected count, the hazard
#'     ratio, or the probability of the positive class or of a success. With
#'     more than two classes, the same as `"prob"`.
#'   * `"survival"`: a matrix of the chances of having had no event, with one
#'     column for each of `times`.
#' @param times For `type = "survival"`, a numeric vector. The chances are those
#'   of `survival::survfit()` for a Cox model with the same coefficients, and
#'   stay level after the last event. With more than 2,000 distinct times of
#'   events, the model keeps 2,000 steps of the curve.
#' @param threshold A number from 0 to 1, for `type = "class"` with two classes:
#'   the positive class is predicted where its probability is above this.
#' @param missing A string: what to do with a missing value in a column that had
#'   none in training. With `"unknown"`, it leaves a rule undecided unless the
#'   rule's other conditions settle it (`FALSE & NA` is false, and so is 0 times
#'   a ramp), and an undecided rule gives `NA`. With `"false"`, a comparison
#'   with it is false, and a ramp 0.
#' @param n A whole number, or `Inf`: the most rules to print. With more than
#'   two classes, they share it.
#' @param ... Must be empty for `predict()`, `augment()` and `summary()`;
#'   otherwise ignored, but for new data, which is an error.
#' @return `predict()` gives one result for each row of `newdata`.
#'
#'   `coef()` gives a vector named by `(Intercept)` and the rules' code, or with
#'   more than two classes a matrix with one column for each.
#'
#'   `tidy()` gives a data frame with one row for each coefficient of a rule
#'   that is not zero, most important first:
#'   * `class`: with more than two classes, whose link it adds to.
#'   * `rule`, `basis`, `order`: the rule's R code; `"and"`, `"or"`, `"xor"`,
#'     `"ramp"`, `"linear"` or `"product"`; and its number of factors.
#'   * `estimate`: the coefficient.
#'   * `support`: the share of the training weight where the rule is true.
#'     For a ramp it is the rule's weighted mean, and for a linear rule or a
#'     product `NA`.
#'   * `importance`: the standard deviation of what it adds to the link. That
#'     is `abs(estimate) * sqrt(support * (1 - support))` for a rule that is
#'     true or false, `abs(estimate)` times the rule's own standard deviation on
#'     the training rows for a ramp or a linear rule, and `abs(estimate)` for a
#'     product.
#'
#'   `glance()` gives a data frame of one row: `rules`, `conditions` (summed
#'   over the rules) and `exact` (whether the search for them was finished).
#'   [learn_km()] and [learn_sieve()] add `queries` and `error`, and
#'   [learn_surrogate()] adds `queries` and `r_squared`.
#'
#'   `augment()` gives `newdata` as a data frame, with `.pred_class` and a
#'   `.pred_<class>` for each class, or else with `.pred`: what `predict()`
#'   gives by default.
#'
#'   `summary()` gives an object that also prints the fit and the important and
#'   unused columns, and `print()` returns `x` invisibly.
#' @seealso [refit], for `update()`, `formula()`, `nobs()` and `deviance()`.
#' @examples
#' set.seed(1)
#' fit <- learn_largest(am ~ wt + qsec + hp, mtcars, top = 5)
#' summary(fit)
#' coef(fit)
#' tidy(fit)
#' glance(fit)
#' predict(fit, mtcars[1:4, ], type = "prob")
#' augment(fit, mtcars[1:4, c("wt", "qsec", "hp")])
#' @name basis_model
NULL

#' @rdname basis_model
#' @export
predict.basis_model <- function(object, newdata, type = NULL, ...,
                                times = NULL, threshold = 0.5,
                                missing = c("unknown", "false")) {
  check_dots_empty(...)
  object <- open_saved(object)
  types <- outcome_family(object$outcome)$types
  type <- check_choice(type %||% names(types), names(types), arg = "type")
  check_times(times, type)
  missing <- check_choice(missing, missing_choices)
  check_threshold(threshold, type, object$outcome)
  totals <- model_totals(object, newdata, missing)
  if (threshold != 0.5) {
    # A class goes by the sign of its total.
    totals[, 1] <- types$response(totals, object) - threshold
  }
  types[[type]](totals, object, times)
}

check_threshold <- function(threshold, type, outcome) {
  check_number(threshold, 0, 1)
  if (threshold != 0.5 && (type != "class" || outcome$type != "binary")) {
    stop_boolspec(
      "{.arg threshold} is only for {.code type = \"class\"}, of a model of two
       classes. Leave it out."
    )
  }
}

check_times <- function(times, type) {
  if (type != "survival" && !is.null(times)) {
    stop_boolspec(
      "{.arg times} is only for {.code type = \"survival\"}, of a model of
       survival times."
    )
  }
  is_sound <- is.numeric(times) && length(times) > 0 && !anyNA(times)
  if (type == "survival" && !is_sound) {
    stop_argument(times, "one or more numbers", "times")
  }
}

model_totals <- function(model, newdata, missing = "false") {
  sums <- rules_sum(model$rules, newdata, model$coefficients, missing)
  totals <- sums + rep(model$intercept, each = nrow(sums)) +
    newdata_offset(model$outcome$offset, newdata)
  if (!is.null(model$outcome$positive)) {
    # Votes that cancel are a tie, in whatever order they were added.
    noise <- 2^-48 * sum(abs(c(model$intercept, model$coefficients)))
    totals[abs(totals) <= noise] <- 0
  }
  totals
}

#' @rdname basis_model
#' @importFrom stats coef
#' @export
coef.basis_model <- function(object, ...) {
  object <- open_saved(object)
  values <- rbind(object$intercept, object$coefficients)
  rownames(values) <- c("(Intercept)", rules_text(object$rules))
  if (!outcome_family(object$outcome)$has_intercept) {
    values <- values[-1, , drop = FALSE]
  }
  by_total(values, object$outcome)
}

#' @rdname basis_model
#' @export
tidy.basis_model <- function(x, ...) {
  refuse_newdata(...)
  x <- open_saved(x)
  terms <- model_terms(x)
  rule <- terms[, 1]
  classes <- outcome_family(x$outcome)$total_names
  list2DF(c(
    if (!is.null(classes)) list(class = classes[terms[, 2]]),
    list(
      rule = rules_text(x$rules)[rule], basis = x$rules$basis[rule],
      order = x$rules$order[rule], estimate = x$coefficients[terms],
      support = x$support[rule], importance = x$importance[terms]
    )
  ))
}

# The default methods would give NULL, and mean(NULL^2) is quietly NaN.
#' @importFrom stats fitted residuals
#' @export
fitted.basis_model <- function(object, ...) {
  stop_boolspec(c(
    "The model keeps no data, so it has no fitted values or residuals.",
    i = "Give the data to {.fn predict} or {.fn augment}."
  ))
}

#' @export
residuals.basis_model <- fitted.basis_model

# The rule and the total of each coefficient that is not zero, as a matrix: by
# total, then most important first.
model_terms <- function(model) {
  terms <- unname(which(model$coefficients != 0 | model$kept, arr.ind = TRUE))
  importance <- signif(model$importance[terms], 10)
  terms[order(terms[, 2], -importance), , drop = FALSE]
}

#' @rdname basis_model
#' @export
glance.basis_model <- function(x, ...) {
  refuse_newdata(...)
  x <- open_saved(x)
  order <- x$rules$order
  list2DF(c(
    list(rules = length(order), conditions = sum(order), exact = x$exact),
    if (!is.null(x$queries)) list(queries = x$queries),
    x[["check"]]["error"], x[["surrogate"]]["r_squared"]
  ))
}

#' @rdname basis_model
#' @export
augment.basis_model <- function(x, newdata, ...,
                                missing = c("unknown", "false")) {
  check_dots_empty(...)
  x <- open_saved(x)
  missing <- check_choice(missing, missing_choices)
  totals <- model_totals(x, newdata, missing)
  newdata <- from_snp_matrix(newdata)
  if (is_genotypes(newdata)) {
    newdata <- newdata$people
  } else if (!is.data.frame(newdata)) {
    newdata <- as.data.frame(as.matrix(newdata))
  }
  family <- outcome_family(x$outcome)
  columns <- family$columns(family$expected(totals, x$link))
  for (name in names(columns)) {
    newdata[[name]] <- columns[[name]]
  }
  newdata
}
