d <- data.frame(
  a = c(1, 5, 2, 6, 3, 4), w = c(2L, 0L, 1L, 1L, 3L, 1L),
  id = c("p", "q", "p", "r", "r", "s"), y = c(0, 1, 0, 1, 1, 0)
)

test_that("a role is a vector or a column, which `.` then leaves out", {
  expected <- read_data(y ~ a, d, counts = d$w, groups = d$id)
  expect_identical(expected$weights, c(2, 1, 1, 3, 1))
  expect_identical(expected$groups, c(1L, 1L, 2L, 2L, 3L))
  expect_identical(expected$kept, c(1L, 3:6))
  name <- "w"
  fields <- c("predictors", "weights", "counts", "groups", "kept")
  for (input in list(
    read_data(y ~ ., d, counts = w, groups = id),
    read_data(y ~ ., d, counts = name, groups = factor(id)),
    read_data(d[1:3], d$y, counts = w, groups = "id")
  )) {
    expect_identical(input[fields], expected[fields])
  }
  names_with <- function(...) read_data(..., groups = id)$predictors$name
  expect_identical(names_with(y ~ ., d, weights = w / sum(w)), "a")
  expect_identical(names_with(y ~ ., d, weights = 1 / a), c("a", "w"))
  expect_identical(names_with(y ~ . + w, d, weights = w), c("a", "w"))
})

test_that("with x and y a variable wins over a column, even if it is NULL", {
  read <- function(w) read_data(d[1:2], d$y, weights = w)
  expect_null(read(NULL)$weights)
  expect_identical(read(NULL)$predictors$name, c("a", "w"))
  expect_identical(read(1:6)$rows, 6L)
  w <- 1:6
  expect_identical(read_data(y ~ a, d, weights = w)$rows, 5L)
})

test_that("weights have a mean of 1 over the cases, and multiply counts", {
  input <- read_data(y ~ a, d, weights = a / 7, counts = w)
  expect_equal(input$weights, with(d[-2, ], a * w * 8 / sum(a * w)))
  expect_null(read_data(y ~ a, d, weights = 9 * (w > 0))$weights)
})

test_that("whole, unequal weights are refused where their meaning matters", {
  w <- rep(1:2, 16)
  run <- function(f, ...) f(am ~ wt, mtcars, weights = w, ...)
  both <- "counts = w.*weights = w / sum"
  for (f in c(learn_sparse, learn_largest, learn_low_degree, cross_validate)) {
    expect_refusal(run(f), both)
  }
  expect_refusal(run(find_correlated, permutations = 9), both)
  counted <- function(f, ...) f(am ~ wt, mtcars, counts = w, ...)
  # Only counts add rows.
  scores <- function(f) tidy(f(find_correlated))[c("rule", "score", "support")]
  expect_equal(scores(run), scores(counted))
  expect_equal(
    coef(run(learn_largest, refine = FALSE)),
    coef(counted(learn_largest, refine = FALSE))
  )
  spectrum <- function(f) coef(suppressMessages(f(fourier_spectrum)))
  expect_equal(spectrum(run), spectrum(counted))
})

test_that("hardhat's weights mean what they say", {
  skip_if_not_installed("hardhat")
  input <- read_data(y ~ a, d, weights = hardhat::frequency_weights(w))
  expect_identical(input$counts, c(2, 1, 1, 3, 1))
  expect_false(input$may_be_counts)
  input <- read_data(y ~ a, d, weights = hardhat::importance_weights(w))
  expect_null(input$counts)
  expect_equal(input$weights, c(2, 1, 1, 3, 1) / 1.6)
  expect_false(input$may_be_counts)
})

test_that("bad weights, counts and groups are errors", {
  read <- function(...) read_data(y ~ a, d, ...)
  expect_refusal(read(weights = 1:2), "2 values")
  expect_refusal(read(weights = c(1:5, -1)), "row 6")
  expect_refusal(read(counts = c(NA, 1:5)), "`counts`.*row 1")
  expect_refusal(read(weights = rep(0, 6)), "all zero")
  expect_refusal(read(weights = w, counts = +(w == 0)), "zero")
  expect_refusal(read(weights = id), "numeric")
  expect_refusal(read(weights = nowhere), "weights")
  expect_refusal(read(groups = "{ID}"), "names no column")
  expect_refusal(read(counts = a / 2), "whole")
  expect_refusal(read(counts = rep(1e300, 6)), "at most")
  expect_refusal(read(groups = as.list(id)), "`groups` must")
  expect_refusal(read(groups = replace(id, 3, NA)), "missing in row 3")
  expect_identical(read(groups = replace(id, 2, NA), counts = w)$rows, 5L)
})

test_that("a level a row is no ID where the rows are counted", {
  towns <- data.frame(town = letters[1:20], y = c(9, 1:19 / 10), n = 5)
  expect_identical(
    tidy(find_correlated(y ~ ., towns, counts = n, top = 1))$rule,
    "town == \"a\""
  )
})
