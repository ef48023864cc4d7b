test_that("one-hot makes a condition for each level in use", {
  d <- data.frame(x = factor(c("c", "a", "d"), c("d", "c", "b", "a")))
  expect_identical(encoded_text(d), sprintf("x == \"%s\"", c("d", "c", "a")))
})

test_that("binary spells the declared position, and missing is all false", {
  withr::local_seed(1)
  for (count in c(5, 200)) {
    position <- c(seq_len(count - 1), NA)
    d <- data.frame(x = factor(rep(position, 2), seq_len(count) - 1))
    encoding <- bool_encoding(nominal = "binary", missing = "false")
    encoder <- bool_encoder(d, encoding = encoding)
    bits <- unname(predict(encoder, d))
    spelt <- drop(bits %*% 2^(seq_len(ncol(bits)) - 1))
    expect_identical(spelt, rep(c(position[-count], 0), 2))
    expect_text_matches(many_rules(encoder), d)
  }
})

test_that("an ID is left out with a message, and no more in folds", {
  d <- data.frame(id = paste0("p", 1:30), x = 1:30, y = 0:1)
  expect_message(text <- encoded_text(y ~ ., d), "Left out \"id\"")
  expect_match(text, "^x")
  part <- input_rows(read_data(y ~ ., d), 1:20)
  expect_silent(fit_encoder(part, bool_encoding()))
})
