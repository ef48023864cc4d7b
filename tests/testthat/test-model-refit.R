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

test_that("a vector beside the data is never paired with other rows", {
  set.seed(1)
  d <- data.frame(a = runif(60) < 0.5, time = rexp(60))
  z <- rnorm(60)
  event <- runif(60) < 0.7
  other <- d[60:1, ]
  formulas <- c(
    z ~ a, time ~ a + z, time ~ a + offset(z), time ~ I(a * z),
    survival::Surv(time, event) ~ a
  )
  for (formula in formulas) {
    model <- learn_sparse(formula, d, max_rules = 1)
    expect_refusal(update(model, data = other), "no column")
    expect_refusal(cross_validate(model, other, folds = 2), "no column")
    whole <- cbind(other, z = rev(z), event = rev(event))
    expect_s3_class(update(model, data = whole), "basis_model")
    expect_s3_class(update(model, max_rules = 2), "basis_model")
  }
  expect_refusal(confirm_rules(model, other[c(1:59, 1), ]), "no column")

  model <- learn_sparse(time ~ a + z, cbind(d, z), max_rules = 1)
  expect_refusal(update(model, data = other), "no column")
  expect_refusal(column_stability(model, other, times = 2), "no column")
  beside <- list(z = z)
  model <- learn_sparse(time ~ a + beside$z, d, max_rules = 1)
  expect_refusal(update(model, data = other), "no column")
})

test_that("a refit of unnamed columns lets no old outcome or weight in", {
  set.seed(1)
  d <- as.data.frame(matrix(rbinom(40 * 201, 1, 0.5), 40))
  d$y <- 3 * d$V1 + rnorm(40)
  d$w <- runif(40)
  model <- learn_sparse(y ~ ., d, weights = w, max_order = 1, max_rules = 1)
  expect_refusal(update(model, V2 ~ .), "\"y\"")
  expect_refusal(update(model, weights = NULL), "\"w\"")
  expect_equal(update(model, I(y > 1) ~ .)$origin$width, 201)
  expect_equal(update(model, weights = "w")$origin$width, 201)
  expect_equal(update(model, V2 ~ V1, weights = NULL)$origin$width, 1)
  d$high <- d$y > 1.5
  expect_refusal(update(model, . ~ . - V3), "gained")

  x <- d[c("V1", "V2", "w")]
  model <- learn_sparse(x, d$y, weights = "w")
  expect_refusal(update(model, weights = sqrt(w)), "\"w\"")
})
