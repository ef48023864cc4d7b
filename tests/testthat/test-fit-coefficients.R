skip_if_not_installed("survival")

test_that("kept terms alone have the coefficients of glm() or coxph()", {
  data <- family_data()
  for (case in family_cases) {
    fit <- sparse_fit(
      case$formula, data,
      family = case$family, keep = ~ a + b + n, max_rules = 0, weights = w
    )
    case$formula <- stats::update(case$formula, ~ . + n)
    wanted <- stats::coef(reference_fit(case, data))
    names(wanted) <- sub("TRUE", "", names(wanted))
    expect_equal(coef(fit)[names(wanted)], wanted, tolerance = 1e-6)
  }
})

test_that("kept terms of three classes solve the likelihood's equations", {
  fit <- sparse_fit(Species ~ 1, iris, keep = ~Sepal.Width)
  errors <- outer(as.integer(iris$Species), 1:3, `==`) -
    predict(fit, iris, "prob")
  expect_lt(max(abs(crossprod(cbind(1, iris$Sepal.Width), errors))), 0.01)
})

test_that("kept terms need no predictors, nor any that give a condition", {
  data <- cbind(family_data(), flat = 1)
  for (formula in c(quantity ~ 1, quantity ~ offset(z), quantity ~ flat)) {
    fit <- sparse_fit(formula, data, keep = ~ n + w)
    line <- stats::lm(stats::update(formula, ~ . + n + w - flat), data)
    expect_equal(predict(fit, data), unname(stats::fitted(line)))
    expect_equal(coef(update(fit, data = data)), coef(fit))
    expect_output(print(summary(fit)), "w")
    expect_identical(nrow(tidy(cross_validate(fit, data, folds = 2))), 2L)
  }
  expect_refusal(learn_sparse(quantity ~ flat, data), "No column")
  expect_refusal(learn_sparse(quantity ~ 1, data), "no predictors")
})

test_that("every family takes all that a user knows at once", {
  data <- family_data()
  data$id <- rep(1:50, 4)
  for (case in family_cases) {
    fit <- sparse_fit(
      stats::update(case$formula, ~ . + z), data,
      family = case$family, keep = ~b, monotone = c(z = 1), weights = w,
      counts = n, groups = id
    )
    expect_true("b" %in% tidy(fit)$rule)
    expect_true(all(is.finite(coef(fit))))
    expect_lte(glance(update(fit, data = data, max_rules = 1))$rules, 2)
    expect_identical(nrow(tidy(cross_validate(fit, data, folds = 2))), 2L)
  }
})

test_that("counts give what repeated rows give", {
  data <- family_data(100)
  repeated <- data[rep(1:100, data$n), ]
  for (case in family_cases) {
    expect_equal(
      coef(sparse_fit(case$formula, data, family = case$family, counts = n)),
      coef(sparse_fit(case$formula, repeated, family = case$family))
    )
  }
})
