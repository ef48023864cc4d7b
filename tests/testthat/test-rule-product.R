# Products of up to four of `inputs`, with two rules of other bases among them.
product_model <- function(inputs = c("a", "b c", "d", "e", "unused", "g")) {
  terms <- list(integer(), 1L, c(2L, 3L), c(1L, 3L, 4L, 6L), c(1L, 6L), 2:3)
  p <- c(0.2, 0.3, 0.5, 1 / 3, 0.5, 0.9)
  rules <- input_rule_set(inputs, terms, "product", p)
  rules$basis[5:6] <- c("xor", "and")
  new_basis_model(
    rules, 1, c(2, -3, 0.5, 0.25, 4, 1), rep(0.5, 6),
    list(name = "f", type = "numeric"), new_link("identity"), "learn_km"
  )
}

product_grid <- expand.grid(rep(list(c(FALSE, TRUE)), 6))
names(product_grid) <- c("a", "b c", "d", "e", "unused", "g")

test_that("a product's value, its text and its conditions all agree", {
  model <- product_model()
  data <- product_grid[rep(1:64, 33), ][-1, ]
  text <- names(coef(model))[-1]
  expect_true("(0.3 - `b c`)/sqrt(0.21) * (0.5 - d)/0.5" %in% text)
  values <- sapply(text, function(rule) eval(str2lang(rule), data) + 0)
  expect_equal(rules_values(model$rules, data), unname(values))
  expect_equal(predict(model, data), c(cbind(1, values) %*% coef(model)))
  expect_identical(coef(model)[[1]], 3)

  table <- rule_conditions(model)
  expect_identical(is.na(table$p), table$basis != "product")
  for (rule in split(table, table$rule)[model$rules$basis == "product"]) {
    factors <- Map(
      function(x, p) (p - x) / sqrt(p * (1 - p)), data[rule$column], rule$p
    )
    expect_equal(Reduce(`*`, factors), unname(values[, rule$rule[[1]]]))
  }
})

test_that("a product has no support, and its importance is its coefficient", {
  table <- tidy(product_model())
  products <- table[table$basis == "product", ]
  expect_identical(products$support, rep(NA_real_, 3))
  expect_identical(products$importance, c(3, 0.5, 0.25))
  expect_identical(glance(product_model())$conditions, 11L)
})

test_that("products take any shape of new data", {
  model <- product_model()
  expected <- predict(model, product_grid)
  x <- as.matrix(product_grid)
  expect_identical(predict(model, unname(x)), expected)
  expect_identical(predict(model, x[, 6:1] + 0), expected)
  expect_identical(augment(model, product_grid[-5])$.pred, expected)
  expect_identical(predict(model, x[0, ]), double())
  expect_identical(dim(rules_values(model$rules, x[0, ])), c(0L, 5L))
  expect_refusal(predict(model, unname(x)[, -1]), "no names")
  expect_refusal(predict(model, product_grid[-1]), "no column \"a\"")
  x[!x] <- NA
  expect_warning(
    missing <- predict(model, x, missing = "false"),
    class = "boolspec_unseen"
  )
  expect_identical(missing, expected)
})

test_that("long products print within the line, as code", {
  model <- product_model()
  lines <- capture.output(summary(model))
  expect_lte(max(nchar(lines)), 80)
  expect_match(join_words(lines), "points times its value")
  wrapped <- vapply(rules_lines(model$rules, 40), paste, "", collapse = "\n")
  expect_identical(
    lapply(wrapped, str2lang), lapply(rules_text(model$rules), str2lang)
  )
})

test_that("a damaged product is an error", {
  model <- product_model()
  for (p in list(NULL, 0.5, rep(1, 5), rep(NA_real_, 5), letters[1:5])) {
    model$rules$conditions$p <- p
    expect_refusal(predict(model, product_grid), "damaged")
  }
  model <- product_model()
  model$rules$columns$position[[1]] <- 7L
  expect_refusal(predict(model, product_grid), "damaged")
})
