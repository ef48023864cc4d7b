#' Add the best rules to a recipe, as features
#'
#' A recipe step that runs [find_correlated()] on the training rows and adds a
#' column for each rule, 1 where it is true and 0 where it is false. This gives
#' any model the interactions that it would not find itself (Drake 2006, section
#' 5.4). `bake()` only evaluates the rules, so new data needs no outcome.
#'
#' The search uses the recipe's case weights: frequency weights as `counts`, and
#' importance weights as `weights`. With more than two classes each gets `top`
#' rules, and a rule that several share is added once. A rule of one condition
#' may repeat a column that the model already has;
#' `options = list(min_order = 2)` leaves those out.
#'
#' The rules were chosen to fit the training rows, so a later model's p-values
#' for them are far too small. Judge the whole workflow by resampling. There,
#' yardstick takes the *first* level as the event, while a rule's score is
#' positive where it goes with the *second*.
#'
#' `top` (1 to 50) and `max_order` (1 to 3) can be tuned.
#'
#' @param recipe A recipe.
#' @param ... Selectors of the columns to search, such as `all_predictors()`.
#'   The outcome is never searched. Ignored by `tidy()`.
#' @param outcome A string: the name of the outcome's column. `NULL` is the
#'   recipe's outcome.
#' @param top A whole number: how many rules to add.
#' @param max_order A whole number, or `Inf`: the most conditions in a rule.
#' @param options A named list of other arguments of [find_correlated()], such
#'   as `bases`, `encoding` and `control`.
#' @param prefix A string that starts the new columns' names. A number ends
#'   them.
#' @param keep_original_cols `TRUE` or `FALSE`: whether the searched columns
#'   stay.
#' @param role A string: the role of the new columns.
#' @param skip `TRUE` or `FALSE`: whether `bake()` skips the step on new data.
#' @param id A string that identifies the step.
#' @return The recipe, with the step added.
#'
#'   `tidy()` on the trained step gives a tibble with one row a new column:
#'   `terms` (its name), `rule` (its R code), `score` and `id`. Before training,
#'   `terms` holds the selectors.
#' @inherit search_control references
#' @seealso [basis_rules()]
#' @examplesIf rlang::is_installed("recipes")
#' trained <- recipes::recipe(mpg ~ wt + hp + cyl, mtcars) |>
#'   step_basis_rules(recipes::all_predictors(), top = 3) |>
#'   recipes::prep()
#' tidy(trained, number = 1)
#' recipes::bake(trained, mtcars[1:3, ])
#' @export
step_basis_rules <- function(recipe, ..., outcome = NULL, top = 10,
                             max_order = 3, options = list(), prefix = "rule_",
                             keep_original_cols = TRUE, role = "predictor",
                             skip = FALSE,
                             id = recipes::rand_id("basis_rules")) {
  check_installed("recipes")
  check_class(recipe, "recipe", "recipes::recipe")
  terms <- rlang::enquos(...)
  if (any(rlang::have_name(terms))) {
    stop_extra_arguments(names(terms)[rlang::have_name(terms)])
  }
  outcome <- tryCatch(outcome, error = function(error) {
    stop_boolspec("{.arg outcome} must be a column's name, in quotes.")
  })
  # A call is a mark for tuning.
  if (!is.call(top)) check_count(top, 1)
  if (!is.call(max_order)) check_count(max_order, 1, allow_inf = TRUE)
  options <- check_step_options(options)
  options$bases <- without_functions(options$bases, max_order)
  step <- recipes::step(
    subclass = "basis_rules", terms = terms,
    outcome = if (!is.null(outcome)) check_string(outcome),
    top = top, max_order = max_order, options = options,
    prefix = check_string(prefix),
    keep_original_cols = check_flag(keep_original_cols),
    role = check_string(role),
    skip = check_flag(skip), id = check_string(id),
    trained = FALSE, columns = NULL, search = NULL, case_weights = NULL
  )
  # Reading a saved recipe then loads the package, and so the step's methods. It
  # is no field, since tune looks into each of those.
  attr(step, "namespace") <- topenv()
  recipes::add_step(recipe, step)
}

check_step_options <- function(options) {
  if (!rlang::is_bare_list(options) || !rlang::is_dictionaryish(options)) {
    stop_argument(options, "a list with distinct names", "options")
  }
  taken <- c("x", "y", "...", "top", "max_order", "weights", "counts")
  allowed <- setdiff(names(formals(find_correlated)), taken)
  for (name in names(options)) {
    check_choice(name, allowed, arg = "names(options)")
  }
  options
}

