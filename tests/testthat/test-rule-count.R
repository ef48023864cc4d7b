test_that("parity() is true for an odd count, and NA is false", {
  d <- expand.grid(rep(list(c(TRUE, FALSE, NA)), 3))
  expect_identical(
    do.call(parity, d), unname(rowSums(d, na.rm = TRUE) %% 2 == 1)
  )
  expect_identical(parity(c(0, 2, NaN), TRUE), c(TRUE, FALSE, TRUE))
  expect_identical(parity(logical(), TRUE), logical())
  expect_false(parity())
})

test_that("parity() refuses text and unequal lengths", {
  expect_refusal(parity(TRUE, "a"), "logical vector")
  expect_refusal(parity(logical(2), logical(3)), "one length")
})

test_that("n_true() counts, and takes NA as false", {
  expect_identical(n_true(c(TRUE, NA, FALSE), c(2, 1, 0), TRUE), c(3L, 2L, 1L))
  expect_identical(n_true(), 0L)
  expect_refusal(n_true("a"), "logical vector")
  expect_refusal(n_true(1:2, 1:3), "one length")
})
