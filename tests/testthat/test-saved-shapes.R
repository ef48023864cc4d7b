test_that("a saved function works, and a damaged one is refused", {
  withr::local_seed(1)
  rows <- all_rows(c("a", "b"))
  tree <- bool_tree(~a, ~b, FALSE)
  copy <- unserialize(serialize(tree, NULL))
  expect_identical(predict(copy, rows), rows$a & rows$b)
  expect_damaged <- function(f, ...) {
    expect_refusal(predict(utils::modifyList(f, list(...)), rows), "damaged")
  }
  f <- bool_function(~ a & b)
  expect_damaged(f, program = list(operand = c(1L, 3L)))
  expect_damaged(f, kind = "other")
  expect_damaged(f, inputs = c("a", "a"))
  expect_damaged(bool_function(1:4), values = c(1, 2))
  expect_damaged(bool_addition(2, 0), arithmetic = list(norm = 3))
  expect_damaged(tree, nodes = list(if_true = c(NA, NA, NA, 4L)))
  expect_damaged(tree, inputs = "a")
  expect_damaged(threshold_circuit(f), reads = 1L)
})
