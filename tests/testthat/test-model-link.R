test_that("probabilities follow the link and its scale", {
  totals <- matrix(c(-2, 0, 1))
  shares <- total_probabilities(
    totals, hand_model()$outcome, new_link("vote", 3)
  )
  expect_equal(shares, cbind(no = plogis(-3 * totals[, 1]), yes = plogis(
    3 * totals[, 1]
  )))
})

test_that("huge totals do not overflow", {
  totals <- rbind(c(1e4, 0, -1e4), c(1e4, 1e4, 0))
  outcome <- three_class_model()$outcome
  shares <- total_probabilities(totals, outcome, new_link("softmax"))
  expect_equal(unname(shares), rbind(c(1, 0, 0), c(0.5, 0.5, 0)))
  expect_identical(total_classes(totals, outcome), c(1L, 1L))
})
