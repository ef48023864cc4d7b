test_that("a search's plot shows and returns its rules", {
  found <- find_correlated(y ~ ., patients(), top = 4, max_order = 2)
  page <- drawn(plot(found))
  expect_identical(page$value, tidy(found))
  wanted <- c(tidy(found)$rule, "Correlation", "Rate of \"yes\"")
  expect_identical(setdiff(wanted, page$text), character())
  expect_identical(drawn(plot(found, n = 2))$value, tidy(found)[1:2, ])
})

test_that("classes share the rules, under their own headings", {
  found <- find_correlated(Species ~ ., iris, max_order = 2)
  page <- drawn(plot(found, n = 6))
  expect_identical(page$value$class, rep(levels(iris$Species), each = 2))
  expect_true("Class \"virginica\"" %in% page$text)
  expect_legible_at_any_size(found)
})

test_that("one rule and fifty are legible, with long and foreign text", {
  for (top in c(1, 50)) {
    expect_legible_at_any_size(
      find_correlated(y ~ ., wordy_patients(), top = top, redundant = TRUE)
    )
  }
})

test_that("quantities of any size are legible", {
  for (scale in c(1e-9, 1e15)) {
    expect_legible_at_any_size(find_correlated(
      mtcars[5:6], scale * mtcars$mpg,
      score = "covariance", max_order = 1
    ))
  }
})

test_that("a constant rule, no rule and a stopped search are drawn", {
  data <- patients()
  constant <- find_correlated(
    y ~ ., data,
    min_order = 0, max_order = 0, score = "agreement"
  )
  expect_legible(drawn(plot(constant)))
  none <- drawn(plot(find_correlated(y ~ smoker, data, min_order = 2)))
  expect_true("No rule was found." %in% none$text)
  expect_identical(nrow(none$value), 0L)
  constant$status$exact <- FALSE
  expect_match(drawn(plot(constant))$text, "Not exact", all = FALSE)
})

test_that("p-values and adjustment are shown", {
  found <- find_correlated(
    y ~ ., patients(),
    top = 2, max_order = 1, adjust = ~dose, permutations = 99
  )
  wanted <- c("Scores adjusted for dose", sprintf("%.2f", tidy(found)$p_value))
  expect_identical(setdiff(wanted, drawn(plot(found))$text), character())
  expect_legible_at_any_size(found)
})
