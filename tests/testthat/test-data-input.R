d <- data.frame(a = 1:6, b = c("u", "v"), y = c(0, 0, 1, 1, 0, 1))

test_that("every way to give a formula and data is the same", {
  expected <- read_data(y ~ ., d)
  expect_identical(read_data(y ~ ., data = d), expected)
  expect_identical(read_data(data = d, formula = y ~ .), expected)
  expect_identical(read_data(d, formula = y ~ .), expected)
  expect_identical(d |> read_data(y ~ .), expected)
  same <- setdiff(names(expected), "origin")
  expect_identical(read_data(d[1:2], d$y)[same], expected[same])
})

test_that("other arguments are errors", {
  expect_refusal(learn_sparse(y ~ ., d, wieghts = a), "Did you mean `weights`")
  expect_refusal(read_data(y ~ ., d, 3), "unnamed")
  expect_refusal(read_data(y ~ ., d, data = d), "either a formula")
  expect_refusal(read_data(), "either a formula")
  expect_refusal(read_data(d), "no outcome")
  expect_refusal(read_data(~a, d), "no outcome")
  expect_refusal(read_data(1:6, d$y), "`x` must be a data frame")
  expect_refusal(read_data(formula = "y ~ .", data = d), "must be a formula")
  expect_refusal(read_data("y ~ .", d), "`x` must be")
})

test_that("other named arguments can be split off, unevaluated", {
  given <- split_arguments(y ~ ., data = d, top = stop())
  expect_identical(given$rest, "top")
})

test_that("no rows and no predictors are errors", {
  expect_refusal(read_data(y ~ ., d[0, ]), "no rows")
  expect_refusal(read_data(y ~ ., d["y"]), "no predictors")
  expect_refusal(read_data(y ~ 1, d), "no predictors")
  expect_refusal(read_data(matrix(0, 6, 0), d$y), "no predictors")
})

test_that("rows with a missing outcome are dropped, with a count", {
  d$y[c(2, 4)] <- NA
  expect_message(input <- read_data(y ~ ., d), "Dropped 2 rows")
  expect_identical(input$kept, c(1L, 3L, 5L, 6L))
  expect_identical(input$predictors$values[[1]], input$kept)
  d$y <- NA
  expect_refusal(read_data(y ~ ., d), "missing in every row")
})

test_that("a spreadsheet's empty rows are dropped", {
  sheet <- read.csv(text = "a,b,y\n1,u,no\n2,v,yes\n,,\n,,")
  expect_message(input <- read_data(y ~ ., sheet), "Dropped 2 rows")
  expect_identical(input$outcome$levels, c("no", "yes"))
})

test_that("no row is dropped for a missing predictor", {
  d$a[1] <- NA
  expect_identical(read_data(y ~ log(a) + b, d)$rows, 6L)
})

test_that("a part of an input keeps its classes and levels, silently", {
  input <- read_data(y ~ ., d, weights = c(1, 1, 2, 2, 1, 2))
  part <- expect_silent(input_rows(input, c(1, 5)))
  expect_identical(part$outcome, input$outcome)
  expect_identical(part$y, c(1L, 1L))
  expect_identical(part$kept, c(1L, 5L))
  expect_null(part$weights)
  expect_identical(levels(part$predictors$values[[2]]), c("u", "v"))
  expect_identical(input_rows(input, -1)$rows, 5L)
})
