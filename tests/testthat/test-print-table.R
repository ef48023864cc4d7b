test_that("long rules wrap into lines that parse as the same code", {
  set.seed(1)
  data <- mixed_data(100, missing = 0.1)
  data$`a long name` <- sample(paste("level", letters[1:16]), 100, TRUE)
  encoder <- bool_encoder(data, encoding = bool_encoding(nominal = "binary"))
  rules <- many_rules(encoder)
  lines <- rules_lines(rules, 56)
  expect_gt(max(lengths(lines)), 2)
  expect_lte(max(nchar(unlist(lines))), 56)
  expect_identical(
    lapply(lines, function(text) str2lang(paste(text, collapse = "\n"))),
    lapply(rules_text(rules), str2lang)
  )
})

test_that("text never breaks inside a name or a label", {
  expect_identical(
    split_words("`a  b` == \"c \\\" d\", don't"),
    c("`a  b`", "==", "\"c \\\" d\",", "don't")
  )
})

test_that("wide characters count as two columns", {
  skip_if_not(l10n_info()[["UTF-8"]])
  wide <- strrep("\u5e74", 3)
  expect_identical(pad_left(c(wide, "a")), c(wide, "     a"))
  expect_length(fill_lines(c(wide, wide), 12), 2)
})

test_that("rounding never makes a share look certain", {
  expect_identical(
    percent_text(c(0, 1e-5, 0.5, 1 - 1e-5, 1, NA)),
    c("0.0%", "<0.1%", "50.0%", ">99.9%", "100.0%", "-")
  )
})

test_that("numbers of any size are short and aligned", {
  expect_identical(decimal_text(c(12.34, -0.01, NA)), c("12.3", "0.0", "-"))
  expect_identical(decimal_text(1.234e15), "1.23e+15")
  expect_identical(decimal_text(1.234e-9), "1.23e-09")
})
