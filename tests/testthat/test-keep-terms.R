test_that("kept terms are the columns of glm()'s matrix", {
  withr::local_seed(1)
  d <- mixed_data(200)
  limit <- 4
  ends <- as.difftime(c(60, 300), units = "mins")
  formulas <- c(
    ~ text + real + flag + (count > limit) + ramp(real, to = 1, from = -1),
    ~ text * real + pair * flag, ~ text:real + flag:count, ~ pair / text,
    ~ log(count + 4) + I(real^2) + factor(bit) + day + time + wait,
    ~ (count >= 5) + (9 > count) + I(count == 3) + (count != 0):real,
    ~ (size > "S") + I(text %in% c("a", "c")) + (pair != "no") + (real > bit),
    ~ (day <= as.Date("2020-06-01")) + I(count %in% 1:3) + I(!flag),
    ~ (wait < ends[1]) + ramp(wait, ends[1], ends[2])
  )
  for (keep in formulas) {
    kept <- kept_in(keep, d)
    expected <- stats::model.matrix(keep, d)[, -1]
    expect_equal(kept$values, expected, ignore_attr = TRUE)
    rules <- open_saved(kept$rules, shape = rules_shape)
    expect_equal(rules_values(rules, d), kept$values)
    expect_equal(text_values(rules_text(rules), d), kept$values)
  }
})

test_that("each kind of term has its basis and its text", {
  d <- data.frame(x = c(1:11, NA), z = (1:12)^2, g = ordered(1:3))
  rules <- kept_in(~ g + z + (3 <= x) + ramp(x, 0, 9) + is.na(x), d)$rules
  expect_identical(rules_text(rules), c(
    "g == \"2\"", "g == \"3\"", "z", "x >= 3", "ramp(x, 0, 9)", "is.na(x)"
  ))
  expect_identical(rules$basis, c("and", "and", "linear", "and", "ramp", "and"))
  expect_identical(
    rules_text(kept_in(~ (g %in% c("1", "3")), d)$rules),
    "g %in% c(\"1\", \"3\")"
  )
  coded <- bool_encoding(special = list(z = 144))
  expect_identical(
    rules_text(kept_in(~ (z > 9), d, encoding = coded)$rules),
    "(z > 9 & z != 144)"
  )
  for (keep in list(NULL, ~1)) {
    expect_identical(dim(kept_in(keep, d)$values), c(12L, 0L))
  }
})

test_that("a kept column need not be a predictor, and follows the rows", {
  skip_if_not_installed("Matrix")
  y <- replace(mtcars$mpg, 2, NA)
  x <- as.matrix(mtcars)
  for (data in list(mtcars, x, Matrix::Matrix(x, sparse = TRUE))) {
    input <- suppressMessages(read_data(data[, c("hp", "qsec")], y))
    input$data <- data
    free <- read_monotone(NULL, input$predictors)
    kept <- kept_rules(~ log(wt) + hp, input, bool_encoding(), free)
    expect_equal(kept$values, cbind(log(mtcars$wt), mtcars$hp)[-2, ])
    names <- kept$rules$columns$name
    both <- join_predictors(input$predictors, kept$predictors, names)
    expect_identical(rules_values_on(kept$rules, both), kept$values)
    expect_identical(rules_values(kept$rules, data)[-2, ], kept$values)
  }
})

test_that("a kept term stays at zero, and a missing number predicts NA", {
  rules <- kept_in(~ wt + am, mtcars)$rules
  model <- model_of(rules, mtcars, c(2, 0), kept = TRUE)
  expect_identical(tidy(model)$rule, c("wt", "am"))
  expect_identical(tidy(model)$support, c(NA_real_, NA_real_))
  expect_equal(tidy(model)$importance, c(2 * sd(mtcars$wt) * sqrt(31 / 32), 0))
  d <- data.frame(wt = c(3, NA), am = 1)
  expect_identical(suppressWarnings(predict(model, d)), c(7, NA))
  why <- suppressWarnings(explain_rows(model, d))
  expect_identical(why$contribution, c(1, 6, 1, NA))
})

