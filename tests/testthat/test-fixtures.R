# The files come from tools/make-*fixtures.R, and are never rewritten.
test_that("objects saved in format 1 open and predict the same", {
  saved <- readRDS(test_path("fixtures", "format-1.rds"))
  expect_length(saved$cases, 9)
  for (case in saved$cases) {
    object <- case$object
    expect_identical(object$format_version, 1L)
    expect_equal(
      predict(object, saved$newdata), case$default,
      tolerance = 1e-12
    )
    for (type in names(case$by_type)) {
      expect_equal(
        predict(object, saved$newdata, type), case$by_type[[type]],
        tolerance = 1e-12
      )
    }
    expect_output(print(object))
    if (!inherits(object, "bool_encoder")) {
      expect_output(print(summary(object)))
      expect_s3_class(tidy(object), "data.frame")
      expect_text_matches(open_saved(object)$rules, saved$newdata)
    }
  }
})

test_that("saved models from queries open and predict the same", {
  saved <- readRDS(test_path("fixtures", "format-1-queries.rds"))
  expect_named(saved$cases, c("product", "numeric", "sieve"))
  for (case in saved$cases) {
    for (type in names(case$by_type)) {
      expect_equal(
        predict(case$object, saved$newdata, type), case$by_type[[type]],
        tolerance = 1e-12
      )
    }
    expect_equal(
      predict(case$object, unname(saved$newdata), "link"), case$by_type$link,
      tolerance = 1e-12
    )
    expect_output(print(summary(case$object)), "fresh queries")
  }
})

test_that("every other class saved in format 1 opens and predicts the same", {
  saved <- readRDS(test_path("fixtures", "format-1-classes.rds"))
  expect_length(saved$cases, 13)
  for (case in saved$cases) {
    expect_identical(case$object$format_version, 1L)
    expect_equal(
      predict(case$object, case$newdata), case$default,
      tolerance = 1e-12
    )
    expect_output(print(case$object))
  }
  expect_identical(tidy(saved$validation), saved$folds)
  expect_output(print(summary(saved$validation)), "auc")
})
