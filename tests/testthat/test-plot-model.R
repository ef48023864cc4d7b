test_that("a model's plots return its rules and its columns", {
  model <- hand_model()
  expect_identical(drawn(plot(model))$value, tidy(model))
  expect_identical(
    drawn(plot(model, type = c("columns", "rules"), n = 1))$value,
    list(columns = column_importance(model)[1, ], rules = tidy(model)[1, ])
  )
})

test_that("the axis says what the coefficients are", {
  says <- function(model, ...) {
    expect_identical(setdiff(c(...), drawn(plot(model))$text), character())
  }
  says(hand_model(), "Added to the log-odds of \"yes\"", "Intercept -1")
  says(hand_model(), "Rows", "25.0%")
  says(hand_model(link = "vote"), "Added to the vote for \"yes\"")
  says(hand_model(y = 1:4, link = "identity"), "Added to the predicted y")
  says(three_class_model(), "\"r\" (intercept -1)")
  says(
    hand_model(1:3, c(1, rep(0, 8)), c("p", "q", "r", "r"), "softmax"),
    "No rules for \"q\" (intercept 2), \"r\" (intercept 3)"
  )
  says(hand_model(1, c(0, 0, 0)), "The model has no rules, only an intercept.")
})

test_that("a model without rules has no columns to draw", {
  page <- drawn(plot(hand_model(1, c(0, 0, 0)), type = "columns"))
  expect_true("The model uses no columns." %in% page$text)
})

test_that("products have weights, and no share of rows", {
  set.seed(1)
  model <- learn_km(bool_function(~ a & b), p = 0.3, epsilon = 0.1)
  page <- drawn(plot(model))
  expect_match(page$text, "^Weight in", all = FALSE)
  expect_false("Rows" %in% page$text)
  expect_legible_at_any_size(model)
})

test_that("one rule and fifty are legible, with long and foreign text", {
  for (top in c(1, 50)) {
    model <- learn_largest(y ~ ., wordy_patients(), top = top, refine = FALSE)
    expect_legible_at_any_size(model)
  }
  expect_legible_at_any_size(model, type = c("rules", "columns"))
  expect_legible_at_any_size(three_class_model())
})