test_that("terms that can't be kept are refused by name", {
  d <- data.frame(x = 0:9, z = c(NA, 1:9), g = c("a", "b"), one = "a", k = 0.1)
  refuses <- function(keep, text, ...) {
    expect_refusal(kept_in(keep, d, ...), text)
  }
  for (keep in list("x", y ~ x, ~.)) {
    refuses(keep, "one-sided formula")
  }
  refuses(~ x - 1, "intercept")
  refuses(~ offset(x), "offset")
  refuses(~absent, "no column \"absent\"")
  refuses(~z, "`z` has missing")
  refuses(~ log(x), "`log.x.` has infinite")
  coded <- bool_encoding(special = list(x = 9))
  refuses(~x, "`x` has special", encoding = coded)
  refuses(~ sqrt(x), "`sqrt.x.` has special", encoding = coded)
  refuses(~ poly(x, 2), "`poly.x, 2.` is a matrix")
  refuses(~ x + I(2 * x + 1), "`I.2 . x . 1.` is constant, or")
  refuses(~k, "`k` is constant")
  refuses(~ (x > 20), "`x > 20` is constant")
  refuses(~one, "`one == \"a\"` is constant")
  refuses(~ (g == "c"), "no level")
  refuses(~ ramp(x, 1, 1), "must differ")
  ids <- data.frame(id = as.character(1:1200))
  expect_refusal(kept_in(~id, ids), "1,199 terms")
})

test_that("missing values are not taken for a kept column's first level", {
  d <- transform(mtcars, gears = factor(gear), manual = am == 1)
  d[1:9, c("gears", "manual")] <- NA
  for (keep in c(~gears, ~manual, ~ gears + is.na(gears))) {
    model <- learn_sparse(mpg ~ 1, d, keep = keep, max_rules = 0)
    expected <- stats::lm(d$mpg ~ d[[all.vars(keep)]])
    expect_equal(predict(model, d)[-(1:9)], unname(stats::fitted(expected)))
    expect_equal(predict(model, d[1, ]), mean(d$mpg[1:9]))
  }
})

test_that("a column that is only kept is checked for special codes", {
  coded <- bool_encoding(special = list(carb = 8))
  expect_refusal(
    learn_sparse(mpg ~ wt, mtcars, keep = ~carb, encoding = coded),
    "`carb` has special codes"
  )
})

test_that("a fold goes without a kept term that its rows leave idle", {
  d <- transform(mtcars, first = 1:32 == 1, make = c("rare", rep("usual", 31)))
  run <- function(keep) {
    cross_validate(mpg ~ 1, d, keep = keep, max_rules = 0, folds = list(1:2))
  }
  for (keep in c(~first, ~make, ~ (make == "rare"), ~ (make %in% "rare"))) {
    expect_equal(augment(run(keep))$.pred, rep(mean(d$mpg[-(1:2)]), 2))
  }
  expect_identical(tidy(run(~ first + wt))$rules, 1L)
  expect_refusal(run(~ (make == "Rare")), "no level")
  expect_refusal(run(~ first + make), "is constant, or")
})

test_that("terms for missing values leave glm()'s, and give way to others", {
  withr::local_seed(1)
  d <- data.frame(g = sample(c(1:3, NA), 300, TRUE), x = rnorm(300))
  d$y <- runif(300) < plogis(d$x + d$g %in% c(3, NA))
  d$text <- letters[d$g]
  d$flag <- d$g > 1
  fit <- function(keep) coef(learn_sparse(y ~ 1, d, keep = keep, max_rules = 0))
  for (keep in c(~ factor(g), ~text, ~flag, ~ text * x, ~ flag / x)) {
    own <- fit(keep)
    expected <- coef(glm(update(keep, y ~ .), binomial, d))
    own <- unname(own[!grepl("is.na", names(own))])
    expect_equal(sort(own), sort(unname(expected)), tolerance = 1e-6)
  }
  d$twin <- ifelse(is.na(d$g), NA, d$x > 0)
  terms <- function(keep) rules_text(kept_in(keep, d)$rules)
  expect_identical(terms(~ flag + twin), c("flag", "is.na(flag)", "twin"))
  expect_identical(terms(~ flag + is.na(g)), c("flag", "is.na(g)"))
  expect_length(terms(~ flag * twin), 4)
  # A rule stays as it is written.
  expect_length(terms(~ I(flag) + (text == "c") + (twin | x > 1)), 3)
  expect_length(terms(~ ramp(g, 1, 3) + (g > 2)), 2)
})
