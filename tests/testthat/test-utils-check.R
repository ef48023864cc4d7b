test_that("checks name the argument, what it must be and what it is", {
  f <- function(top) check_count(top, min = 1, max = 1e6, allow_null = TRUE)
  expect_identical(f(3), 3)
  expect_null(f(NULL))
  for (bad in list(0, 1.5, NA, NaN, Inf, "3", 1:2, TRUE, list(1), 1e9)) {
    expect_refusal(f(bad), "`top` must be a whole number from 1 to 1,000,000")
  }
})

test_that("Inf is a number only where it is allowed", {
  expect_identical(check_count(Inf, max = 10, allow_inf = TRUE), Inf)
  expect_refusal(check_number(Inf), "a number")
  expect_refusal(check_number(-Inf, allow_inf = TRUE), "or `Inf`")
})

test_that("flags and choices are strict", {
  expect_true(check_flag(TRUE))
  expect_refusal(check_flag(NA), "`TRUE` or `FALSE`")
  bases <- c("and", "or")
  expect_identical(check_choice(bases, bases), "and")
  expect_identical(check_choice(bases, bases, multiple = TRUE), bases)
  expect_identical(check_choice(c("or", "or"), bases, multiple = TRUE), "or")
  expect_refusal(check_choice("an", bases), "not \"an\"")
  expect_refusal(check_choice(character(), bases, multiple = TRUE), "or more")
  expect_refusal(check_choice("{stop()}", bases), "\\{stop\\(\\)\\}")
})

test_that("a misspelt argument is an error with a hint, and is not run", {
  f <- function(x, ...) check_dots_empty(...)
  expect_null(f(1))
  expect_refusal(search_control(thread = stop("run")), "Did you mean `threads`")
  expect_refusal(f(1, 2), "unnamed")
  g <- function(...) check_dots_empty(...)
  expect_refusal(g(zzz = 1), "no argument `zzz`")
})

test_that("the arguments of other model functions get advice", {
  expect_refusal(learn_sparse(am ~ wt, mtcars, subset = hp > 90), "rows first")
  expect_refusal(find_correlated(am ~ wt, mtcars, family = 1), "type decides")
  found <- find_correlated(am ~ wt, mtcars)
  expect_refusal(predict(found, data = mtcars), "`newdata`")
})

test_that("an encoding's arguments point to bool_encoding()", {
  expect_refusal(learn_sparse(am ~ ., mtcars, special = 1), "bool_encoding")
  expect_refusal(find_correlated(am ~ ., mtcars, cuts = 3), "bool_encoding")
})
