test_that("a newer format gets a clear error", {
  encoder <- bool_encoder(iris)
  encoder$format_version <- 2L
  expect_refusal(predict(encoder, iris), "newer version")
  for (version in list(NULL, NA, "1", 0L, 1:2)) {
    encoder$format_version <- version
    expect_refusal(predict(encoder, iris), "damaged")
  }
})

test_that("damage to any field of a rule set is an error", {
  withr::local_seed(1)
  d <- mixed_data(20)
  rules <- many_rules(bool_encoder(d, encoding = bool_encoding(cuts = 1)))
  paths <- c(
    as.list(names(rules)), Map(c, "conditions", names(rules$conditions)),
    Map(c, "columns", names(rules$columns))
  )
  for (path in paths) {
    damaged <- rules
    damaged[[path]] <- rules[[path]][-1]
    expect_refusal(rules_evaluate(damaged, d), "damaged")
  }
  for (path in list("order", "condition", c("conditions", "column"))) {
    for (value in c(NA, -1L, .Machine$integer.max)) {
      damaged <- rules
      damaged[[path]][[1]] <- value
      expect_refusal(rules_evaluate(damaged, d), "damaged")
    }
  }
  rules$conditions$operator[[1]] <- "%in%"
  expect_refusal(rules_text(rules), "damaged")
})
