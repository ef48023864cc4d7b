test_that("spectra and their summaries print", {
  expect_snapshot({
    print(fourier_spectrum(~ a & b | c), n = 3)
    fourier_spectrum(~ a & b, p = c(0.2, 0.7), threshold = 0.5)
    summary(fourier_spectrum(yield ~ N + P + K, npk))
    summary(fourier_spectrum(TRUE))
    fourier_spectrum(model_of_terms(40, list(1:40), "xor", 2))
  })
})

test_that("a large spectrum prints its largest terms without a full list", {
  set.seed(1)
  values <- sample(c(-1, 1), 2^14, replace = TRUE)
  rows <- function(...) {
    lines <- utils::capture.output(print(fourier_spectrum(values, ...), n = 30))
    grep("x[0-9]", lines, value = TRUE)
  }
  expect_length(rows(), 30)
  expect_identical(rows(), rows(threshold = 1e-9))
})

test_that("some columns of a summary print as a data frame", {
  expect_output(print(summary(fourier_spectrum(~a))[1:2]), "1 +1 +1")
})

test_that("inputs named by their columns are explained only if there are any", {
  heading <- function(...) {
    spectrum <- suppressMessages(fourier_spectrum(...))
    paste(utils::capture.output(spectrum), collapse = " ")
  }
  expect_match(heading(mpg ~ am + vs, mtcars), "named by its +column")
  model <- learn_low_degree(mpg ~ cyl, mtcars, max_order = 1)
  expect_false(grepl("named by", heading(model)))
})
