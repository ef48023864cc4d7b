glm_learner <- function(family) {
  function(x, y, weights = NULL, ...) {
    fit <- glm(y ~ ., family, x, weights)
    function(new) predict(fit, new, type = "response")
  }
}

giving <- function(respond) {
  function(x, y, ...) function(new) respond(nrow(new))
}

thirds <- split(1:32, rep_len(1:3, 32))

test_that("another package's model is scored as if by hand", {
  result <- cross_validate(am ~ hp + drat, mtcars,
    learner = glm_learner(quasibinomial), weights = wt, folds = thirds
  )
  test <- mtcars[thirds[[2]], ]
  fit <- glm(am ~ hp + drat, quasibinomial, mtcars[-thirds[[2]], ], wt)
  p <- unname(predict(fit, test, type = "response"))
  expect_equal(subset(augment(result), fold == 2)$.pred_1, p)
  expect_equal(
    unlist(tidy(result)[2, c("accuracy", "brier", "rules")]),
    c(
      accuracy = weighted.mean((p > 0.5) == test$am, test$wt),
      brier = weighted.mean((p - test$am)^2, test$wt), rules = NA
    )
  )
  linear <- glm_learner(gaussian)
  result <- cross_validate(mpg ~ wt, mtcars, learner = linear)
  expect_match(printed(summary(result)), "of linear\\(\\) for mpg")
})

test_that("a model's own response gives that model's validation", {
  skip_if_not_installed("survival")
  own <- function(x, y, ...) learn_sparse(x, y, ..., max_rules = 0, keep = ~hp)
  foreign <- function(...) {
    fit <- own(...)
    function(new) predict(fit, new, "response")
  }
  cases <- list(
    list(mpg ~ hp), list(am ~ hp, positive = 0), list(factor(gear) ~ hp),
    list(cbind(carb, gear) ~ hp), list(survival::Surv(mpg, am) ~ hp),
    list(carb ~ hp + offset(log(wt)), family = "poisson")
  )
  for (case in cases) {
    results <- lapply(c(own, foreign), function(learner) {
      rlang::inject(cross_validate(
        !!!case,
        data = mtcars, learner = learner, folds = thirds[1:2]
      ))[c("predictions", "pooled", "baseline")]
    })
    expect_equal(results[[2]], results[[1]])
  }
})

test_that("a model that knows no positive class still predicts it", {
  run <- function(...) {
    augment(cross_validate(am ~ drat, mtcars,
      learner = glm_learner(binomial), folds = thirds, ...
    ))
  }
  expect_equal(run(positive = 0), run())
  tie <- giving(function(n) rep(0.5, n))
  tied <- cross_validate(am ~ wt, mtcars, learner = tie, positive = 0)
  expect_true(all(augment(tied)$.pred_class == "1"))
})

test_that("columns are matched by name, and an absent class needs none", {
  y <- c("c", rep(c("a", "b"), length.out = 31))
  shares <- giving(function(n) data.frame(b = rep(0.75, n), a = 0.25))
  result <- cross_validate(mtcars, y, learner = shares, folds = list(1:2))
  expect_equal(unlist(augment(result)[1, 7:9]), c(
    .pred_a = 0.25, .pred_b = 0.75, .pred_c = 0
  ))
  expect_refusal(
    cross_validate(mtcars, y, learner = shares, folds = list(2:3)),
    "no column named \"c\""
  )
  one_row <- giving(function(n) c(b = 0.75, a = 0.25))
  result <- cross_validate(mtcars, y, learner = one_row, folds = list(1))
  expect_identical(augment(result)$.pred_b, 0.75)
})

