test_that("the transform equals its definition, and obeys Parseval", {
  set.seed(1)
  for (width in 1:7) {
    values <- rnorm(2^width)
    for (p in list(rep(0.5, width), runif(width, 0.02, 0.98))) {
      coefficients <- product_spectrum(values, p)
      expect_equal(coefficients, defined_spectrum(values, p))
      chances <- row_chances(all_inputs(width), p)
      expect_equal(sum(coefficients^2), sum(chances * values^2))
      expect_equal(product_values(coefficients, p), values)
    }
  }
})

test_that("a table of several blocks transforms by factor", {
  set.seed(2)
  p <- runif(14, 0.1, 0.9)
  a <- rnorm(2^7)
  b <- rnorm(2^7)
  expected <- c(defined_spectrum(a, p[1:7]) %o% defined_spectrum(b, p[8:14]))
  expect_equal(product_spectrum(c(a %o% b), p), expected)
  expect_equal(product_values(expected, p), c(a %o% b))
})

test_that("p is one number, one an input, or named", {
  check <- function(p) check_p(p, c("a", "b"))
  expect_identical(check(0.2), c(0.2, 0.2))
  expect_identical(check(c(b = 0.1, c = 0.3, a = 0.2)), c(0.2, 0.1))
  wrong <- list(
    0, 1, NA_real_, "a", NULL, numeric(), rep(0.5, 3), c(a = 0.5),
    c(a = 0.5, b = 0.5, a = 0.1)
  )
  for (p in wrong) {
    expect_error(check(p), "`p`", class = "boolspec_error")
  }
})
