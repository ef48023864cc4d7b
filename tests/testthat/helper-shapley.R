# The indices by their definitions, from a truth table over `inputs`.

brute_index <- function(values, set, index) {
  width <- log2(length(values))
  x <- as.matrix(expand.grid(rep(list(0:1), width)))
  inside <- rowSums(x[, set, drop = FALSE])
  outside <- rowSums(x) - inside
  left <- width - length(set)
  weight <- if (index == "banzhaf") {
    2^-left
  } else {
    factorial(outside) * factorial(left - outside) / factorial(left + 1)
  }
  sum(weight * (-1)^(length(set) - inside) * values)
}

brute_indices <- function(values, inputs, order, index) {
  sets <- unlist(recursive = FALSE, lapply(seq_len(order), function(size) {
    utils::combn(length(inputs), size, simplify = FALSE)
  }))
  names(sets) <- vapply(sets, \(at) paste(inputs[at], collapse = ":"), "")
  vapply(sets, brute_index, 0, values = values, index = index)
}

expect_indices <- function(f, values, inputs, ..., order = 3) {
  for (index in c("shapley", "banzhaf")) {
    wanted <- brute_indices(values, inputs, order, index)
    wanted <- wanted[names(wanted) %in% inputs | abs(wanted) > 1e-11]
    found <- shapley_values(f, ..., order = order, index = index)
    testthat::expect_identical(found$term[seq_along(inputs)], inputs)
    testthat::expect_setequal(found$term, names(wanted))
    testthat::expect_equal(found$estimate, unname(wanted[found$term]))
  }
}

logical_grid <- function(inputs) {
  expand.grid(sapply(inputs, function(name) c(FALSE, TRUE), simplify = FALSE))
}
