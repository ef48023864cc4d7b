#' Learn a model from the largest coefficients
#'
#' The learner of Drake (2006, sections 4.1.1 and 5.3): finds the `top` basis
#' functions that agree most with the outcome, and lets them vote.
#'
#' The search is that of [find_correlated()] with `score = "agreement"`,
#' `min_order = 0`, `negations = FALSE` and `redundant = TRUE`. With more than
#' two classes, each is learned against the rest. Where one class is much the
#' largest, the best AND and OR functions are nearly constant, and the model may
#' do no better than to predict that class.
#'
#' # Weights
#'
#' Let B be +1 where a rule is true and -1 where it is false. Let y be +1 for
#' the positive class and -1 for the other, or the numeric outcome.
#'
#' With `refine = FALSE`, a function's weight is its coefficient, the mean of
#' y B (equation 2.11), and the link is the sum of weight times B. (`coef()`
#' gives the same sum on rules that are 1 or 0.) Functions that overlap are all
#' counted in full, so the link estimates y only if they are orthogonal, as
#' parities are on a complete truth table.
#'
#' With `refine = TRUE`, the weights are fitted by gradient descent on the
#' squared error, and the link estimates the mean of y. The thesis leaves the
#' details open, and these are ours:
#'
#' * The intercept is free. Functions that are constant on the training rows, or
#'   the same there as a better one, are passed over. A quantity is centred for
#'   the search.
#' * The descent starts from zero, and each step goes to the lowest point along
#'   the gradient.
#' * The numbers of functions (0, 1, 2, 5, 10, ..., `top`) and of steps (1, 2,
#'   5, ..., 200) are chosen by stratified five-fold validation, in which the
#'   encoding and the search are redone for each fold. The fewest that come
#'   within 1% of the least squared error are taken, but no functions at all
#'   only if nothing else does. Use [set.seed()] to repeat the folds.
#'
#' # Probabilities
#'
#' The positive class has the probability `plogis(s * link)`. With more classes,
#' the probabilities are in proportion to `exp(s * link)`. The positive number
#' `s`, which `print()` shows, is fitted by maximum likelihood to the links of
#' held-out rows, in five folds. So it changes no predicted class.
#'
#' # Limits
#'
#' Unless `control` sets `max_seconds` or `max_nodes`, the search stops after a
#' fixed amount of work, of the order of ten seconds. The search of each of the
#' five folds may take as much again. Under your own limit, the folds share at
#' most that much. If any search is stopped, the model uses the best functions
#' found and is not `exact`, and there is one warning of class
#' `boolspec_inexact`.
#'
#' @inheritParams find_correlated
#' @param top A whole number: the most functions, for each class if there are
#'   more than two. At most 5,000, or 100,000 with `refine = FALSE`.
#' @param max_order A whole number, or `Inf`: the most conditions in a rule.
#'   With `"at_least"` or a basis of your own, the limit is 6, and `Inf` is 6.
#' @param refine `TRUE` or `FALSE`: whether to fit the weights.
#' @param encoding The result of [bool_encoding()]. The default is the thesis's,
#'   with one threshold for each number. A quantity or more than two classes
#'   usually need more: try `bool_encoding()` with a `max_order` of 2 or 3.
#' @return A [basis_model].
#' @inherit search_control references
#' @examples
#' set.seed(1)
#' fit <- learn_largest(Species ~ ., iris,
#'   top = 20, max_order = 2, encoding = bool_encoding()
#' )
#' fit
#' table(predicted = predict(fit, iris), actual = iris$Species)
#'
#' # The five largest Fourier coefficients, as they are
#' learn_largest(am ~ ., mtcars, top = 5, bases = "xor", refine = FALSE)
#' @export
learn_largest <- function(x, y, ..., top = 1000, bases = c("and", "or", "xor"),
                          max_order = Inf, refine = TRUE, weights = NULL,
                          counts = NULL, groups = NULL, positive = NULL,
                          encoding = bool_encoding("entropy", "binary"),
                          control = search_control()) {
  if (check_flag(refine)) {
    check_refined_top(top)
  }
  bases <- without_functions(bases, max_order)
  settings <- agreement_settings(top, bases, max_order, control)
  input <- read_input(
    x, y, ...,
    roles = rlang::enquos(weights = weights, counts = counts, groups = groups),
    positive = positive
  )
  if (refine) {
    check_weights_meaning(input)
  }
  input <- fold_units(input)
  encoder <- fit_encoder(input, encoding)
  packed <- pack_input(encoder, input)

  report <- progress_reporter(control, "Learning")
  limits <- control_for_c(control, report, max_work = largest_work)
  inform_if_too_much(packed, input, settings, limits)
  fit <- if (refine) {
    refined_sum(packed, input, encoding, settings, limits)
  } else {
    unrefined_sum(packed, input, encoding, settings, limits)
  }
  warn_if_stopped(fit, settings)
  voting_model(
    fit, encoder, packed, input,
    learner = "learn_largest",
    settings = c(
      settings[c("top", "bases", "max_order")], refine = refine, fit$chosen
    )
  )
}

