#' Learn a function from queries: Kushilevitz and Mansour
#'
#' Finds the large Fourier coefficients of a function that it may ask at any
#' input, wherever in the spectrum they lie. It suits functions of small
#' [spectral_norm()], such as decision trees with parities at their nodes
#' (Bellare 1992, Theorems 6.1 to 6.3, and section 7 for other `p`). For a DNF
#' of many terms, see [learn_sieve()].
#'
#' @details
#' Each round finds which inputs matter, searches for the large coefficients of
#' what the model does not yet explain, and refits all of them by least squares.
#' Rounds start small and double when they gain little, since the sample sizes
#' of the proofs are far too large to run. The search keeps at most 10,000
#' rules. If it grows slow or the queries run low, and at most 20 inputs
#' matter, the learner asks their whole truth table and keeps up to 100,000 of
#' its largest terms. So it learns even the inner product on 16 inputs,
#' whose 65,536 coefficients are all of one size.
#'
#' With `p = 0.5` the search hashes the spectrum into buckets, and the rules are
#' parities. Otherwise it extends prefixes one input at a time, and the rules
#' are `"product"`s of `(p - x) / sqrt(p * (1 - p))`. A long parity has no short
#' form in that basis, so after a quarter of `max_queries` parities are tried as
#' well. The error is always measured under `p`.
#'
#' The link approximates +1 where `f` is true and -1 where it is false. If `f`
#' gives numbers, the model predicts them. Either way
#' `fourier_spectrum(model, p = p)` estimates `fourier_spectrum(f, p = p)`.
#'
#' # What holds of the theorem
#'
#' Theorem 6.1 promises two things: an error of at most `epsilon` with chance
#' `1 - delta`, and a time that is polynomial in the norm and the inputs.
#'
#' * **The error holds for a model that is `exact`**, whatever `f` is, since it
#'   is certified on fresh queries: see Stopping.
#' * **Polynomial time does not hold, nor that a model is found at all.** The
#'   sample sizes are not those of the proof, and rules, blocks and queries have
#'   fixed caps, while a norm of L may need some L^2 rules.
#'
#' The inner product on 20 inputs, `parity(x1 & x2, ..., x19 & x20)`, has the
#' norm 1,024, so the theorem covers it. But a good model needs most of its
#' million terms, and the learner gives up, whatever `max_queries` is: see the
#' last example. With `max_queries = Inf` it runs until you interrupt it.
#'
#' @section Stopping:
#' The learner stops when fresh random queries show that the error is at most
#' `epsilon`. The chance that it ever certifies a worse model is at most `delta`
#' (by exact binomial bounds). At `max_queries` it returns its best model, with
#' a warning of class `boolspec_inexact` that gives the measured error.
#' [set.seed()] reproduces a run.
#'
#' Numbers have no known bound, so a sample can miss a rare, huge one, and
#' certifies nothing. The learner still stops when a sample shows `epsilon`, but
#' the model is `exact` only if it then passes on the whole truth table, which
#' is asked where there are at most 16 inputs and `max_queries` allows.
#'
#' @param f A [bool_function()], which may be a black box; a [bool_tree()]; a
#'   one-sided formula; or a truth table. It may have up to 100,000 inputs.
#' @param ... Must be empty: the arguments after it are named in full.
#' @param epsilon A number from 1e-6 to below 1: the error to reach, as
#'   the chance of a wrong answer on a random input. If `f` gives numbers it is
#'   the mean squared error as a share of their variance.
#' @param delta A number between 0 and 1: the chance of a false certificate.
#' @param norm A positive number that bounds the spectral norm of `f` under `p`.
#'   Coefficients below `epsilon / (2 * norm)` are not needed, and are left out.
#'   `NULL` takes the [tree_weight()] of a tree, DNF or CNF, unless a node is a
#'   black box or slow to weigh. Otherwise it keeps lowering that threshold.
#' @param p Each input's chance of being true: one number, or one an input.
#' @param max_queries A whole number of at least 100, or `Inf`: the most queries
#'   to ask, checks included.
#' @return A [basis_model], with the classes `FALSE` and `TRUE` if `f` is
#'   logical. Its `glance()` has the `queries` asked, the `error` on fresh ones,
#'   and as `exact` whether `epsilon` was certified.
#' @inherit bool_function references
#' @export
#' @examples
#' set.seed(1)
#' box <- function(x) ifelse(x[, 7], rowSums(x[, 1:5]) %% 2 == 1, x[, 40])
#' fit <- learn_km(bool_function(box, inputs = 50), epsilon = 0.01)
#' fit
#' glance(fit)
#'
#' fit <- learn_km(~ a & b | c, p = 0.2)
#' coef(fourier_spectrum(fit, p = 0.2))
#' coef(fourier_spectrum(~ a & b | c, p = 0.2))
#'
#' # It gives up on the inner product of 20 inputs, with a warning:
#' inner <- function(x) rowSums(x[, 1:10] & x[, 11:20]) %% 2 == 1
#' glance(learn_km(bool_function(inner, inputs = 20), max_queries = 1e5))
learn_km <- function(f, ..., epsilon = 0.05, delta = 0.05, norm = NULL, p = 0.5,
                     max_queries = 1e7) {
  check_dots_empty(...)
  f <- read_query_function(f)
  goal <- new_goal(epsilon, delta, check_p(p, f$inputs))
  check_count(max_queries, 100, allow_inf = TRUE)
  if (isTRUE(check_number(norm, allow_null = TRUE, allow_inf = TRUE) <= 0)) {
    stop_argument(norm, "above 0", "norm")
  }
  goal$norm <- norm
  norm <- norm %||% norm_bound(f, goal$p)

  tracks <- list(new_track(goal$p, norm %||% Inf))
  if (!is_uniform(goal$p)) {
    delay <- min(max_queries, 1e8) / 4
    tracks[[2]] <- new_track(rep(0.5, length(goal$p)), spent = delay)
  }
  settings <- list(epsilon = epsilon, delta = delta)
  settings$norm <- norm
  settings$p <- if (all(goal$p == goal$p[[1]])) goal$p[[1]] else goal$p
  settings$max_queries <- max_queries
  oracle <- new_oracle(f, max_queries, boost = FALSE)
  learn_by_queries(tracks, oracle, goal, "learn_km", settings)
}
