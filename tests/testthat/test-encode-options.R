test_that("each option is checked", {
  expect_refusal(bool_encoding("quant"), "`numeric`")
  expect_refusal(bool_encoding(nominal = 1), "`nominal`")
  expect_refusal(bool_encoding(missing = FALSE), "`missing`")
  for (cuts in list(0, 1.5, c(40, 65), list(1), list(a = NA), list(a = Inf))) {
    expect_refusal(bool_encoding(cuts = cuts), "`cuts`")
  }
  expect_refusal(bool_encoder(iris, encoding = "entropy"), "`encoding`")
})

test_that("the thesis's encoding has no conditions for missing values", {
  expect_identical(bool_encoding()$missing, "condition")
  expect_identical(bool_encoding("entropy", "binary")$missing, "false")
  asked <- bool_encoding("entropy", "binary", missing = "condition")
  expect_identical(asked$missing, "condition")
})
