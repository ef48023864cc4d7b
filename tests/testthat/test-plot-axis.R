test_that("ticks cover the data, with labels that differ", {
  withr::local_pdf(NULL)
  cases <- list(
    0, -3, c(0, 1), c(NA, 2, 7), c(-1e-9, 3e-9), 1e15 + c(0, 4e4),
    2020 + c(0.001, 0.002), c(0, 1e200)
  )
  for (data in cases) {
    for (inches in c(0.6, 2, 6)) {
      ticks <- axis_ticks(data, inches)
      expect_equal(range(ticks, data, na.rm = TRUE), range(ticks))
      expect_gt(diff(range(ticks)), 0)
      expect_identical(anyDuplicated(names(ticks)), 0L)
    }
  }
  expect_named(as_ticks(c(0, 0.5), TRUE), c("0%", "50%"))
})
