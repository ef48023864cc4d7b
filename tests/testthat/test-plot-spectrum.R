test_that("a spectrum's plot returns its terms and its variance by order", {
  spectrum <- fourier_spectrum(~ a & b | c)
  page <- drawn(plot(spectrum))
  terms <- tidy(spectrum)
  expect_equal(
    page$value$terms, terms[terms$order > 0, ],
    ignore_attr = "row.names"
  )
  expect_identical(page$value$orders$share, summary(spectrum)$share)
  wanted <- c("a:b:c", "Constant term -0.25", "Share of variance")
  expect_identical(setdiff(wanted, page$text), character())
  expect_legible_at_any_size(spectrum)
})

test_that("the largest of very many terms are shown, and counted", {
  set.seed(1)
  spectrum <- fourier_spectrum(stats::rnorm(2^14, mean = 5))
  page <- drawn(plot(spectrum, type = "terms", n = 5))
  expect_equal(page$value, tidy(spectrum)[2:6, ], ignore_attr = "row.names")
  expect_true("Showing 5 of 16,383 terms" %in% page$text)
  expect_legible_at_any_size(spectrum, n = 50)
})

test_that("a spectrum that lacks terms says so", {
  spectrum <- fourier_spectrum(~ a & b & c)
  spectrum[c("threshold", "exact")] <- list(0.1, FALSE)
  text <- drawn(plot(spectrum))$text
  expect_match(text, "above 0.1", all = FALSE)
  expect_match(text, "Not exact", all = FALSE)
})

test_that("a model's spectrum is legible, with long names", {
  set.seed(1)
  model <- learn_low_degree(y ~ ., wordy_patients(), refine = FALSE)
  expect_legible_at_any_size(suppressMessages(fourier_spectrum(model)))
})

test_that("a constant has nothing to draw", {
  for (value in 0:1) {
    text <- drawn(plot(fourier_spectrum(rep(value, 4))))$text
    expect_length(grep("^There is no", text), 2)
  }
})

test_that("a spectrum with terms of one order has that order on its axis", {
  expect_silent(drawn(plot(fourier_spectrum(~a))))
})
