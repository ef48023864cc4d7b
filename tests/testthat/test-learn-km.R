test_that("a tree of long parities is learned from a black box", {
  for (seed in 1:3) {
    set.seed(seed)
    box <- random_parity_tree(120, 3, 60)
    fit <- learn_km(bool_function(box, 120), epsilon = 0.01)
    expect_true(glance(fit)$exact)
    expect_lte(fresh_error(fit, box, 120), 0.01)
    expect_lt(glance(fit)$queries, 5e5)
  }
  expect_lte(max(nchar(capture.output(summary(fit)))), 80)
})

test_that("the coefficients are the function's own, for any p", {
  set.seed(1)
  grid <- expand.grid(a = 0:1, b = 0:1, c = 0:1)
  f <- bool_function(~ a & !b | c)
  truth <- with(grid, a & !b | c)
  for (p in list(0.5, 0.2, c(c = 0.7, a = 0.5, b = 0.3))) {
    fit <- learn_km(f, epsilon = 0.001, p = p)
    expect_equal(predict(fit, grid, "link"), 2 * truth - 1)
    expect_setequal(tidy(fit)$basis, if (all(p == 0.5)) "xor" else "product")
  }
  table <- rule_conditions(fit)
  expect_identical(table$p, unname(p[table$column]))
  exact <- product_spectrum(truth, p[c("a", "b", "c")])
  expect_equal(sort(unname(coef(fit))), sort(-exact))
})

test_that("a tree is learned under p = 0.2", {
  set.seed(1)
  box <- random_parity_tree(40, 2, 2)
  fit <- learn_km(bool_function(box, 40), p = 0.2)
  expect_setequal(tidy(fit)$basis, "product")
  expect_lte(fresh_error(fit, box, 40, 0.2), 0.05)
})

test_that("parities take over where products cannot be short", {
  set.seed(1)
  box <- function(x) odd_of(x, 1:24) & x[, 25]
  fit <- learn_km(bool_function(box, 25), p = 0.2, max_queries = 2e5)
  expect_setequal(tidy(fit)$basis, "xor")
  expect_identical(fresh_error(fit, box, 25, 0.2), 0)
  expect_equal(with(tidy(fit), support[rule == "x25"]), 0.2)
})

test_that("a tree or a DNF gives its weight as the norm", {
  set.seed(1)
  tree <- bool_tree(~ parity(a, b, c), ~ d & e, ~ !a)
  expect_identical(learn_km(tree)$settings$norm, tree_weight(tree))
  expect_identical(
    learn_km(tree, p = 0.2)$settings$norm, tree_weight(tree, p = 0.2)
  )
  dnf <- ~ a & b | c & !d
  expect_identical(learn_km(dnf)$settings$norm, tree_weight(dnf))
  expect_identical(learn_km(dnf, norm = 7)$settings$norm, 7)
})

test_that("the norm sets the least coefficient", {
  set.seed(1)
  box <- bool_function(function(x) 2 * x[, 1] + 0.02 * x[, 2], 2)
  expect_identical(tidy(learn_km(box, norm = 1.1))$rule, "x1")
  expect_identical(tidy(learn_km(box))$rule, c("x1", "x2"))
})

test_that("a function with numbers for values gives a model of them", {
  set.seed(1)
  x <- matrix(runif(600) < 0.5, 50)
  for (unit in c(0, 1e-200, 1, 1e200)) {
    box <- function(x) unit * (1000 + 3 * x[, 1] - 2 * x[, 2] * x[, 9])
    fit <- learn_km(bool_function(box, 12), p = 0.3)
    size <- max(unit, 1e-200)
    expect_equal(predict(fit, x) / size, box(x) / size)
  }
  expect_match(join_words(capture.output(fit)), "0% of the variance")
})

test_that("a stated norm is named as a reason for running out of queries", {
  set.seed(1)
  advice <- function(...) {
    tryCatch(learn_km(~ a & b, ...), boolspec_inexact = conditionMessage)
  }
  expect_match(advice(norm = 1e-9, max_queries = 1e4), "`norm`")
  expect_no_match(advice(max_queries = 100), "`norm`")
})

test_that("a summary counts many chances, and gives numbers no certificate", {
  set.seed(1)
  box <- bool_function(function(x) x[, 1] + x[, 2], 20)
  fit <- learn_km(box, p = seq(0.2, 0.8, length.out = 20))
  text <- gsub(" +", " ", paste(capture.output(summary(fit)), collapse = " "))
  expect_match(text, "p=(20 values)", fixed = TRUE)
  expect_match(text, "does not certify")
})

test_that("a short misspelt argument is not taken for any other", {
  expect_error(learn_km(~a, zz = 1), "spelling", class = "boolspec_error")
  expect_error(learn_km(~a, pp = 1), "mean `p`", class = "boolspec_error")
})
