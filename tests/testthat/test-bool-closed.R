test_that("AND and OR have norm 3 - 4 / 2^k, and a parity 1, at any width", {
  for (k in c(1:6, 500)) {
    inputs <- paste0("x", 1:k)
    for (operator in c("&", "|", "xor")) {
      f <- bool_function(chain_formula(operator, inputs))
      norm <- if (operator == "xor") 1 else 3 - 4 / 2^k
      expect_identical(spectral_norm(f), norm)
      expect_identical(bellare_degree(f), (norm + 1) / 2)
      if (k < 500) {
        expect_equal(spectral_norm(truth_values(f)), norm)
      }
    }
  }
})

test_that("comparison has norm n / 2 + 1, and bit i of a sum i + 1", {
  for (n in c(2, 4, 6, 10)) {
    functions <- c(list(bool_comparison(n)), Map(bool_addition, n, 0:(n / 2)))
    norms <- c(n / 2, 0:(n / 2)) + 1
    expect_identical(vapply(functions, spectral_norm, 1), norms)
    tables <- lapply(functions, truth_values)
    expect_equal(vapply(tables, spectral_norm, 1), norms)
  }
  expect_identical(spectral_norm(bool_comparison(1000)), 501)
  expect_identical(bellare_degree(bool_addition(1000, 300)), 151)
})

test_that("closed forms equal the definitions under any p", {
  withr::local_seed(1)
  rows <- all_rows(letters[1:5])
  for (i in 1:60) {
    node <- random_node(rows, c("&", "|", "xor"))
    f <- bool_function(node$f, names(rows))
    p <- sample(c(0.01, 0.2, 0.5, 0.7, 0.98), 5, TRUE)
    values <- 1 - 2 * node$truth
    expect_equal(spectral_norm(f, p = p), slow_norm(values, p))
    expect_equal(bellare_degree(f, p = p), slow_degree(values, p))
  }
  for (formula in c(~ a & !a, ~ a | b | a, ~ parity(a, b, a), ~FALSE)) {
    f <- bool_function(formula, c("a", "b"))
    values <- truth_values(f)
    expect_equal(spectral_norm(f, p = 0.2), slow_norm(values, c(0.2, 0.2)))
    expect_equal(bellare_degree(f, p = 0.2), slow_degree(values, c(0.2, 0.2)))
  }
})
