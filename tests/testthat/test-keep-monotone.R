test_that("monotone gives a direction for each predictor", {
  d <- mixed_data(20)[c("real", "text", "size", "flag")]
  predictors <- read_data(d, 1:20)$predictors
  read <- function(monotone) read_monotone(monotone, predictors)
  expect_identical(
    read(c(size = -1, real = 1, text = 0)),
    c(real = 1L, text = 0L, size = -1L, flag = 0L)
  )
  expect_identical(unname(read(NULL)), integer(4))
  bad <- list(1, "real", c(real = 2), c(real = NA), c(real = 1, real = 1))
  for (monotone in bad) {
    expect_refusal(read(monotone), "names each column once")
  }
  expect_refusal(read(c(age = 1)), "\"age\", which is not among")
  expect_refusal(read(c(text = 1)), "`text`, which is text")
})

test_that("a column that another term reads can't be monotone", {
  predictors <- read_data(mpg ~ wt + I(wt^2) + log(hp), mtcars)$predictors
  for (monotone in list(c(wt = 1), c("I(wt^2)" = 1))) {
    expect_refusal(read_monotone(monotone, predictors), "changes with it")
  }
  expect_identical(read_monotone(c("log(hp)" = 1), predictors)[[3]], 1L)
})

test_that("a kept term's coefficient is bounded, or the term is refused", {
  withr::local_seed(1)
  d <- mixed_data(200)
  d$count <- d$count + 4
  signs <- function(keep) {
    kept_in(keep, d, c(count = 1, real = -1, size = 1, flag = 1))$sign
  }
  expect_identical(
    signs(~ count + real + bit + flag + log(count) + (size <= "M")),
    c(1L, -1L, 0L, 1L, 1L, -1L)
  )
  expect_identical(
    signs(~ ramp(real, 1, 0) + (count < 5) * (real > 0) + count:pair),
    c(1L, -1L, -1L, -1L, 1L, 1L)
  )
  unbounded <- c(
    ~size, ~ (count == 3), ~ I((count - 9)^2), ~ count:bit, ~ flag:bit + bit,
    ~ count:(count > 3), ~ ramp(count, 0, 9):ramp(real, 0, 1)
  )
  for (keep in unbounded) {
    expect_refusal(signs(keep), "can't hold with the kept term")
  }
})

test_that("a column that plainly runs against monotone is named", {
  withr::local_seed(1)
  d <- data.frame(income = runif(400), noise = runif(400))
  d$y <- ifelse(runif(400) < d$income, "good", "bad")
  d$income[d$y == "good"][1:120] <- -9999
  fit <- function(formula, ...) {
    learn_sparse(formula, d, ...,
      max_rules = 0, monotone = c(income = -1, noise = 1),
      encoding = bool_encoding(special = list(income = -9999))
    )
  }
  expect_message(
    fit(y ~ .), "\"income\" plainly.*positive class, \"good\"",
    class = "boolspec_message"
  )
  expect_no_message(fit(y ~ ., positive = "bad"))
  expect_message(fit(5 * (y == "good") ~ .), "Check the signs")
  skip_if_not_installed("survival")
  d$time <- rexp(400, exp(3 * pmax(d$income, 0)))
  expect_message(fit(survival::Surv(time) ~ income + noise), "hazard")
  expect_no_message(fit(survival::Surv(1 / time) ~ income + noise))
})
