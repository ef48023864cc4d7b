test_that("a ramp is 0 at from, 1 at to, and straight between", {
  x <- c(-Inf, 20, 30, 40, 70, 90, Inf, NA, NaN)
  expect_identical(ramp(x, 30, 70), c(0, 0, 0, 0.25, 1, 1, 1, 0, 0))
  expect_identical(ramp(x, 70, 30), c(1, 1, 1, 0.75, 0, 0, 0, 0, 0))
  expect_identical(ramp(c(TRUE, FALSE), 0, 2), c(0.5, 0))
  expect_identical(ramp(integer(), 0, 1), double())
  expect_identical(ramp(0L, -2000000000L, 2000000000L), 0.5)
})

test_that("dates, times and time differences ramp in any units", {
  day <- as.Date("2020-01-01")
  expect_identical(ramp(day + 1, day, day + 4), 0.25)
  expect_identical(ramp(NA, day, day + 4), 0)
  time <- as.POSIXct("2020-01-01", tz = "UTC")
  expect_identical(ramp(as.POSIXlt(time + 30), time, time + 60), 0.5)
  hours <- as.difftime(0:1, units = "hours")
  expect_identical(
    ramp(as.difftime(15, units = "mins"), hours[1], hours[2]), 0.25
  )
})

test_that("ramp() checks its arguments", {
  expect_refusal(ramp("1", 0, 1), "`x` must be a vector of numbers")
  expect_refusal(ramp(factor(1), 0, 1), "`x` must be")
  expect_refusal(ramp(1, 0), "`to` is needed")
  expect_refusal(ramp(1, 0:1, 2), "`from` must be one finite")
  expect_refusal(ramp(1, 0, Inf), "`to` must be one finite")
  expect_refusal(ramp(1, NULL, 1), "`from` must be one finite")
  expect_refusal(ramp(Sys.Date(), 0, 1), "a date")
  expect_refusal(ramp(1, 2, 2), "must differ")
  expect_refusal(ramp(1, -1e308, 1e308), "finite amount")
})
