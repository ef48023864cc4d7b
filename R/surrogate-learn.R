#' Learn a stand-in for a black box, from a fixed number of queries
#'
#' Asks a function of yes/no inputs a few thousand questions, and fits a sum of
#' rules to its answers. [shapley_values()] of that sum are estimates of the
#' function's own. So
#' `shapley_values(learn_surrogate(bool_mask(predict, row, background)))`
#' explains a prediction of any model, usually with much less error than Kernel
#' SHAP has from as many queries.
#'
#' Fitting takes some seconds at 2,000 queries, and grows faster than their
#' number. They are random, so call [set.seed()] to repeat a fit. A few are
#' asked first, and repeated, to see whether `f` is noisy. The rest are asked at
#' once, in batches as large as [bool_function()] allows.
#'
#' If `f` has no noise and `queries` covers its truth table, that is asked, and
#' the model is `exact`. It then has terms of any order.
#'
#' # Method
#'
#' Each query comes with its opposite, and each number of true inputs is about
#' as common as any other. One pair in eight is held out.
#'
#' 1. The student of [learn_sparse()] finds the ANDs that stand out, beside a
#'    term for each input. With too few queries for that, under about three an
#'    input, it picks among the inputs too.
#' 2. Up to 1,300 parities of the inputs that interact most join them in a ridge
#'    regression. They stand for the many interactions that are too small to
#'    find, so read the model through its Shapley values, not rule by rule.
#' 3. Kernel SHAP's regression on the errors corrects the inputs' own terms. The
#'    Shapley values then add up to the answer with all inputs true, less that
#'    with none.
#'
#' The held-out queries give `r_squared` and the standard errors. Steps 2 and 3
#' are then made again on all the queries, with more trust in the parities that
#' go with the errors.
#'
#' # How far to trust it
#'
#' A black box that is noisy, or has many interactions of high order, gets a low
#' `r_squared` and wide standard errors. Four times the queries about halve
#' those. They are one size for all inputs, so the error of an input that
#' interacts much can be larger, and most are smaller. The queries are chosen
#' for Shapley values: interactions and Banzhaf values are rougher, and get
#' wider errors. No sample shows a rule that is almost never true, such as an
#' AND of 20 inputs, half of them negated.
#'
#' @param f A [bool_function()], such as [bool_mask()] gives, a one-sided
#'   formula, a truth table or a tree. It may have up to 5,000 inputs.
#' @param ... Must be empty.
#' @param queries A whole number from 50 to 100,000: the most to ask. It may be
#'   less if that covers the truth table. Times the inputs, it is at most 2^26.
#' @param max_order A whole number from 1 to 6: the most inputs in a rule. With
#'   1, the result is Kernel SHAP's.
#' @return A [basis_model], whose `glance()` has `queries` and `r_squared`. For
#'   a logical `f` it has the classes `FALSE` and `TRUE`, and its link estimates
#'   -1 and +1.
#' @seealso [learn_km()], which asks until it can certify an error.
#' @export
#' @examples
#' # A score of 30 inputs, of which three pay only together:
#' score <- function(x) drop(x %*% (1:30 / 30)) + 5 * (rowSums(x[, 1:3]) == 3)
#' set.seed(1)
#' fit <- learn_surrogate(bool_function(score, inputs = 30), queries = 500)
#' glance(fit)
#' print(shapley_values(fit, order = 2), n = 4)
learn_surrogate <- function(f, ..., queries = 2000, max_order = 4) {
  check_dots_empty(...)
  f <- read_query_function(f)
  width <- length(f$inputs)
  check_count(queries, min(least_queries, 2^width), most_surrogate_queries)
  check_count(max_order, 1, 6)
  check_surrogate_size(width, queries)
  oracle <- new_oracle(f, queries, FALSE)
  spare <- if (2^width <= queries) queries - 2^width else queries / 4
  has_noise <- queries >= least_queries && is_noisy(oracle, width, spare)
  fit <- if (2^width <= queries && !has_noise) {
    fit_table(oracle, width)
  } else {
    masks <- draw_masks(width, queries_left(oracle) %/% 2, has_noise)
    fit_answers(ask_pairs(oracle, masks), max_order, has_noise)
  }
  surrogate_model(fit, oracle, list(max_order = max_order))
}

