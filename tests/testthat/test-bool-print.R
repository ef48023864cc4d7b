test_that("each kind of function says what it is", {
  expect_prints <- function(f, text) {
    expect_match(printed(f), text, fixed = TRUE)
  }
  expect_prints(
    bool_function(~ (a | `b c`) & !d),
    "of 3 inputs: a, `b c`, d (a | `b c`) & !d In spectra TRUE counts as -1"
  )
  expect_prints(bool_function(c(FALSE, TRUE)), "(x1): FALSE, TRUE")
  expect_prints(bool_function(1:64 / 2), "Numeric function of 6 inputs")
  expect_prints(bool_function(rowSums, 900), "black box of (x1, ..., x900)")
  expect_prints(bool_comparison(4), "(x1, x2) < (y1, y2)")
  expect_prints(bool_addition(40, 3), "bit 3 of (x1, ..., x20) + (y1, ")
  expect_prints(bool_function(chain_formula("&", paste0("x", 1:900))), "& ...")
})
