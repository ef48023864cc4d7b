test_that("folds spread every class evenly", {
  set.seed(1)
  y <- sample(rep(1:3, c(50, 45, 5)))
  counts <- table(y, stratified_folds(y, 5))
  expect_equal(as.vector(counts), rep(c(10, 9, 1), 5))
  expect_setequal(stratified_folds(c(1.5, 2, 3), 5), 1:3)
})

test_that("folds keep groups whole, and spread their outcomes", {
  withr::local_seed(2)
  id <- sample(rep(1:40, rep(1:4, 10)))
  input <- read_data(data.frame(a = id), id <= 8, groups = paste0("p", id))
  fold <- input_folds(input, 4)
  expect_true(all(rowSums(table(id, fold) > 0) == 1))
  first <- !duplicated(id)
  expect_equal(c(table(fold[first], id[first] <= 8)), rep(c(8, 2), each = 4))
  expect_identical(max(input_folds(input, 100)), 40L)
  expect_refusal(
    learn_low_degree(am ~ wt, mtcars, groups = rep(1, 32)), "one group"
  )
})

test_that("repeated rows are the input of the repeated table", {
  withr::local_seed(3)
  data <- transform(patients(), n = rep(0:3, 30), w = dose + 1, id = age %% 9)
  read <- function(...) read_data(y ~ age + job, ..., weights = w, groups = id)
  repeated <- repeat_rows(read(data, counts = n))
  expected <- read(data[rep(1:120, data$n), ])
  fields <- c("predictors", "y", "weights", "counts", "groups", "rows", "quiet")
  expect_identical(repeated[fields], expected[fields])
  expect_identical(repeated$kept, rep(1:120, data$n))
})

test_that("very many cases are cut into pieces that keep their counts", {
  counts <- c(1, 7, 1e9 + 1, 5e12)
  pieces <- repeat_rows(read_data(cbind(a = 1:4), 1:4, counts = counts))
  expect_identical(tabulate(pieces$kept), c(1L, 7L, 100L, 100L))
  expect_identical(c(rowsum(pieces$counts, pieces$kept)), counts)
  expect_identical(pieces$weights, pieces$counts)
})
