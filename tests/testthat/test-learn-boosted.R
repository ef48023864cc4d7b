boosting_data <- function(rows = 150) {
  set.seed(3)
  x <- matrix(runif(rows * 5) < 0.5, rows, dimnames = list(NULL, letters[1:5]))
  z <- 2 * (x[, 1] & x[, 2]) - xor(x[, 3], x[, 4]) + x[, 5] + rnorm(rows)
  list(x = x, z = z, y = z > 0.5, weights = runif(rows, 0.5, 2))
}

# Every function of up to two conditions, as +1 or -1.
signed_functions <- function(x) {
  pairs <- utils::combn(ncol(x), 2)
  a <- x[, pairs[1, ]]
  b <- x[, pairs[2, ]]
  unname(2 * cbind(TRUE, x, a & b, a | b, xor(a, b)) - 1)
}

plain_adaboost <- function(x, y, weights, rounds, resample = FALSE) {
  functions <- signed_functions(x)
  y <- 2 * y - 1
  link <- 0
  for (round in seq_len(rounds)) {
    weights <- seen <- weights / sum(weights)
    if (resample) {
      drawn <- findInterval(runif(length(y)), cumsum(weights)) + 1
      seen <- tabulate(drawn, length(y)) / length(y)
    }
    best <- functions[, which.max(round(abs((seen * y) %*% functions), 12))]
    error <- sum(seen[best != y])
    vote <- log((1 - error) / error) / 2
    link <- link + vote * best
    weights <- weights * exp(-vote * y * best)
  }
  link
}

test_that("the rounds are AdaBoost's, with either engine", {
  d <- boosting_data()
  fit <- learn_boosted(d$x, d$y, rounds = 8, max_order = 2, weights = d$weights)
  expected <- plain_adaboost(d$x, d$y, d$weights, 8)
  expect_equal(predict(fit, d$x, "link"), expected, tolerance = 1e-6)
  expect_true(glance(fit)$exact)
  links <- lapply(c("best_first", "depth_first"), function(engine) {
    predict(type = "link", newdata = d$x, learn_boosted(
      d$x, d$y,
      rounds = 5, weights = d$weights, control = search_control(engine)
    ))
  })
  expect_equal(links[[1]], links[[2]])
})

test_that("resampling draws from R's generator", {
  d <- boosting_data(1000)
  resampled <- function(seed) {
    set.seed(seed)
    fit <- learn_boosted(d$x, d$y, rounds = 4, max_order = 2, resample = TRUE)
    predict(fit, d$x, "link")
  }
  set.seed(1)
  expected <- plain_adaboost(d$x, d$y, rep(1, 1000), 4, resample = TRUE)
  expect_equal(resampled(1), expected, tolerance = 1e-6)
  expect_false(identical(resampled(1), resampled(2)))
})

test_that("a quantity is boosted by least squares", {
  d <- boosting_data()
  functions <- signed_functions(d$x)
  fitted <- weighted.mean(d$z, d$weights)
  for (round in 1:6) {
    left <- d$z - fitted
    best <- functions[, which.max(abs((d$weights * left) %*% functions))]
    fitted <- fitted + unname(fitted(lm(left ~ best, weights = d$weights)))
  }
  fit <- learn_boosted(d$x, d$z, rounds = 6, max_order = 2, weights = d$weights)
  expect_equal(predict(fit, d$x), fitted)
  expect_refusal(learn_boosted(d$x, d$z, resample = TRUE), "learn_sparse")
})

test_that("each of more classes is boosted against the rest", {
  d <- boosting_data()
  y <- cut(d$z, c(-Inf, 0, 1, Inf), c("low", "mid", "high"))
  link <- function(y) predict(learn_boosted(d$x, y, rounds = 6), d$x, "link")
  expect_equal(link(y), sapply(levels(y), function(class) link(y == class)))
})

test_that("a perfect rule, or none of use, ends it", {
  d <- boosting_data()
  y <- xor(d$x[, 1], d$x[, 3])
  for (resample in c(FALSE, TRUE)) {
    fit <- learn_boosted(d$x, y, resample = resample)
    expect_identical(tidy(fit)$rule, "parity(a, c)")
    expect_equal(tidy(fit)$estimate, log(299))
    expect_identical(fit$settings$rounds_used, 1L)
  }
  expect_identical(learn_boosted(d$x, 5 + 2 * y)$settings$rounds_used, 1L)
  none <- learn_boosted(truth_table, c(0, 1, 1, 0), max_order = 1)
  expect_identical(coef(none), c(`(Intercept)` = 0))
  expect_identical(predict(none, truth_table, "response"), rep(0.5, 4))
})

test_that("repeated rules are merged, and extreme weights stay finite", {
  d <- boosting_data()
  fit <- learn_boosted(d$x, d$y, rounds = 30, max_order = 1)
  expect_gt(fit$settings$rounds_used, 6)
  expect_identical(anyDuplicated(tidy(fit)$rule), 0L)
  for (resample in c(FALSE, TRUE)) {
    weights <- rep(c(1e-300, 1, 1e300), 50)
    fit <- learn_boosted(d$x, d$y, weights = weights, resample = resample)
    expect_true(all(is.finite(predict(fit, d$x, "prob"))))
  }
})

test_that("stopped rounds warn once, and agree on any number of threads", {
  set.seed(1)
  x <- matrix(runif(200 * 40) < 0.5, 200)
  y <- runif(200) < 0.5
  fits <- lapply(1:2, function(threads) {
    control <- search_control(max_nodes = 2000, threads = threads)
    warnings <- capture_warnings(
      fit <- learn_boosted(x, y, rounds = 5, control = control)
    )
    expect_length(warnings, 1)
    expect_match(warnings, "max_nodes")
    fit
  })
  expect_false(glance(fits[[1]])$exact)
  expect_identical(fits[[1]]$settings$rounds_used, 5L)
  expect_identical(fits[[1]], fits[[2]])
})

test_that("arguments are checked", {
  boost <- function(...) learn_boosted(am ~ wt, mtcars, ...)
  expect_refusal(boost(rounds = 0), "`rounds`")
  expect_refusal(boost(resample = NA), "`resample`")
  expect_refusal(boost(bases = "nand"), "`bases`")
  expect_refusal(boost(round = 2), "Did you mean `rounds`")
  expect_refusal(boost(control = search_control(max_memory = 1)), "max_memory")
})
