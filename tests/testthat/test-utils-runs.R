test_that("runs are split and taken, the empty ones too", {
  sizes <- c(2L, 0L, 3L, 0L)
  expect_identical(split_runs(1:5, sizes), list(1:2, integer(), 3:5, integer()))
  expect_identical(split_runs(integer(), integer()), list())
  expect_identical(take_runs(1:5, sizes, c(3, 2, 1, 1)), c(3:5, 1:2, 1:2))
  expect_identical(take_runs(1:5, sizes, integer()), integer())
})
