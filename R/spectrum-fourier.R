#' The Fourier spectrum of a function, a data set or a model
#'
#' Writes a function of yes/no inputs as a weighted sum of parities, one for
#' each set of inputs. The weights show which inputs and interactions matter.
#'
#' `TRUE`, or the second of two levels, counts as -1 and `FALSE` as +1. Numeric
#' values, 0 and 1 too, are taken as they are. The basis function of a set is -1
#' where an odd number of its inputs are true, and else +1. For other `p` it is
#' the product over the set of `(p - x) / sqrt(p * (1 - p))`.
#'
#' A whole spectrum has 2^n coefficients, and is limited to 28 inputs (2 GB). A
#' list of terms is limited to 2^22 of them, over any number of inputs.
#'
#' # Data
#'
#' A column of two values is one input, true at the higher value or the second
#' level. Other columns become inputs by `encoding`: by default one threshold a
#' number, levels in binary, and a missing value as false.
#'
#' A table that has every combination of the inputs, however unevenly, is a
#' function: the mean outcome of each combination. Its spectrum is exact for any
#' `p`. A table that lacks some has no one spectrum, and is an error. Take the
#' spectrum of [learn_low_degree()] or [learn_sparse()], which suits any design,
#' such as the mutants near one genotype.
#'
#' If the rows were drawn with the chances `p`, `estimate = TRUE` gives each
#' coefficient as the weighted mean over the rows of the outcome times the basis
#' function (equation 2.11 of Drake, 2006). Each has a sampling error, and those
#' add up in sums of squares, so such a spectrum has no norm, influences or
#' shares of variance.
#'
#' The `"fast"` method transforms a table of 2^n numbers. The `"recursive"` one
#' (section 3.3 of the thesis) holds only the rows, and skips the sets that
#' cannot reach `threshold`. It still takes exponential time at worst: after 60
#' seconds, or at the limits of `control`, it returns the terms so far with a
#' warning. `"auto"` is recursive only where there is a threshold and the table
#' would not fit in `max_memory`.
#'
#' # Models
#'
#' The spectrum is that of the model's link, with the signs of the function that
#' it learned. So with two classes it is lower for the positive class, which
#' counts as -1; for an outcome of the numbers 0 and 1, or -1 and 1, it is
#' higher for 1. The link of [learn_km()] and [learn_low_degree()] approximates
#' -1 and +1, even for an outcome of 0 and 1. That of [learn_sparse()] and
#' [learn_sieve()] is the log-odds, which is on another scale.
#'
#' It comes from the rules, without a truth table: an AND or OR of k conditions
#' has 2^k terms. The inputs are the conditions that the rules use, taken as
#' independent; a column's only condition goes by its name if it is `> 0`. A
#' model learned from queries has all the inputs of its function. `p` is 0.5
#' unless given, whatever `p` the model was learned under. Where a column had no
#' missing values in training, `x <= 7` is the negation of the input `x > 7`; so
#' if new rows miss it, the spectrum and the model may predict differently.
#'
#' A [ramp()] is one more input, and its value stands for the chance that this
#' input is true. A model with a plain number among its terms has no spectrum.
#'
#' @param f A one-sided formula, a truth table, a [bool_function()], a tree or a
#'   `basis_model`. Or a formula with an outcome, or a table of predictors.
#' @param ... The `data` for such a formula, or the outcome `y` for such a
#'   table.
#' @param p Each input's chance of being true: one number between 0 and 1, or
#'   one for each input, in order or by name.
#' @param estimate For data, `TRUE` or `FALSE`: whether to take the rows as a
#'   random sample of the inputs.
#' @param method For data, a string: `"auto"`, `"fast"` or `"recursive"`.
#' @param threshold A number: keep only the coefficients that are larger in
#'   absolute value.
#' @param weights,counts For data: how much each row matters, and how many times
#'   it was seen. Each is a numeric vector or a column's name, as in
#'   [find_correlated()].
#' @param positive For data, the label of the class that counts as -1. For a
#'   model, the class whose link is wanted, which is higher for that class; it
#'   is needed with more than two.
#' @param encoding For data, a [bool_encoding()].
#' @param control For data, a [search_control()].
#' @return A `fourier_spectrum`: see [spectrum_methods].
#' @inherit search_control references
#' @seealso [influences()], [spectral_norm()], [walsh()]
#' @export
#' @examples
#' fourier_spectrum(~ a & b | c)
#' coef(fourier_spectrum(c(0, 1, 1, 3), p = c(0.2, 0.7)))
#'
#' # A complete factorial experiment:
#' summary(fourier_spectrum(yield ~ N + P + K, npk))
#'
#' fourier_spectrum(learn_low_degree(mpg ~ am + vs, mtcars))
fourier_spectrum <- function(f, ..., p = 0.5, estimate = FALSE,
                             method = c("auto", "fast", "recursive"),
                             threshold = 0, weights = NULL, counts = NULL,
                             positive = NULL,
                             encoding = bool_encoding("entropy", "binary"),
                             control = search_control()) {
  check_given(missing(f) && ...length() == 0, "f")
  method <- check_choice(method, c("auto", "fast", "recursive"))
  check_flag(estimate)
  check_number(threshold, 0)
  check_class(control, "search_control", "search_control")
  roles <- rlang::enquos(weights = weights, counts = counts)
  if (missing(f) || is_data_like(f, ...length())) {
    given <- if (missing(f)) {
      split_arguments(...)
    } else {
      split_arguments(f, ...)
    }
    rows <- spectrum_rows(given, roles, positive, encoding)
    return(data_spectrum(rows, p, estimate, method, threshold, control))
  }
  check_dots_empty(...)
  is_model <- inherits(f, "basis_model")
  check_data_only(c(
    estimate = estimate, method = method == "recursive",
    !vapply(roles, rlang::quo_is_null, NA),
    positive = !is.null(positive) && !is_model, encoding = !missing(encoding)
  ))
  if (is_model) {
    model_spectrum(f, p, threshold, positive)
  } else {
    function_spectrum(as_bool_function(f), p, threshold)
  }
}

is_data_like <- function(f, others) {
  if (isS4(f) || is_genotypes(f)) {
    return(TRUE)
  }
  if (inherits(f, "formula")) {
    return(length(f) == 3)
  }
  is.data.frame(f) || (is.matrix(f) && others > 0)
}

check_data_only <- function(given) {
  if (any(given)) {
    stop_boolspec(
      "This {.arg {names(which(given))[[1]]}} is only for a data set, which
       {.arg f} is not. Leave it out."
    )
  }
}

function_spectrum <- function(f, p, threshold) {
  p <- check_p(p, f$inputs)
  table <- truth_table(f)
  values <- table$values
  dense <- product_spectrum(values, p)
  size <- if (isTRUE(f$is_logical)) 1 else max(-min(values), max(values))
  new_spectrum(
    list(dense = dense), f$inputs, p, NULL, rounding_noise(size), threshold,
    subject = "a function", by_position = f$by_position,
    payoff = class_payoff(if (table$is_logical) "TRUE"),
    notes = "Values: TRUE counts as -1 and FALSE as +1; numbers as they are."
  )
}
