#' The standard measures of a Boolean function
#'
#' How balanced a function is, how far from linear, and how much a few inputs
#' give away about it. Designers of ciphers judge their functions by these.
#'
#' @param f A one-sided formula, a truth table, a [bool_function()], a tree or a
#'   circuit, of at most 28 inputs. Its values must be logical; or 1 for true
#'   and 0 for false; or -1 for true and +1 for false.
#' @return A data frame of one row:
#'
#'   * `weight`: the number of rows of the truth table where `f` is true.
#'   * `degree`: the algebraic degree. Written as an XOR of ANDs of inputs, `f`
#'     has this many inputs in its longest AND: see [mobius()]. A constant has
#'     degree 0. It is not [bellare_degree()].
#'   * `nonlinearity`: the fewest rows that must change to make `f` a parity or
#'     the opposite of one.
#'   * `correlation_immunity`: the largest k such that knowing any k inputs
#'     tells nothing about the value, when all are drawn at random.
#'   * `monotone`: whether making an input true never makes `f` false.
#' @seealso [influences()], [spectral_norm()]
#' @export
#' @examples
#' rbind(
#'   majority = bool_properties(~ a & b | a & c | b & c),
#'   parity = bool_properties(~ parity(a, b, c)),
#'   inner_product = bool_properties(~ xor(a & b, c & d))
#' )
#'
#' bool_properties(c(0, 1, 1, 1, 1, 0, 0, 0))
bool_properties <- function(f) {
  check_given(missing(f), "f")
  f <- as_bool_function(f)
  width <- length(f$inputs)
  check_dense(width, "{.fn influences} takes a function of more inputs.")
  truth <- table_truth(f)
  odd <- scan_dense(mobius(truth) %% 2, 0)$count
  dense <- product_spectrum(truth, rep(0.5, width))
  sums <- scan_dense(dense, 0)
  # An input's coefficient is the chance that it raises `f`, less the chance
  # that it lowers it. Its influence is their sum, and one pair of rows that
  # falls parts the two by more than `2^-width`.
  falls <- sums$influence - dense[2^(seq_len(width) - 1) + 1]
  nearest <- abs(dense[[sums$largest[[1]]]])
  data.frame(
    weight = sum(truth), degree = max(which(odd > 0), 1L) - 1L,
    nonlinearity = as.integer(2^(width - 1) * (1 - nearest)),
    correlation_immunity = min(which(sums$count[-1] > 0) - 1L, width),
    monotone = all(falls < 2^-width)
  )
}

# The truth table as logical values, from either way to code them in numbers.
table_truth <- function(f) {
  values <- table_values(f)
  if (is.logical(values)) {
    return(values)
  }
  if (all(values == 1)) {
    stop_boolspec(c(
      "{.arg f} is 1 everywhere, which is true among 0 and 1 but false among -1
       and +1.",
      i = "Give logical values."
    ))
  }
  if (all(values == 0 | values == 1)) {
    return(values == 1)
  }
  odd <- values[!values %in% -1:1]
  as_truth(c(odd, values), "`f`")
}
