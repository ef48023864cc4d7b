skip_if_not_installed("survival")
d <- family_data()
cox <- list(formula = survival::Surv(time, event) ~ a + b, family = "cox")

test_that("a model of survival is that of coxph() and survfit()", {
  fit <- reference_fit(cox, d)
  model <- model_like(fit, read_family(cox$formula, d, weights = w))
  expect_equal(coef(model), c(a = coef(fit)[[1]], b = coef(fit)[[2]]))
  expect_equal(deviance(model), -2 * fit$loglik[[2]])
  expect_equal(
    model$fit$training, c(concordance = fit$concordance[["concordance"]])
  )
  link <- unname(predict(fit, d[1:9, ], reference = "zero"))
  expect_equal(predict(model, d[1:9, ]), link)
  expect_equal(predict(model, d[1:9, ], "response"), exp(link))
  times <- c(0, 1, 2.5, 7, 1000)
  curves <- summary(survival::survfit(fit, d[1:9, ]), times, extend = TRUE)
  expect_equal(
    predict(model, d[1:9, ], "survival", times = times),
    `dimnames<-`(t(curves$surv), list(NULL, times))
  )
  expect_identical(dim(predict(model, d[0, ], "survival", times = 1)), 0:1)
  expect_refusal(predict(model, d, "survival"), "`times`")
  model$hazard$time <- NULL
  expect_refusal(predict(model, d), "damaged")
})

test_that("counts are tied repeats, and an offset is part of the risk", {
  case <- family_cases[[5]]
  fit <- reference_fit(case, d[rep(1:200, d$n), ])
  input <- read_family(case$formula, d, weights = w, counts = n)
  model <- model_like(fit, input)
  expect_equal(deviance(model), -2 * fit$loglik[[2]])
  repeated <- model_like(fit, repeat_rows(input))
  expect_equal(model[c("fit", "hazard")], repeated[c("fit", "hazard")])
})

test_that("the concordance is the plain share of pairs, with any ties", {
  withr::local_seed(1)
  for (rows in c(2, 3, 10, 60, 60, 60)) {
    input <- list(
      y = sample(sample(rows, 1) + 1, rows, TRUE), rows = rows,
      event = stats::rbinom(rows, 1, 0.6), weights = stats::runif(rows)
    )
    score <- sample(sample(rows, 1), rows, TRUE)
    is_first <- outer(input$y, input$y, `<`) |
      (outer(input$y, input$y, `==`) & rep(input$event == 0, each = rows))
    pairs <- is_first * outer(input$event * input$weights, input$weights)
    wins <- (sign(outer(score, score, `-`)) + 1) / 2
    expect_equal(concordance_index(score, input), weighted.mean(wins, pairs))
  }
})

test_that("very many times of events leave a small model with a close curve", {
  big <- family_data(10000)
  big$time <- withr::with_seed(1, stats::rexp(10000, exp(big$a)))
  fit <- reference_fit(cox, transform(big, w = 1))
  model <- model_like(fit, read_family(cox$formula, big))
  expect_lt(utils::object.size(model), 60000)
  curve <- survival::survfit(fit, big[1, ], se.fit = FALSE)
  chances <- predict(model, big[1, ], "survival", times = curve$time)
  expect_lt(max(abs(chances - curve$surv)), 0.003)
})

test_that("times that differ only by rounding tie, as in coxph()", {
  skip_if_not_installed("survival")
  set.seed(1)
  d <- data.frame(a = runif(300) < 0.5, entry = round(runif(300, 40, 70), 1))
  exit <- round(d$entry + ceiling(rexp(300, exp(1.5 * d$a)) * 3) / 10, 1)
  d$y <- survival::Surv(exit - d$entry, runif(300) < 0.8)
  model <- learn_sparse(y ~ 1, d, keep = ~a, max_rules = 0)
  expect_equal(
    unname(coef(model)), unname(coef(survival::coxph(y ~ a, d))),
    tolerance = 1e-6
  )
})
