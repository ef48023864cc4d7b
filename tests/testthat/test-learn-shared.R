test_that("folds spread every class evenly", {
  set.seed(1)
  y <- sample(rep(1:3, c(50, 45, 5)))
  counts <- table(y, stratified_folds(y, 5))
  expect_equal(as.vector(counts), rep(c(10, 9, 1), 5))
  expect_setequal(stratified_folds(c(1.5, 2, 3), 5), 1:3)
})