largest_work <- 5e9
largest_folds <- 5L

# The descent holds a number for each pair of functions.
most_refined <- 5000

check_refined_top <- function(top) {
  if (check_count(top, 1) > most_refined) {
    stop_boolspec(c(
      "{.arg top} must be at most {big_number(most_refined)}, not
       {big_number(top)}.",
      i = "Lower it, or use {.code refine = FALSE}, which takes up to
           {big_number(as.integer(most_top))}."
    ))
  }
}

unrefined_sum <- function(packed, input, encoding, settings, limits) {
  fit <- function(packed, input, limits) {
    coefficient_sum(search_packed(packed, input, settings, limits), input)
  }
  c(fit(packed, input, limits), list(
    held_out = held_out_votes(input, encoding, limits, fit)
  ))
}

# A weight w on a rule that is +1 or -1 is 2 w on one that is 1 or 0, less w.
coefficient_sum <- function(found, input) {
  sums <- lapply(seq_len(total_count(input$outcome)), function(total) {
    score <- found$statistics$score[found$statistics$target == total]
    list(
      rules = target_rules(found, total), intercept = -sum(score),
      coefficients = 2 * score
    )
  })
  list(rule_sum = bind_sums(sums), status = found$status)
}

# The search of all the rows takes half of the progress bar.
refined_sum <- function(packed, input, encoding, settings, limits,
                        sizes = descent_sizes(settings$top),
                        steps = descent_steps) {
  report <- limits$report
  limits["report"] <- list(report_part(report, 0, 0.5))
  found <- search_packed(packed, centre_outcome(input), settings, limits)
  fold <- input_folds(input, largest_folds)
  share <- 0.5 / max(fold)
  limits <- fold_limits(limits, share)
  search_fold <- function(train, packed, k) {
    from <- 0.5 + share * (k - 1)
    limits["report"] <- list(report_part(report, from, from + share))
    if (!is.null(report)) {
      report(from)
    }
    search_packed(packed, centre_outcome(train), settings, limits)
  }
  best <-
    validate_descent(input, encoding, sizes, fold, search_fold, steps)
  paths <- descend_each(found, packed, input, best$size, best$steps)
  list(
    rule_sum = bind_sums(lapply(paths, `[[`, 1)), status = found$status,
    held_out =
      c(list(rows = seq_len(input$rows)), best[c("totals", "stopped_by")]),
    chosen = list(functions = best$size, steps = best$steps)
  )
}

# Agreement with a quantity far from zero would favour constant rules.
centre_outcome <- function(input) {
  if (input$outcome$type == "numeric") {
    input$y <- input$y - outcome_means(input)
  }
  input
}
