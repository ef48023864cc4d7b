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
#' parities, up to 10,000 in all. Like [learn_km()], a slow search on at most 20
#' inputs gives way to the terms of their truth table. The link is the log-odds
#' of `TRUE`, so the model's spectrum and influences are not those of `f`: to
#' estimate those, use [learn_km()].
#'
#' # What holds of the theorem
#'
#' Jackson's theorem promises an error of at most `epsilon` with chance
#' `1 - delta`, in a time that is polynomial in the DNF's terms and inputs.
#'
#' * **The error holds for a model that is `exact`**, whatever `f` is, since it
#'   is certified on fresh queries: see Stopping.
#' * **Polynomial time does not hold, nor that a model is found at all.** The
#'   booster and the sample sizes are not those of the proof, and parities,
#'   blocks and queries have fixed caps, which a large enough DNF exceeds.
#'
#' It gives up on the inner product of 20 inputs, whatever `max_queries` is: see
#' the last example. With `max_queries = Inf` it runs until you interrupt it.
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
#'
#' # No parity agrees with this on more than 50.05% of the inputs. It gives up,
#' # with a warning:
#' inner <- function(x) rowSums(x[, 1:10] & x[, 11:20]) %% 2 == 1
#' glance(learn_sieve(bool_function(inner, inputs = 20), max_queries = 1e5))
learn_sieve <- function(f, ..., epsilon = 0.05, delta = 0.05,
                        max_queries = 1e7) {
  check_dots_empty(...)
  f <- read_query_function(f)
  goal <- new_goal(epsilon, delta, rep(0.5, length(f$inputs)))
  check_count(max_queries, 100, allow_inf = TRUE)
  settings <- list(epsilon = epsilon, delta = delta, max_queries = max_queries)
  oracle <- new_oracle(f, max_queries, boost = TRUE)
  tracks <- list(new_track(goal$p))
  learn_by_queries(tracks, oracle, goal, "learn_sieve", settings)
}
