# tools/make-fixtures.R makes the file of the current format. Those of released
# formats are never made again.

test_that("objects saved in format 2 give what they gave", {
  cases <- read_fixture("format-2.rds")
  for (name in names(cases)) {
    case <- cases[[name]]
    place <- list(x = case$object, newdata = case$newdata)
    for (i in seq_along(case$code)) {
      saved <- case$values[[i]]
      now <- eval(case$code[[i]], place)
      # A table may gain columns.
      if (is.data.frame(saved)) {
        now <- as.list(now)[names(saved)]
        saved <- as.list(saved)[names(saved)]
      }
      label <- paste0(name, ": ", deparse1(case$code[[i]]))
      expect_equal(now, saved, tolerance = 1e-12, label = label)
    }
    expect_output(print(case$object))
  }
})

test_that("each class, family, learner and basis has a current fixture", {
  cases <- read_fixture(sprintf("format-%d.rds", current_format))
  objects <- lapply(cases, `[[`, "object")
  with_methods <- getNamespaceInfo("boolspec", "S3methods")[, 2]
  # Summaries and list columns are parts of results. The adapters' objects have
  # the formats of parsnip and recipes.
  unsaved <- c("boolspec_list", "basis_rules", "step_basis_rules")
  classes <- c(
    with_methods[!startsWith(with_methods, "summary.")], names(saved_shapes),
    names(settings_shapes)
  )
  expect_setequal(
    setdiff(unlist(lapply(objects, class)), "data.frame"),
    setdiff(classes, unsaved)
  )
  models <- Filter(function(x) inherits(x, "basis_model"), objects)
  outcomes <- lapply(models, `[[`, "outcome")
  expect_setequal(pluck_each(outcomes, "type"), names(suited_families))
  expect_setequal(
    pluck_each(models, "learner"),
    grep("^learn_", getNamespaceExports("boolspec"), value = TRUE)
  )
  bases <- pluck_each(lapply(models, `[[`, "rules"), "basis")
  expect_length(setdiff(c(names(known_bases), named_bases), bases), 0)
})

test_that("objects saved in format 1 open and predict the same", {
  saved <- read_fixture("format-1.rds")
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
  saved <- read_fixture("format-1-queries.rds")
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
  saved <- read_fixture("format-1-classes.rds")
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
