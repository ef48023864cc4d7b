# Slow references for Boolean functions, and random ones to compare with them.

all_rows <- function(inputs) {
  expand.grid(sapply(inputs, function(name) c(FALSE, TRUE), simplify = FALSE))
}

as_formula <- function(code) {
  structure(call("~", code), class = "formula")
}

# The inputs joined from the left, as a parser would join them.
chain_formula <- function(operator, inputs) {
  code <- Reduce(function(a, b) call(operator, a, b), lapply(inputs, as.name))
  as_formula(code)
}

random_code <- function(inputs, depth) {
  if (depth == 0) {
    return(sample(c(lapply(inputs, as.name), TRUE, FALSE), 1)[[1]])
  }
  arities <- c(
    "&" = 2, "|" = 2, "!" = 1, "(" = 1, xor = 2, "==" = 2, "!=" = 2,
    ifelse = 3, parity = sample(0:4, 1)
  )
  arity <- sample(arities, 1)
  operands <- lapply(seq_len(arity), function(i) {
    random_code(inputs, sample(depth, 1, prob = seq_len(depth)) - 1)
  })
  as.call(c(as.name(names(arity)), operands))
}

code_truth <- function(code, rows) {
  vapply(seq_len(nrow(rows)), function(i) eval(code, lapply(rows, `[[`, i)), NA)
}

# Highest bit first.
binary_value <- function(bits) {
  drop(as.matrix(bits) %*% 2^(rev(seq_along(bits)) - 1))
}

# The basis functions as columns, and each row's chance.
slow_basis <- function(p) {
  basis <- matrix(1)
  chance <- 1
  for (q in p) {
    basis <- kronecker(cbind(1, (q - 0:1) / sqrt(q * (1 - q))), basis)
    chance <- c(chance * (1 - q), chance * q)
  }
  list(basis = basis, chance = chance)
}

# The norm of each column of `values`.
slow_norm <- function(values, p) {
  space <- slow_basis(p)
  colSums(abs(crossprod(space$basis, space$chance * values)))
}

slow_degree <- function(values, p) {
  (max(slow_norm(slow_basis(p)$basis * values, p)) + 1) / 2
}

# A function `f` of some of the columns of `rows`, and its `truth` on them.
random_node <- function(rows, kinds) {
  kind <- sample(kinds, 1)
  if (kind %in% c("comparison", "addition")) {
    half <- sample(ncol(rows) %/% 2, 1)
    inputs <- sample(names(rows), 2 * half)
    x <- binary_value(rows[utils::head(inputs, half)])
    y <- binary_value(rows[utils::tail(inputs, half)])
    bit <- sample(0:half, 1)
    node <- if (kind == "addition") {
      list(f = bool_addition(2 * half, bit), truth = (x + y) %/% 2^bit %% 2 > 0)
    } else {
      list(f = bool_comparison(2 * half), truth = x < y)
    }
    node$f <- bool_function(node$f, inputs)
    return(node)
  }
  literals <- lapply(sample(names(rows), sample(ncol(rows), 1)), function(x) {
    if (stats::runif(1) < 0.3) call("!", as.name(x)) else as.name(x)
  })
  code <- Reduce(function(a, b) call(kind, a, b), literals)
  list(f = bool_function(as_formula(code)), truth = eval(code, rows))
}

# Also gives, for each leaf, its `path`: the truth of its ancestors' tests and
# then its own.
random_tree <- function(rows, depth, kinds = c(
                          "&", "|", "xor", "comparison", "addition"
                        )) {
  node <- random_node(rows, kinds)
  if (depth == 0) {
    return(c(node, list(paths = list(list(node$truth)))))
  }
  yes <- random_tree(rows, depth - 1, kinds)
  no <- random_tree(rows, sample(depth, 1) - 1, kinds)
  list(
    f = bool_function(bool_tree(node$f, yes$f, no$f), names(rows)),
    truth = ifelse(node$truth, yes$truth, no$truth),
    paths = lapply(c(yes$paths, no$paths), append, list(node$truth), 0)
  )
}

# FIPS 197: the inverse in the field of 256 elements, then an affine map.
aes_bits <- function() {
  times_three <- function(x, ...) {
    bitwXor(x, bitwXor(2 * x, if (x >= 128) 0x11b else 0))
  }
  powers <- Reduce(times_three, 1:254, 1, accumulate = TRUE)
  inverse <- replace(numeric(256), powers + 1, powers[c(1, 255:2)])
  bits <- outer(inverse, 2^(0:7), bitwAnd) > 0
  vapply(0:7, function(i) {
    (rowSums(bits[, (i + c(0, 4:7)) %% 8 + 1]) + 0x63 %/% 2^i) %% 2
  }, numeric(256))
}
