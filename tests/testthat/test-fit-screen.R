test_that("an XOR of two among many genotypes is found", {
  set.seed(1)
  x <- matrix(stats::rbinom(500 * 450, 2, 0.3), 500)
  y <- xor(xor(x[, 17] > 0, x[, 402] > 0), stats::runif(500) < 0.15)
  fit <- sparse_fit(x, y, max_order = 2)
  expect_identical(tidy(fit)$basis[[1]], "xor")
  expect_setequal(model_columns(fit)$column[1:2], c("V17", "V402"))
})

test_that("a wide sparse matrix gives the model of its dense copy", {
  skip_if_not_installed("Matrix")
  set.seed(1)
  x <- Matrix::rsparsematrix(150, 420, 0.2)
  y <- 3 * (x[, 5] > 0) + stats::rnorm(150, 0, 0.3)
  rules <- sparse_rules(x, y, max_order = 1)
  expect_match(rules$rule[[1]], "V5")
  expect_equal(rules, sparse_rules(as.matrix(x), y, max_order = 1))
})

test_that("a sparse column is read as Matrix reads it", {
  skip_if_not_installed("Matrix")
  x <- Matrix::Matrix(cbind(0, c(2, 0, NA), c(0, -1, 0)), sparse = TRUE)
  for (values in list(x, x > 0, methods::as(x, "nMatrix"))) {
    for (j in 1:3) {
      expect_identical(sparse_column(values, j), values[, j])
    }
  }
})

test_that("a screen that runs out of memory says so", {
  withr::local_seed(1)
  x <- matrix(runif(40 * 3000) < 0.5, 40)
  control <- search_control(max_memory = 6e5)
  expect_warning(
    learn_sparse(x, !x[, 3000], max_order = 1, control = control),
    "1 condition stopped",
    class = "boolspec_inexact"
  )
})
