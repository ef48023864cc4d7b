test_that("inputs come in the order of first use, or as given", {
  expect_identical(bool_function(~ b & !a | b)$inputs, c("b", "a"))
  f <- bool_function(~ b & !a, c("a", "unused", "b"))
  expect_identical(truth_values(f) < 0, with(all_rows(f$inputs), b & !a))
  expect_identical(bool_function(~x2, 3)$inputs, c("x1", "x2", "x3"))
  expect_identical(bool_function(~ a & b, 2)$inputs, c("a", "b"))
  expect_refusal(bool_function(~ a & b, "a"), "lacks \"b\"")
  expect_refusal(bool_function(~ a & b, 3), "A count stands for")
  expect_refusal(bool_function(~a, c("a", "a")), "different names")
  expect_refusal(bool_function(~a, list("a")), "a count or a vector of names")
})

test_that("a truth table is logical, numeric or a factor", {
  truth <- c(FALSE, TRUE, FALSE, FALSE)
  rows <- all_rows(c("a", "b"))
  expect_identical(predict(bool_function(truth, c("a", "b")), rows[2:1]), truth)
  expect_identical(predict(bool_function(factor(truth)), rows), truth)
  expect_identical(predict(bool_function(0:3), rows), c(0, 1, 2, 3))
  expect_refusal(bool_function(truth[-1]), "2\\^n values")
  expect_refusal(bool_function(logical()), "2\\^n values")
  expect_refusal(bool_function(c(TRUE, NA)), "row 2")
  expect_refusal(bool_function(c(Inf, 1)), "row 1")
  expect_refusal(bool_function(truth, 3), "has 2 inputs")
  expect_refusal(bool_function("a & b"), "one-sided formula")
  expect_refusal(bool_function(), "`f` is needed")
})

test_that("comparison and addition do arithmetic, highest bit first", {
  for (half in 1:4) {
    rows <- all_rows(bool_comparison(2 * half)$inputs)
    x <- binary_value(rows[1:half])
    y <- binary_value(rows[-(1:half)])
    expect_identical(predict(bool_comparison(2 * half), rows), x < y)
    for (bit in 0:half) {
      expected <- (x + y) %/% 2^bit %% 2 == 1
      f <- bool_addition(2 * half, bit)
      expect_identical(predict(f, rows), expected)
      expect_identical(truth_values(f) < 0, expected)
    }
  }
  expect_refusal(bool_comparison(3), "even")
  expect_refusal(bool_comparison(1e9), "to 1,000,000")
  expect_refusal(bool_addition(4, 3), "`bit` must be")
})
