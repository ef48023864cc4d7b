test_that("packed bits are the conditions, on rows not fitted on too", {
  withr::local_seed(1)
  d <- cbind(mixed_data(200, 0.1), y = 0:1)
  input <- read_data(y ~ ., d)
  encoder <- fit_encoder(input_rows(input, 101:200), bool_encoding())
  for (rows in c(1, 63, 64, 65, 128, 129)) {
    packed <- pack_input(encoder, input_rows(input, seq_len(rows)))
    bits <- unpack_bits(packed$bits, length(packed$column))
    expect_identical(nrow(bits), 64L * as.integer(ceiling(rows / 64)))
    expect_identical(
      bits[seq_len(rows), ], unname(predict(encoder, d)[seq_len(rows), ])
    )
    expect_false(any(bits[-seq_len(rows), ]))
  }
  expect_false(is.unsorted(packed$column))
})

test_that("a negation is plain where it prints without one", {
  withr::local_seed(1)
  for (missing in c(0, 0.1)) {
    input <- read_data(mixed_data(90, missing), rep(0:1, 45))
    encoder <- fit_encoder(input, bool_encoding())
    plain <- pack_input(encoder, input)$plain_negation
    text <- rules_text(many_rules(encoder, 0))[-seq_along(plain)]
    expect_identical(plain, !grepl("!|is.na", text))
  }
})

test_that("sparse conditions list the rows that differ from zero", {
  skip_if_not_installed("Matrix")
  x <- Matrix::Matrix(cbind(c(0, -2, 0, 3), c(0, 0, 1, 0)), sparse = TRUE)
  input <- read_data(x, c(0, 1, 0, 1))
  packed <- pack_input(fit_encoder(input, bool_encoding()), input)
  expect_identical(packed$flipped, c(TRUE, FALSE, FALSE))
  expect_identical(packed$start, c(0, 1, 2, 3))
  expect_identical(packed$row, c(1L, 3L, 2L))
  x@i[[1]] <- 99L
  expect_refusal(bool_encoder(x), "damaged")
})
