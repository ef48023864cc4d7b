thresholds_of <- function(x, y, encoding = bool_encoding()) {
  conditions <- sparse_encoder(read_data(x, y), encoding, NULL)$conditions
  conditions$threshold[conditions$operator == ">" & conditions$column == 1]
}

test_that("large data gets more thresholds, unless the user chose them", {
  set.seed(1)
  x <- data.frame(a = stats::rnorm(20000))
  y <- stats::rnorm(20000)
  expect_length(thresholds_of(x, y), 20)
  expect_length(thresholds_of(x, y, bool_encoding(cuts = 3)), 3)
  expect_length(thresholds_of(x[1:500, , drop = FALSE], y[1:500]), 9)
})

test_that("a rare class in the tail of a column is found by one rule", {
  set.seed(1)
  x <- data.frame(a = c(NA, 2:1000), b = stats::rnorm(1000))
  y <- seq_len(1000) > 990
  thresholds <- thresholds_of(x, y)
  expect_length(thresholds, 10)
  expect_false(is.unsorted(thresholds))
  fit <- learn_sparse(x, y)
  expect_identical(tidy(fit)$rule, "a > 990")
  expect_identical(predict(fit, x) == "TRUE", y)
})

test_that("choosing thresholds does not read the option for threads", {
  withr::local_options(boolspec.threads = "not a count")
  set.seed(1)
  fit <- learn_sparse(am ~ wt, mtcars, control = search_control(threads = 1))
  expect_s3_class(fit, "basis_model")
})
