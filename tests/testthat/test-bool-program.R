test_that("a compiled formula, and its printed text, agree with R", {
  withr::local_seed(1)
  rows <- all_rows(c("a", "b", "odd name", "d"))
  for (i in 1:80) {
    code <- random_code(names(rows), 4)
    f <- bool_function(as_formula(code), names(rows))
    expected <- code_truth(code, rows)
    expect_identical(predict(f, rows), expected)
    text <- function_text(f, 1e4)
    expect_identical(code_truth(str2lang(text), rows), expected)
  }
})

test_that("a formula is never evaluated, and odd parts are named", {
  expect_refusal(bool_function(~ a & stop("ran")), "this use of `stop`")
  expect_refusal(bool_function(~ a + b), "this use of `\\+`")
  expect_refusal(bool_function(~ xor(a)), "this use of `xor`")
  expect_refusal(bool_function(~ xor(x = a, y = b)), "unnamed arguments")
  expect_refusal(bool_function(~ a & 1), "can't hold 1")
  expect_refusal(bool_function(~ a | NA), "can't hold NA")
  expect_refusal(bool_function(y ~ a), "one-sided")
  expect_refusal(bool_function(~.), "name each input")
  expect_identical(
    bool_function(~ boolspec::parity(a, b)), bool_function(~ xor(a, b))
  )
})

test_that("a formula may nest to any depth", {
  code <- quote(a)
  for (i in 1:50000) {
    code <- call("|", call("&", code, quote(b)), quote(c))
  }
  rows <- all_rows(c("a", "b", "c"))
  f <- bool_function(as_formula(code))
  expect_identical(predict(f, rows), with(rows, a & b | c))
  expect_equal(spectral_norm(as_formula(code)), spectral_norm(~ a & b | c))
  expect_match(printed(f), "...", fixed = TRUE)
  expect_refusal(as_bool_tree(as_formula(code)), "must be a DNF")
  expect_refusal(bool_function(as_formula(call("+", code, 1))), "this use of")
})

test_that("a formula that repeats its parts past the limit is refused", {
  code <- quote(a)
  for (i in 1:40) {
    code <- call("&", code, code)
  }
  expect_refusal(bool_function(as_formula(code)), "5,000,000 operators")
})

test_that("a formula may compare n_true() with numbers", {
  grid <- expand.grid(a = 0:1 > 0, b = 0:1 > 0, c = 0:1 > 0, d = 0:1 > 0)
  formulas <- c(
    ~ n_true(a, b, c) >= 2, ~ !n_true(a, !b, c & d) == 1 | a & b,
    ~ n_true(a, b, c, d) %in% c(0, 2:3), ~ parity(d, !(n_true(a, b) < 1.5)),
    ~ n_true(a, n_true(b, c, d) != 2, a) <= 1, ~ n_true(a, b) %in% 9:2,
    ~ a & n_true(b) > 3, ~ a & boolspec::n_true() == 0
  )
  for (formula in formulas) {
    f <- bool_function(formula)
    wanted <- eval(formula[[2]], grid)
    expect_identical(predict(f, grid), wanted)
    text <- formula_text(f, 400, name_text)
    expect_identical(eval(str2lang(text), grid), wanted)
  }
  expect_refusal(bool_function(~ n_true(a, b)), "n_true")
  expect_refusal(bool_function(~ n_true(a, b) >= k), "written out")
})
