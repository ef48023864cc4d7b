quick_validation <- function(...) {
  set.seed(1)
  cross_validate(...,
    learner = learn_low_degree, folds = 2, max_order = 1, refine = FALSE
  )
}

test_that("the ROC curve is the weighted rates at each threshold", {
  data <- patients()
  data$w <- stats::runif(nrow(data))
  result <- quick_validation(y ~ . - w, data, weights = w, positive = "no")
  page <- drawn(plot(result, type = "roc"))
  rows <- result$predictions
  rate <- function(threshold, class) {
    above <- rows$.pred_no >= threshold
    stats::weighted.mean(above, rows$weight * (rows$observed == class))
  }
  curve <- page$value
  expect_equal(curve$true_positive, vapply(curve$threshold, rate, 0, "no"))
  expect_equal(curve$false_positive, vapply(curve$threshold, rate, 0, "yes"))
  key <- sprintf("\"no\", AUC %.3f", result$pooled[["auc"]])
  expect_true(key %in% page$text)
})

test_that("calibration bins have about equal weight and keep ties together", {
  score <- c(0.9, 0.1, 0.1, 0.1, 0.4, 0.7)
  is_class <- c(TRUE, FALSE, TRUE, FALSE, FALSE, FALSE)
  expect_equal(
    calibration_curve(score, is_class, c(1, 1, 1, 2, 2, 1), 4),
    data.frame(
      predicted = c(0.1, 0.4, 0.8), observed = c(0.25, 0, 0.5),
      weight = c(4, 2, 2)
    )
  )
})

test_that("each class has its own curves, even one that is called class", {
  data <- patients()
  data$job[data$job == "cook"] <- "class"
  result <- quick_validation(job ~ ., data)
  curves <- drawn(plot(result))$value
  expect_named(curves, c("roc", "calibration"))
  bins <- curves$calibration
  totals <- rowsum(bins$weight * bins[c("observed", "predicted")], bins$class)
  expect_equal(totals$observed, as.vector(table(data$job)))
  expect_equal(totals$predicted[[1]], sum(result$predictions$.pred_class.1))
  expect_legible_at_any_size(result)
})

test_that("long class names and many classes are legible", {
  expect_legible_at_any_size(quick_validation(y ~ ., wordy_patients()))
  x <- patients()[1:2]
  many <- quick_validation(x, rep(letters[1:12], 10))
  expect_true("Each of 12 classes" %in% drawn(plot(many))$text)
  expect_legible_at_any_size(many)
  long <- paste0(strrep("long name ", 9), 1:7)
  expect_legible_at_any_size(quick_validation(x, rep_len(long, 120)))
})

test_that("test rows of one class have no ROC curve", {
  data <- patients()
  result <- cross_validate(y ~ ., data,
    learner = learn_low_degree, folds = list(which(data$y == "no")[1:5])
  )
  expect_match(drawn(plot(result))$text, "No ROC curve", all = FALSE)
})

test_that("a quantity is drawn against its predictions", {
  result <- quick_validation(mpg ~ wt + hp, mtcars)
  points <- drawn(plot(result))$value
  expect_identical(points$observed, mtcars$mpg[points$row])
  expect_identical(points$predicted, result$predictions$.pred)
  expect_legible_at_any_size(result)
  expect_legible_at_any_size(quick_validation(I(mpg * 1e6) ~ wt, mtcars))
  expect_error(plot(result, type = "roc"), "observed", class = "boolspec_error")
  withr::local_postscript(withr::local_tempfile())
  expect_silent(plot(result))
})
