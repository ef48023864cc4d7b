#' Refit a model, or ask how it was fitted
#'
#' The methods that users of [glm()] know. `update()` fits a model again with
#' some things changed, and the rest as they were.
#'
#' A model keeps no data. It remembers the values of its learner's arguments,
#' and only the *code* that gave its data and its `control`. `update()` runs
#' that code again where it is called, as it does for `glm()`. If the data came
#' as a value, as with [do.call()], give it again. Of a function in `bases` it
#' keeps the answers up to `max_order`; to raise that, give `bases` again.
#'
#' On other data, the outcome, weights, counts and groups are found by their
#' columns' names. Any that were given as vectors must be given again: to leave
#' one out is an error, and `NULL` removes it. Each variable of the formula that
#' has a value for each row must be a column there. To measure a model on rows
#' that it has not seen, use `cross_validate(model, data)`.
#'
#' A model of `x` and `y`, or of `.` with over 200 predictors, takes every
#' column that has no other use. A refit that could take in more, such as the
#' old outcome or a column added since, is an error unless you give the data
#' again.
#'
#' Models that were learned from queries, or saved by version 0.1.0, do not
#' hold what these methods need, and get an error. The latter have `nobs()`.
#'
#' @param object,x A [basis_model].
#' @param formula. A formula, in which `.` stands for that side of the old one.
#' @param ... For `update()`, named arguments of the learner, and `data`.
#'   `NULL` restores an argument's default. Otherwise ignored.
#' @param evaluate `TRUE` for the new model, or `FALSE` for the call that would
#'   fit it.
#' @return `update()` gives a [basis_model].
#'
#'   `nobs()` gives the number of training rows that had an outcome and a
#'   weight, each as often as its count says.
#'
#'   `formula()` gives the formula, in which `.` is written out if there are at
#'   most 200 predictors. For a model of `x` and `y`, the outcome is called `y`.
#'
#'   `deviance()` gives the deviance on the training rows, as `glm()` would for
#'   the same coefficients, with `weights` scaled to a mean of 1. For survival
#'   it is -2 times the log partial likelihood.
#' @examples
#' set.seed(1)
#' fit <- learn_sparse(mpg ~ wt + hp + qsec, mtcars)
#' formula(fit)
#' nobs(fit)
#' deviance(fit)
#'
#' update(fit, . ~ . - hp, max_rules = 2)
#' update(fit, data = subset(mtcars, cyl > 4))
#' @name refit
NULL

#' @rdname refit
#' @export
update.basis_model <- function(object, formula., ..., # nolint: object_name.
                               evaluate = TRUE) {
  env <- parent.frame()
  check_flag(evaluate)
  object <- open_saved(object)
  origin <- model_origin(object)
  changes <- as.list(substitute(list(...)))[-1]
  if (!all(nzchar(rlang::names2(changes)))) {
    stop_extra_arguments("")
  }
  formula <- if (!missing(formula.)) formula.
  arguments <- c(
    refit_data(origin, formula, changes, env),
    origin_arguments(origin, env), origin$code["control"],
    refit_roles(origin, changes)
  )
  others <- changes[!names(changes) %in% c("data", "x", "y")]
  arguments[names(others)] <- others
  learner <- call("::", quote(boolspec), as.name(object$learner))
  code <- as.call(c(learner, Filter(Negate(is.null), arguments)))
  if (!evaluate) {
    return(code)
  }
  model <- eval(code, env)
  check_refit(model$origin, origin, formula, changes)
  model
}

#' @rdname refit
#' @importFrom stats nobs
#' @export
nobs.basis_model <- function(object, ...) {
  refuse_newdata(...)
  check_recorded(open_saved(object)$fit$rows, "number of rows")
}

#' @rdname refit
#' @importFrom stats formula
#' @export
formula.basis_model <- function(x, ...) {
  origin <- check_recorded(open_saved(x)[["origin"]], "formula")
  left <- origin$outcome %||% quote(y)
  env <- open_scope(origin$scope, parent.frame())
  rlang::new_formula(left, origin_right(origin), env)
}

#' @rdname refit
#' @importFrom stats deviance
#' @export
deviance.basis_model <- function(object, ...) {
  refuse_newdata(...)
  check_recorded(open_saved(object)$fit$deviance, "deviance")
}

check_recorded <- function(value, what) {
  if (is.null(value)) {
    stop_boolspec(c(
      "The model does not record its {what}.",
      i = "It was learned from queries, or saved by boolspec 0.1.0. Call its
           learner on the data to fit it anew."
    ))
  }
  value
}

data_learners <-
  c("learn_sparse", "learn_largest", "learn_boosted", "learn_low_degree")

model_origin <- function(model) {
  origin <- check_recorded(model[["origin"]], "formula and arguments")
  require_sound(model$learner %in% data_learners, "learner")
  origin
}

stop_not_kept <- function(arg) {
  stop_boolspec(c(
    "The model was given {.arg {arg}} as values, and it keeps no data.",
    i = "Give {.arg {arg}} again."
  ))
}

# The arguments that carry the data. `changes` is the user's code.
refit_data <- function(origin, formula, changes, env) {
  data <- changes[["data"]] %||% changes[["x"]]
  again <- function(arg, is_stale = FALSE) {
    code <- if (!is_stale) origin$code[[arg]]
    code %||% stop_not_kept(arg)
  }
  if (is.null(origin$outcome)) {
    if (!is.null(formula)) {
      stop_boolspec(
        "The model was fitted to {.arg x} and {.arg y}, so it has no formula to
         change. Give the columns that you want as {.arg x}."
      )
    }
    y <- changes[["y"]] %||% again("y", is_stale = !is.null(data))
    return(list(x = data %||% again("x"), y = y))
  }
  if (!is.null(changes[["y"]])) {
    stop_boolspec(
      "The model has a formula, so name another outcome there, as in
       {.code z ~ .}, and leave out {.arg y}."
    )
  }
  if (is.null(data) && "data" %in% names(origin$code)) {
    data <- again("data")
  }
  list(formula = changed_formula(origin, formula, env), data = data)
}

# update.formula() goes through terms(), which a wide table overflows.
changed_formula <- function(origin, formula, env) {
  left <- origin$outcome
  right <- origin_right(origin)
  if (is.null(formula)) {
    return(rlang::new_formula(left, right, open_scope(origin$scope, env)))
  }
  if (!inherits(formula, "formula")) {
    stop_argument(formula, "a formula such as `. ~ . - age`", "formula.")
  }
  filled <- function(code, old) do.call(substitute, list(code, list(. = old)))
  rlang::new_formula(
    if (length(formula) == 3) filled(formula[[2]], left) else left,
    filled(formula[[length(formula)]], right),
    open_scope(origin$scope, environment(formula) %||% env)
  )
}

# A vector's code belongs to the old rows, so it serves only for the old data.
refit_roles <- function(origin, changes) {
  is_same_data <- !any(c("data", "x") %in% names(changes))
  roles <- origin$roles[setdiff(names(origin$roles), names(changes))]
  Map(function(role, arg) {
    if (is.null(role$code) || !(role$in_data || is_same_data)) {
      stop_not_kept(arg)
    }
    role_code(role)
  }, roles, names(roles))
}

# As a string, a column's name can't be taken for a variable's.
role_code <- function(role) {
  if (role$in_data && is.symbol(role$code)) {
    return(as.character(role$code))
  }
  role$code
}
