test_that("a tree of arithmetic saved in format 1 opens as a fresh one", {
  saved <- read_fixture("format-1-arithmetic.rds")
  tree <- bool_tree(
    bool_function(bool_comparison(4), c("a", "y1", "b", "x3")),
    bool_addition(6, 1), bool_addition(4, 2)
  )
  expect_identical(open_saved(saved$tree), tree)
  expect_identical(summary(saved$tree), saved$summary)
  expect_identical(coef(fourier_spectrum(saved$tree)), coef(saved$spectrum))
})

test_that("new names replace the inputs in turn, even the old names", {
  swapped <- bool_function(bool_comparison(2), c("y1", "x1"))
  rows <- all_rows(c("x1", "y1"))
  expect_identical(predict(swapped, rows), rows$y1 < rows$x1)
  expect_match(printed(swapped), "(y1) < (x1)", fixed = TRUE)
  expect_refusal(bool_function(bool_addition(4, 0), 5), "has 4 inputs")
})
