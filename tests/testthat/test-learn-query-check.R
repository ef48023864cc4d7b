test_that("the bound on the error is the exact binomial one", {
  y <- rep(c(1, -1), c(7, 193))
  check <- class_error(y, double(200), 0.01)
  exact <- binom.test(7, 200, alternative = "less", conf.level = 0.99)
  expect_equal(check, list(error = 0.035, bound = exact$conf.int[[2]]))
})

test_that("a model that is just too poor is seldom certified", {
  set.seed(1)
  # Always false, which is wrong for a share 0.25.
  model <- new_track(c(0.5, 0.5))
  oracle <- box_oracle(~ x1 & x2, 2)
  share_passed <- function(epsilon) {
    goal <- list(epsilon = epsilon, delta = 0.2, p = model$p)
    mean(replicate(200, certify_sum(model, oracle, goal, 1)$bound <= epsilon))
  }
  expect_lt(share_passed(0.249), 0.15)
  expect_gt(share_passed(0.33), 0.9)
})

test_that("a quantity's error is a share of its variance", {
  set.seed(1)
  y <- rnorm(1e4, 50, 10)
  check <- squared_error(y, y + rnorm(1e4, sd = 2), 0.001)
  expect_equal(check$error, 0.04, tolerance = 0.05)
  expect_true(check$bound > 0.04 && check$bound < 0.045)
})
