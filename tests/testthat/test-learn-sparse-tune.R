test_that("the folds hold out all of the weight, once", {
  for (weights in list(NULL, rep(c(1, 7), 16), seq(0.5, 2, length.out = 32))) {
    input <- read_data(am ~ wt, mtcars, weights = weights)
    weights <- weights %||% rep(1, 32)
    folds <- held_out_weights(input, weights)
    expect_length(folds, 4)
    expect_equal(Reduce(`+`, folds), weights)
  }
})

test_that("a table of counts is learned as well as its rows are", {
  counts <- as.data.frame(Titanic)
  set.seed(1)
  expect_message(
    fit <- learn_sparse(Survived ~ . - Freq, counts, weights = Freq),
    "count as 2,201 rows"
  )
  expect_gt(fit$fit$validation[["accuracy"]], 0.77)
})

test_that("rules that help only together are kept", {
  x <- expand.grid(rep(list(c(FALSE, TRUE)), 6))[rep(1:64, 6), ]
  y <- rowSums(x) == 2
  set.seed(1)
  expect_identical(predict(learn_sparse(x, y), x) == "TRUE", unname(y))
})
