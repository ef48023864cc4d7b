test_that("library(boolspec) loads none of the suggested packages", {
  # covr itself loads parallel.
  skip_on_covr()
  listed <- utils::packageDescription("boolspec")$Suggests
  suggested <- gsub("\\s|\\(.*", "", strsplit(listed, ",")[[1]])
  loaded <- in_new_process({
    library(boolspec)
    caret_basis_rules()
    loadedNamespaces()
  })
  expect_true(all(c("parsnip", "recipes", "caret") %in% suggested))
  expect_true("boolspec" %in% loaded)
  expect_identical(intersect(loaded, suggested), character())
})

test_that("a missing package is named, with how to get it", {
  expect_error(
    check_installed("not.a.package"), "install.packages(\"not.a.package\")",
    fixed = TRUE, class = "boolspec_error"
  )
})

test_that("a level without rows gets probability 0, under its own name", {
  y <- factor(c("a b", "1", "a b", "1"), c("1", "unused", "a b"))
  model <- hand_model(y = y)
  shares <- predict(model, truth_table, type = "prob")
  all <- level_probabilities(shares, model)
  expect_named(all, levels(y))
  expect_identical(all$unused, rep(0, 4))
  expect_identical(as.matrix(all[-2]), shares)
})

test_that("a quantity of two values is predicted on its own scale", {
  for (low in c(0, -1)) {
    for (positive in c(low, 1)) {
      model <- hand_model(y = c(low, 1, low, 1), positive = positive)
      expect_equal(
        expected_quantity(predict(model, truth_table, "response"), model),
        drop(predict(model, truth_table, "prob") %*% c(low, 1))
      )
    }
  }
})

test_that("a count of 0 or 1 is predicted as its expected value", {
  data <- transform(family_data(), count = pmin(count, 1))
  model <- fixed_learner(count ~ a + b, data, family = "poisson")
  expect_equal(
    expected_quantity(predict(model, data, "response"), model),
    exp(0.1 + data$a - 0.7 * data$b)
  )
})
