d <- data.frame(id = 1:6, a = c(1, 10, 100), b = 6:1, y = c("p", "q"))
term_names <- function(...) read_data(...)$predictors$name

test_that("terms are added and removed as by terms()", {
  formulas <- c(
    y ~ . - id, y ~ b + a, y ~ a + ., y ~ . - (id + a), y ~ . - a + a - 1,
    y ~ 0 + log(a) + I(a * b), y ~ -1 + (a + b), log(a) ~ . - y, y ~ a + a,
    y ~ log(a) + b - log(a)
  )
  for (formula in formulas) {
    expected <- attr(terms(formula, data = d), "term.labels")
    expect_setequal(term_names(formula, d), expected)
  }
  expect_identical(term_names(y ~ b + a + y, d), c("b", "a"))
})

test_that("the outcome may be computed", {
  input <- read_data(I(y == "p") ~ ., d)
  expect_identical(input$predictors$name, c("id", "a", "b"))
  expect_identical(input$outcome$positive, "TRUE")
  expect_identical(input$y, rep(2:1, 3))
})

test_that("variables may come from the formula's environment", {
  u <- 1:4
  v <- c(0, 0, 1, 1)
  expect_identical(term_names(v ~ u), "u")
  expect_refusal(read_data(v ~ .), "needs `data`")
  expect_refusal(read_data(y ~ u, d), "4 values")
})

test_that("computed terms print as code that selects the same rows", {
  withr::local_seed(1)
  encoder <- bool_encoder(
    y ~ log(a) + I(a / b) + (b > 2) + scale(id) + factor(b %% 3), d
  )
  rules <- many_rules(encoder)
  expect_text_matches(rules, d)
  expect_identical(
    rules_evaluate(rules, d[2, ]), rules_evaluate(rules, d)[2, , drop = FALSE]
  )
  expect_refusal(predict(encoder, d[-2]), "no column \"a\"")
})

test_that("what a rule can't express is an error", {
  expect_refusal(read_data(y ~ a:b, d), "interaction `a:b`")
  expect_refusal(read_data(y ~ a * b, d), "interaction")
  expect_refusal(read_data(y ~ .^2, d), "interaction")
  expect_refusal(read_data(y ~ a + offset(b), d), "Offsets")
  expect_refusal(read_data(y ~ poly(b, 2), d), "poly")
  expect_refusal(read_data(y ~ a + 2, d), "not a column")
  expect_refusal(read_data(y ~ log(y), d), "log\\(y\\)")
})

test_that("an absent column's error lists the columns found", {
  misread <- read.csv(text = "a;class\n1;p\n2;q")
  expect_refusal(read_data(class ~ ., misread), "\"a.class\"")
  expect_refusal(read_data(I(class == "p") ~ ., misread), "separator")
  expect_refusal(read_data(y ~ . - ID, d), "no column \"ID\"")
})

test_that("20,000 columns are read by a dot, and 3,000 by name", {
  withr::local_seed(1)
  wide <- as.data.frame(matrix(runif(40 * 20000) < 0.5, 40))
  encoder <- bool_encoder(V1 ~ ., wide)
  expect_length(encoder$conditions$column, 19999)
  expect_lt(object.size(new_rule_set(encoder, "or", 150L, 1:150)), 1e5)
  chosen <- names(wide)[2:3001]
  expect_identical(term_names(reformulate(chosen, "V1"), wide), chosen)
})

test_that("a computed term needs no data, and follows new data", {
  u <- c(1, 10, 100, 1000)
  encoder <- bool_encoder(~ log(u, 10))
  holds <- predict(encoder, data.frame(u = 20))
  expect_identical(c(holds), c(TRUE, TRUE, FALSE))
  expect_refusal(predict(encoder, data.frame(v = 1:4)), "no column \"u\"")
  found <- find_correlated(d$y ~ d$a + log(d$b), top = 1)
  expect_match(tidy(found)$rule, "d$", fixed = TRUE)
})
