test_that("the weight is Proposition 3.4's sum, and bounds the norm", {
  withr::local_seed(1)
  rows <- all_rows(letters[1:6])
  for (i in 1:30) {
    tree <- random_tree(rows, 1 + i %% 3)
    p <- if (i %% 2 == 0) rep(0.5, 6) else stats::runif(6, 0.05, 0.95)
    terms <- vapply(tree$paths, function(path) {
      values <- lapply(path, function(truth) 1 - 2 * truth)
      last <- length(path)
      degrees <- vapply(values[-last], slow_degree, 1, p)
      slow_norm(values[[last]], p) * prod(degrees)
    }, 1)
    weight <- tree_weight(tree$f, p = p)
    norm <- spectral_norm(tree$f, p = p)
    expect_equal(weight, sum(terms))
    expect_equal(norm, slow_norm(1 - 2 * tree$truth, p))
    expect_lte(norm, weight + 1e-9)
    nodes <- summary(tree$f, p = p)$nodes
    expect_equal(nodes$share[nodes$leaf], terms / weight)
  }
})

test_that("a parity tree's weight is its number of leaves", {
  withr::local_seed(2)
  for (depth in 1:5) {
    tree <- random_tree(all_rows(letters[1:6]), depth, "xor")
    expect_equal(tree_weight(tree$f), length(tree$paths))
  }
})

test_that("a test that is a tree counts with its weight", {
  withr::local_seed(3)
  rows <- all_rows(letters[1:4])
  for (i in 1:10) {
    test <- random_tree(rows, 2)$f
    tree <- bool_tree(test, ~ a & b, ~c)
    expect_equal(tree_weight(tree), (tree_weight(test) + 1) / 2 * 3)
    p <- stats::runif(4)
    degree <- summary(tree, p = p)$nodes$degree[[1]]
    expect_gte(degree, bellare_degree(test, p = p) - 1e-9)
    expect_lte(spectral_norm(tree, p = p), tree_weight(tree, p = p) + 1e-9)
  }
})

test_that("a DNF of wide terms has the weight of Theorem 6.2", {
  term <- function(i) paste0("x", i, "_", 1:60, collapse = " & ")
  weights <- vapply(1:5, function(k) {
    terms <- vapply(1:k, term, "")
    tree_weight(stats::as.formula(paste("~", paste(terms, collapse = " | "))))
  }, 1)
  expect_equal(weights, c(3, 8, 18, 38, 78))
})

test_that("nodes over hundreds of inputs need no truth table", {
  wide <- chain_formula("xor", paste0("z", 1:300))
  tree <- bool_tree(bool_comparison(400), bool_addition(400, 9), wide)
  expect_identical(tree_weight(tree), 101 * (10 + 1))
  expect_refusal(spectral_norm(tree), "tree_weight")
})

test_that("a bound comes from structure alone", {
  bound <- function(f, p = 0.5) norm_bound(bool_function(f), p)
  expect_identical(bound(bool_comparison(100)), 51)
  expect_identical(bound(~ a & b | c & d), 4.5)
  expect_equal(bound(~ a & b | c, 0.2), tree_weight(~ a & b | c, p = 0.2))
  expect_null(bound(~ a & (b | c & d)))
  box <- bool_function(function(x) stop("asked"), 2)
  expect_null(bound(bool_tree(box, TRUE, FALSE)))
})
