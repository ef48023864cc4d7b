wrapped_lines <- function(...) strsplit(wrap_text(...), "\n")[[1]]

test_that("wrapped lines fit and lose no character", {
  withr::local_pdf(NULL)
  set.seed(1)
  pieces <- c("age > 40", " & ", " | ", "W", "i", "a_b", ":", ", ", "0.5")
  for (i in 1:30) {
    text <- paste(sample(pieces, 25, TRUE), collapse = "")
    width <- stats::runif(1, 0.3, 3)
    lines <- wrapped_lines(text, width, 200)
    expect_lte(max(text_inches(lines)), width)
    expect_identical(
      gsub(" ", "", paste(lines, collapse = "")), gsub(" ", "", text)
    )
  }
})

test_that("a rule breaks between its conditions", {
  withr::local_pdf(NULL)
  width <- text_inches("age > 40 & dose <=")
  expect_identical(
    wrapped_lines("age > 40 & dose <= 0.5", width, 5),
    c("age > 40 &", "dose <= 0.5")
  )
})

test_that("text that is cut short says so", {
  withr::local_pdf(NULL)
  lines <- wrapped_lines(strrep("i", 1e5), 2, 3)
  expect_identical(endsWith(lines, "..."), c(FALSE, FALSE, TRUE))
  expect_lte(max(text_inches(lines)), 2)
})

test_that("characters that the device lacks become codes", {
  skip_if_not(l10n_info()[["UTF-8"]])
  withr::local_pdf(NULL, encoding = "ISOLatin1")
  expect_identical(drawable("\u00f6\n\u5e74"), "\u00f6 <U+5E74>")
  expect_identical(drawable("a\xff"), "a<ff>")
})

test_that("a name breaks after a hyphen, but a number keeps its sign", {
  expect_identical(break_lines("Provence-Alpes", 13, 2), "Provence-\nAlpes")
  expect_identical(break_lines("aaaaaa1e-0500", 12, 2), "aaaaaa1e-050\n0")
})
