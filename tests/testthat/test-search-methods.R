test_that("the table's numbers are those of the rules' rows", {
  data <- patients()
  weights <- rep(1:3, 40)
  found <- find_correlated(y ~ ., data, weights = weights)
  table <- tidy(found)
  expect_identical(table, as.data.frame(found))
  expect_named(table, c(
    "rule", "basis", "order", "score", "gain", "support", "mean_true",
    "mean_false", "accuracy", "columns", "n_true", "n_positive", "lift"
  ))
  holds <- predict(found, data)
  expect_identical(colnames(holds), table$rule)
  average <- function(x) unname(colSums(x * weights)) / sum(weights)
  ill <- data$y == "yes"
  right <- average(holds == ill)
  expect_equal(table$support, average(holds))
  expect_equal(table$mean_true, average(holds & ill) / average(holds))
  expect_equal(table$accuracy, pmax(right, 1 - right))
  expect_setequal(table$columns[[1]], all.vars(str2lang(table$rule[[1]])))
  expect_text_matches(found$rules, data)
})

test_that("a constant rule has the accuracy of the larger class", {
  data <- patients()
  found <- find_correlated(
    y ~ ., data,
    min_order = 0, max_order = 0, score = "agreement"
  )
  expect_equal(tidy(found)$accuracy, max(table(data$y)) / 120)
})

test_that("more classes add a class, and a quantity has no accuracy", {
  data <- data.frame(a = rep(1:3 == 1, 20), y = rep(c("p", "q", "r"), 20))
  found <- find_correlated(y ~ a, data)
  expect_identical(tidy(found)$class, c("p", "q", "r"))
  expect_identical(colnames(predict(found, data)), c("a", "a #1", "a #2"))
  table <- tidy(find_correlated(mpg ~ wt, mtcars))
  expect_false(any(c("class", "accuracy") %in% names(table)))
})

test_that("glance() is one row", {
  row <- glance(find_correlated(y ~ ., patients()))
  expect_named(row, c("exact", "exact_order", "bound", "nodes", "seconds"))
  expect_equal(row[1:2], data.frame(exact = TRUE, exact_order = 3))
})

test_that("a result without rules keeps its shapes", {
  found <- find_correlated(mpg ~ am, mtcars, min_order = 2)
  expect_identical(dim(tidy(found)), c(0L, 10L))
  expect_identical(dim(predict(found, mtcars)), c(32L, 0L))
})

test_that("predict() needs newdata and takes nothing else", {
  found <- find_correlated(mpg ~ wt, mtcars)
  expect_refusal(predict(found), "keeps no data")
  expect_refusal(predict(found, mtcars, type = "prob"), "no argument `type`")
})
