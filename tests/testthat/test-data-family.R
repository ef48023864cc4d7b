d <- family_data(40)

type_of <- function(y, ...) read_family(d[1:2], y, ...)$outcome$type

test_that("the family is read from the outcome, or as it is named", {
  expect_identical(type_of(d$count), "numeric")
  expect_identical(type_of(+d$class), "binary")
  expect_identical(type_of(cbind(d$won, d$lost)), "trials")
  for (family in list("poisson", stats::poisson, stats::poisson())) {
    expect_identical(type_of(+d$class, family = family), "count")
  }
  expect_identical(type_of(d$class, family = stats::gaussian), "numeric")
  expect_equal(read_family(class ~ a, d, family = "gaussian")$y, +d$class)
  expect_identical(type_of(d$class, family = stats::binomial()), "binary")
  expect_identical(type_of(d$n, family = "multinomial"), "multiclass")
})

test_that("rows without trials, an outcome or an offset are dropped", {
  d[1, c("won", "lost")] <- 0
  d$lost[[2]] <- d$z[[3]] <- NA
  messages <- capture_messages(
    input <- read_family(cbind(won, lost) ~ a + offset(z) + offset(2 * w), d)
  )
  expect_length(messages, 2)
  expect_identical(input$kept, 4:40)
  rest <- d[4:40, ]
  expect_identical(input$trials, rest$won + rest$lost)
  expect_identical(input$y, rest$won / input$trials)
  expect_identical(input$offset, rest$z + 2 * rest$w)
  expect_identical(input$predictors$name, "a")
})

test_that("a bad family, or one that does not suit, is an error", {
  expect_refusal(type_of(d$count, family = "gamma"), "`family` must be one of")
  expect_refusal(type_of(d$count, family = stats::quasipoisson), "`family`")
  expect_refusal(type_of(d$count, family = 3), "`family`")
  expect_refusal(type_of(d$count, family = mean), "family")
  expect_refusal(type_of(d$class, family = stats::binomial("probit")), "link")
  expect_refusal(type_of(d$z, family = "binomial"), "two classes")
  expect_refusal(type_of(factor(d$n), family = "binomial"), "two classes")
  expect_refusal(type_of(factor(d$n), family = "poisson"), "counts")
  expect_refusal(type_of(d$time, family = "cox"), "Surv")
  expect_refusal(type_of(d$count - 1, family = "poisson"), "-1.*not negative")
  expect_refusal(type_of(d$z, family = "poisson"), "whole")
  expect_refusal(type_of(0 * d$z, family = "poisson"), "only zeros")
  expect_refusal(type_of(cbind(d$z, 1)), "whole")
  expect_refusal(type_of(cbind(d$n, 0)), "only successes")
  expect_refusal(type_of(cbind(d$n, 1), positive = 1), "`positive`")
})

test_that("survival times must be right-censored, and have an event", {
  skip_if_not_installed("survival")
  times <- survival::Surv(d$time, d$event)
  input <- read_family(d[1:2], times)
  expect_equal(input[c("y", "event")], list(y = d$time, event = +d$event))
  expect_identical(outcome_family(input$outcome)$as_given(input), times)
  events <- rowsum(input$event, input_folds(input, 4))
  expect_lte(max(events) - min(events), 1)
  expect_refusal(type_of(survival::Surv(d$time, 0 * d$z)), "no event")
  expect_refusal(type_of(survival::Surv(-d$z, d$time, d$event)), "counting")
  expect_refusal(type_of(times, family = "poisson"), "counts")
  expect_refusal(learn_boosted(d[1:2], times), "learn_sparse")
})

test_that("a bad offset is an error, and any offset is one elsewhere", {
  expect_refusal(read_family(n ~ a + offset(log(count)), d), "infinite in row")
  expect_refusal(read_family(n ~ a + offset(d$z), d), "no column")
  expect_refusal(read_family(n ~ a + offset(factor(z)), d), "one number")
  expect_refusal(read_family(n ~ a + offset(), d), "one argument")
  expect_refusal(read_family(factor(n) ~ a + offset(z), d), "two classes")
  expect_refusal(find_correlated(n ~ a + stats::offset(z), d), "learn_sparse")
  expect_refusal(learn_boosted(n ~ a, d, family = "poisson"), "learn_sparse")
})
