test_that("a model prints so that a person can apply it", {
  expect_snapshot(hand_model())
  expect_snapshot(summary(hand_model()))
  expect_snapshot(three_class_model())
  expect_snapshot(hand_model(y = 1:4, link = "identity", exact = FALSE))
  expect_snapshot(summary(hand_model(coefficients = c(0, 0, 0))))
})

test_that("a long model is abridged", {
  model <- learn_largest(am ~ ., mtcars, refine = FALSE)
  expect_match(printed(model), "9[45][0-9] more rules.*tidy\\(\\)")
  expect_false(grepl("more rules", printed(model, n = Inf)))
})

test_that("the summary of votes has the fit and the columns, but no odds", {
  data <- cbind(patients(), same = 1)
  text <- printed(summary(learn_largest(y ~ ., data, top = 1)))
  expect_match(text, "training rows.*In validation.*With no rules")
  expect_match(text, "Important columns.*\\(constant\\): same.*in no rule")
  expect_false(grepl("odds", text))
})
