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

test_that("so does a CNF, with the weight of its opposite", {
  rows <- all_rows(c("a", "b", "c"))
  formulas <- c(
    ~ (a | !b) & (b | c) & !c, ~ a & (b | c), ~ (a | b) & FALSE,
    ~ (a | !a) & (b | c) & (c | b) & (!b | !c), ~ !(a & b | c & !a)
  )
  for (formula in formulas) {
    tree <- as_bool_tree(formula)
    expect_identical(predict(tree, rows), code_truth(formula[[2]], rows))
    expect_identical(tree_weight(formula), tree_weight(tree))
    expect_gte(tree_weight(tree), spectral_norm(formula))
  }
  expect_identical(tree_weight(tree), tree_weight(~ a & b | c & !a))
  tree <- as_bool_tree(formulas[[1]])
  by_hand <- bool_tree(~ a | !b, bool_tree(~ b | c, ~ !c, FALSE), FALSE)
  expect_identical(summary(tree), summary(by_hand))
  expect_setequal(tree$nodes$key, by_hand$nodes$key)
})

test_that("anything else is refused", {
  expect_refusal(as_bool_tree(~ a & (b | c & d)), "must be a DNF or a CNF")
  expect_refusal(as_bool_tree(~ a | parity(b, c)), "must be a DNF")
  expect_refusal(as_bool_tree(bool_comparison(2)), "must be a DNF")
  expect_refusal(as_bool_tree(1:4), "a DNF or CNF formula or an rpart fit")
})
