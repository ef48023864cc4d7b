test_that("the table has the nonzero terms, by size and then by order", {
  expected <- data.frame(
    term = c("a", "b", "c", "a:b:c"), order = c(1L, 1L, 1L, 3L),
    estimate = c(0.5, 0.5, 0.5, -0.5)
  )
  for (threshold in c(0, 0.1)) {
    spectrum <- fourier_spectrum(~ a & b | a & c | b & c, threshold = threshold)
    expect_identical(as.data.frame(spectrum), expected)
    expect_identical(tidy(spectrum), expected)
    expect_identical(summary(spectrum)$share, c(0.75, 0, 0.25))
    expect_identical(summary(spectrum)$terms, c(3, 0, 1))
  }
})

test_that("rounding errors are not listed as terms", {
  set.seed(1)
  values <- drop(as.matrix(all_inputs(8)) %*% rnorm(8)) + 0.1
  for (p in list(0.5, runif(8, 0.1, 0.9))) {
    expect_identical(nrow(tidy(fourier_spectrum(values, p = p))), 9L)
  }
})

test_that("predict() inverts the transform, in full and on rows", {
  set.seed(2)
  values <- rnorm(16)
  grid <- all_inputs(4, paste0("x", 1:4))
  rows <- c(7, 2, 16, 2)
  for (threshold in c(0, 1e-9)) {
    spectrum <- fourier_spectrum(values, p = runif(4), threshold = threshold)
    expect_equal(predict(spectrum), values)
    expect_equal(predict(spectrum, grid[rows, 4:1]), values[rows])
    expect_equal(predict(spectrum, unname(as.matrix(grid))), values)
    expect_equal(predict(spectrum, all_inputs(4)[3, ]), values[[3]])
    expect_identical(predict(spectrum, grid[0, ]), numeric())
    expect_true(is.na(predict(spectrum, replace(grid[1, ], 2, NA))))
    expect_error(predict(spectrum, grid[-2]), "x2", class = "boolspec_error")
  }
})
