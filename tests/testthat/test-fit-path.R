test_that("each length is the least squares fit to the row's own fold", {
  withr::local_seed(1)
  values <- matrix(runif(240), 60)
  taught <- drop(values %*% c(1, 0, 4, 2)) + matrix(rnorm(180, sd = 0.1), 60)
  kept <- rnorm(60)
  weight <- runif(60)
  fold <- rep(1:3, 20)
  problem <- list(
    responses = list(new_response("gaussian", kept, weight)),
    pinned = list(dense = cbind(kept)), offset = double(60)
  )
  teacher <- list(held_out = list(curvature = weight), fold_links = taught)
  copy <- imitation_problem(problem, 1, teacher, 1:60, values, rep(TRUE, 4))
  expect_identical(copy$ranked, c(3L, 4L, 1L, 2L))
  # The folds share an intercept.
  means <- apply(taught, 2, weighted.mean, weight)
  expected <- sapply(0:4, function(size) {
    x <- cbind(1, kept, values[, copy$ranked[seq_len(size)]])
    fitted <- lm.wfit(x, taught, weight)$fitted.values
    fitted[cbind(1:60, fold)] - means[fold] + mean(means)
  })
  links <- nested_links(copy, copy$ranked, 0:4, fold)
  expect_equal(links, expected, tolerance = 1e-6)
})

test_that("a path runs from no rules to about the long model, in any family", {
  d <- clinic()
  lefts <- alist(ill, size, stage, cbind(hits, 4 - hits), visits)
  if (rlang::is_installed("survival")) {
    lefts <- c(lefts, quote(survival::Surv(time, dead)))
  }
  for (left in lefts) {
    model <- seeded(learn_sparse(
      rlang::new_formula(left, quote(x + flag + g)), d,
      family = if (identical(left, quote(visits))) "poisson"
    ))
    path <- drawn(plot(model, type = "path"))$value
    ends <- path[c(1, nrow(path)), ]
    measure <- names(path)[[2]]
    expect_identical(ends$rules, c(0L, glance(model)$rules))
    expect_equal(ends[1, 2], model$fit$baseline[[measure]], tolerance = 0.01)
    expect_equal(ends[2, 2], model$fit$teacher[[measure]], tolerance = 0.1)
    expect_equal(model$path$teacher, model$fit$teacher[[measure]])
  }
  expect_legible_at_any_size(model, type = "path")
  expect_match(drawn(plot(model, type = "path"))$text, "hopeful", all = FALSE)
})

test_that("a model without a path says why", {
  d <- clinic(60)
  expect_refusal(plot(learn_low_degree(ill ~ x, d), type = "path"), "no path")
  page <- drawn(plot(learn_sparse(ill ~ x, d, max_rules = 0), type = "path"))
  expect_true("The model learned no rules." %in% page$text)
})

test_that("a path does not end ahead of the long model", {
  expect_equal(without_luck(c(9, 5, 2), c(0, 2, 4), 3), c(9, 5.5, 3))
  expect_equal(without_luck(c(9, 2.2, 2), c(0, 2, 4), 3), c(9, 3, 3))
  expect_equal(without_luck(c(0.5, 0.9), 0:1, 0.8), c(0.5, 0.8))
  expect_equal(without_luck(c(0.5, 0.7), 0:1, 0.8), c(0.5, 0.7))
})
