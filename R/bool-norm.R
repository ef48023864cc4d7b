# The spectral norm and the degree of one function. Here `p` is named by input.

most_degree_inputs <- 16

#' Bellare's spectral norm, degree and weight
#'
#' `spectral_norm()` is the sum of the absolute Fourier coefficients. A function
#' with a small norm can be learned from queries, and has a small circuit, which
#' [threshold_circuit()] builds for up to 20 inputs. `tree_weight()` is an upper
#' bound on the norm of a tree that needs only each node's own inputs, so it
#' serves trees over hundreds of inputs. It is built from `bellare_degree()`,
#' which is exact at `p = 0.5` and otherwise an upper bound on the degree.
#'
#' @details
#' At `p = 0.5` the **degree** of a Boolean function with norm L is (L + 1) / 2
#' (Definition 3.2). Where `p` is not 0.5, `bellare_degree()` is an **upper
#' bound** on the degree of Definition 7.1, and may exceed it. That definition
#' asks how much the function can raise the norm of any Boolean function that it
#' multiplies, and those are too many to try. Here it ranges over all
#' real-valued functions, of which a basis function is the worst: L is replaced
#' by the largest norm of the product with one. So the weight is still a bound.
#'
#' The **weight** of a leaf is its norm. That of a branch is its test's degree
#' times the sum of its two subtrees' weights (Definition 3.3). A test that is
#' itself a tree counts with its weight in place of its norm; where `p` is not
#' 0.5, its leaves count with twice their degree less one, which keeps the bound
#' valid. A weight too large for a double is `Inf`.
#'
#' These functions have closed forms, and may have any number of inputs:
#'
#' | function | norm at `p = 0.5` | closed form at other `p` |
#' |---|---|---|
#' | a parity | 1 | yes |
#' | AND or OR of k inputs or their negations | 3 - 4 / 2^k | yes |
#' | `bool_comparison(n)` | n / 2 + 1 | no |
#' | `bool_addition(n, bit)` | bit + 1 | no |
#'
#' Any other needs the truth table of the inputs that it uses, within the limit
#' of [fourier_spectrum()]. Where `p` is not 0.5, its degree takes 4^n steps and
#' is limited to 16 inputs.
#'
#' @param f A one-sided formula, a truth table, a [bool_function()], a tree or a
#'   circuit. For `bellare_degree()` its values must be logical, or -1 and +1.
#'   `spectral_norm()` also takes a whole spectrum, and whatever else
#'   [fourier_spectrum()] does; a model's norm is that of its link.
#' @param tree A [bool_tree()], or what [as_bool_tree()] takes. Any other
#'   Boolean function counts as a single leaf.
#' @param ... For `spectral_norm()` of a data set or model, more arguments to
#'   [fourier_spectrum()]. Otherwise it must be empty.
#' @param p Each input's chance of being true: one number between 0 and 1, or
#'   one for each input. A spectrum already has its own.
#' @return One number.
#' @inherit bool_function references
#' @export
#' @examples
#' spectral_norm(~ a & b | c & d)
#' spectral_norm(bool_comparison(100))
#' bellare_degree(~ a & b)
#' bellare_degree(~ a & b, p = c(0.2, 0.7))
#'
#' tree <- bool_tree(~ a | b, ~ parity(b, c), ~ c & d)
#' c(norm = spectral_norm(tree), weight = tree_weight(tree))
#'
#' # Far too wide for a truth table:
#' tree_weight(bool_tree(bool_comparison(400), bool_addition(400, 9), FALSE))
spectral_norm <- function(f, ..., p = 0.5) {
  if (!missing(f) && is_function_like(f)) {
    check_dots_empty(...)
    f <- as_bool_function(f)
    return(function_norm(own_function(f), named_p(p, f)))
  }
  given <- if (!missing(p)) list(p = p)
  measured_sums(f, ..., .p = given, .figure = "norm")$norm
}

#' @rdname spectral_norm
#' @export
bellare_degree <- function(f, ..., p = 0.5) {
  check_given(missing(f), "f")
  check_dots_empty(...)
  f <- as_bool_function(f)
  function_degree(own_function(f), named_p(p, f), "`f`")
}

is_function_like <- function(f) {
  if (inherits(f, "formula")) {
    return(length(f) == 2)
  }
  inherits(f, c("bool_function", "rpart")) || is.function(f) ||
    (is.atomic(f) && !is.matrix(f))
}

named_p <- function(p, f) {
  stats::setNames(check_p(p, f$inputs), f$inputs)
}

# `f` has only its own inputs. With a `subject`, it must be Boolean.
function_norm <- function(f, p, subject = NULL) {
  p <- unname(p[f$inputs])
  closed_form(f, p)$norm %||%
    sum(abs(product_spectrum(measured_values(f, subject), p)))
}

function_degree <- function(f, p, subject) {
  own <- unname(p[f$inputs])
  if (is_uniform(own)) {
    return((function_norm(f, p, subject) + 1) / 2)
  }
  largest <- closed_form(f, own)$largest
  if (is.null(largest)) {
    if (length(own) > most_degree_inputs) {
      stop_boolspec(c(
        "{subject} has {length(own)} inputs, and where {.arg p} is not 0.5 the
         limit for a degree is {most_degree_inputs}.",
        i = "Split it into smaller tests with {.fn bool_tree}, and use
             {.fn tree_weight}."
      ))
    }
    request <- list(values = measured_values(f, subject), p = own)
    largest <- .Call(ffi_boolean_largest_norm, request)
  }
  (largest + 1) / 2
}

measured_values <- function(f, subject) {
  if (length(f$inputs) > most_dense_inputs) {
    stop_boolspec(c(
      "{subject %||% 'The function'} has {length(f$inputs)} inputs and no closed
       form, and the limit for a truth table is {most_dense_inputs}.",
      i = "{.fn tree_weight} bounds the norm of a tree with smaller nodes: see
           {.fn bool_tree} and {.fn as_bool_tree}."
    ))
  }
  values <- truth_values(f)
  if (!is.null(subject) && !isTRUE(f$is_logical)) {
    as_truth(values, subject)
  }
  values
}
