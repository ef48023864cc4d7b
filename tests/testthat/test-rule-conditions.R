test_that("the table of conditions is enough to evaluate the rules", {
  withr::local_seed(1)
  d <- mixed_data(50, 0.1)
  rules <- many_rules(bool_encoder(d, encoding = bool_encoding(cuts = 1)))
  model <- model_of(rules, d)
  rules <- model$rules
  table <- rule_conditions(model)
  expect_named(
    table, c("rule", "basis", "column", "operator", "value", "if_missing")
  )
  answer <- function(column, operator, value, if_missing) {
    x <- d[[column]]
    holds <- if (is.null(value)) {
      operator == "!is.na"
    } else {
      match.fun(operator)(x, value)
    }
    ifelse(is.na(x), if_missing, holds)
  }
  rebuilt <- vapply(split(table, table$rule), function(rule) {
    join <- list(and = `&`, or = `|`, xor = xor)[[rule$basis[[1]]]]
    Reduce(join, do.call(Map, c(answer, rule[3:6])))
  }, logical(50))
  expect_identical(unname(rebuilt), rules_evaluate(rules, d))
})

test_that("only a search or a model has rules", {
  expect_refusal(rule_conditions(iris), "a search result or a model")
  expect_refusal(
    rule_conditions(structure(list(), class = "basis_search")), "damaged"
  )
})
