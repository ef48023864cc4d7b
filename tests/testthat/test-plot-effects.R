test_that("an effect is the mean link at that value, less the mean link", {
  d <- expand.grid(
    x = c(1:30 / 2, -99, NA), g = c("u", "v", "w"), flag = c(TRUE, FALSE),
    k = 0:2, stringsAsFactors = FALSE
  )
  d$y <- with(d, 2 * ramp(x, 3, 12) * flag + (g == "u" | k == 2) + x %in% -99)
  model <- seeded(learn_sparse(
    y ~ ., d,
    encoding = bool_encoding(special = list(x = -99))
  ))
  table <- drawn(plot(model, type = "effects"))$value
  expect_identical(unique(table$column), column_importance(model)$column)
  expect_identical(
    table$level[table$column == "x" & is.na(table$value)], c("-99", "missing")
  )
  expect_identical(table$level[table$column == "k"], c("0", "1", "2"))
  expected <- Map(function(column, value, level) {
    if (!is.na(level)) {
      value <- type.convert(level, "missing", as.is = TRUE)
    }
    mean(predict(model, replace(d, column, value))) - mean(predict(model, d))
  }, table$column, table$value, table$level)
  expect_equal(table$effect, unname(unlist(expected)))
})

test_that("effects are legible with long names, dates, classes and levels", {
  d <- wordy_patients()
  d$day <- as.Date("2020-01-01") + 9 * seq_len(nrow(d))
  d$town <- paste("town number", seq_len(nrow(d)) %% 25)
  for (top in c(1, 50)) {
    model <- learn_largest(
      y ~ ., d,
      top = top, refine = FALSE, max_order = 2, encoding = bool_encoding()
    )
    expect_legible_at_any_size(model, type = "effects")
  }
  model <- learn_low_degree(Species ~ ., iris, max_order = 1)
  expect_legible_at_any_size(model, type = "effects")
})

test_that("a curve of one date has an axis", {
  table <- data.frame(
    column = "day", type = "date", value = 18262, level = NA, effect = 1
  )
  panel <- cells_panel(table, "day", 1, NULL)
  expect_legible(drawn(draw_figure(list(panel), NULL, "A model")))
})

test_that("a level's label shrinks before it is broken inside a word", {
  levels <- c("divorced", "married", "separated", "single", "widow", "missing")
  table <- data.frame(
    column = "marital", type = "nominal", value = NA, level = levels,
    effect = 1:6
  )
  panel <- cells_panel(table, "marital", 1, NULL)
  plot <- drawn(draw_figure(list(panel), NULL, "A model"), 4.6, 4)
  expect_legible(plot)
  expect_true(all(levels %in% plot$text))
  expect_lt(plot$size[plot$text == "widow"], plot$size[plot$text == "marital"])
})
