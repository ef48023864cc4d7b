# Closed forms. Each gives a function's `norm`, and the `largest` norm of its
# product with a basis function; either is NULL where no form is known. `f` has
# only its own inputs, and `p` is in their order.

closed_form <- function(f, p) {
  norm <- f[["arithmetic"]]$norm
  if (!is.null(norm) && is_uniform(p)) {
    return(list(norm = norm, largest = norm))
  }
  if (f$kind == "formula" && length(f$program$kind) == 1) {
    literals <- f$program$operand
    switch(names(gate_codes)[[f$program$kind]],
      and = conjunction_form(unique(literals), p),
      or = conjunction_form(-unique(literals), p),
      xor = parity_form(p[tabulate(abs(literals), length(p)) %% 2 == 1])
    )
  }
}

# A parity is a product of one factor an input, and so is its norm.
parity_form <- function(p) {
  norm <- prod(abs(1 - 2 * p) + 2 * sqrt(p * (1 - p)))
  list(norm = norm, largest = norm)
}

# An AND is 1 - 2 I, where I is a product of one indicator an input. If I is 1
# with chance A, its constant term is A and its norm is C sqrt(A), where C is
# the product of sqrt(p) + sqrt(1 - p). Multiplying by an input's basis function
# has the same effect on the norm as negating that input.
conjunction_form <- function(literals, p) {
  if (anyDuplicated(abs(literals)) || length(literals) == 0) {
    return(list(norm = 1, largest = 1))
  }
  if (is_uniform(p)) {
    norm <- 3 - 4 / 2^length(p)
    return(list(norm = norm, largest = norm))
  }
  p <- p[abs(literals)]
  log_c <- sum(log(sqrt(p) + sqrt(1 - p)))
  norm_at <- function(log_a) {
    abs(1 - 2 * exp(log_a)) + 2 * (exp(log_c + log_a / 2) - exp(log_a))
  }
  # The norm grows with A at least until sqrt(A) = C / 4.
  likeliest <- sum(log(pmax(p, 1 - p)))
  rises <- likeliest / 2 <= log_c - log(4)
  candidates <- if (rises) likeliest else log_chances(p)
  list(
    norm = norm_at(sum(ifelse(literals > 0, log(p), log1p(-p)))),
    largest = if (!is.null(candidates)) max(norm_at(candidates))
  )
}

# The distinct log chances of the rows of a truth table; NULL if too many.
log_chances <- function(p) {
  runs <- rle(sort(p))
  if (prod(runs$lengths + 1) > 2^20) {
    return(NULL)
  }
  sums <- 0
  for (i in seq_along(runs$values)) {
    true <- 0:runs$lengths[[i]]
    chance <- runs$values[[i]]
    sums <- c(outer(sums, true * log(chance) + rev(true) * log1p(-chance), `+`))
  }
  sums
}
