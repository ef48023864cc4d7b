test_that("a random DNF is learned from a black box", {
  for (seed in 1:3) {
    set.seed(seed)
    box <- random_dnf_box(36, 8, 4)
    fit <- learn_sieve(bool_function(box, 36))
    expect_true(glance(fit)$exact)
    expect_lte(fresh_error(fit, box, 36), 0.05)
    expect_lt(glance(fit)$queries, 2e5)
  }
  x <- matrix(runif(360) < 0.5, 10)
  expect_equal(predict(fit, x, "response"), plogis(predict(fit, x, "link")))
})

test_that("long parities are within the sieve's reach", {
  set.seed(1)
  box <- random_parity_tree(50, 2, 25)
  expect_lte(fresh_error(learn_sieve(bool_function(box, 50)), box, 50), 0.05)
})

test_that("numbers must be -1, which is true, or +1", {
  set.seed(1)
  fit <- learn_sieve(c(1, -1))
  expect_identical(
    predict(fit, data.frame(x1 = c(FALSE, TRUE))), factor(c(FALSE, TRUE))
  )
  expect_refusal(learn_sieve(c(0, 1)), "`f` must be Boolean")
})
