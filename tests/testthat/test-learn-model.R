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
  weights <- rep(1:3, 40) / 2
  model <- learn_largest(y ~ ., data, weights = weights)
  errors <- predict(model, data, "response") - (data$y == "yes")
  expect_equal(model$fit$training[c("accuracy", "brier")], c(
    accuracy = weighted.mean(predict(model, data) == data$y, weights),
    brier = weighted.mean(errors^2, weights)
  ))
  rate <- weighted.mean(data$y == "yes", weights)
  expect_equal(model$fit$baseline[["brier"]], rate * (1 - rate))
})
