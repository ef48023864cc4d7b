skip_if_not_installed("parsnip")

small_spec <- function(mode = "classification") {
  basis_rules(mode, max_rules = 4, max_order = 2)
}

small_fit <- function(...) {
  seeded(learn_sparse(..., max_rules = 4, max_order = 2))
}

test_that("classes are predicted as by the direct call, missing values too", {
  data <- pima()
  expect_true(anyNA(data))
  direct <- small_fit(type ~ ., data)
  fits <- list(
    seeded(parsnip::fit(small_spec(), type ~ ., data)),
    seeded(parsnip::fit_xy(small_spec(), data[-5], data$type))
  )
  for (fit in fits) {
    expect_identical(predict(fit, data)$.pred_class, predict(direct, data))
    shares <- predict(fit, data, type = "prob")
    expect_named(shares, c(".pred_No", ".pred_Yes"))
    expect_identical(shares$.pred_Yes, predict(direct, data, "response"))
    expect_identical(predict(fit, data, "raw"), predict(direct, data, "link"))
    expect_identical(tidy(fit), tidy(direct))
    expect_identical(nrow(predict(fit, data[1, ], type = "prob")), 1L)
  }
})

test_that("three classes and an unused level each get a column", {
  data <- iris
  levels(data$Species)[[4]] <- "not seen"
  fit <- seeded(parsnip::fit(small_spec(), Species ~ ., data))
  direct <- predict(small_fit(Species ~ ., data), data, "prob")
  shares <- predict(fit, data, type = "prob")
  expect_named(shares, paste0(".pred_", levels(data$Species)))
  expect_equal(as.matrix(shares), cbind(direct, 0), ignore_attr = TRUE)
})

test_that("quantities are predicted as by the direct call", {
  fit <- seeded(parsnip::fit(small_spec("regression"), mpg ~ ., mtcars))
  direct <- small_fit(mpg ~ ., mtcars)
  expect_identical(predict(fit, mtcars)$.pred, predict(direct, mtcars))

  data <- transform(mtcars, am = 2 * am - 1)
  fit <- seeded(parsnip::fit(small_spec("regression"), am ~ ., data))
  chance <- predict(small_fit(am ~ ., data), data, "response")
  expect_equal(predict(fit, data)$.pred, 2 * chance - 1)
})

test_that("case weights are used, and a column called weights is not", {
  data <- pima()
  names(data)[[1]] <- "weights"
  counts <- rep(1:3, 50)
  unweighted <- coef(small_fit(type ~ ., data))
  weighted <- coef(small_fit(type ~ ., data, counts = counts))
  expect_false(identical(weighted, unweighted))
  fitted <- function(weights) {
    coef(seeded(parsnip::fit(small_spec(), type ~ ., data, weights))$fit)
  }
  expect_identical(fitted(NULL), unweighted)
  expect_identical(fitted(parsnip::frequency_weights(counts)), weighted)
  expect_identical(
    fitted(parsnip::importance_weights(counts)),
    coef(small_fit(type ~ ., data, weights = counts / 4))
  )
})

test_that("arguments reach the learner, and update() changes them", {
  settings <- function(spec) parsnip::fit(spec, mpg ~ ., mtcars)$fit$settings
  spec <- small_spec("regression") |>
    parsnip::set_engine("boolspec", bases = "or")
  expect_equal(
    settings(update(spec, penalty = 3, bases = "and"))[1:5],
    list(bases = "and", max_order = 2, max_rules = 4, ramps = TRUE, penalty = 3)
  )
  expect_equal(settings(update(spec, list(max_rules = 1)))$max_rules, 1)
  expect_equal(
    settings(update(spec, max_order = 1, fresh = TRUE))[2:3],
    list(max_order = 1, max_rules = 50)
  )
  expect_output(print(parsnip::translate(spec)), "boolspec::learn_sparse")
})

test_that("bad arguments are named", {
  expect_error(basis_rules("survival"), "`mode`", class = "boolspec_error")
  expect_error(basis_rules(engine = "lm"), "`engine`", class = "boolspec_error")
  expect_error(
    update(small_spec(), fresh = NA), "`fresh`", class = "boolspec_error"
  )
  expect_error(
    parsnip::fit(basis_rules("regression", max_order = 0), mpg ~ ., mtcars),
    "`max_order`", class = "boolspec_error"
  )
})

test_that("the model is registered in either order of loading", {
  # In this process boolspec came first.
  modes <- parsnip::show_engines("basis_rules")$mode
  expect_silent(register_parsnip())
  expect_setequal(modes, c("classification", "regression"))

  # In this one it is parsnip that loads boolspec, to predict from a saved fit.
  fit <- parsnip::fit(small_spec("regression"), mpg ~ wt, mtcars)
  saved <- in_new_process(data = fit, {
    library(parsnip)
    list(predict(data, mtcars), show_engines("basis_rules")$mode)
  })
  expect_identical(saved, list(predict(fit, mtcars), modes))
})

test_that("the tuning parameters have ranges that suit the learner", {
  skip_if_not_installed("tune")
  spec <- basis_rules(
    "regression",
    max_rules = tune::tune(), max_order = tune::tune(), penalty = tune::tune()
  )
  grid <- tune::extract_parameter_set_dials(spec) |>
    dials::grid_regular(levels = 2)
  expect_equal(
    lapply(grid, range),
    list(max_rules = c(2, 50), max_order = c(1, 3), penalty = c(0.1, 10))
  )
})

test_that("tune_grid() predicts each fold as the direct call does", {
  skip_if_not_installed("tune")
  withr::local_preserve_seed()
  data <- pima()
  counts <- rep(1:3, 50)
  data$count <- parsnip::frequency_weights(counts)
  folds <- seeded(rsample::vfold_cv(data, 2))
  spec <- basis_rules("classification", max_rules = tune::tune()) |>
    parsnip::set_engine("boolspec", control = seeding_control())
  tuned <- workflows::workflow(type ~ ., spec) |>
    workflows::add_case_weights(count) |>
    tune::tune_grid(
      folds,
      grid = data.frame(max_rules = c(1, 4)),
      control = tune::control_grid(save_pred = TRUE)
    )
  predicted <- tune::collect_predictions(tuned)
  expect_identical(nrow(predicted), 300L)
  data$count <- NULL
  for (part in split(predicted, predicted[c("id", "max_rules")])) {
    direct <- seeded(learn_sparse(
      type ~ ., data[-part$.row, ],
      counts = counts[-part$.row], max_rules = part$max_rules[[1]]
    ))
    expect_equal(part$.pred_Yes, predict(direct, data[part$.row, ], "response"))
  }
})

test_that("the engine takes a family, and predicts with ramps", {
  spec <- small_spec("regression")
  spec <- parsnip::set_engine(spec, "boolspec", family = "poisson")
  fit <- seeded(parsnip::fit(spec, hp ~ wt + disp, mtcars))
  direct <- small_fit(hp ~ wt + disp, mtcars, family = "poisson")
  expect_true("ramp" %in% tidy(direct)$basis)
  expect_equal(predict(fit, mtcars)$.pred, predict(direct, mtcars))
})
