test_that("a search that cannot finish says so first, with an order that can", {
  set.seed(1)
  data <- data.frame(coin_flips(40, 20000), y = stats::runif(40) < 0.5)
  control <- search_control(max_nodes = 10)
  expect_message(
    expect_warning(
      find_correlated(y ~ ., data, control = control),
      class = "boolspec_inexact"
    ),
    "unlikely to\\s+finish.*max_order = 2"
  )
  expect_silent(find_correlated(y ~ ., data[-(1:19900)]))
})

test_that("many levels of few columns are not taken for a hopeless search", {
  packed <- list(rows = 2e5, column = rep(1:2, c(200, 100)), bits = raw())
  expect_lt(counting_seconds(packed, TRUE)[[3]], 1)
})

test_that("the warning says what was examined and what to change", {
  set.seed(1)
  x <- coin_flips(200, 40)
  control <- search_control(max_nodes = 100)
  expect_warning(
    find_correlated(x, stats::rnorm(200), control = control),
    "up to 2 conditions.*Finishing would take.*raise `max_nodes`.*max_order = 2"
  )
  warning <- capture_warnings(
    found <- find_correlated(
      x, stats::rnorm(200),
      min_order = 3, control = search_control(max_nodes = 5)
    )
  )
  expect_false(grepl("max_order|were all", warning))
  expect_match(printed(found), "stopped before")
  expect_false(grepl("min_support|the 0 possible", printed(found)))
})

test_that("durations are rounded to what a person would say", {
  expect_identical(
    vapply(c(0.2, 1.2, 100, 1234, 9e4, 1e8, 1e12), duration_text, ""),
    c(
      "under a second more", "about 1 more second", "about 100 more seconds",
      "about 21 more minutes", "about 25 more hours", "about 3 more years",
      "over a century"
    )
  )
})
