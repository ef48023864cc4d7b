#' Learn a model by boosting
#'
#' The boosting learner of Drake (2006, section 4.1.2): AdaBoost, in which each
#' round adds the basis function that agrees most with the outcome, and then
#' gives more weight to the rows that it gets wrong.
#'
#' The search is that of [learn_largest()]. Nothing is tuned, so many rounds of
#' long rules can overfit: compare settings with [cross_validate()].
#'
#' # Two classes
#'
#' A function that is wrong on a share e of the weight gets the vote
#' `log((1 - e) / e) / 2`, and the weights of those rows are multiplied by
#' `(1 - e) / e`. The link is the sum of the votes for the positive class, less
#' those against it. The thesis leaves these details open, and they are ours:
#'
#' * The rows start with their case weights. A function that is mostly wrong
#'   votes as its opposite, and one that is chosen again is listed once, with
#'   the sum of its votes.
#' * Boosting ends early if no function is better than chance, or if one is
#'   right on every row. That one gets the vote for half a row wrong, plus all
#'   the earlier votes, so that it decides alone.
#' * Probabilities are as for [learn_largest()]: their scale is fitted to
#'   held-out rows, for which the boosting is run again in up to five folds. The
#'   folds are the same for the same data, and share as much work again as the
#'   limit allows the model.
#'
#' # Resampling
#'
#' By default the search takes the weights as they are. With `resample = TRUE`,
#' as in the thesis, each round draws rows by their weights, with replacement,
#' and both the function and its error e come from that sample. We draw as many
#' rows as the data has, count a sample without mistakes as half a row wrong,
#' and skip a round that finds nothing better than chance. Use [set.seed()] to
#' repeat the draws. Errors on a sample are too low, so this usually predicts
#' less well.
#'
#' # Other outcomes
#'
#' With more than two classes, each is boosted against the rest.
#'
#' A quantity is boosted by least squares, and the link is its prediction. It
#' starts at the mean. Each round finds the function that agrees most with the
#' residuals, and adds their mean on each side of it, without shrinkage. No row
#' changes its weight, so `resample` must be `FALSE`.
#'
#' # Limits
#'
#' Unless `control` sets `max_seconds` or `max_nodes`, the limit is a fixed
#' amount of work, of the order of ten seconds. Each round gets an equal share
#' of what is left. A round whose search is stopped uses the best function
#' found; the model is then not `exact`, and there is one warning of class
#' `boolspec_inexact`. The folds that scale the probabilities are limited as in
#' [learn_largest()].
#'
#' @inheritParams learn_largest
#' @param rounds A whole number, at most 10,000: the most rounds, for each class
#'   if there are more than two.
#' @param resample `TRUE` or `FALSE`: whether each round searches a sample of
#'   the rows.
#' @return A [basis_model].
#' @references Drake, A. (2006). *Learning Real-World Problems by Finding
#'   Correlated Basis Functions*. MS thesis, Brigham Young University.
#' @examples
#' fit <- learn_boosted(am ~ wt + qsec + hp, mtcars, rounds = 5)
#' fit
#' table(predicted = predict(fit, mtcars), actual = mtcars$am)
#'
#' # As in the thesis
#' set.seed(1)
#' learn_boosted(am ~ ., mtcars, rounds = 5, bases = "xor", resample = TRUE)
#'
#' learn_boosted(mpg ~ wt + hp, mtcars,
#'   rounds = 5, max_order = 2, encoding = bool_encoding()
#' )
#' @export
learn_boosted <- function(x, y, ..., rounds = 100,
                          bases = c("and", "or", "xor"), max_order = Inf,
                          resample = FALSE, weights = NULL, counts = NULL,
                          groups = NULL, positive = NULL,
                          encoding = bool_encoding("entropy", "binary"),
                          control = search_control()) {
  check_count(rounds, 1, most_boosting_rounds)
  check_flag(resample)
  bases <- without_functions(bases, max_order)
  settings <- agreement_settings(1, bases, max_order, control)
  input <- read_input(
    x, y, ...,
    roles = rlang::enquos(weights = weights, counts = counts, groups = groups),
    positive = positive
  )
  input <- fold_units(input)
  if (resample && input$outcome$type == "numeric") {
    stop_boolspec(c(
      "{.arg resample} needs classes, but {.var {input$outcome$name}} is a
       quantity.",
      i = "Use {.code resample = FALSE}, or {.fn learn_sparse}."
    ))
  }
  encoder <- fit_encoder(input, encoding)
  packed <- pack_input(encoder, input)

  report <- progress_reporter(control, "Boosting")
  limits <- control_for_c(control, report, max_work = boosting_work)
  inform_if_round_too_much(packed, input, settings, limits, rounds)
  boost <- function(packed, input, limits) {
    boosted_sum(packed, input, settings, limits, rounds, resample)
  }
  fit <- boost(packed, input, limits)
  fit$held_out <- held_out_votes(input, encoding, limits, boost)
  warn_if_stopped(fit, settings)
  voting_model(
    fit, encoder, packed, input,
    learner = "learn_boosted",
    settings = c(
      rounds = rounds, settings[c("bases", "max_order")], resample = resample,
      list(rounds_used = fit$rounds)
    )
  )
}

boosting_work <- 1e10
most_boosting_rounds <- 1e4

# A round has its share of the limit, and its rows are weighted.
inform_if_round_too_much <- function(packed, input, settings, limits, rounds) {
  limits$max_work <- signif(limits$max_work / rounds, 2)
  limits$max_seconds <- signif(limits$max_seconds / rounds, 2)
  input$weights <- row_shares(input)
  inform_if_too_much(packed, input, settings, limits)
}

# Gives the `rule_sum`, the `rounds` that each total used, and a `status` for
# warn_inexact().
boosted_sum <- function(packed, input, settings, limits, rounds, resample) {
  has_classes <- input$outcome$type != "numeric"
  centre <- if (has_classes) 0 else min(input$y) / 2 + max(input$y) / 2
  spread <- if (has_classes) 1 else max(abs(input$y - centre))
  outcomes <- lapply(seq_len(total_count(input$outcome)), function(total) {
    (target_values(input, total) - centre) / spread
  })
  weights <- input$weights
  fits <- .Call(ffi_boost, list(
    packed = packed, outcomes = outcomes, has_classes = has_classes,
    # A power of two leaves whole weights exact.
    weights = if (!is.null(weights)) weights / 2^floor(log2(sum(weights))),
    settings = settings_for_c(settings), control = limits, rounds = rounds,
    resample = resample,
    least_error = 0.5 / if (resample) input$rows else whole_weight(input)
  ))
  sums <- lapply(fits, sum_from_c, searched_verdicts(settings))
  sums <- lapply(sums, unscaled_sum, centre, spread)
  stopped_by <- setdiff(pluck_each(fits, "stopped_by"), "none")
  list(
    rule_sum = bind_sums(sums), rounds = pluck_each(fits, "rounds"),
    status = list(
      exact = length(stopped_by) == 0,
      exact_order = min(pluck_each(fits, "exact_order")),
      bound = spread * max(pluck_each(fits, "bound")),
      stopped_by = stopped_by[1], seconds_left = Inf
    )
  )
}
