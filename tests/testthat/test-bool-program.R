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
