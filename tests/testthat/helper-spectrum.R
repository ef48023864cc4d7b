# Slow, obvious references for spectra.

all_inputs <- function(width, names = letters[seq_len(width)]) {
  expand.grid(stats::setNames(rep(list(c(FALSE, TRUE)), width), names))
}

# One row a row of `x`, one column a term, in the order of coef().
basis_matrix <- function(x, p = 0.5) {
  p <- rep_len(p, ncol(x))
  basis <- matrix(1, nrow(x), 1)
  for (i in seq_along(p)) {
    factor <- (p[[i]] - x[, i]) / sqrt(p[[i]] * (1 - p[[i]]))
    basis <- cbind(basis, basis * factor)
  }
  basis
}

row_chances <- function(x, p) {
  unname(apply(x, 1, function(row) prod(ifelse(row, p, 1 - p))))
}

defined_spectrum <- function(values, p) {
  x <- all_inputs(log2(length(values)))
  drop(crossprod(basis_matrix(x, p), values * row_chances(x, p)))
}

estimated_spectrum <- function(...) {
  fourier_spectrum(..., estimate = TRUE)
}

# A model of a quantity, over the logical inputs x1, x2, and so on.
model_of_terms <- function(width, terms, basis, weights, p = NULL) {
  rules <- input_rule_set(paste0("x", seq_len(width)), terms, basis, p)
  new_basis_model(
    rules, 0.25, weights, rep(0.5, length(terms)),
    list(name = "y", type = "numeric"), new_link("identity"), "learn_km"
  )
}

# Lowers the limit on a list of terms until the test ends.
local_most_terms <- function(most, frame = parent.frame()) {
  package <- asNamespace("boolspec")
  rlang::env_binding_unlock(package, "most_terms")
  rlang::local_bindings(most_terms = most, .env = package, .frame = frame)
}

# The `positive` that gives a model's spectrum the signs of its link.
link_class <- function(model) {
  model$outcome$positive %||% model$outcome$classes[1]
}
