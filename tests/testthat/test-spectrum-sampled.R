test_that("sampled influences are near the true ones, for any p", {
  withr::local_seed(1)
  p <- runif(6, 0.1, 0.9)
  for (table in list(runif(64) < 0.5, 1e-30 * rnorm(64))) {
    truth <- influences(table, p = p)
    runs <- replicate(60, influences(table, p = p, samples = 300), FALSE)
    z <- vapply(runs, function(run) (run - truth) / attr(run, "std.error"), p)
    expect_lt(abs(mean(z)), 0.3)
    expect_lt(abs(sd(z) - 1), 0.15)
  }
})

test_that("a box that is too wide for a table is sampled", {
  withr::local_seed(1)
  box <- bool_function(function(x) rowSums(x[, 1:31]) > 15, 35)
  for (p in c(0.5, 0.4)) {
    found <- influences(box, p = p)
    error <- attr(found, "std.error")
    truth <- 4 * p * (1 - p) * dbinom(15, 30, p) * (1:35 <= 31)
    expect_named(found, box$inputs)
    expect_named(error, box$inputs)
    expect_true(all(abs(found - truth) < 4 * error & error < 0.004))
    expect_identical(unname(found[32:35]), numeric(4))
  }
})

test_that("a change that is too rare to see is within the error", {
  withr::local_seed(1)
  f <- bool_function(chain_formula("&", paste0("x", 2:41)), 41)
  error <- attr(influences(f), "std.error")
  expect_true(error[[1]] == 0 && all(error[-1] > 2^-39))
})

test_that("what cannot be sampled is refused", {
  expect_refusal(influences(~a, samples = 5), "`samples` must be")
  expect_refusal(influences(fourier_spectrum(~a), samples = 500), "Leave it")
  expect_refusal(influences(bool_function(rowSums, 10001)), "is 10,000")
  expect_refusal(influences(bool_function(function(x) 1, 40)), "wrong length")
})
