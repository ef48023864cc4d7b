test_that("numbers are taken as they are, and a second level is -1", {
  x <- all_inputs(2)
  and <- x$a & x$b
  signed <- c(0.5, 0.5, 0.5, -0.5)
  of <- function(y, ...) coef(fourier_spectrum(x, y, ...))
  expect_identical(of(and), signed)
  expect_identical(of(factor(and + 0)), signed)
  expect_identical(of(factor(and + 0, 0:2)), signed)
  expect_identical(of(1 - 2 * and), signed)
  expect_identical(of(and + 0), c(1, -1, -1, 1) / 4)
  expect_identical(of(and + 0, positive = 1), signed)
  expect_identical(of(ifelse(and, "a", "b"), positive = "a"), signed)
  expect_identical(of(rep(TRUE, 4)), c(-1, 0, 0, 0))
  expect_identical(of(rep(3, 4)), c(3, 0, 0, 0))
  expect_error(of(c("a", "b", "c", "a")), "two", class = "boolspec_error")
  expect_error(of(c(1, 2, Inf, 1)), "infinite", class = "boolspec_error")
  expect_error(of(and, wieghts = 1), "weights", class = "boolspec_error")
})

test_that("every way to give a table reads the same", {
  x <- all_inputs(3)
  y <- c(3, 1, 4, 1, 5, 9, 2, 6)
  data <- cbind(x, y = y)
  expected <- walsh(y) / 8
  expect_identical(coef(fourier_spectrum(y ~ ., data)), expected)
  expect_identical(coef(fourier_spectrum(data, y ~ .)), expected)
  expect_identical(
    coef(fourier_spectrum(formula = y ~ ., data = data)), expected
  )
  expect_identical(coef(fourier_spectrum(x = x, y = y)), expected)
  for (table in list(as.matrix(x), x + 1, 2 * x - 1, lapply(x, factor))) {
    table <- if (is.matrix(table)) table else data.frame(table)
    spectrum <- fourier_spectrum(table, y)
    expect_identical(coef(spectrum), expected)
    expect_identical(predict(spectrum, table[8:1, ]), rev(y))
  }
  skip_if_not_installed("Matrix")
  sparse <- Matrix::Matrix(as.matrix(x) + 0, sparse = TRUE)
  for (method in c("fast", "recursive")) {
    spectrum <- fourier_spectrum(sparse, y, method = method)
    expect_identical(coef(spectrum), expected)
  }
})

test_that("a column with missing values or more levels is encoded", {
  x <- data.frame(a = c(TRUE, NA, FALSE, TRUE), b = c("u", "v", "w", "z"))
  spectrum <- estimated_spectrum(x, 1:4)
  bits <- cbind(x$a %in% TRUE, x$b %in% c("v", "z"), x$b %in% c("w", "z"))
  expect_equal(coef(spectrum), colMeans(1:4 * basis_matrix(bits)))
})

test_that("constant and repeated yes/no columns stay inputs beside others", {
  x <- data.frame(
    a = c(0, 1, 0, 1), twin = c(0, 1, 0, 1), never = FALSE, same = "u",
    size = c(10, 20, 30, 40)
  )
  y <- c(1, 2, 7, 9)
  spectrum <- estimated_spectrum(x, y)
  expect_identical(spectrum$inputs[1:3], c("a", "twin", "never"))
  expect_match(spectrum$inputs[[4]], "^size > 2")
  bits <- cbind(x[1:3], x$size > 25)
  expect_equal(coef(spectrum), colMeans(y * basis_matrix(bits)))
  expect_output(print(spectrum), "No input comes from \"same\"")
})
