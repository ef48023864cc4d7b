test_that("influence and stability equal their definitions", {
  set.seed(1)
  x <- as.matrix(all_inputs(5))
  for (p in list(rep(0.5, 5), runif(5, 0.1, 0.9))) {
    table <- runif(32) < 0.5
    chances <- row_chances(x, p)
    flips <- vapply(1:5, function(i) {
      sum(chances[table != table[bitwXor(0:31, 2^(i - 1)) + 1]])
    }, 0)
    expected <- setNames(4 * p * (1 - p) * flips, paste0("x", 1:5))
    expect_equal(influences(table, p = p), expected)
    expect_equal(influences(fourier_spectrum(table, p = p)), expected)

    rho <- c(-0.1, 0, 0.6, 1)
    signs <- 1 - 2 * table
    stability <- vapply(rho, function(kept) {
      sum(chances * signs * apply(x, 1, function(row) {
        sum(row_chances(x, kept * row + (1 - kept) * p) * signs)
      }))
    }, 0)
    expect_equal(noise_stability(table, rho, p = p), stability)
    expect_equal(noise_stability(x, rho, y = table, p = p), stability)
  }
})

test_that("wide functions and models need no truth table", {
  f <- bool_function(~ x3 & x90, 100)
  expect_identical(unname(influences(f)), 0.5 * 1:100 %in% c(3, 90))
  model <- model_of_terms(200, list(1:200), "xor", 2)
  expect_identical(unname(influences(model)), rep(1, 200))
  expect_equal(noise_stability(model, 0.99), 1.25^2 + 0.99^200)
})

test_that("errors name the user's call", {
  calls <- alist(
    influences(), influences(~a, q = 1), influences(~a, p = 2),
    influences(mpg ~ am, mtcars, p = NULL),
    influences(fourier_spectrum(~a), p = 0.5), noise_stability(~a),
    noise_stability(~a, "a"), noise_stability(~a, c(0, 2)),
    noise_stability(~a, NA_real_)
  )
  for (call in calls) {
    error <- expect_error(eval(call), class = "boolspec_error")
    expect_identical(error$call[[1]], call[[1]])
  }
})
