test_that("shares, importance and bands are those of the refits", {
  d <- clinic(90)
  model <- learn_largest(size ~ x + g + years, d, top = 2, refine = FALSE)
  stable <- seeded(column_stability(model, d, times = 6))
  refits <- lapply(seeded(sample.int(.Machine$integer.max, 6)), function(seed) {
    rows <- withr::with_seed(seed, sort(sample.int(90, replace = TRUE)))
    update(model, data = d[rows, ])
  })
  all <- do.call(rbind, lapply(refits, column_importance))
  table <- tidy(stable)
  expect_equal(table$share, as.vector(table(all$column)[table$column]) / 6)
  expect_equal(table$importance, rowsum(all[[2]], all[[1]])[table$column, ] / 6,
    ignore_attr = TRUE
  )
  curve <- subset(drawn(plot(reloaded(stable)))$value, column == "x")
  each <- sapply(refits, column_effect, "x", curve$value)
  expect_equal(curve$high, apply(each, 1, quantile, 0.95, names = FALSE))
  expect_match(printed(stable), "6 refits on resampled rows, from 90 rows")
})

test_that("groups are drawn whole, and copies share a group", {
  withr::local_seed(1)
  input <- read_data(data.frame(x = 1:30), 1:30)
  for (units in list(1:30, rep(1:10, 3), rep(1:2, 15))) {
    drawn <- resampled_input(input, units)
    expect_identical(drawn$groups, codes_of(units[drawn$kept]))
    expect_identical(drawn$rows, 30L)
    expect_gt(max(drawn$groups), 1)
    copies <- tabulate(drawn$kept, 30)
    expect_equal(copies, ave(copies, units))
  }
})

test_that("a real column lasts, and workers give the same result", {
  d <- clinic(450)
  model <- seeded(learn_sparse(ill ~ x + years, d, max_rules = 1, groups = id))
  alone <- seeded(column_stability(model, d, times = 3))
  expect_equal(tidy(alone)[1, 1:2], data.frame(column = "x", share = 1))
  expect_match(printed(alone), "resampled groups")
  local_workers()
  control <- search_control(progress = TRUE)
  shared <- suppressMessages(
    seeded(column_stability(model, d, times = 3, control = control))
  )
  expect_identical(shared, alone)
})

test_that("a rare class, long names and no rules can all be shown", {
  d <- wordy_patients()
  d$y <- replace(as.character(d$y), 1, "rare")
  model <- learn_largest(y ~ ., d, top = 3, refine = FALSE)
  expect_legible_at_any_size(seeded(column_stability(model, d, times = 4)))
  d <- clinic(60)
  empty <- column_stability(learn_sparse(ill ~ x, d, max_rules = 0), d, 2)
  expect_match(printed(empty), "Neither the model nor any refit")
  expect_true("No refit uses a column." %in% drawn(plot(empty))$text)
})

test_that("what cannot be refitted is refused", {
  d <- clinic(60)
  model <- learn_low_degree(d[1:2], d$ill, max_order = 1)
  expect_refusal(column_stability(model, d), "`y` again")
  expect_refusal(column_stability(model, d, y = d$size), "same classes")
  expect_refusal(column_stability(model, d, 1, y = d$ill), "`times`")
  expect_refusal(
    column_stability(model, d, y = d$ill, groups = rep(1, 60)), "one group"
  )
  expect_refusal(column_stability(hand_model(), d), "does not record")
})

test_that("millions of counted cases are resampled one by one", {
  d <- expand.grid(a = c(FALSE, TRUE), b = c(FALSE, TRUE), y = c(FALSE, TRUE))
  p <- plogis(-1 + 0.5 * d$a + 0.1 * d$b)
  d$n <- round(5e5 * ifelse(d$y, p, 1 - p))
  set.seed(1)
  model <- learn_sparse(y ~ a + b, d, counts = n)
  expect_equal(tidy(column_stability(model, d, times = 5))$share, c(1, 1))
})
