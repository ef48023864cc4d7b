test_that("a data frame is the truth table, first input fastest", {
  withr::local_seed(1)
  rows <- all_rows(c("a", "b c", "if", "d"))
  tree <- random_tree(rows, 2)
  expected <- cbind(rows, value = tree$truth)
  box <- bool_function(function(x) predict(tree$f, x), names(rows))
  for (f in list(tree$f, box, bool_function(tree$truth, names(rows)))) {
    expect_identical(as.data.frame(f), expected)
  }
  expect_identical(
    as.data.frame(bool_function(~TRUE)), data.frame(value = TRUE)
  )
})

test_that("numbers stay numbers, and an input keeps its name", {
  expect_identical(
    as.data.frame(bool_function(function(x) 1 - 2 * x[, 1], "value")),
    data.frame(value = c(FALSE, TRUE), value.1 = c(1, -1))
  )
  expect_refusal(as.data.frame(bool_comparison(26)), "is 24 inputs")
})
