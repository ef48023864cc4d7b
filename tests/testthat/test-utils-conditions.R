test_that("an error names the call that the user wrote", {
  blamed <- function(code) {
    error <- expect_error(code, class = "boolspec_error")
    rlang::call_name(conditionCall(error))
  }
  model <- hand_model()
  expect_identical(blamed(learn_sparse(mpg ~ absent, mtcars)), "learn_sparse")
  expect_identical(blamed(predict(model, mtcars)), "predict")
  expect_identical(blamed(influences(mpg ~ absent, mtcars)), "influences")
  expect_identical(
    blamed(learn_sparse(mpg ~ wt, mtcars, control = search_control("none"))),
    "search_control"
  )
  expect_identical(blamed(walsh(predict(model, mtcars))), "predict")
})

test_that("a misspelt argument is matched with those of its own function", {
  expect_refusal(
    cross_validate(mpg ~ wt, mtcars, folds = 2, max_rule = 2),
    "Did you mean `max_rules`"
  )
})
