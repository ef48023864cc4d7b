thresholds <- function(x, ..., weights = NULL) {
  encoder <- bool_encoder(data.frame(x), ..., weights = weights)
  encoder$conditions$threshold[encoder$conditions$operator == ">"]
}

test_that("a threshold is the shortest decimal, nearest the midpoint", {
  gaps <- rbind(
    c(3, 4, 3), c(0, 1, 0), c(-1, 1, 0), c(-1, 0, -1), c(12, 18, 15),
    c(0.123, 0.31, 0.2), c(13, 27, 20), c(3, 15, 9), c(95, 130, 100),
    c(-2.57, -2.41, -2.5), c(1.1e-9, 1.3e-9, 1.2e-9), c(0.1, 0.2, 0.1),
    c(1e15 + 1, 1e15 + 2, 1e15 + 1), c(1, 1 + 2e-11, 1), c(-Inf, Inf, 0),
    c(3.14, Inf, 5), c(-Inf, -3, -5)
  )
  expect_identical(apply(gaps[, 1:2], 1, thresholds), gaps[, 3])
})

test_that("thresholds separate neighbours of any size, also as printed", {
  withr::local_seed(1)
  x <- c(rnorm(60) * 10^sample(-300:300, 60), 5e-324, .Machine$double.xmax)
  x <- c(x, x * (1 + 2e-11), round(runif(60), 6), -Inf, Inf, 0)
  x <- sort(unique(x))
  encoding <- bool_encoding(cuts = 1000)
  expect_identical(
    findInterval(thresholds(x, encoding = encoding), x), seq_along(x[-1])
  )
  d <- data.frame(x = c(x, NaN))
  expect_text_matches(many_rules(bool_encoder(d, encoding = encoding)), d)
})

test_that("quantiles part the rows evenly, and few values get every gap", {
  expect_identical(thresholds(1:100), seq(10, 90, 10))
  expect_identical(thresholds(1:100, encoding = bool_encoding(cuts = 1)), 50)
  expect_identical(thresholds(rep(1:10, 2^(1:10))), as.double(1:9))
})

test_that("a common value is cut off, and leaves the cuts to the others", {
  expect_identical(thresholds(c(rep(0, 5000), 1:90)), seq(0, 80, 10))
  middle <- thresholds(c(-33:50, rep(0, 5000)))
  expect_length(middle, 9)
  expect_true(all(c(-1, 0) %in% middle))
  expect_identical(thresholds(c(1:90, rep(91, 5000))), seq(10, 90, 10))
})

test_that("whole weights cut as repeated rows do", {
  withr::local_seed(1)
  for (method in rep(c("quantile", "entropy"), 10)) {
    x <- round(rnorm(60), 1)
    y <- rbinom(60, 1, 0.5)
    w <- rpois(60, 1)^2
    encoding <- bool_encoding(method)
    expect_identical(
      thresholds(x, y, weights = w, encoding = encoding),
      thresholds(rep(x, w), rep(y, w), encoding = encoding)
    )
  }
})

test_that("entropy finds the best cut, for classes and for a quantity", {
  withr::local_seed(1)
  impurity <- function(y, w) {
    if (is.numeric(y)) {
      return(sum(w * (y - weighted.mean(y, w))^2))
    }
    sums <- tapply(w, y, sum)
    -sum(sums * log(sums / sum(w)))
  }
  for (i in 1:20) {
    x <- c(NA, sample(-5:9, 49, replace = TRUE))
    y <- if (i %% 2 == 0) 1e6 + rnorm(50) else sample(letters[1:3], 50, TRUE)
    w <- runif(50)
    cost <- function(cut) {
      sides <- split(seq_along(x), x > cut)
      sum(vapply(sides, function(at) impurity(y[at], w[at]), 0))
    }
    found <- thresholds(x, y, weights = w, encoding = bool_encoding("entropy"))
    expect_equal(cost(found), min(vapply(-5:8, cost, 0)))
  }
  expect_refusal(thresholds(x, encoding = bool_encoding("entropy")), "outcome")
})

test_that("the user's own cuts are used where they split the rows", {
  d <- data.frame(
    age = c(20, 50, 70), day = as.Date("2020-01-01") + 0:2,
    size = ordered(1:3), wait = as.difftime(1:3, units = "hours"), s = "a"
  )
  own <- function(...) {
    encoded_text(d, encoding = bool_encoding(cuts = list(...)))
  }
  expect_identical(
    own(
      wait = as.difftime(90, units = "mins"), age = c(65, 40, 10, 70),
      day = as.Date("2020-01-02"), size = "2"
    ),
    c(
      "age > 40", "age > 65", "day > as.Date(\"2020-01-02\")",
      "size == \"3\"", "wait > as.difftime(1.5, units = \"hours\")"
    )
  )
  expect_refusal(own(agee = 1), "\"agee\"")
  expect_refusal(own(age = "40"), "Give numbers")
  expect_refusal(own(day = 3), "Give dates")
  expect_refusal(own(size = "9"), "its levels")
  expect_refusal(own(s = "a"), "no thresholds")
})
