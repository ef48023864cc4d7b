test_that("folds spread every class evenly", {
  set.seed(1)
  y <- sample(rep(1:3, c(50, 45, 5)))
  counts <- table(y, stratified_folds(y, 5))
  expect_equal(as.vector(counts), rep(c(10, 9, 1), 5))
  expect_setequal(stratified_folds(c(1.5, 2, 3), 5), 1:3)
})

test_that("a rule of several totals is stored once", {
  rules <- list(
    basis = c("and", "or"), order = c(2L, 2L), support = c(0.2, 0.7),
    literal = c(1L, 2L, 1L, 2L)
  )
  sum <- bind_sums(list(
    list(rules = rules, intercept = 1, coefficients = c(2, 3)),
    list(rules = no_rules, intercept = 4, coefficients = double()),
    list(rules = found_subset(rules, 2), intercept = 5, coefficients = 6)
  ))
  expect_identical(sum$rules$basis, c("and", "or"))
  expect_identical(sum$intercept, c(1, 4, 5))
  expect_identical(sum$coefficients, cbind(c(2, 3), 0, c(0, 6)))
})

test_that("the scale of votes is that of a logistic regression, but finite", {
  set.seed(1)
  votes <- rnorm(2000)
  y <- runif(2000) < plogis(2 * votes)
  slope <- coef(glm(y ~ votes - 1, family = binomial))[[1]]
  link <- vote_link(matrix(votes), read_data(cbind(votes), y))
  expect_equal(link$scale, slope, tolerance = 0.02)
  sure <- vote_link(matrix(2 * y - 1), read_data(cbind(votes), y))
  expect_equal(sure$scale, log(2001), tolerance = 0.01)
})

test_that("the stored fit is that of the model's predictions", {
  data <- patients()
  weights <- rep(1:3, 40)
  model <- learn_largest(y ~ ., data, weights = weights)
  errors <- predict(model, data, "response") - (data$y == "yes")
  expect_equal(model$fit$training, c(
    accuracy = weighted.mean(predict(model, data) == data$y, weights),
    brier = weighted.mean(errors^2, weights)
  ))
  rate <- weighted.mean(data$y == "yes", weights)
  expect_equal(model$fit$baseline[["brier"]], rate * (1 - rate))
})