#' @exportS3Method recipes::prep
prep.step_basis_rules <- function(x, training, # nolint: object_name.
                                  info = NULL, ...) {
  outcome <- step_outcome(x, training, info)
  selected <- recipes::recipes_eval_select(x$terms, training, info)
  columns <- setdiff(selected, outcome)
  weights <- recipes::get_case_weights(info, training)
  search <- if (length(columns) > 0) {
    more <- setdiff(option_columns(x$options, training), c(outcome, columns))
    right <- code_without(quote(.), more)
    rlang::inject(find_correlated(
      rlang::new_formula(as.name(outcome), right, baseenv()),
      training[c(outcome, columns, more)],
      top = x$top, max_order = x$max_order,
      weights = !!weights, !!!x$options
    ))
  }
  x[c("trained", "columns", "search", "case_weights")] <-
    list(TRUE, columns, search, recipes::are_weights_used(weights))
  x
}

# Covariates and groups need not be among the searched columns.
option_columns <- function(options, training) {
  groups <- options[["groups"]]
  named <- if (rlang::is_string(groups)) groups else all.vars(groups)
  intersect(c(all.vars(options[["adjust"]]), named), names(training))
}

step_outcome <- function(step, training, info) {
  outcome <- step$outcome %||% info$variable[info$role %in% "outcome"]
  if (length(outcome) != 1) {
    stop_boolspec(
      "The recipe has {length(outcome)} outcomes. Name one in {.arg outcome}."
    )
  }
  if (!outcome %in% names(training)) {
    stop_boolspec(c(
      "{.arg outcome} must name a column, not {quoted(outcome)}.",
      i = "The columns are {some_of(names(training))}."
    ))
  }
  outcome
}

# For each new column: its name, and its rule's place in the search, text and
# score.
step_features <- function(step) {
  found <- if (!is.null(step$search)) tidy(step$search)
  at <- which(!duplicated(found$rule))
  list(
    name = if (length(at) > 0) recipes::names0(length(at), step$prefix),
    at = at, rule = found$rule[at], score = found$score[at]
  )
}

#' @exportS3Method recipes::bake
bake.step_basis_rules <- function(object, # nolint: object_name.
                                  new_data, ...) {
  recipes::check_new_data(object$columns, object, new_data)
  features <- step_features(object)
  kept <- new_data
  if (!object$keep_original_cols) {
    kept[object$columns] <- NULL
  }
  if (length(features$at) == 0) {
    return(kept)
  }
  taken <- intersect(features$name, names(kept))
  if (length(taken) > 0) {
    stop_boolspec(
      "The data already has a column {some_of(taken)}. Choose another
       {.arg prefix}."
    )
  }
  holds <- unname(predict(object$search, new_data))
  kept[features$name] <- lapply(features$at, function(j) as.integer(holds[, j]))
  kept
}

#' @export
print.step_basis_rules <- function(x, width = max(20, getOption("width") - 40),
                                   ...) {
  recipes::print_step(
    x$columns, x$terms, x$trained, "Boolean rules from ", width, x$case_weights
  )
  invisible(x)
}

#' @rdname step_basis_rules
#' @param x The step.
#' @export
tidy.step_basis_rules <- function(x, ...) {
  if (!x$trained) {
    return(tibble::tibble(
      terms = recipes::sel2char(x$terms), rule = NA_character_,
      score = NA_real_, id = x$id
    ))
  }
  features <- step_features(x)
  tibble::tibble(
    terms = as.character(features$name), rule = as.character(features$rule),
    score = as.double(features$score), id = x$id
  )
}

#' @importFrom generics required_pkgs
#' @method required_pkgs step_basis_rules
#' @export
required_pkgs.step_basis_rules <- function(x, ...) {
  "boolspec"
}

#' @importFrom generics tunable
#' @method tunable step_basis_rules
#' @export
tunable.step_basis_rules <- function(x, ...) {
  tibble::tibble(
    name = c("top", "max_order"),
    call_info = list(
      list(pkg = "dials", fun = "max_rules", range = c(1L, 50L)),
      model_parameters$max_order
    ),
    source = "recipe", component = "step_basis_rules", component_id = x$id
  )
}
