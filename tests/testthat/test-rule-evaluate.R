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
