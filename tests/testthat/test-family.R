d <- family_data()

test_that("models of every family predict and fit as glm() does", {
  for (case in family_cases[1:4]) {
    fit <- reference_fit(case, d)
    input <- read_family(case$formula, d, family = case$family, weights = w)
    model <- model_like(fit, input)
    new <- transform(d[1:9, c("a", "b", "z")], z = z + 1)
    for (type in c("link", "response")) {
      expect_equal(predict(model, new, type), unname(predict(fit, new, type)))
    }
    expect_equal(deviance(model), deviance(fit))
    expect_identical(nobs(model), nobs(fit))
    null <- outcome_family(input$outcome)$deviance(
      null_totals(input), model$link, input
    )
    expect_equal(null, fit$null.deviance)
    expect_identical(nrow(augment(model, new)), 9L)
    expect_length(predict(model, new[0, ]), 0)
    expect_true(all(is.na(predict(model, transform(new, z = NA)))))
    expect_refusal(predict(model, new[1:2]), "\"z\" for the offset")
    expect_refusal(predict(model, new, times = 1), "`times`")
  }
})

test_that("a summary leads with the family's score, and names its ratios", {
  skip_if_not_installed("survival")
  words <- c(
    "Fit R squared RMSE", "odds ratio.*Fit AUC",
    "rate ratio.*Fit deviance explained", "odds ratio.*Fit AUC",
    "hazard ratio.*Fit concordance"
  )
  for (i in seq_along(family_cases)) {
    case <- family_cases[[i]]
    input <- read_family(case$formula, d, family = case$family)
    totals <- 0.1 + d$a - 0.7 * d$b + input$offset
    held_out <- list(rows = 200:1, totals = rev(totals))
    model <- model_with(input, 0.1, c(1, -0.7), held_out = held_out)
    expect_equal(model$fit$teacher, model$fit$training)
    expect_match(printed(summary(model)), words[[i]])
    expect_match(printed(summary(model)), "Long model, held out")
    expect_match(printed(model), "add the offset, (z|log\\(z \\+ 1\\))\\.")
    expect_legible(drawn(plot(model)))
    expect_s3_class(fourier_spectrum(model), "fourier_spectrum")
  }
})

test_that("the explained shares are those of lm() and glm()", {
  fit <- stats::lm(quantity ~ a + b, d, weights = w)
  model <- model_like(fit, read_family(quantity ~ a + b, d, weights = w))
  expect_equal(model$fit$training[["r_squared"]], summary(fit)$r.squared)
  support <- c(weighted.mean(d$a, d$w), weighted.mean(d$b, d$w))
  expect_equal(tidy(model)$support, support)
  expect_equal(
    tidy(model)$importance,
    abs(unname(coef(fit)[-1])) * sqrt(support * (1 - support))
  )
  case <- family_cases[[3]]
  fit <- reference_fit(case, d)
  input <- read_family(case$formula, d, family = "poisson", weights = w)
  expect_equal(
    model_like(fit, input)$fit$training[["deviance_explained"]],
    1 - fit$deviance / fit$null.deviance
  )
})

test_that("trials are measured as their single successes and failures are", {
  single <- d[rep(1:200, d$won + d$lost), ]
  single$y <- sequence(d$won + d$lost) <= single$won
  expect_equal(
    fixed_learner(cbind(won, lost) ~ a + b, d, weights = w)$fit$training,
    fixed_learner(y ~ a + b, single, weights = w)$fit$training
  )
})

test_that("a model may have several totals, or no rules", {
  input <- read_family(factor(n) ~ a + b, d)
  model <- model_with(input, c(0, 1, 0), matrix(1:6 / 5, 2))
  chances <- predict(model, d, "prob")[cbind(1:200, d$n)]
  expect_equal(deviance(model), -2 * sum(log(chances)))
  input <- read_family(count ~ a, d, family = "poisson")
  empty <- model_with(input, 1, double())
  expect_equal(predict(empty, d[1:2, ]), exp(c(1, 1)))
})

test_that("an offset is one of a row's contributions", {
  skip_if_not_installed("survival")
  for (case in family_cases) {
    model <- fixed_learner(case$formula, d, family = case$family, weights = w)
    link <- predict(model, d, "link")
    sums <- function(why) c(rowsum(why$contribution, why$row))
    why <- explain_rows(model, d)
    expect_equal(sums(why), link)
    expect_identical(sum(startsWith(why$rule, "offset(")), 200L)
    expect_identical("(Intercept)" %in% why$rule, case$family != "cox")
    expect_equal(
      sums(explain_rows(model, d, "column")), link - weighted.mean(link, d$w)
    )
    expect_identical(nrow(explain_rows(model, d[0, ])), 0L)
  }
})

test_that("kept terms are measured, whether or not they are predictors", {
  fit <- stats::glm(count ~ z + a, stats::poisson, d)
  for (data in list(d, as.matrix(d))) {
    input <- read_family(count ~ a + b, data, family = "poisson")
    free <- read_monotone(NULL, input$predictors)
    kept <- kept_rules(~ z + a, input, bool_encoding(), free)
    input$predictors <-
      join_predictors(input$predictors, kept$predictors, c("a", "z"))
    model <- fitted_model(
      kept$rules, coef(fit)[[1]], coef(fit)[-1], input, "by_hand",
      kept = TRUE
    )
    expect_equal(deviance(model), deviance(fit))
    expect_equal(
      subset(tidy(model), rule == "z")$importance,
      coef(fit)[["z"]] * sqrt(mean((d$z - mean(d$z))^2))
    )
  }
})
