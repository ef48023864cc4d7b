# The numbers of rules from several tables of noise.
expect_few_rules <- function(learn) {
  sizes <- vapply(1:6, function(seed) {
    set.seed(seed)
    glance(learn(matrix(stats::rnorm(2400), 400), seed %% 2 == 0))$rules
  }, 0)
  testthat::expect_identical(stats::median(sizes), 0)
  testthat::expect_lte(max(sizes), 3)
}

noise <- function(rows, is_quantity) {
  if (is_quantity) stats::rnorm(rows) else stats::runif(rows) < 0.4
}

test_that("noise with very uneven weights gives hardly a rule", {
  expect_few_rules(function(x, is_quantity) {
    weights <- exp(stats::rnorm(400, 0, 2))
    learn_sparse(x, noise(400, is_quantity), weights = weights)
  })
})

test_that("noise with class weights of 50 to 1 gives hardly a rule", {
  expect_few_rules(function(x, is_rare) {
    y <- stats::runif(400) < if (is_rare) 0.03 else 0.3
    weights <- ifelse(y, 50, 1)
    learn_sparse(x, y, weights = weights / sum(weights))
  })
})

test_that("jittered repeats of noise give hardly a rule, given their groups", {
  expect_few_rules(function(x, is_quantity) {
    id <- rep(1:50, 8)
    learn_sparse(x[id, ] + x / 100, noise(50, is_quantity)[id], groups = id)
  })
})

test_that("insurance claims take a dozen rules at most", {
  skip_if_not_installed("MASS")
  rules <- sparse_rules(
    Claims ~ District + Group + Age + offset(log(Holders)), MASS::Insurance,
    family = "poisson"
  )
  expect_true(nrow(rules) %in% 2:12)
})

test_that("one event, a class of one row and two groups give finite models", {
  skip_if_not_installed("survival")
  set.seed(1)
  x <- data.frame(a = stats::rnorm(40), b = 1:40)
  first <- x$b == 1
  fits <- list(
    sparse_fit(x, first), sparse_fit(x, first + 0, family = "poisson"),
    sparse_fit(x, survival::Surv(2 * x$b, first)),
    sparse_fit(x, survival::Surv(41 - x$b, x$b == 2)),
    sparse_fit(x, survival::Surv(2 * x$b, x$b > 0)),
    sparse_fit(x[1:2, ], survival::Surv(3:4, 1:0)),
    sparse_fit(x[1:2, ], survival::Surv(3:4, 0:1)),
    sparse_fit(x[1:3, ], cbind(0:2, 2:0)),
    sparse_fit(x, ifelse(first, "rare", ifelse(x$a > 0, "up", "down"))),
    sparse_fit(x, 2 * x$a, groups = x$b > 20, penalty = 0),
    sparse_fit(x, x$b > 20, groups = x$b > 20),
    sparse_fit(x, cut(x$b, 4), groups = cut(x$b, 4))
  )
  for (fit in fits) {
    expect_true(all(is.finite(predict(fit, x, "link"))))
  }
})
