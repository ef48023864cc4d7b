#' Learn a DNF from queries: the Harmonic Sieve
#'
#' Jackson's Harmonic Sieve learns a weighted vote of parities by boosting.
#' However the inputs are weighted, some parity correlates with a DNF of `s`
#' terms by at least `1 / (2 * s + 1)`, and the search of [learn_km()] finds it.
#' So the sieve needs no small spectral norm. Inputs are uniformly distributed.
#'
#' @details
#' The booster is **logistic boosting**, where Jackson used Freund's boosting by
#' majority. It lowers the logistic loss one parity at a time: a query has the
#' weight `1 / (1 + exp(margin))`, and a parity whose weighted correlation is
#' `r` gains the vote `atanh(r)`. No weight exceeds 1, which keeps the search's
#' noise low.
#'
#' The same answers serve many steps of boosting, and each search may add many
#' parities. A model has at most 10,000. Its link is the log-odds of `TRUE`,
#' so the model's spectrum and influences are not those of `f`: to estimate
#' those, use [learn_km()].
#'
#' @inheritSection learn_km Stopping
#' @inheritParams learn_km
#' @param f A function as for [learn_km()]. Its values must be logical, or -1
#'   for true and +1 for false.
#' @param epsilon A number from 1e-6 to below 1: the error to reach, as
#'   the chance of a wrong answer on a random input.
#' @return A [basis_model] with the classes `FALSE` and `TRUE`. Its `glance()`
#'   has the `queries` asked, the `error` on fresh ones, and as `exact` whether
#'   `epsilon` was certified.
#' @references Drake, A. (2006). *Learning Real-World Problems by Finding
#'   Correlated Basis Functions*, section 2.3.2. MS thesis, Brigham Young
#'   University.
#' @export
#' @examples
#' set.seed(1)
#' box <- function(x) x[, 1] & x[, 9] | !x[, 4] & x[, 12] & x[, 20]
#' fit <- learn_sieve(bool_function(box, inputs = 30))
#' fit
#' glance(fit)
learn_sieve <- function(f, ..., epsilon = 0.05, delta = 0.05,
                        max_queries = 1e7) {
  call <- environment()
  check_dots_empty(...)
  f <- read_query_function(f, call)
  goal <- new_goal(epsilon, delta, rep(0.5, length(f$inputs)), call)
  check_count(max_queries, 100, allow_inf = TRUE)
  settings <- list(epsilon = epsilon, delta = delta, max_queries = max_queries)
  oracle <- new_oracle(f, max_queries, boost = TRUE, call)
  tracks <- list(new_track(goal$p))
  learn_by_queries(tracks, oracle, goal, "learn_sieve", settings)
}
