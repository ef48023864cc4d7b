test_that("wrapped lines fit and lose no character", {
  withr::local_pdf(NULL)
  set.seed(1)
  pieces <- c("age > 40", " & ", " | ", "W", "i", "a_b", ":", ", ", "0.5")
  for (i in 1:30) {
    text <- paste(sample(pieces, 25, TRUE), collapse = "")
    width <- stats::runif(1, 0.3, 3)
    lines <- wrap_text(text, width, 10, 100)
    expect_lte(max(text_inches(lines, 10)), width)
    expect_identical(
      gsub(" ", "", paste(lines, collapse = "")), gsub(" ", "", text)
    )
  }
})

test_that("a rule breaks between its conditions", {
  withr::local_pdf(NULL)
  width <- text_inches("age > 40 & dose <=", 10)
  expect_identical(
    wrap_text("age > 40 & dose <= 0.5", width, 10, 5),
    c("age > 40 &", "dose <= 0.5")
  )
})

test_that("text that is cut short says so", {
  withr::local_pdf(NULL)
  lines <- wrap_text(strrep("i", 1e5), 2, 10, 3)
  expect_identical(endsWith(lines, "..."), c(FALSE, FALSE, TRUE))
  expect_lte(max(text_inches(lines, 10)), 2)
})

test_that("characters that the device lacks become codes", {
  skip_if_not(l10n_info()[["UTF-8"]])
  withr::local_pdf(NULL, encoding = "ISOLatin1")
  expect_identical(drawable("\u00f6\n\u5e74"), "\u00f6 <U+5E74>")
  expect_identical(drawable("a\xff"), "a<ff>")
})

test_that("a name breaks after a hyphen, but a number keeps its sign", {
  expect_equal(line_end("Provence-Alpes"), 9)
  expect_equal(line_end("aaaaaa1e-0500"), 12)
})
