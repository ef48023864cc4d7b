test_that("rules are sorted by importance, and idle ones are dropped", {
  model <- hand_model(coefficients = c(1, -3, 0))
  expect_identical(coef(model), c("(Intercept)" = -1, b = -3, a = 1))
  expect_equal(tidy(model)$importance, c(1.5, 0.5))
})

test_that("constants go into the intercept", {
  rules <- new_rule_set(
    bool_encoder(truth_table), c("and", "xor", "and"), c(0, 0, 1), 1
  )
  model <- new_basis_model(
    rules, 1, c(2, 4, 8), c(1, 0, 0.5), hand_model()$outcome, new_link("logit"),
    "by_hand"
  )
  expect_identical(coef(model), c("(Intercept)" = 3, a = 8))
})

test_that("a rule's importance is shared among its columns", {
  columns <- model_columns(hand_model(coefficients = c(0, 1, 2 / sqrt(3))))
  expect_equal(
    columns, data.frame(column = c("b", "a"), importance = c(0.75, 0.25))
  )
})

test_that("impossible fields are refused by name", {
  damage <- list(
    intercept = c(1, 2), coefficients = matrix(c(1, NA, 1)), support = 1,
    importance = 1:3, link = new_link("softmax"), link = new_link("vote", -1),
    outcome = list(name = "y", type = "binary"), exact = NA, queries = "many"
  )
  for (i in seq_along(damage)) {
    model <- hand_model()
    model[names(damage)[[i]]] <- damage[i]
    expect_refusal(predict(model, truth_table), names(damage)[[i]])
  }
})
