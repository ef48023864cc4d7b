test_that("two classes have every type of prediction", {
  model <- hand_model()
  link <- c(-1, 0, 1, 1.5)
  expect_identical(predict(model, truth_table, "link"), link)
  expect_equal(predict(model, truth_table, "response"), plogis(link))
  expect_equal(
    predict(model, truth_table, "prob"),
    cbind(no = plogis(-link), yes = plogis(link))
  )
  expect_identical(
    predict(model, truth_table), factor(c("no", "no", "yes", "yes"))
  )
  expect_identical(predict(model, truth_table[4, ], "link"), 1.5)
})

test_that("a tie predicts the negative class, despite rounding", {
  model <- hand_model(-0.3, c(0.1, 0.2, 0), positive = "no")
  expect_identical(predict(model, truth_table[4, ], "link"), 0)
  expect_identical(as.character(predict(model, truth_table[4, ])), "yes")
  expect_equal(predict(model, truth_table[1, ], "response"), plogis(-0.3))
})

test_that("more classes have matrices, and no rows for zeros", {
  model <- three_class_model()
  table <- tidy(model)
  expect_identical(table$class, c("p", "q", "r", "r"))
  expect_identical(table$rule, c("a", "b", "a & b", "b"))
  expect_identical(table$estimate, c(1, 2, 4, 0.5))
  link <- predict(model, truth_table, "link")
  holds <- cbind(1, rules_evaluate(model$rules, truth_table))
  expect_equal(link, holds %*% coef(model))
  expect_equal(
    predict(model, truth_table, "prob"), exp(link) / rowSums(exp(link))
  )
  expect_identical(predict(model, truth_table), factor(c("p", "p", "q", "r")))
  expect_identical(dim(predict(model, truth_table[0, ], "prob")), c(0L, 3L))
})

test_that("a quantity has no classes to predict", {
  model <- hand_model(y = 1:4, link = "identity")
  expect_identical(predict(model, truth_table), c(-1, 0, 1, 1.5))
  expect_refusal(predict(model, truth_table, "prob"), "`type` must be one of")
  expect_identical(augment(model, truth_table)$.pred, c(-1, 0, 1, 1.5))
})

test_that("a model without rules predicts its intercept", {
  model <- hand_model(coefficients = c(0, 0, 0))
  expect_identical(predict(model, data.frame(z = 1:2), "link"), c(-1, -1))
  expect_identical(coef(model), c("(Intercept)" = -1))
  expect_identical(dim(tidy(model)), c(0L, 6L))
  expect_identical(nrow(rule_conditions(model)), 0L)
})

test_that("the tables have the documented columns", {
  model <- hand_model()
  expect_named(
    tidy(model),
    c("rule", "basis", "order", "estimate", "support", "importance")
  )
  expect_identical(
    glance(model), data.frame(rules = 3L, conditions = 4L, exact = TRUE)
  )
  expect_gt(glance(withr::with_seed(1, learn_km(~a)))$queries, 64)
  expect_identical(rule_conditions(model)$column, c("b", "a", "a", "b"))
})

test_that("augment() adds the class and its probabilities", {
  model <- hand_model()
  more <- augment(model, as.matrix(truth_table))
  expect_named(more, c("a", "b", ".pred_class", ".pred_no", ".pred_yes"))
  expect_identical(more$.pred_class, predict(model, truth_table))
  expect_identical(more$.pred_yes, predict(model, truth_table, "response"))
  expect_identical(dim(augment(model, truth_table[0, ])), c(0L, 5L))
  odd <- hand_model(y = c("class", "class", "other", "other"))
  expect_s3_class(augment(odd, truth_table)$.pred_class, "factor")
})

test_that("predictions need newdata", {
  expect_refusal(predict(hand_model()), "keeps no data")
  expect_refusal(augment(hand_model()), "keeps no data")
  expect_refusal(predict(hand_model(), new_data = truth_table), "`newdata`")
})

test_that("fitted() and residuals() say that the model keeps no data", {
  expect_refusal(fitted(hand_model()), "keeps no data")
  expect_refusal(residuals(hand_model()), "keeps no data")
})

test_that("a threshold moves the class, on the scale of probabilities", {
  for (positive in c("yes", "no")) {
    model <- hand_model(positive = positive)
    chance <- predict(model, truth_table, "response")
    for (threshold in c(0, 0.3, chance, 1)) {
      class <- predict(model, truth_table, threshold = threshold)
      expect_identical(class == positive, chance > threshold)
    }
  }
  refused <- function(model, ..., why = "two classes") {
    expect_refusal(predict(model, truth_table, ...), why)
  }
  refused(model, threshold = 2, why = "from 0 to 1")
  refused(model, "prob", threshold = 0.2)
  refused(three_class_model(), threshold = 0.2)
  refused(hand_model(y = 1:4, link = "identity"), threshold = 0.2)
})
