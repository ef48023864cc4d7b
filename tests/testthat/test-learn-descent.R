plain_descent <- function(x, y, weights, steps) {
  weights <- weights / sum(weights)
  means <- colSums(weights * x)
  x <- sweep(x, 2, means)
  coefficients <- double(ncol(x))
  for (step in seq_len(steps)) {
    downhill <- drop(crossprod(x, weights * (y - x %*% coefficients)))
    if (sum(downhill^2) < 1e-22) break
    length <- sum(downhill^2) / sum(weights * (x %*% downhill)^2)
    coefficients <- coefficients + length * downhill
  }
  unname(c(sum(weights * y) - sum(means * coefficients), coefficients))
}

descend_on <- function(x, y, weights, sizes, steps) {
  input <- read_data(x, y)
  packed <- pack_input(fit_encoder(input, bool_encoding()), input)
  rules <- list(
    basis = rep("and", ncol(x)), order = rep(1L, ncol(x)),
    support = colMeans(x), literal = seq_len(ncol(x))
  )
  lapply(descent_sums(rules, packed, y, weights, sizes, steps), function(sum) {
    rbind(sum$intercept, sum$coefficients)
  })
}

test_that("the descent takes the steps of one in plain R", {
  set.seed(1)
  for (rows in c(63, 64, 65, 200)) {
    x <- matrix(runif(rows * 7) + runif(rows) < 1, rows)
    y <- rnorm(rows) + x[, 1]
    for (weights in list(NULL, runif(rows))) {
      paths <- descend_on(x, y, weights, c(0, 1, 4, 7), c(1, 3, 10))
      for (path in paths) {
        first <- x[, seq_len(nrow(path) - 1), drop = FALSE]
        expected <- lapply(c(1, 3, 10), function(steps) {
          plain_descent(first, y, weights %||% rep(1, rows), steps)
        })
        expect_equal(path, do.call(cbind, expected))
      }
    }
  }
})

test_that("the descent ends at least squares, on any scale", {
  set.seed(2)
  x <- matrix(runif(500) < 0.4, 100)
  y <- rnorm(100)
  for (scale in c(1e-200, 1, 1e200)) {
    path <- descend_on(x, scale * y, NULL, 5, 1000)[[1]]
    expect_equal(drop(path) / scale, unname(coef(lm(y ~ I(x + 0)))))
  }
})

test_that("constant and repeated rules are passed over", {
  input <- read_data(truth_table, c(1, 2, 3, 5))
  packed <- pack_input(fit_encoder(input, bool_encoding()), input)
  rules <- list(
    basis = c("and", "and", "or", "and"), order = c(0L, 1L, 2L, 1L),
    support = c(1, 0.5, 0.5, 0.5), literal = c(1L, 1L, 1L, 2L)
  )
  sum <- descent_sums(rules, packed, input$y, NULL, 10, 5)[[1]]
  expect_identical(sum$rules$literal, 1:2)
})

test_that("validation searches each fold without its held-out rows", {
  input <- read_data(y ~ ., patients())
  fold <- rep(1:3, 40)
  seen <- list()
  search <- function(train, packed, k) {
    seen[[k]] <<- train$kept
    NULL
  }
  validate_descent(input, bool_encoding(), 1:0, fold, search)
  expect_identical(seen, lapply(1:3, function(k) which(fold != k)))
})
