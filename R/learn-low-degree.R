#' Learn a model from all parities of low order
#'
#' The low-degree algorithm of Linial, Mansour and Nisan (see Drake, 2006,
#' section 2.3): a weighted sum of every parity of up to `max_order` conditions.
#' It suits an outcome that is made of many small effects of low order.
#'
#' With more than two classes, each is learned against the rest. Probabilities
#' are as for [learn_largest()].
#'
#' # Weights
#'
#' Let B be +1 where a parity is true and -1 where it is false. Let y be +1 for
#' the positive class and -1 for the other, or the numeric outcome. The link
#' estimates the mean of y, and parities whose weight is zero are left out.
#'
#' With `refine = FALSE`, a parity's weight is the mean of y B (equation 2.11).
#' That estimates its Fourier coefficient only if the conditions are independent
#' and each is true half of the time. On other data it can be far off.
#'
#' With `refine = TRUE`, the weights are fitted by the gradient descent of
#' [learn_largest()], which needs no such assumption. All parities are kept but
#' those that are constant or repeat another. The number of steps is chosen by
#' five-fold validation (see [set.seed()]): few steps shrink the weights, and
#' many approach least squares. Up to 10,000 are tried, and with many terms at
#' least 200.
#'
#' # Limits
#'
#' With m conditions there are `sum(choose(m, 0:max_order))` terms. More than
#' 5,000 are refused, or 100,000 with `refine = FALSE`. So `refine = TRUE` takes
#' 99 conditions at order 2, and 31 at order 3, and then needs of the order of
#' ten seconds. There is no other limit unless `control` sets one; if that is
#' met, terms may be lacking, and there is one warning of class
#' `boolspec_inexact`.
#'
#' @inheritParams learn_largest
#' @param max_order A whole number, or `Inf`: the most conditions in a parity.
#' @param encoding The result of [bool_encoding()]. The default is the thesis's,
#'   which makes the fewest conditions, and so the fewest terms: one for a
#'   number, and about `log2(k)` for k levels. For a finer fit to a few numeric
#'   columns, try `bool_encoding(cuts = 3)`.
#' @return A [basis_model].
#' @inherit search_control references
#' @examples
#' cube <- expand.grid(a = 0:1, b = 0:1, c = 0:1, d = 0:1)
#' cube$y <- with(cube, 1 + 2 * a - 3 * xor(b, c))
#' learn_low_degree(y ~ ., cube, refine = FALSE)
#'
#' set.seed(1)
#' learn_low_degree(mpg ~ wt + hp + am, mtcars)
#' @export
learn_low_degree <- function(x, y, ..., max_order = 2, refine = TRUE,
                             weights = NULL, counts = NULL, groups = NULL,
                             positive = NULL,
                             encoding = bool_encoding("entropy", "binary"),
                             control = search_control()) {
  check_flag(refine)
  settings <- agreement_settings(1, "xor", max_order, control)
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
  # A search with room for every parity gives all of their coefficients.
  terms <- count_terms(encoder, max_order, refine)
  settings$top <- terms
  packed <- pack_input(encoder, input)

  report <- progress_reporter(control, "Learning")
  limits <- control_for_c(control, report)
  fit <- if (refine) {
    refined_sum(
      packed, input, encoding, settings, limits,
      sizes = terms, steps = low_degree_steps(terms)
    )
  } else {
    unrefined_sum(packed, input, encoding, settings, limits)
  }
  warn_if_stopped(fit, settings)
  fit$rule_sum <- without_rounding_error(fit$rule_sum)
  voting_model(
    fit, encoder, packed, input,
    learner = "learn_low_degree",
    settings = c(
      list(max_order = max_order, refine = refine, terms = terms),
      fit$chosen["steps"]
    )
  )
}

# The number of parities, the constant included, if it is within the limit.
count_terms <- function(encoder, max_order, refine) {
  conditions <- length(encoder$conditions$column)
  counts <- cumsum(choose(conditions, 0:min(max_order, conditions)))
  terms <- counts[[length(counts)]]
  limit <- if (refine) most_refined else most_top
  if (terms <= limit) {
    return(terms)
  }
  highest <- function(most) sum(counts <= most) - 1
  ways <- c(
    if (highest(limit) > 0) sprintf("`max_order = %d`", highest(limit)),
    if (highest(most_top) > highest(limit)) {
      sprintf("`refine = FALSE` with `max_order = %d`", highest(most_top))
    },
    "fewer columns"
  )
  stop_boolspec(c(
    "{.arg max_order} is too high: {big_number(conditions)} conditions give
     {if (terms < 1e15) big_number(terms) else 'over 1e15'} terms, and the limit
     is {big_number(limit)}.",
    i = paste0("Use ", paste(ways, collapse = ", or "), "."),
    i = "{.fn learn_sparse} and {.fn learn_largest} search for the terms that
         matter, among any number."
  ), class = "boolspec_too_many")
}

# Correlated parities need many steps, and a step costs the square of the terms.
low_degree_steps <- function(terms) {
  more <- c(500L, 1000L, 2000L, 5000L, 10000L)
  c(descent_steps, more[more * terms^2 <= 5e8])
}

# A weight that is zero but for rounding would still be listed as a rule.
without_rounding_error <- function(rule_sum) {
  sizes <- abs(rule_sum$coefficients)
  largest <- max(sizes[rule_sum$rules$order > 0, ], 0)
  rule_sum$coefficients[sizes < 1e-11 * largest] <- 0
  rule_sum
}
