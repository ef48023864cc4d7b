test_that("a rule of several totals is stored once", {
  rules <- list(
    basis = c("and", "or"), order = c(2L, 2L), support = c(0.2, 0.7),
    literal = c(1L, 2L, 1L, 2L)
  )
  sum <- bind_sums(list(
    list(rules = rules, intercept = 1, coefficients = c(2, 3)),
    list(rules = no_rules, intercept = 4, coefficients = double()),
    list(rules = found_subset(rules, 2), intercept = 5, coefficients = 6)
  ))
  expect_identical(sum$rules$basis, c("and", "or"))
  expect_identical(sum$intercept, c(1, 4, 5))
  expect_identical(sum$coefficients, cbind(c(2, 3), 0, c(0, 6)))
})
