#' Influences and noise stability
#'
#' How much a function depends on each input, and how well it withstands noise
#' in all of them.
#'
#' The **influence** of an input is the sum of the squared coefficients of the
#' terms that hold it: the variance that the input causes when the others are
#' fixed, on average. For a Boolean function that is `4 * p * (1 - p)` times the
#' chance that flipping the input changes the value, so at `p = 0.5` it is that
#' chance.
#'
#' The **noise stability** is the sum of the squared coefficients, each times
#' `rho` to the power of its order. It is the mean of f(x) f(y), where each
#' input of y has correlation `rho` with that of x. A Boolean function keeps its
#' value with chance (1 + stability) / 2.
#'
#' For a model, both are of its link and not of the class that it predicts: see
#' [fourier_spectrum()]. Each of its columns must give one yes/no input, since
#' conditions on one column are not independent; for other models, use
#' [column_importance()]. A spectrum must be whole: not estimated, and with no
#' term lost to a `threshold`.
#'
#' # Functions of many inputs
#'
#' A function that uses more than 28 inputs is too wide for a truth table, so
#' `influences()` samples it, for up to 10,000 inputs. It draws `samples` random
#' queries with the chances `p`, and asks them again with each input flipped in
#' turn: `samples * (n + 1)` queries for n inputs. The estimates are unbiased,
#' and depend on [set.seed()]. A black box must give the same answer each time,
#' or its noise adds to every influence.
#'
#' An input that changed nothing has the estimate 0, with the standard error
#' that one change would give. If the values are numbers, a rare and huge one
#' can escape both the estimate and its error.
#'
#' @param f A spectrum, or anything that [fourier_spectrum()] takes.
#' @param rho A numeric vector of correlations, from -1 to 1.
#' @param ... For a data set or model, more arguments to [fourier_spectrum()].
#'   Otherwise it must be empty.
#' @param p Each input's chance of being true: one number between 0 and 1, or
#'   one for each input. A spectrum already has its own.
#' @param samples A whole number from 100 to a million, to sample a function
#'   even if it has few inputs. Times the inputs, it is at most a billion.
#'   `NULL` samples only where there is no other way: 10,000 times, or fewer
#'   past 650 inputs.
#' @return `influences()` gives a numeric vector named by input. If it was
#'   sampled, its attribute `std.error` is another such vector.
#'   `noise_stability()` gives one number for each `rho`.
#' @export
#' @examples
#' influences(~ a | b & c)
#' influences(yield ~ N + P + K, npk)
#' noise_stability(~ a & b | a & c | b & c, rho = c(0, 0.5, 0.9, 1))
#'
#' # A vote of 51, in which the first member has five votes:
#' vote <- bool_function(function(x) rowSums(x) + 4 * x[, 1] > 27, inputs = 51)
#' set.seed(1)
#' sampled <- influences(vote)
#' head(cbind(sampled, std.error = attr(sampled, "std.error")), 3)
influences <- function(f, ..., p = 0.5, samples = NULL) {
  if (!missing(f) && is_function_like(f)) {
    check_dots_empty(...)
    return(function_influences(as_bool_function(f), p, samples))
  }
  if (!is.null(samples)) {
    stop_boolspec(
      "{.arg samples} is only for a function that can be asked. Leave it out."
    )
  }
  given <- if (!missing(p)) list(p = p)
  measured_sums(f, ..., .p = given, .figure = "measure of influence")$influence
}

#' @rdname influences
#' @export
noise_stability <- function(f, rho, ..., p = 0.5) {
  check_given(missing(rho), "rho")
  if (!is.numeric(rho)) {
    stop_argument(rho, "a numeric vector", "rho")
  }
  for (value in rho) {
    check_number(value, -1, 1, arg = "rho")
  }
  given <- if (!missing(p)) list(p = p)
  squares <- measured_sums(f, ..., .p = given, .figure = "stability")$squares
  vapply(rho, function(value) sum(squares * value^(seq_along(squares) - 1)), 0)
}

function_influences <- function(f, p, samples) {
  width <- length(own_inputs(f))
  if (width > most_dense_inputs || (!is.null(samples) && width > 0)) {
    sampled_influences(f, p, samples)
  } else {
    function_sums(f, p)$influence
  }
}

# The spectrum_sums() of a user's `f`, with the influences named. `.p` is NULL,
# or a list of the `p` that the user gave. `.figure` names what is wanted.
measured_sums <- function(f, ..., .p, .figure) {
  p <- if (is.null(.p)) 0.5 else .p$p
  if (!missing(f) && inherits(f, "fourier_spectrum")) {
    check_dots_empty(...)
    if (!is.null(.p)) {
      stop_boolspec(
        "A spectrum has its own {.arg p}: give it to {.fn fourier_spectrum}."
      )
    }
    spectrum <- open_saved(f)
  } else if (!missing(f) && is_function_like(f)) {
    check_dots_empty(...)
    return(function_sums(as_bool_function(f), p))
  } else {
    spectrum <- fourier_spectrum(f, ..., p = p)
  }
  check_whole(spectrum, .figure)
  if (.figure != "norm") {
    check_independent(spectrum, .figure)
  }
  spectrum$noise <- 0
  sums <- spectrum_sums(spectrum)
  names(sums$influence) <- spectrum$inputs
  sums
}

# Only the inputs that the function reads need a truth table.
function_sums <- function(f, p) {
  own <- own_function(f)
  at <- match(own$inputs, f$inputs)
  p <- check_p(p, f$inputs)[at]
  sums <- scan_dense(product_spectrum(truth_values(own), p), 0)
  influence <- group_sums(sums$influence, at, length(f$inputs))
  sums$influence <- stats::setNames(influence, f$inputs)
  sums
}
