#' A rule model for tidymodels
#'
#' A parsnip specification of [learn_sparse()], for classification and
#' regression. It works in workflows, takes case weights, and can be tuned.
#' Factors and missing values need no preparation, and rules read best on
#' columns that were not scaled or made into dummies.
#'
#' Give other arguments of [learn_sparse()], such as `ramps = FALSE`,
#' `family = "poisson"` (for the regression of counts) and `control`, to
#' `parsnip::set_engine("boolspec", ...)`. There, name a column of `groups` in
#' quotes. Frequency weights are the learner's `counts`, and importance weights
#' are its `weights`. `parsnip::extract_fit_engine()` gives the fitted
#' [basis_model]. Besides the usual types, `predict()` takes `type = "raw"`,
#' which gives the link.
#'
#' # Which class is the event
#'
#' yardstick takes the *first* level as the event, while the model's
#' coefficients describe the *second*. The predictions are right either way. To
#' make the two agree, pass `event_level = "second"` to the metrics, or name the
#' first level as `positive` in `set_engine()`.
#'
#' # Tuning
#'
#' | argument | dials parameter | default range |
#' |---|---|---|
#' | `max_rules` | `max_rules()` | 2 to 50 |
#' | `max_order` | `prod_degree()` | 1 to 3 |
#' | `penalty` | `penalty()` | 0.1 to 10, on a log scale |
#'
#' @param mode A string: `"classification"`, `"regression"` or `"unknown"`.
#' @param engine A string: only `"boolspec"`.
#' @param max_rules,max_order Whole numbers: the most rules, and the most
#'   conditions in a rule. `NULL` is the default of [learn_sparse()].
#' @param penalty A number: a larger one gives fewer rules. With `NULL`,
#'   [learn_sparse()] tunes it inside the training rows.
#' @return A model specification of class `basis_rules`, from `update()` too.
#' @seealso [step_basis_rules()], [caret_basis_rules()]
#' @examplesIf rlang::is_installed("parsnip")
#' spec <- basis_rules("regression", max_rules = 3)
#' update(spec, max_order = 2)
#'
#' set.seed(1)
#' fitted <- parsnip::fit(spec, mpg ~ ., mtcars)
#' tidy(fitted)
#' predict(fitted, mtcars[1:3, ])
#' @export
basis_rules <- function(mode = "unknown", engine = "boolspec", max_rules = NULL,
                        max_order = NULL, penalty = NULL) {
  check_installed("parsnip")
  parsnip::new_model_spec(
    "basis_rules",
    args = list(
      max_rules = rlang::enquo(max_rules), max_order = rlang::enquo(max_order),
      penalty = rlang::enquo(penalty)
    ),
    eng_args = NULL, method = NULL,
    user_specified_mode = !missing(mode),
    user_specified_engine = !missing(engine),
    mode = check_choice(mode, c("unknown", "classification", "regression")),
    engine = check_choice(engine, "boolspec")
  )
}

#' @rdname basis_rules
#' @param object The result of `basis_rules()`.
#' @param parameters `NULL`, or a named list or a tibble of one row that holds
#'   new values of the arguments.
#' @param fresh `TRUE` or `FALSE`: whether to drop the arguments not given here.
#' @param ... New values of arguments that were given to `set_engine()`.
#' @importFrom stats update
#' @export
update.basis_rules <- function(object, parameters = NULL, max_rules = NULL,
                               max_order = NULL, penalty = NULL, fresh = FALSE,
                               ...) {
  check_flag(fresh)
  arguments <- list(
    max_rules = rlang::enquo(max_rules), max_order = rlang::enquo(max_order),
    penalty = rlang::enquo(penalty)
  )
  parsnip::update_spec(
    object = object, parameters = parameters, args_enquo_list = arguments,
    fresh = fresh, cls = "basis_rules", ...
  )
}

# parsnip would write `weights = weights`, which a column of that name hides. It
# also drops their class, but leaves frequency weights as integers.
#' @exportS3Method parsnip::translate
translate.basis_rules <- function(x, # nolint: object_name.
                                  engine = x$engine, ...) {
  x <- parsnip::translate.default(x, engine, ...)
  x$method$fit$args$weights <- quote(
    switch(typeof(.env$weights),
      integer = hardhat::frequency_weights(.env$weights),
      double = hardhat::importance_weights(.env$weights)
    )
  )
  x
}

# parsnip keeps a table of models, which can be written only once it is loaded.
# The methods for recipes need no hook: NAMESPACE delays their registration.
.onLoad <- function(libname, pkgname) {
  setHook(packageEvent("parsnip", "onLoad"), function(...) register_parsnip())
  if (isNamespaceLoaded("parsnip")) {
    register_parsnip()
  }
}

register_parsnip <- function() {
  if ("basis_rules" %in% parsnip::get_from_env("models")) {
    return()
  }
  parsnip::set_new_model("basis_rules")
  register_mode("classification")
  register_mode("regression")
  for (name in names(model_parameters)) {
    parsnip::set_model_arg(
      "basis_rules", "boolspec",
      parsnip = name, original = name, func = model_parameters[[name]],
      has_submodel = FALSE
    )
  }
  register_prediction("classification", "class", "class")
  register_prediction("classification", "prob", "prob", function(x, object) {
    level_probabilities(x, object$fit)
  })
  register_prediction("regression", "numeric", "response", function(x, object) {
    expected_quantity(x, object$fit)
  })
  register_prediction("classification", "raw", "link")
  register_prediction("regression", "raw", "link")
}

# The range of dials' penalty() is in powers of ten.
model_parameters <- list(
  max_rules = list(pkg = "dials", fun = "max_rules", range = c(2L, 50L)),
  max_order = list(pkg = "dials", fun = "prod_degree", range = c(1L, 3L)),
  penalty = list(pkg = "dials", fun = "penalty", range = c(-1, 1))
)

register_mode <- function(mode) {
  parsnip::set_model_mode("basis_rules", mode)
  parsnip::set_model_engine("basis_rules", mode, "boolspec")
  parsnip::set_dependency("basis_rules", "boolspec", "boolspec", mode)
  # By any other interface, parsnip drops the rows that have a missing value.
  parsnip::set_fit("basis_rules", mode, "boolspec", list(
    interface = "formula", data = c(formula = "formula", data = "data"),
    protect = c("formula", "data", "weights"),
    func = c(pkg = "boolspec", fun = "learn_sparse"), defaults = list()
  ))
  parsnip::set_encoding("basis_rules", mode, "boolspec", list(
    predictor_indicators = "none", compute_intercept = FALSE,
    remove_intercept = FALSE, allow_sparse_x = FALSE
  ))
}

register_prediction <- function(mode, type, our_type, post = NULL) {
  parsnip::set_pred("basis_rules", mode, "boolspec", type, list(
    pre = NULL, post = post, func = c(fun = "predict"),
    args = list(
      object = quote(object$fit), newdata = quote(new_data), type = our_type
    )
  ))
}
