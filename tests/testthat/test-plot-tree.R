test_that("a tree is drawn level by level, with yes at the left", {
  tree <- bool_tree(~a, bool_tree(~ b & c, TRUE, ~d), FALSE)
  page <- drawn(plot(tree))
  expect_identical(page$value, data.frame(
    node = 1:5, parent = c(NA, 1L, 1L, 2L, 2L),
    branch = c(NA, TRUE, FALSE, TRUE, FALSE), depth = c(0L, 1L, 1L, 2L, 2L),
    leaf = c(FALSE, FALSE, TRUE, TRUE, TRUE),
    label = c("a", "b & c", "FALSE", "TRUE", "d"), leaves = c(3, 2, 1, 1, 1)
  ))
  at <- match(page$value$label, page$text)
  expect_identical(order(page$left[at]), c(4L, 2L, 5L, 1L, 3L))
  expect_identical(order(-page$top[at]), 1:5)
  expect_identical(page$text[page$left == min(page$left[-1])], "yes")
})

test_that("boxes on a level never overlap, in random trees", {
  set.seed(1)
  for (i in 1:30) {
    parent <- NA
    depth <- 0
    for (node in 1:40) {
      if (node == length(parent) || stats::runif(1) < 0.6) {
        parent <- c(parent, node, node)
        depth <- c(depth, rep(depth[[node]] + 1, 2))
      }
    }
    slot <- stats::runif(length(parent), 1, 5)
    x <- tree_places(parent, slot)
    gaps <- diff(x) - (slot[-1] + slot[-length(slot)]) / 2
    expect_gt(min(gaps[diff(depth) == 0]), -1e-9)
  }
})

test_that("what has no room is folded, and its leaves are counted", {
  terms <- paste0("x", 1:50, " & y", collapse = " | ")
  tree <- as_bool_tree(stats::reformulate(terms))
  for (page in list(drawn(plot(tree, n = 3)), drawn(plot(tree)))) {
    folded <- as.integer(page$text[which(page$text == "leaves") - 1])
    expect_identical(sum(page$text == "TRUE") + folded, 50L)
  }
  expect_legible_at_any_size(tree)
})

test_that("a leaf, long tests and 2^60 leaves are legible", {
  expect_legible_at_any_size(as_bool_tree(~ a & b))
  name <- strrep("long_", 30)
  tree <- bool_tree(stats::reformulate(name), bool_comparison(4), FALSE)
  expect_legible_at_any_size(tree)
  for (i in 1:59) {
    tree <- bool_tree(~a, tree, tree)
  }
  expect_legible_at_any_size(tree, n = 10)
})

test_that("an rpart tree names its class", {
  skip_if_not_installed("rpart")
  tree <- as_bool_tree(rpart::rpart(Kyphosis ~ ., rpart::kyphosis))
  wanted <- c("TRUE stands for the class \"present\".", "Start >= 8.5")
  expect_identical(setdiff(wanted, drawn(plot(tree))$text), character())
})
