test_that("a first-seen missing value follows R's three-valued logic", {
  withr::local_seed(1)
  inputs <- c("a", "b", "c")
  known <- all_rows(inputs)
  rules <- many_rules(bool_encoder(known), extra = 60)
  new <- expand.grid(rep(list(c(TRUE, FALSE, NA)), 3))
  names(new) <- inputs
  strict <- list(parity = function(...) Reduce(xor, list(...)))
  expected <- vapply(rules_text(rules), function(text) {
    rep_len(eval(str2lang(text), c(new, strict)), 27)
  }, logical(27), USE.NAMES = FALSE)
  holds <- suppressWarnings(rules_evaluate(rules, new, missing = "unknown"))
  expect_identical(holds, expected)
})

test_that("models, searches and encoders give NA, unless told otherwise", {
  d <- step_data()
  new <- data.frame(a = c(NA, 0.9), b = c(NA, 0.5))
  objects <- list(
    learn_sparse(y ~ ., d), find_correlated(y ~ ., d), bool_encoder(y ~ ., d)
  )
  for (object in objects) {
    expect_warning(got <- predict(object, new), class = "boolspec_unseen")
    expect_identical(unname(rowMeans(is.na(as.matrix(got)))), c(1, 0))
    got <- suppressWarnings(predict(object, new, missing = "false"))
    expect_false(anyNA(got))
    expect_refusal(predict(object, d, missing = "no"), "`missing`")
  }
  d$a[[1]] <- NA
  expect_false(anyNA(predict(bool_encoder(~a, d), new)))
})

test_that("a ramp is unknown unless a factor is 0, and explanations follow", {
  d <- step_data()
  d$z <- d$a + d$b
  fit <- learn_sparse(z ~ 1, d, keep = ~ ramp(a, 0, 1):ramp(b, 0.5, 1))
  new <- data.frame(a = c(NA, NA, 0.5), b = c(0.2, 0.8, 0.8))
  suppressWarnings({
    link <- predict(fit, new)
    augmented <- augment(fit, new)
    by_rule <- explain_rows(fit, new)
    by_column <- explain_rows(fit, new, "column")
    as_false <- explain_rows(fit, new, missing = "false")
  })
  total <- function(why) c(rowsum(why$contribution, why$row))
  expect_identical(is.na(link), c(FALSE, TRUE, FALSE))
  expect_identical(augmented$.pred, link)
  expect_equal(total(by_rule), link)
  expect_equal(total(by_column), link - mean(predict(fit, d)))
  expect_identical(by_column$column[is.na(by_column$contribution)], "a")
  expect_equal(total(as_false), link[c(1, 1, 3)])
})

test_that("an undecided row has no class and no probabilities", {
  new <- data.frame(a = c(NA, TRUE), b = TRUE)
  for (model in list(hand_model(), three_class_model())) {
    got <- suppressWarnings(augment(model, new))[-(1:2)]
    expect_identical(unname(rowMeans(is.na(got))), c(1, 0))
  }
})

test_that("every fold knows which columns have missing values", {
  d <- step_data()
  d$a[[1]] <- NA
  learner <- function(x, y, ...) {
    fit <- learn_low_degree(x, y, max_order = 1)
    expect_false(is.na(predict(fit, d[1, ])))
    fit
  }
  checked <- cross_validate(y ~ ., d, learner = learner, folds = 2)
  expect_false(anyNA(augment(checked)))
  expect_false(is_in_fold())
})

test_that("the adapters pass an undecided row on", {
  skip_if_not_installed("caret")
  skip_if_not_installed("recipes")
  d <- transform(step_data(), y = factor(y, labels = c("no", "yes")))
  gap <- replace(d, cbind(1, 1), NA)
  control <- caret::trainControl(
    "cv",
    index = list(half = 201:400), classProbs = TRUE,
    summaryFunction = caret::twoClassSummary
  )
  fit <- suppressWarnings(caret::train(
    gap[1:2], gap$y,
    method = caret_basis_rules(), metric = "ROC", trControl = control,
    tuneGrid = data.frame(max_rules = 2, max_order = 1)
  ))
  expect_gt(fit$results$ROC, 0.8)
  step <- step_basis_rules(recipes::recipe(y ~ a, d), a, top = 1)
  baked <- suppressWarnings(recipes::bake(recipes::prep(step), gap[1:2, ]))
  expect_identical(complete.cases(baked[names(baked) != "a"]), c(FALSE, TRUE))
})
