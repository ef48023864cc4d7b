skip_if_not_installed("rpart")

rpart_data <- function(rows, missing) {
  data <- data.frame(
    size = stats::rnorm(rows), "day {1}" = as.Date("2020-01-01") + 1:rows,
    flag = stats::runif(rows) < 0.5, job = sample(letters[1:6], rows, TRUE),
    grade = ordered(sample(4, rows, TRUE)), check.names = FALSE
  )
  score <- data$size + 2 * data$flag - data$job %in% c("b", "e") -
    (data$grade > 2)
  data[] <- lapply(data, function(x) {
    replace(x, stats::runif(rows) < missing, NA)
  })
  data$y <- factor(score + stats::rnorm(rows) > 0.3, labels = c("no", "yes"))
  data
}

fit_says <- function(fit, data) {
  unname(predict(fit, data, type = "class") == "yes")
}

test_that("a tree predicts as its fit does, with missing values too", {
  withr::local_seed(1)
  for (policy in rep(0:2, 2)) {
    fit <- rpart::rpart(
      y ~ ., rpart_data(200, 0.1),
      cp = 0, minsplit = 8, xval = 0, usesurrogate = policy
    )
    fresh <- rpart_data(300, 0.3)
    expect_identical(predict(as_bool_tree(fit), fresh), fit_says(fit, fresh))
  }
})

test_that("the Boolean function of the splits is the fit", {
  withr::local_seed(2)
  data <- rpart_data(300, 0)
  fit <- rpart::rpart(y ~ . - size + exp(size), data, cp = 0, xval = 0)
  expected <- fit_says(fit, data)
  expect_identical(predict(bool_tree(fit, FALSE, TRUE), data), !expected)
  tree <- as_bool_tree(fit)
  expect_true("flag" %in% tree$inputs)
  columns <- lapply(tree$inputs, function(text) eval(str2lang(text), data))
  names(columns) <- tree$inputs
  expect_identical(predict(tree, list2DF(columns)), expected)
  expect_identical(tree_weight(fit), as.double(sum(fit$frame$var == "<leaf>")))
})

test_that("splits print as code, and a stump is a constant", {
  data <- rpart::kyphosis
  fit <- rpart::rpart(Kyphosis ~ ., data)
  expect_match(
    printed(as_bool_tree(fit)), "class \"present\". if Start >= 8.5 yes: if"
  )
  expect_lte(spectral_norm(fit), tree_weight(fit))
  stump <- as_bool_tree(rpart::prune(fit, cp = 1))
  expect_identical(predict(stump, data), logical(nrow(data)))
  data$Start <- as.character(data$Start)
  expect_refusal(predict(as_bool_tree(fit), data), "`Start` of `newdata`")
  expect_refusal(predict(as_bool_tree(fit), data["Age"]), "Start")
})

test_that("other fits are refused", {
  expect_refusal(as_bool_tree(rpart::rpart(Species ~ ., iris)), "two classes")
  expect_refusal(as_bool_tree(rpart::rpart(mpg ~ ., mtcars)), "two classes")
  fit <- rpart::rpart(factor(am) ~ poly(wt, 2), mtcars)
  expect_refusal(as_bool_tree(fit), "column of a matrix")
})
