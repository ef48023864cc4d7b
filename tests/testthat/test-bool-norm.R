pairs_formula <- function(k, joint) {
  terms <- sprintf("(x%d & x%d)", 2 * 1:k - 1, 2 * 1:k)
  stats::as.formula(paste("~", paste(terms, collapse = joint)))
}

test_that("known norms are matched", {
  norms <- vapply(1:5, function(k) spectral_norm(pairs_formula(k, "|")), 1)
  expect_equal(norms, c(2, 3.5, 6.0625, 9.859375, 15.23828125))
  code <- quote(x1 & x2)
  for (k in 2:6) {
    code <- call("xor", code, str2lang(sprintf("a%d & b%d", k, k)))
    expect_equal(spectral_norm(as_formula(code)), 2^k)
  }
  expect_equal(spectral_norm(~a, p = 0.2), 1.4)
})

test_that("known degrees of an AND are matched, by either method", {
  chances <- list(c(0.5, 0.5), c(0.1, 0.1), c(0.2, 0.7), c(0.2, 0.3, 0.6))
  norms <- c(2, 1.28, 1.829909083, 1.847708043)
  degrees <- c(1.5, 1.44, 1.429909083, 1.842859059)
  for (i in 1:4) {
    p <- chances[[i]]
    formula <- chain_formula("&", letters[seq_along(p)])
    for (f in list(formula, seq_len(2^length(p)) == 2^length(p))) {
      expect_equal(spectral_norm(f, p = p), norms[[i]], tolerance = 1e-9)
      expect_equal(bellare_degree(f, p = p), degrees[[i]], tolerance = 1e-9)
    }
  }
})

test_that("on three inputs the degree is Definition 7.1's, or above it", {
  tables <- t(1 - 2 * as.matrix(all_rows(letters[1:8])))
  for (p in list(rep(0.5, 3), c(0.2, 0.3, 0.6), c(0.9, 0.5, 0.05))) {
    norms <- slow_norm(tables, p)
    defined <- apply(tables, 2, function(g) {
      (max(slow_norm(tables * g, p) / norms) + 1) / 2
    })
    degrees <- apply(tables, 2, bellare_degree, p = p)
    expect_equal(degrees, apply(tables, 2, slow_degree, p))
    expect_true(all(degrees >= defined - 1e-12))
    if (all(p == 0.5)) {
      expect_equal(degrees, defined)
      # Proposition 4.1: degree 1 means a parity or its negation.
      is_parity <- colSums(abs(crossprod(slow_basis(p)$basis, tables)) == 8) > 0
      expect_identical(degrees == 1, is_parity)
    }
  }
})

test_that("the degree of a wider table equals the slow one", {
  withr::local_seed(1)
  values <- sample(c(-1, 1), 128, TRUE)
  p <- c(stats::runif(6), 0.5)
  expect_equal(bellare_degree(values, p = p), slow_degree(values, p))
})

test_that("Propositions 2.1 and 4.1 and Lemmas 3.5 and 3.6 hold on trees", {
  withr::local_seed(2)
  rows <- all_rows(letters[1:6])
  parities <- slow_basis(rep(0.5, 6))$basis
  for (i in 1:20) {
    trees <- list(random_tree(rows, i %% 3), random_tree(rows, 2))
    f <- 1 - 2 * trees[[1]]$truth
    g <- 1 - 2 * trees[[2]]$truth
    norms <- c(spectral_norm(trees[[1]]$f), spectral_norm(trees[[2]]$f))
    expect_lte(max(norms), 2^3)
    expect_identical(norms[[1]] == 1, any(abs(crossprod(parities, f)) == 64))
    expect_equal(spectral_norm(f * parities[, sample(64, 1)]), norms[[1]])
    expect_lte(spectral_norm(f + g), sum(norms))
    expect_lte(spectral_norm(f * g), prod(norms))
  }
})

test_that("only the inputs that a function uses count against the limit", {
  f <- bool_function(~ x1 & x2 | x90, 100)
  expect_equal(spectral_norm(f), spectral_norm(~ a & b | c))
  expect_refusal(spectral_norm(pairs_formula(20, "|")), "40 inputs.*bounds")
  expect_refusal(bellare_degree(pairs_formula(9, "|"), p = 0.2), "degree is 16")
  expect_refusal(spectral_norm(bool_comparison(40), p = 0.2), "no closed form")
})

test_that("arguments are checked", {
  expect_refusal(bellare_degree(c(0, 1)), "`f` must be Boolean")
  expect_refusal(bellare_degree(~a, 0.2), "unnamed argument")
  expect_refusal(spectral_norm(~a, prob = 0.2), "no argument")
  expect_refusal(spectral_norm(~a, p = 1), "`p`")
  expect_refusal(spectral_norm(), "`f` is needed")
})

test_that("a spectrum, a data set and a model have norms too", {
  rows <- all_rows(c("a", "b", "c"))
  rows$y <- with(rows, a & b & c)
  expect_equal(spectral_norm(y ~ ., rows), 2.5)
  expect_equal(spectral_norm(x = rows[1:3], y = rows$y), 2.5)
  model <- learn_low_degree(y ~ ., rows, max_order = 3, refine = FALSE)
  expect_equal(spectral_norm(model), 2.5)
  spectrum <- fourier_spectrum(~a, p = 0.2)
  expect_equal(spectral_norm(spectrum), 1.4)
  expect_refusal(spectral_norm(spectrum, p = 0.5), "its own `p`")
  error <- expect_refusal(spectral_norm(y ~ absent, rows), "absent")
  expect_identical(error$call[[1]], quote(spectral_norm))
})
