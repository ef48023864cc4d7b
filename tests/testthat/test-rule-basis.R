test_that("a basis's verdict and its product form agree with evaluation", {
  grid <- expand.grid(rep(list(c(FALSE, TRUE)), 4))
  encoder <- bool_encoder(grid)
  for (basis in rule_bases) {
    for (order in 0:4) {
      rules <- new_rule_set(encoder, basis, order, seq_len(order))
      holds <- rules_evaluate(rules, grid)[, 1]
      true <- unname(rowSums(grid[seq_len(order)]))
      expect_identical(true %in% rules_true_for(rules)[[1]], holds)
      form <- known_bases[[basis]]
      product <- form$on^true * form$off^(order - true)
      expect_equal(form$shift + form$times * product, holds + 0)
    }
  }
})
