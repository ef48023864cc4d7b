test_that("ticks cover the data, with labels that differ and have room", {
  withr::local_pdf(NULL)
  cases <- list(
    0, -3, c(0, 1), c(NA, 2, 7), c(-1e-9, 3e-9), 1e15 + c(0, 4e4),
    2020 + c(0.001, 0.002), c(0, 1e200)
  )
  for (data in cases) {
    for (inches in c(0.6, 2, 6)) {
      ticks <- choose_ticks(data, inches, 10)
      labels <- ticks$labels[nzchar(ticks$labels)]
      expect_equal(range(ticks$values, data, na.rm = TRUE), range(ticks$values))
      expect_gt(diff(range(ticks$values)), 0)
      expect_identical(anyDuplicated(labels), 0L)
      expect_true(length(labels) == 1 || length(labels) * ticks$widest < inches)
    }
  }
})

test_that("an axis is linear between its ends", {
  axis <- new_axis(list(values = c(-1, 0, 1)), 2, 6)
  expect_equal(axis$at, c(2, 4, 6))
  expect_equal(axis$place(0.25), 4.5)
  expect_identical(tick_text(c(0, 0.5), TRUE), c("0%", "50%"))
})
