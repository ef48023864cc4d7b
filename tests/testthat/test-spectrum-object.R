test_that("a dense spectrum and its list of terms give the same sums", {
  set.seed(1)
  values <- rnorm(2^12)
  dense <- spectrum_sums(fourier_spectrum(values))
  listed <- spectrum_sums(fourier_spectrum(values, threshold = 1e-12))
  expect_equal(dense[names(listed)], listed)
  expect_identical(dense$count, choose(12, 0:12))
  expect_equal(dense$largest, order(-abs(walsh(values)))[1:100])
})

test_that("a threshold costs the norm only if it leaves terms out", {
  norm <- function(...) spectral_norm(fourier_spectrum(~ a & b | c, ...))
  expect_identical(c(norm(), norm(threshold = 0.1)), c(2.5, 2.5))
  expect_refusal(norm(threshold = 0.5), "only some")
})

test_that("a damaged spectrum is an error", {
  damage <- list(
    list(dense = 1:3), list(p = c(2, 2)), list(inputs = "a"),
    list(noise = NULL), list(dense = NULL), list(format_version = 99L)
  )
  for (change in damage) {
    spectrum <- utils::modifyList(fourier_spectrum(~ a & b), change)
    expect_error(tidy(spectrum), class = "boolspec_error")
  }
  spectrum <- fourier_spectrum(~ a & b, threshold = 0.1)
  spectrum$terms$input[[1]] <- 9L
  expect_error(coef(spectrum), "damaged", class = "boolspec_error")
})
