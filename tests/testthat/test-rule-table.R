d <- data.frame(x = 1:3, m = c(1, 2, NA), s = c("a", "b", "c"), f = 1:3 > 1)
encoder <- bool_encoder(d)

test_that("a negation becomes a condition of its own", {
  expect_identical(rules_text(many_rules(encoder, 0))[-(1:9)], c(
    "x <= 1", "x <= 2", "(m <= 1 | is.na(m))", "(m > 1 | is.na(m))",
    "!is.na(m)", "s != \"a\"", "s != \"b\"", "s != \"c\"", "!f"
  ))
})

test_that("a rule set holds only what it uses, and so does a subset", {
  rules <- new_rule_set(
    encoder, c("and", "or", "xor"), c(3L, 0L, 2L), c(1L, -2L, 9L, 6L, 9L)
  )
  expect_identical(rules$columns$name, c("x", "s", "f"))
  expect_identical(rules_columns(rules), list(
    c("x", "f"), character(), c("s", "f")
  ))
  expect_identical(
    rules_subset(rules, 3:2),
    new_rule_set(encoder, c("xor", "or"), c(2, 0), c(6, 9))
  )
  expect_identical(rules_text(rules_subset(rules, FALSE)), character())
  expect_identical(rules_columns(rules_subset(rules, FALSE)), list())
})

test_that("rules on a factor of 5,000 levels stay small", {
  d <- data.frame(x = rep(sprintf("level %04d", 1:5000), 2))
  rules <- new_rule_set(bool_encoder(d), rep("or", 50), rep(3L, 50), 1:150)
  expect_lt(object.size(rules), 5e4)
  expect_silent(rules_evaluate(rules, d))
  expect_warning(rules_evaluate(rules, data.frame(x = "Level 0001")), "taken")
})

test_that("joined rule sets keep their rules", {
  withr::local_seed(1)
  d <- coded_data(60, 0.1)
  a <- graded_rules(d, coded_encoding, 3)
  b <- graded_rules(d, coded_encoding, 8, linear = TRUE)
  both <- open_saved(bind_rules(a, b), shape = rules_shape)
  expect_identical(rules_text(both), c(rules_text(a), rules_text(b)))
  expect_identical(
    rules_values(both, d), cbind(rules_values(a, d), rules_values(b, d))
  )
  expect_false(anyDuplicated(both$columns$name) > 0)
  none <- rules_subset(a, 0)
  expect_identical(rules_text(bind_rules(none, b)), rules_text(b))
})
