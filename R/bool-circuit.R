# A circuit is a Boolean function that is true where a weighted sum of basis
# functions is negative. It holds their `parities` (bit masks over the inputs
# that it `reads`) and whole `weights`, from which its gates follow.

most_circuit_inputs <- 20

#' A threshold circuit of depth two, for up to 20 inputs
#'
#' Builds the circuit that Theorem 6.4 of Bellare (1992) promises, and verifies
#' it on every row of the truth table. So it takes functions of at most 20
#' inputs, though the theorem has no such limit. A threshold gate is on when a
#' weighted sum reaches its threshold. The gates of the first layer count true
#' inputs, and the output gate adds those gates up with whole weights.
#'
#' @details
#' Parities are drawn with chances in proportion to their absolute Fourier
#' coefficients, more each time, until the sign of their sum is `f` everywhere.
#' For n inputs and spectral norm L, about 1.4 n L^2 draws are enough. The
#' expected counts, rounded, are tried first. A parity of k inputs then becomes
#' k gates, with thresholds 1 to k and weights of alternating sign.
#'
#' The circuit is not the smallest possible, and depends on [set.seed()].
#'
#' @param f A one-sided formula, a truth table, a [bool_function()] or a tree,
#'   that uses at most 20 inputs. Its values must be logical, or -1 and +1.
#' @param x A circuit.
#' @param row.names,optional,... Ignored.
#' @return An object of class `threshold_circuit`, which is also a
#'   [bool_function()]. Its `size` is the number of gates, the output included,
#'   and `threshold` is that of the output gate.
#'
#'   `as.data.frame()` has a row for each gate of the first layer: the `inputs`
#'   that it counts (a list), its `threshold`, and its `weight` in the output.
#'   `print()` returns `x` invisibly.
#' @inherit bool_function references
#' @export
#' @examples
#' circuit <- threshold_circuit(~ a & b | parity(b, c))
#' circuit
#' as.data.frame(circuit)
#' predict(circuit, data.frame(a = TRUE, b = c(FALSE, TRUE), c = FALSE))
threshold_circuit <- function(f) {
  check_given(missing(f), "f")
  f <- as_bool_function(f)
  own <- own_function(f)
  width <- length(own$inputs)
  if (width > most_circuit_inputs) {
    stop_boolspec(c(
      "{.arg f} uses {width} inputs, and the limit is {most_circuit_inputs},
       because a circuit is verified on the whole truth table.",
      i = "With {.fn tree_weight} as L, a circuit of about 1.4 n L^2 parities of
           the n inputs exists."
    ))
  }
  weights <- voting_weights(measured_values(own, "`f`"))
  parities <- which(weights != 0) - 1L
  new_bool_function(
    "circuit", f$inputs,
    reads = match(own$inputs, f$inputs), parities = parities,
    weights = weights[parities + 1L],
    size = 1 + sum(parity_members(parities, width)),
    threshold = sum(weights) %/% 2 + 1,
    by_position = f$by_position, class = "threshold_circuit"
  )
}

# Whole weights, one a basis function, whose sum has the sign of `values`.
voting_weights <- function(values) {
  spectrum <- walsh_transform(values)
  chance <- abs(spectrum) / sum(abs(spectrum))
  side <- sign(spectrum)
  draws <- 1
  repeat {
    rounded <- round(draws * chance)
    for (counts in list(rounded, stats::rmultinom(1, draws, chance)[, 1])) {
      if (min(walsh_transform(side * counts) * values) > 0) {
        return(side * counts)
      }
    }
    draws <- ceiling(1.5 * draws)
  }
}

# A logical matrix, one row a parity and one column an input.
parity_members <- function(parities, width) {
  outer(parities, 2^(seq_len(width) - 1), bitwAnd) > 0
}

circuit_table <- function(circuit) {
  weights <- numeric(2^length(circuit$reads))
  weights[circuit$parities + 1L] <- circuit$weights
  walsh_transform(weights) < 0
}

#' @rdname threshold_circuit
#' @export
as.data.frame.threshold_circuit <- function(x, row.names = NULL, # nolint
                                            optional = FALSE, ...) {
  x <- open_saved(x)
  inputs <- own_inputs(x)
  members <- parity_members(x$parities, length(inputs))
  sizes <- rowSums(members)
  sets <- lapply(seq_along(sizes), function(i) inputs[members[i, ]])
  threshold <- sequence(sizes)
  list2DF(list(
    inputs = list_column(rep(sets, sizes)), threshold = threshold,
    weight = as.integer(rep(x$weights, sizes) * (-1)^(threshold - 1))
  ))
}

#' @rdname threshold_circuit
#' @export
print.threshold_circuit <- function(x, ...) {
  x <- open_saved(x)
  largest <- max(abs(x$weights[x$parities > 0]), 0)
  print_text(
    paste0("Threshold circuit of depth two on ", inputs_text(x$inputs)),
    paste0(
      "Size: ", count_text(x$size, "gate"), ", the output included. ",
      "The largest weight is ", big_number(largest), "."
    ),
    paste0(
      "The output is TRUE where the weights of the gates that are on add up ",
      "to at least ", big_number(x$threshold), ". as.data.frame() lists them."
    ),
    paste0(
      "Verified on the whole truth table: ",
      count_text(2^length(x$reads), "row"), "."
    ),
    exdent = 2
  )
  invisible(x)
}
