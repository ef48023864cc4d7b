test_that("the table of conditions is enough to evaluate the rules", {
  withr::local_seed(1)
  d <- coded_data(50, 0.1)
  rules <- many_rules(bool_encoder(d, encoding = coded_encoding))
  model <- model_of(bind_rules(rules, graded_rules(d, coded_encoding)), d)
  table <- rule_conditions(model)
  expect_named(table, c(
    "rule", "basis", "column", "operator", "value", "if_missing", "special",
    "true_for"
  ))
  answer <- function(column, operator, value, if_missing, special) {
    x <- d[[column]]
    holds <- if (is.null(value)) {
      operator == "!is.na"
    } else if (operator == "ramp") {
      ramp(x, value[1], value[2])
    } else {
      match.fun(operator)(x, value)
    }
    ifelse(is.na(x) | x %in% special, if_missing, holds)
  }
  rebuilt <- vapply(split(table, table$rule), function(rule) {
    answers <- do.call(Map, c(answer, rule[3:7]))
    if (rule$basis[[1]] == "ramp") {
      return(Reduce(`*`, answers))
    }
    as.double(Reduce(`+`, answers) %in% rule$true_for[[1]])
  }, double(50))
  expect_equal(unname(rebuilt), rules_values(model$rules, d))
})

test_that("only a search or a model has rules", {
  expect_refusal(rule_conditions(iris), "a search result or a model")
  expect_refusal(
    rule_conditions(structure(list(), class = "basis_search")), "damaged"
  )
})