test_that("a response that is not one is refused", {
  refused <- function(formula, respond, text, ...) {
    error <- expect_refusal(cross_validate(formula, mtcars,
      learner = giving(respond), folds = list(5:8), ...
    ), text)
    expect_identical(error$call[[1]], quote(cross_validate))
  }
  refused(am ~ wt, \(n) rep(0.5, 28), "28 predictions for 4 rows")
  refused(am ~ wt, \(n) c(0.5, NaN, 0.5, NA), "missing value for row 6")
  refused(am ~ wt, \(n) factor(rep(1, n)), "classes, not numbers")
  refused(am ~ wt, \(n) rep(TRUE, n), "classes, not numbers")
  refused(am ~ wt, \(n) rep(2, n), "2, which is out of range")
  refused(am ~ wt, \(n) list(predictions = 1:n), "<list>")
  refused(am ~ wt, \(n) matrix(0.5, n, 2), "no column named")
  refused(am ~ wt, \(n) cbind("0" = rep(1, n), "1" = 1), "add up to 1")
  refused(am ~ wt, \(n) stop("{oops}"), "fold 1.*oops")
  refused(factor(gear) ~ wt, \(n) rep(0.5, n), "no column named")
  refused(mpg ~ wt, \(n) rep(Inf, n), "out of range")
  refused(mpg ~ wt, \(n) matrix(1, n, 2), "2 columns")
  refused(carb ~ wt, \(n) rep(-1, n), "logarithm", family = "poisson")
  refused(cbind(carb, gear) ~ wt, \(n) rep(1.5, n), "out of range")
  expect_refusal(
    cross_validate(mpg ~ wt, mtcars, learner = function(x, y) lm(y ~ ., x)),
    "function\\(new\\)"
  )
})

test_that("weights, counts and groups are passed on or refused", {
  run <- function(learner, ...) {
    cross_validate(mpg ~ hp, mtcars, learner = learner, folds = 2, ...)
  }
  ignoring <- giving(function(n) rep(20, n))
  narrow <- function(x, y) ignoring(x, y)
  expect_refusal(run(ignoring, weights = wt), "not use the `weights`")
  expect_refusal(run(narrow, weights = wt), "not use the `weights`")
  expect_refusal(run(ignoring, counts = 1e6 * carb), "not use the `counts`")
  expect_refusal(run(narrow, groups = carb), "not use the `groups`")
  got <- NULL
  spy <- function(x, y, ...) {
    got <<- c(list(...), rows = nrow(x))
    ignoring(x, y)
  }
  run(spy, weights = wt, groups = carb)
  expect_named(got, c("weights", "groups", "rows"))
  run(spy, counts = rep(3, 32))
  expect_identical(got, list(rows = 48L))
})

test_that("text has the same codes in the training and the new rows", {
  d <- data.frame(text = rep(c("a", "b", "c"), 4), y = rep(c(2, 4, 8), 4))
  by_code <- function(x, y, ...) {
    means <- tapply(y, data.matrix(x), mean)
    function(new) means[data.matrix(new)]
  }
  folds <- list(which(d$text == "c")[1:2])
  result <- cross_validate(y ~ text, d, learner = by_code, folds = folds)
  expect_identical(glance(result)$rmse, 0)
})

test_that("an earlier result's positive class comes with its folds", {
  run <- function(...) cross_validate(am ~ wt, mtcars, ...)
  rules <- run(learner = learn_low_degree, positive = 0, folds = thirds)
  heavy <- function(x, y, ...) function(new) plogis(new$wt - 3)
  same <- run(learner = heavy, folds = rules)
  expect_gt(compare_validations(rules, same)$auc[[2]], 0.9)
  turned <- run(learner = heavy, folds = rules, positive = 1)
  expect_refusal(compare_validations(rules, turned), "same `positive`")
  model <- cross_validate(learn_low_degree(am ~ wt, mtcars), mtcars,
    folds = rules
  )
  expect_identical(model$outcome$positive, "1")
  expect_equal(compare_validations(rules, model)$difference, c(0, 0))
  other <- cross_validate(mpg ~ wt, mtcars, learner = heavy, folds = rules)
  expect_null(other$outcome$positive)
})

test_that("a learner that fails is told what a learner must be", {
  expect_refusal(cross_validate(am ~ wt, mtcars, learner = glm), "To wrap")
  mtcars$hp[[4]] <- NA
  expect_refusal(
    cross_validate(mpg ~ wt + hp, mtcars, learner = glm_learner(gaussian)),
    "row 4 of the data, which lacks \"hp\""
  )
})
