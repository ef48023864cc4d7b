# Every parity of up to `order` columns, as +1 or -1.
signed_parities <- function(x, order) {
  sets <- lapply(seq_len(order), utils::combn, x = ncol(x), simplify = FALSE)
  cbind(1, sapply(unlist(sets, recursive = FALSE), function(set) {
    (-1)^rowSums(x[, set, drop = FALSE])
  }))
}

test_that("without refining, the weights are those of equation 2.11", {
  set.seed(1)
  x <- matrix(runif(90 * 6) < 0.4, 90)
  weights <- runif(90)
  link <- function(y, order) {
    fit <- learn_low_degree(
      x, y,
      max_order = order, refine = FALSE, weights = weights
    )
    predict(fit, x, "link")
  }
  for (order in c(1, 3, 6)) {
    chi <- signed_parities(x, order)
    expected <- function(y) drop(chi %*% crossprod(chi, weights * y))
    y <- rnorm(90, 3)
    expect_equal(link(y, order), expected(y) / sum(weights))
    expect_equal(link(y > 3, order), expected(sign(y - 3)) / sum(weights))
    classes <- sample(c("p", "q", "r"), 90, replace = TRUE)
    expect_equal(
      link(classes, order)[, "q"],
      expected(2 * (classes == "q") - 1) / sum(weights)
    )
  }
})

test_that("a complete table gives the truth and no other rule", {
  cube <- expand.grid(a = 0:1 > 0, b = 0:1 > 0, c = 0:1 > 0, d = 0:1 > 0)
  y <- pi + sqrt(2) * cube$a - exp(1) * xor(cube$b, cube$c)
  truth <- c(`(Intercept)` = pi, `parity(b, c)` = -exp(1), a = sqrt(2))
  set.seed(1)
  expect_equal(coef(learn_low_degree(cube, y)), truth)
  expect_equal(coef(learn_low_degree(cube, y, refine = FALSE)), truth)
  fit <- learn_low_degree(truth_table, c(0, 1, 1, 0))
  expect_identical(tidy(fit)$rule, "parity(a, b)")
})

test_that("refining recovers the truth from a skewed sample", {
  set.seed(1)
  x <- matrix(runif(300 * 8) < 0.2, 300)
  cube <- unname(as.matrix(expand.grid(rep(list(0:1 > 0), 8))))
  truth <- rnorm(37)
  fit <- learn_low_degree(x, drop(signed_parities(x, 2) %*% truth))
  expected <- drop(signed_parities(cube, 2) %*% truth)
  expect_equal(predict(fit, cube), expected, tolerance = 1e-4)
})

test_that("a parity whose coefficient is zero is still fitted", {
  x <- truth_table[rep(1:4, c(30, 10, 10, 30)), ]
  y <- 2 * x$a - 4 * x$b + 1
  expect_equal(sum(y * (2 * x$a - 1)), 0)
  set.seed(1)
  expect_equal(predict(learn_low_degree(x, y), x), y, tolerance = 1e-5)
})

test_that("more classes are learned, and order 0 is the mean", {
  set.seed(1)
  fit <- learn_low_degree(Species ~ ., iris, encoding = bool_encoding(cuts = 3))
  expect_gt(mean(predict(fit, iris) == iris$Species), 0.85)
  flat <- learn_low_degree(mpg ~ ., mtcars, max_order = 0)
  expect_equal(coef(flat), c(`(Intercept)` = mean(mtcars$mpg)))
})

test_that("too many terms are refused, with what would do", {
  set.seed(1)
  x <- matrix(runif(50 * 100) < 0.5, 50)
  y <- rnorm(50)
  expect_refusal(learn_low_degree(x, y), "5,051 terms")
  expect_refusal(learn_low_degree(x, y), "max_order = 1.*refine = FALSE")
  expect_refusal(
    learn_low_degree(x, y, max_order = Inf, refine = FALSE),
    "100,000.*max_order = 2.*learn_sparse"
  )
  expect_refusal(learn_low_degree(x, y, max_order = -1), "`max_order`")
  expect_refusal(learn_low_degree(x, y, refine = 1), "`refine`")
})
