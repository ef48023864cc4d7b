test_that("a tree and its summary print as outlines", {
  inner <- bool_tree(bool_comparison(4), TRUE, ~ a | e)
  tree <- bool_tree(~ parity(a, b, c), ~ d & !e, inner)
  expect_snapshot({
    tree
    summary(tree)
    print(summary(bool_tree(tree, ~a, FALSE), p = 0.2), n = 2)
  })
  expect_refusal(print(tree, n = 0), "`n`")
})

test_that("a summary has each node's norm, degree and share", {
  nodes <- summary(bool_tree(~ a & b, ~ a | b | c, FALSE))$nodes
  expect_identical(nodes$parent, c(NA, 1L, 1L))
  expect_identical(nodes$branch, c(NA, TRUE, FALSE))
  expect_equal(nodes$norm, c(2, 2.5, 1))
  expect_equal(nodes$degree, c(1.5, 1.75, 1))
  expect_equal(nodes$share, c(3.5, 2.5, 1) / 3.5)
  expect_identical(summary(as_bool_tree(~a))$nodes$share, 1)
})

test_that("long labels are cut to the line", {
  tree <- bool_tree(chain_formula("&", paste0("input", 1:50)), TRUE, FALSE)
  expect_match(printed(tree), "... yes: TRUE", fixed = TRUE)
  expect_match(printed(summary(tree)), "...", fixed = TRUE)
})
