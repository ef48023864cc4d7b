test_that("one step gives one rule, and two steps two", {
  set.seed(1)
  x <- data.frame(a = stats::runif(600, 0, 100), b = stats::rnorm(600))
  y <- 3 * (x$a > 37) + stats::rnorm(600, 0, 0.5)
  expect_identical(sparse_rules(x, y)$order, 1L)
  expect_identical(sparse_rules(x, y + 2 * (x$a > 71))$order, c(1L, 1L))
})

test_that("three in a row is covered by its eight lines", {
  set.seed(1)
  board <- matrix(sample(c("x", "o", "b"), 13500, TRUE, c(9, 7, 4)), ncol = 9)
  square <- matrix(1:9, 3)
  lines <- cbind(square, t(square), c(1, 5, 9), c(3, 5, 7))
  wins <- apply(lines, 2, function(line) rowSums(board[, line] == "x") == 3)
  y <- rowSums(wins) > 0
  fit <- sparse_fit(data.frame(board), y)
  expect_identical(tidy(fit)$order, rep(3L, 8))
  expect_identical(predict(fit, data.frame(board), "link") > 0, y)
})

test_that("one class may follow a law while the others do not", {
  set.seed(1)
  x <- data.frame(flag = stats::runif(400) < 0.3, a = stats::rnorm(400))
  chance <- stats::plogis(2 * x$a)
  y <- ifelse(x$flag, "law", ifelse(stats::runif(400) < chance, "up", "down"))
  shares <- predict(sparse_fit(x, y), x, "prob")
  expect_lt(max(abs(shares[, "law"] - x$flag)), 0.1)
  expect_lt(mean(abs(shares[, "up"] - chance)[!x$flag]), 0.08)
})

test_that("a few crisp rules do not replace many smooth effects", {
  set.seed(1)
  x <- stats::rnorm(300) + matrix(stats::rnorm(300 * 12, 0, 0.7), 300)
  y <- stats::runif(300) < stats::plogis(4 * rowMeans(x))
  expect_gt(glance(learn_sparse(x, y))$rules, brief_rules)
})

test_that("outliers get no rules of their own", {
  set.seed(1)
  x <- matrix(stats::rnorm(900), 300)
  y <- x[, 1] + stats::rnorm(300) + replace(double(300), which.max(x[, 2]), 15)
  fit <- learn_sparse(x, y)
  expect_lt(predict(fit, x)[[which.max(x[, 2])]], 10)
})

test_that("a law is found whose rules help only together", {
  set.seed(1)
  x <- matrix(stats::runif(350 * 6) < 0.35, 350)
  all <- as.matrix(unname(expand.grid(rep(list(c(FALSE, TRUE)), 6))))
  fit <- learn_sparse(x, rowSums(x) == 2)
  expect_gt(mean((predict(fit, all) == "TRUE") == (rowSums(all) == 2)), 0.9)
})
