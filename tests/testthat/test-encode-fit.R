test_that("a complete column of two values is one condition", {
  d <- data.frame(
    a = c(TRUE, FALSE), b = c(0, 1), c = c(5, 2), d = c("y", "n"),
    e = factor(c("u", "w"), c("w", "v", "u"))
  )
  expected <- c("a", "b > 0", "c > 3", "d == \"y\"", "e == \"u\"")
  expect_identical(encoded_text(d), expected)
  thesis <- bool_encoding("entropy", "binary")
  expect_identical(encoded_text(d, 0:1, encoding = thesis), expected)
})

test_that("missing values add the other direction and is.na()", {
  d <- data.frame(x = c(0, 1, 2, NaN), a = c(TRUE, NA, FALSE, TRUE))
  expect_identical(encoded_text(d), c(
    "x > 0", "x > 1", "x <= 0", "x <= 1", "is.na(x)", "a", "!a", "is.na(a)"
  ))
  expect_identical(
    encoded_text(d, encoding = bool_encoding(missing = "false")),
    c("x > 0", "x > 1", "a")
  )
  expect_identical(encoded_text(data.frame(x = c(1, NA))), "is.na(x)")
})

test_that("constant, all-missing and duplicated columns give no conditions", {
  d <- data.frame(
    one = 1, none = NA, a = c(0L, 1L, 1L), a2 = c(0, 1, 1), word = "w",
    x = c(2.5, NA, -0), x2 = c(2.5, NaN, 0), s = c("u", "v", "v")
  )
  d$s2 <- factor(d$s)
  d$s3 <- factor(d$s, c("z", "v", "u"))
  d$other <- c("p", "q", "q")
  rules <- encoder_rules(bool_encoder(d))
  expect_identical(rules$columns$name, c("a", "x", "s", "other"))
  expect_refusal(bool_encoder(d[1:2]), "No column gives a condition")
})

test_that("a 0/1 column is told from one that differs only in its last row", {
  for (rows in c(63, 64, 65, 128, 129)) {
    a <- rep_len(0:1, rows)
    d <- data.frame(a, b = replace(a, rows, 2L), c = replace(a, rows, NA))
    expect_length(encoded_text(d), 1 + 2 + 3)
  }
})

test_that("the thesis's encoding gives Wisc 1 four bits for each score", {
  skip_if_not_installed("MASS")
  d <- MASS::biopsy[-1]
  d[1:9] <- lapply(d[1:9], factor)
  encoding <- bool_encoding("entropy", "binary", missing = "false")
  expect_length(encoded_text(class ~ ., d, encoding = encoding), 36)
  expect_length(encoded_text(Species ~ ., iris, encoding = encoding), 4)
})

test_that("the thesis's encoding gives its counts of inputs", {
  counts <- c(
    chess = 37, german = 24, heart = 16, spect = 22, voting = 16, wisc1 = 36,
    wisc2 = 33, wisc3 = 30
  )
  for (name in names(counts)) {
    d <- read_shared(sprintf("data/thesis/%s.csv", name), na.strings = "")
    nominal <- switch(name, heart = c(3, 7, 13), wisc1 = 1:9)
    d[nominal] <- lapply(d[nominal], factor)
    text <- encoded_text(class ~ ., d,
      encoding = bool_encoding("entropy", "binary")
    )
    expect_length(text, counts[[name]])
  }
})

test_that("a time limit stops the encoding, and the next call works", {
  x <- withr::with_seed(1, cbind(x = runif(2e6)))
  # The limit holds only while C runs, so R cannot notice it in C's place.
  limited_call <- function(routine, request) {
    force(request)
    on.exit(setTimeLimit())
    setTimeLimit(cpu = 0.01)
    .Call(routine, request)
  }
  scan <- scan_columns
  environment(scan) <- rlang::env(environment(scan), .Call = limited_call)
  input <- read_data(x, seq_along(x))
  expect_error(scan(input, bool_encoding(), integer(), list()), "time limit")
  expect_length(encoded_text(x[1:5, , drop = FALSE]), 4)
})
