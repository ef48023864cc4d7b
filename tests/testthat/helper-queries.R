odd_of <- function(x, inputs) {
  rowSums(x[, inputs, drop = FALSE]) %% 2 == 1
}

# A black box whose nodes and leaves are parities of `length` inputs.
random_parity_tree <- function(inputs, depth, length) {
  own <- sample(inputs, length)
  if (depth == 0) {
    return(function(x) odd_of(x, own))
  }
  yes <- random_parity_tree(inputs, depth - 1, length)
  no <- random_parity_tree(inputs, depth - 1, length)
  function(x) ifelse(odd_of(x, own), yes(x), no(x))
}

random_dnf_box <- function(inputs, terms, literals) {
  own <- replicate(terms, sample(inputs, literals), simplify = FALSE)
  signs <- replicate(terms, stats::runif(literals) < 0.5, simplify = FALSE)
  function(x) {
    holds <- function(at, sign) colSums(t(x[, at]) == sign) == literals
    Reduce(`|`, Map(holds, own, signs))
  }
}

# On inputs from R's own generator.
fresh_error <- function(model, box, inputs, p = 0.5, rows = 4000) {
  x <- matrix(stats::runif(rows * inputs) < rep(p, each = rows), rows)
  mean((predict(model, x) == "TRUE") != box(x))
}

box_oracle <- function(box, inputs, limit = Inf) {
  new_oracle(bool_function(box, inputs), limit, FALSE)
}

# One column a term, by the definition.
slow_terms <- function(terms, bits, p) {
  x <- unpack_bits(bits, length(p))
  factors <- t((p - t(x)) / sqrt(p * (1 - p)))
  vapply(terms, function(at) {
    apply(factors[, at, drop = FALSE], 1, prod)
  }, double(nrow(x)))
}
