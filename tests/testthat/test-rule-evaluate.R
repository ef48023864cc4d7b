test_that("sums are the product of the rules and their weights", {
  withr::local_seed(1)
  d <- mixed_data(130, 0.1)
  rules <- many_rules(bool_encoder(d))
  weights <- matrix(rnorm(3 * length(rules$order)), ncol = 3)
  expected <- rules_evaluate(rules, d) %*% weights
  expect_equal(rules_sum(rules, d, weights), expected)
  expect_identical(dim(rules_sum(rules, d[0, ], weights)), c(0L, 3L))
  expect_identical(
    rules_sum(rules_subset(rules, 0), d, weights[0, ]), matrix(0, 130, 3)
  )
  expect_refusal(rules_sum(rules, d, weights[-1, ]), "damaged")
  expect_refusal(rules_sum(rules, d, NULL), "damaged")
})

test_that("bits from the search's output are those of its rule set", {
  skip_if_not_installed("Matrix")
  withr::local_seed(1)
  x <- matrix(sample(c(-1, 0, 0, 2, NA), 280, replace = TRUE), 70)
  basis <- rep(c("and", "or", "xor"), 4)
  order <- rep(0:3, 3)
  literal <- sample(c(-20:-1, 1:20), sum(order))
  for (data in list(x, Matrix::Matrix(x, sparse = TRUE))) {
    input <- read_data(data, rep(0:1, 35))
    encoder <- fit_encoder(input, bool_encoding())
    packed <- pack_input(encoder, input)
    bits <- unpack_bits(rules_bits(packed, basis, order, literal), 12)
    rules <- new_rule_set(encoder, basis, order, literal)
    expect_identical(bits[1:70, ], rules_evaluate(rules, x))
    expect_false(any(bits[-(1:70), ]))
    for (bad in c(0L, 21L, -21L, NA)) {
      expect_refusal(rules_bits(packed, "and", 1L, bad), "damaged")
    }
    expect_refusal(rules_bits(packed, "nand", 1L, 1L), "damaged")
    expect_refusal(rules_bits(packed, "and", 2L, 1L), "damaged")
    packed$rows <- 3L
    expect_refusal(rules_bits(packed, "and", 1L, 1L), "damaged")
  }
})

test_that("a ramp's value is exactly that of its text, on any data", {
  withr::local_seed(1)
  for (missing in c(0, 0.15)) {
    d <- coded_data(100, missing)
    rules <- graded_rules(d, coded_encoding, 60)
    text <- rules_text(rules)
    other <- coded_data(70, 0.15)
    other$`a b`[1:3] <- c(Inf, -Inf, NaN)
    units(other$wait) <- "mins"
    values <- suppressWarnings(rules_values(rules, other))
    expect_identical(values, text_values(text, other))
    predictors <- read_data(rev(d), seq_len(100))$predictors
    expect_equal(rules_values_on(rules, predictors), text_values(text, d))
  }
})

test_that("a linear term is its value, and NA where that is missing", {
  d <- data.frame(x = c(2, 3, 5, -1), g = c(TRUE, FALSE, TRUE, TRUE))
  encoder <- bool_encoder(d, encoding = bool_encoding(special = list(x = -1)))
  encoder$conditions <- new_conditions(1:2, c("linear", "true"), c(NA, 0))
  rules <- new_rule_set(encoder, c("linear", "linear"), 1:2, c(1, 1, -2))
  expect_identical(rules_text(rules)[[2]], "replace(x, x == -1, NA) * (!g)")
  d$x[[3]] <- NA
  expect_identical(
    suppressWarnings(rules_sum(rules, d, c(1, 10))), matrix(c(2, 33, NA, NA))
  )
})

test_that("a sparse matrix gives the values of a dense one", {
  skip_if_not_installed("Matrix")
  withr::local_seed(1)
  x <- matrix(rnorm(400) * (runif(400) < 0.3), 100)
  x[1:9, 2] <- c(NA, 9, 9)
  colnames(x) <- letters[1:4]
  encoding <- bool_encoding(cuts = 2, special = list(a = 0, b = 9))
  rules <- graded_rules(x, encoding, linear = TRUE)
  sparse <- Matrix::Matrix(x, sparse = TRUE)
  expect_identical(rules_values(rules, sparse), rules_values(rules, x))
  expect_identical(
    bool_encoder(sparse, encoding = encoding),
    bool_encoder(x, encoding = encoding)
  )
})
