#' Learn a short list of rules that predicts well
#'
#' Fits an intercept plus a weighted sum of a few AND, OR and XOR rules:
#' logistic for two classes, multinomial for more, and least squares for a
#' quantity. It needs no argument but the data, and tunes itself by validation
#' inside the training rows. This is the learner to try first.
#'
#' The link is the log-odds of the positive class; with more classes, each
#' class's log-probability but for a constant; and for a quantity, the
#' prediction. The folds are random, so call [set.seed()] to reproduce a fit. It
#' is then the same on any number of threads.
#'
#' # Method
#'
#' Rules are added, dropped and swapped, with all coefficients refitted each
#' time, to minimise the negative log-likelihood plus a ridge term and a cost
#' for each rule and condition. Candidates come from the exact search of
#' [find_correlated()] on the residuals, which finds interactions that have no
#' main effect, and from the neighbours of the rules in the model. An XOR's
#' conditions cost much more, so it is taken only where it is clearly better.
#'
#' 1. A long model, of many strongly shrunk rules, is fitted to each of four
#'    folds (two of them, above 5,000 rows) and to all the rows. The folds
#'    choose its shrinkage.
#' 2. The model that you get is fitted to the mean prediction of the long
#'    models, blended with a quarter of the observed outcome. That target has
#'    little noise, so few rules carry it. The folds choose `penalty`, asking of
#'    each rule that it saves 0.03% of the loss of a model without rules, and
#'    at least 0.1 of log-likelihood. Where they save little in all, the model
#'    gets at most one rule for each unit of log-likelihood saved.
#' 3. If two classes can be told apart without a mistake, it also covers one
#'    class with rules that are never true for the other, and takes those when
#'    they validate at least as well.
#'
#' The coefficients are therefore shrunk, and smaller than [glm()] would give
#' the same rules. Each search is exact, but the model is a local optimum: other
#' rules may predict as well. A smooth effect becomes a few steps.
#'
#' # Limits
#'
#' Unless `control` sets `max_seconds` or `max_nodes`, each search stops after a
#' fixed amount of work, a few seconds' worth: enough for order 3 on about a
#' thousand conditions. A stopped search still gives its best rules; the model
#' is then not `exact`, with one warning. Limits in `control` are for all the
#' searching together, and do not cover the fitting.
#'
#' @inheritParams find_correlated
#' @param max_order A whole number from 1 to 6: the most conditions in a rule.
#' @param max_rules A whole number up to 1,000: the most rules. With more than
#'   two classes, a rule counts once for each class that uses it.
#' @param penalty A number: how much a rule of one condition must raise the
#'   log-likelihood to be kept. Each further condition must add twice that. A
#'   larger one gives fewer rules; try 0.1 to 10. `NULL` tunes it. (A quantity's
#'   likelihood is taken with the variance of the outcome.)
#' @param encoding The result of [bool_encoding()]. Unless it sets `cuts`, large
#'   data gets more thresholds (one a column for each 1,000 rows, up to 30), and
#'   a column also gets the one that splits the outcome best, if that is far
#'   beyond chance.
#' @return A [basis_model]. Its `settings` hold the `penalty` and the
#'   `shrinkage` that were used.
#' @seealso [cross_validate()], to measure it on rows that it has not seen.
#' @examplesIf rlang::is_installed("MASS")
#' set.seed(1)
#' fit <- learn_sparse(class ~ . - ID, MASS::biopsy)
#' fit
#' head(predict(fit, MASS::biopsy, type = "prob"))
#'
#' # A quantity, in at most five rules
#' learn_sparse(medv ~ ., MASS::Boston, max_rules = 5)
#' @export
learn_sparse <- function(x, y, ..., bases = c("and", "or", "xor"),
                         max_order = 3, max_rules = 50, penalty = NULL,
                         weights = NULL, counts = NULL, groups = NULL,
                         positive = NULL, encoding = bool_encoding(),
                         control = search_control()) {
  call <- environment()
  settings <- sparse_settings(bases, max_order, max_rules, call)
  check_number(penalty, 0, allow_null = TRUE)
  check_class(encoding, "bool_encoding", "bool_encoding")
  check_class(control, "search_control", "search_control")
  if (identical(control$engine, "best_first")) {
    stop_boolspec(
      "{.code engine = \"best_first\"} serves only the thesis's searches. Leave
       it out.", call
    )
  }
  input <- read_input(
    x, y, ...,
    roles = rlang::enquos(weights = weights, counts = counts, groups = groups),
    positive = positive, call = call
  )
  check_weights_meaning(input, call)
  input <- repeat_rows(input)
  encoder <- sparse_encoder(input, encoding, call)
  packed <- pack_input(encoder, input)

  limits <- control_for_c(control, NULL, call, max_work = sparse_work)
  inform_if_too_much(packed, input, settings, limits)
  problem <- sparse_problem(packed, input, settings, limits)
  report <- progress_reporter(control, "Learning")
  fit <- fit_sparse(problem, input, penalty, report)
  if (fit$stopped_by != "none") {
    warn_inexact_sparse(fit, call)
  }
  sparse_model(fit, problem, encoder, input, settings)
}

sparse_work <- 2e9

sparse_settings <- function(bases, max_order, max_rules, call) {
  check_count(max_order, 1, 6, call = call)
  settings <- search_settings(
    top = 1, bases = bases, min_order = 1, max_order = max_order,
    score = "correlation", min_support = 0, negations = TRUE, redundant = FALSE,
    call = call
  )
  c(settings, max_rules = check_count(max_rules, 0, 1000, call = call))
}

warn_inexact_sparse <- function(fit, call) {
  warn_boolspec(c(
    "A search for rules of {fit$stopped_order} conditions stopped at its limit,
     so the model may lack a good one.",
    i = "For exact searches, use {.code max_order = {fit$stopped_order - 1}}, or
         raise {.arg {sub('work', 'seconds', fit$stopped_by)}} in
         {.fn search_control}."
  ), call, class = "boolspec_inexact")
}

sparse_model <- function(fit, problem, encoder, input, settings) {
  unscaled <- function(sum) unscaled_sum(sum, problem$centre, problem$unit)
  sum <- unscaled(fit$sum)
  rows <- lapply(fit$folds, function(held_out) which(held_out > 0))
  held_out <- Map(function(sum, rows) {
    sum_totals(unscaled(sum), problem$packed)[rows, , drop = FALSE]
  }, fit$fold_sums, rows[seq_along(fit$fold_sums)])
  validation <- if (length(held_out) > 0) {
    list(rows = unlist(rows), totals = do.call(rbind, held_out))
  }
  model_from_sum(
    sum, encoder, input, family_link(input$outcome),
    sum_totals(sum, problem$packed), validation,
    learner = "learn_sparse", exact = fit$stopped_by == "none",
    settings = c(
      settings[c("bases", "max_order", "max_rules")],
      fit[c("penalty", "shrinkage")]
    )
  )
}
