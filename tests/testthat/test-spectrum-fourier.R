test_that("a formula, table, black box and tree of one function agree", {
  p <- c(0.2, 0.7, 0.4)
  table <- with(all_inputs(3), a & b | c)
  forms <- list(
    ~ a & b | c, table, 1 - 2 * table, bool_tree(~ a & b, TRUE, ~c),
    bool_function(function(x) x[, 1] & x[, 2] | x[, 3], 3)
  )
  for (f in forms) {
    expect_equal(
      coef(fourier_spectrum(f, p = p)), defined_spectrum(1 - 2 * table, p)
    )
  }
})

test_that("a threshold keeps the coefficients strictly above it", {
  spectrum <- fourier_spectrum(~ a & b | c, threshold = 0.25)
  expect_identical(coef(spectrum), c(0, 0, 0, 0, 0.75, 0, 0, 0))
  expect_identical(nrow(tidy(fourier_spectrum(~ a & b, threshold = 1))), 0L)
})

test_that("too many inputs are refused before any query", {
  box <- bool_function(function(x) stop("asked"), 29)
  expect_error(fourier_spectrum(box), "learn_km", class = "boolspec_error")
})

test_that("arguments are checked", {
  refused <- function(text, ...) {
    expect_error(fourier_spectrum(...), text, class = "boolspec_error")
  }
  refused("`f` is needed")
  refused("threshold", ~a, thresh = 1)
  refused("threshold", ~a, threshold = -1)
  refused("unnamed", ~a, 0.2)
  refused("`method` is only", ~a, method = "recursive")
  refused("`weights` is only", ~a, weights = 1:2)
  refused("`positive` is only", ~a, positive = TRUE)
  refused("`encoding` is only", ~a, encoding = bool_encoding())
  refused("control", ~a, control = 1)
  refused("overflow", c(1, -1) * 1.7e308, p = 0.4)
})
