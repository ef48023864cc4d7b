test_that("random trees compute what their nodes say", {
  withr::local_seed(1)
  rows <- all_rows(letters[1:7])
  for (i in 1:15) {
    tree <- random_tree(rows, 3)
    expect_identical(predict(tree$f, rows), tree$truth)
    expect_identical(truth_values(tree$f) < 0, tree$truth)
  }
})

test_that("a subtree that is used twice is stored once", {
  tree <- FALSE
  for (i in 1:60) {
    tree <- bool_tree(~a, tree, tree)
  }
  expect_length(tree$nodes$key, 62)
  expect_identical(tree_weight(tree), 2^60)
  expect_identical(predict(tree, all_rows("a")), c(FALSE, FALSE))
  expect_match(printed(tree), "more nodes")
})

test_that("a tree works up to its limit of depth, and is refused past it", {
  inputs <- paste0("x", 0:most_tree_depth)
  tree <- as_bool_tree(chain_formula("|", inputs))
  rows <- matrix(FALSE, 2, length(inputs))
  rows[2, length(inputs)] <- TRUE
  expect_identical(predict(tree, rows), c(FALSE, TRUE))
  expect_identical(summary(tree)$weight, most_tree_depth + 1)
  expect_match(printed(tree), "[19] yes: TRUE", fixed = TRUE)
  expect_refusal(bool_tree(~a, tree, FALSE), "limit is 4,096")
  expect_refusal(as_bool_tree(chain_formula("|", c(inputs, "a"))), "4,096")
})

test_that("calls nested too deep stop before R's stack overflows", {
  code <- TRUE
  for (i in 1:10000) {
    code <- call("bool_tree", TRUE, FALSE, code)
  }
  error <- tryCatch(eval(code), error = identity)
  expect_s3_class(error, "boolspec_error")
  expect_match(conditionMessage(error), "in a loop")
})

test_that("a tree's parts must be Boolean functions", {
  expect_refusal(bool_tree(~a, TRUE), "`if_false` is needed")
  expect_refusal(bool_tree(~a, 1, 0), "`if_false` must be Boolean")
  expect_refusal(bool_tree(~a, NA, TRUE), "`if_true`")
  expect_refusal(bool_tree("a", TRUE, FALSE), "`test` must be")
})
