inner_product <- function(half) {
  function(x) rowSums(x[, 1:half] & x[, half + 1:half]) %% 2 == 1
}

test_that("the inner product on 16 inputs is learned by default", {
  withr::local_seed(1)
  fit <- learn_km(bool_function(inner_product(8), 16))
  expect_true(glance(fit)$exact)
  expect_identical(fresh_error(fit, inner_product(8), 16, rows = 200), 0)
})

test_that("a table is the last resort, among idle inputs and for any p", {
  withr::local_seed(1)
  box <- function(x) inner_product(5)(x[, 11:20])
  skewed <- function(...) learn_km(..., p = 0.45)
  for (learner in list(learn_km, skewed, learn_sieve)) {
    fit <- learner(bool_function(box, 30), max_queries = 7e4)
    expect_true(glance(fit)$exact)
    expect_lte(fresh_error(fit, box, 30), 0.05)
  }
  x <- matrix(runif(3000) < 0.5, 100)
  expect_lt(mean(abs(predict(fit, x, "response") - box(x))), 0.1)
})

test_that("a dense table of numbers is learned", {
  withr::local_seed(1)
  f <- bool_function(1000 * rnorm(512))
  fit <- learn_km(f, max_queries = 2e4)
  table <- as.data.frame(f)
  expect_true(glance(fit)$exact)
  expect_lt(mean((predict(fit, table) - table$value)^2), 0.05 * 1000^2)
})

test_that("both learners give up on the inner product of 20 inputs", {
  withr::local_seed(1)
  for (learner in list(learn_km, learn_sieve)) {
    expect_warning(
      fit <- learner(bool_function(inner_product(10), 20), max_queries = 2e4),
      class = "boolspec_inexact"
    )
    expect_gt(glance(fit)$error, 0.4)
  }
})
