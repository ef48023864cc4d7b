validated <- function(..., folds = 3) {
  withr::with_seed(1, cross_validate(..., folds = folds))
}

test_that("every family is validated, and offsets reach the learner", {
  skip_if_not_installed("survival")
  d <- family_data()
  leads <- c("rmse", "auc", "deviance", "auc", "concordance")
  for (i in seq_along(family_cases)) {
    case <- family_cases[[i]]
    fit <- function(f, data, ...) {
      f(case$formula, data, ..., family = case$family, weights = w)
    }
    result <- fit(validated, d, learner = fixed_learner)
    rows <- subset(augment(result), fold == 2)
    model <- fit(fixed_learner, d[rows$row, ])
    expect_equal(
      rows$.pred %||% rows$.pred_TRUE,
      predict(model, d[rows$row, ], if (i < 5) "response")
    )
    lead <- leads[[i]]
    expect_equal(tidy(result)[[lead]][[2]], model$fit$training[[lead]])
    expect_equal(glance(result)[1], list2DF(lapply(tidy(result)[lead], mean)))
    expect_match(printed(result), paste("mean sd no rules", lead))
    expect_match(printed(summary(result)), "pooled")
    expect_legible_at_any_size(result)
  }
})

test_that("the score without rules is that of each fold's null model", {
  d <- family_data()
  result <- validated(
    count ~ a + b + offset(z), d,
    family = stats::poisson, learner = fixed_learner, folds = list(1:50)
  )
  null <- stats::glm(count ~ offset(z), stats::poisson, d[-(1:50), ])
  each <- stats::poisson()$dev.resids(
    d$count[1:50], predict(null, d[1:50, ], "response"), 1
  )
  expect_equal(result$baseline, c(deviance = mean(each)))
})

test_that("survival is drawn as Kaplan-Meier curves, even with one event", {
  skip_if_not_installed("survival")
  d <- family_data()
  run <- function(...) {
    validated(d[1:2], survival::Surv(d$time, ...), learner = fixed_learner)
  }
  result <- run(d$event)
  curve <- subset(drawn(plot(result))$value, risk == "Highest risk")
  rows <- subset(augment(result), risk >= quantile(risk, 2 / 3, type = 1))
  expect_equal(
    kaplan_meier(rows)$survival[-1],
    survival::survfit(survival::Surv(observed, event) ~ 1, rows)$surv
  )
  expect_lt(curve$survival[curve$time == 2], 0.8)
  expect_match(printed(run(1:200 == 5)), "No concordance for 2 folds")
})

test_that("a column that is only kept reaches the learner, unsearched", {
  d <- family_data()
  spy <- function(x, y, ..., keep, monotone) {
    input <- read_family(x, y, ...)
    expect_identical(input$predictors$name, c("a", "b"))
    expect_true(all(all.vars(keep) %in% colnames(input$data)))
    expect_identical(monotone, c(a = 1))
    expect_length(unique(input$groups), 2)
    fixed_learner(x, y, ...)
  }
  d$groups <- d$z
  columns <- d[c("a", "b", "z", "groups", "n", "quantity")]
  tables <- list(columns, as.matrix(columns))
  if (rlang::is_installed("Matrix")) {
    tables$sparse <- Matrix::Matrix(tables[[2]], sparse = TRUE)
  }
  for (data in tables) {
    validated(
      quantity ~ a + b + offset(z), data,
      learner = spy, keep = ~ groups + a, monotone = c(a = 1), groups = n
    )
  }
})

test_that("a model is validated with its own columns and settings", {
  d <- transform(patients(), w = rep(1:3, 40), id = age %% 9)
  own <- function(f, ...) {
    f(..., top = 5, max_order = 2, positive = "no", encoding = bool_encoding())
  }
  roles <- function(...) own(..., weights = w / sum(w), groups = "id")
  expected <- augment(roles(validated, y ~ ., d, learner = learn_largest))
  later <- cbind(d, leak = d$y)
  model <- roles(learn_largest, y ~ ., d)
  expect_identical(augment(validated(model, later)), expected)
  expect_identical(augment(validated(model = model, data = later)), expected)
  expect_identical(max(tidy(validated(model, d, top = 1))$rules), 1L)
  expect_refusal(validated(model, d[-7]), "\"id\", for `groups`")
  expect_refusal(validated(model, d[-5]), "for the outcome")
  expect_refusal(validated(model), "`data` is needed")

  model <- own(learn_largest, d[1:4], d$y, weights = d$w / 240, groups = d$id)
  expect_refusal(validated(model, later), "Give `y` again")
  expect_refusal(validated(model, later, y = d$y), "Give `weights` again")
  again <- validated(model, later, y = d$y, weights = w / 240, groups = id)
  expect_identical(augment(again), expected)
})

test_that("other learners refuse what only learn_sparse() reads", {
  d <- family_data()
  run <- function(...) validated(..., d, learner = learn_boosted)
  expect_refusal(run(cbind(won, lost) ~ a), "learn_sparse")
  expect_refusal(run(count ~ a + offset(z)), "learn_sparse")
  expect_refusal(run(count ~ a, group = n), "`group`")
})
