test_that("a DNF becomes a decision list with the same values", {
  rows <- all_rows(c("a", "b", "c"))
  formulas <- c(
    ~ a & !b | b & c | !c, ~ a & b, ~a, ~ a | a | b & !b, ~FALSE, ~TRUE,
    ~ (a & b) | (a & b) | TRUE, ~ !(a & (b | c))
  )
  for (formula in formulas) {
    tree <- as_bool_tree(formula)
    expect_s3_class(tree, "bool_tree")
    expect_identical(predict(tree, rows), code_truth(formula[[2]], rows))
    expect_identical(as_bool_tree(tree), tree)
  }
  expect_identical(
    summary(as_bool_tree(formulas[[1]])),
    summary(bool_tree(~ a & !b, TRUE, bool_tree(~ b & c, TRUE, ~ !c)))
  )
})

test_that("anything else is refused", {
  expect_refusal(as_bool_tree(~ a & (b | c)), "must be a DNF")
  expect_refusal(as_bool_tree(~ a | parity(b, c)), "must be a DNF")
  expect_refusal(as_bool_tree(bool_comparison(2)), "must be a DNF")
  expect_refusal(as_bool_tree(1:4), "a DNF formula or an rpart fit")
})