least_queries <- 50
most_surrogate_queries <- 1e5
most_surrogate_inputs <- 5000
held_share <- 1 / 8

check_surrogate_size <- function(width, queries) {
  if (width > most_surrogate_inputs || width * queries > most_query_cells) {
    stop_boolspec(c(
      "{big_number(queries)} queries of {big_number(width)} inputs are too many.
       The limits are {big_number(most_surrogate_inputs)} inputs, and
       {big_number(most_query_cells)} for inputs times queries.",
      i = "Lower {.arg queries}, or let one input stand for several."
    ))
  }
}

# These two give a sum (surrogate-fit.R), its `surrogate` figures, and some
# answers `y` with their `totals`.
fit_answers <- function(answers, max_order, has_noise) {
  pairs <- nrow(answers$x)
  # Evenly over the sizes, and never the first, which is the ends.
  step <- 1 / held_share
  held <- seq(1 + sample.int(step, 1), pairs, by = step)
  fitted <- seq_len(pairs)[-held]
  count <- min(length(fitted), most_practice_rows / 2)
  studied <- fitted[round(seq(1, length(fitted), length.out = count))]
  terms <- choose_terms(answers_rows(answers, studied), max_order)
  trial <- fit_sum(answers_rows(answers, fitted), terms)
  totals <- sum_values(trial, answers$x)
  errors <- answers$y - totals
  terms$candidates <-
    revised_candidates(terms$candidates, answers$x, errors, 2 * length(fitted))
  c(fit_sum(answers, terms), list(
    y = c(answers$y[held, ]), totals = c(totals[held, ]),
    surrogate = surrogate_errors(
      answers, errors, held, length(terms$linear), has_noise
    )
  ))
}

# As ANDs or as parities, whichever are fewer.
fit_table <- function(oracle, width) {
  y <- ask_oracle(oracle, grid_bits(width), 2^width)
  noise <- rounding_noise(max(abs(y)))
  ands <- mobius(y)
  spectrum <- walsh(y) / length(y)
  # Rounding errors add up with the root of the values that an AND takes in.
  sizes <- sqrt(mobius(rep(1, length(y)), inverse = TRUE))
  at <- list(abs(ands) > noise * sizes, abs(spectrum) > noise)
  is_parity <- sum(at[[2]]) < sum(at[[1]])
  terms <- terms_at(
    if (is_parity) -2 * spectrum else ands,
    setdiff(which(at[[1 + is_parity]]), 1)
  )
  list(
    features = input_features(terms$input, terms$order, is_parity),
    coefficients = terms$estimate, intercept = y[[1]], y = y, totals = y,
    surrogate = exact_surrogate(y)
  )
}

surrogate_model <- function(fit, oracle, settings) {
  inputs <- oracle$f$inputs
  features <- fit$features
  is_true <- vapply(features$factors$bins, `[[`, NA, 2)
  tables <- input_rule_set(inputs, as.list(seq_along(inputs)), "and")
  tables$conditions$opposite <- vector("list", length(inputs))
  rules <- new_rule_set(
    tables, c("and", "xor")[1 + features$is_parity], features$order,
    features$factors$column * (2L * is_true - 1L)
  )
  outcome <- oracle_outcome(oracle)
  link <- vote_link(
    matrix(fit$totals),
    list(outcome = outcome, y = 1L + (fit$y > 0), rows = length(fit$y))
  )
  model <- new_basis_model(
    rules, fit$intercept * oracle$unit, fit$coefficients * oracle$unit,
    ifelse(features$is_parity, 0.5, 2^-features$order), outcome,
    link, "learn_surrogate", settings,
    exact = fit$surrogate$held_out == 0, queries = oracle$used
  )
  model$surrogate <- fit$surrogate
  model$surrogate$std_error <- fit$surrogate$std_error * oracle$unit
  model$surrogate$ends <- fit$surrogate$ends * oracle$unit
  model$inputs <- saved_inputs(inputs)
  model
}
