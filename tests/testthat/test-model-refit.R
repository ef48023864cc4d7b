boost <- function(...) learn_boosted(..., rounds = 3, max_order = 2)

test_each_method("update() changes what it is told", function(fit, method) {
  data <- transform(patients(), w = dose + 1, id = age %% 9)
  model <- fit(y ~ ., data, weights = w, groups = id, positive = "no")
  if (!inherits(model, "basis_model")) {
    return(expect_named(model$origin, c("outcome", "roles", "scope")))
  }
  expect_equal(formula(model), y ~ age + smoker + job + dose)
  set.seed(1)
  expect_identical(coef(update(model)), coef(model))
  set.seed(1)
  changed <- update(model, . ~ . - job, data = data[1:90, ], max_order = 1)
  expect_identical(coef(changed), coef(fit(
    y ~ age + smoker + dose, data[1:90, ],
    weights = w, groups = id, positive = "no", .with = list(max_order = 1)
  )))
  expect_identical(nobs(changed), 90L)
})

test_that("what was given as values must be given again for other data", {
  d <- patients()
  model <- boost(y ~ age + job, d, weights = d$dose)
  expect_identical(coef(update(model)), coef(model))
  expect_refusal(update(model, data = d[120:1, ]), "Give `weights` again")
  expect_identical(
    coef(update(model, data = d, weights = NULL)), coef(boost(y ~ age + job, d))
  )
  model <- boost(d[1:3], d$y)
  expect_identical(coef(update(model)), coef(model))
  expect_refusal(update(model, x = d[1:2]), "Give `y` again")
  expect_refusal(update(model, . ~ . - age), "no formula")
  expect_refusal(update(boost(y ~ ., d), y = d$y), "has a formula")
  expect_refusal(update(boost(y ~ ., d), d), "`formula.`")
  expect_identical(update(model, rounds = 9, evaluate = FALSE)$rounds, 9)
})

test_that("a model keeps neither its data nor its caller's environment", {
  d <- patients(20000)
  model <- local({
    ballast <- d
    do.call(boost, list(y ~ ., ballast, weights = d$dose + 1))
  })
  expect_lt(length(serialize(model, NULL)), 10000)
  expect_refusal(update(model), "Give `data` again")
  learner <- function(x, y, family, keep) {
    read_family_input(x, y, family = family)$origin
  }
  origin <- learner(age ~ job, d, stats::poisson(), ~dose)
  expect_identical(
    origin$arguments, list(family = "poisson", keep = quote(~dose))
  )
})

test_that("a wide table's formula keeps its dot", {
  withr::local_seed(1)
  wide <- data.frame(coin_flips(30, 300), y = stats::rnorm(30))
  model <- learn_boosted(y ~ ., wide, rounds = 1, max_order = 1)
  expect_equal(formula(model), y ~ .)
  expect_identical(coef(update(model)), coef(model))
  expect_refusal(cross_validate(model, cbind(wide, leak = wide$y)), "301")
})

test_that("a model that does not record how it was fitted says so", {
  for (f in c(update, formula, deviance, nobs)) {
    expect_refusal(f(hand_model()), "does not record")
  }
  expect_refusal(cross_validate(hand_model(), truth_table), "does not record")
  model <- replace(boost(am ~ wt, mtcars), "learner", "learn_km")
  expect_refusal(update(model), "damaged")
})
