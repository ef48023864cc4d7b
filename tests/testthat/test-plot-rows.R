test_that("groups share the rows, and a short one leaves more for the rest", {
  expect_identical(leading_rows(c(1, 1, 1, 1, 2, 3, 3), 6), c(1:3, 5:7))
  expect_identical(leading_rows(c(1, 1, 2, 3), 2), c(1L, 3L))
})

test_that("fifty rules fit a usual page, and a small one says what it shows", {
  found <- find_correlated(
    mpg ~ ., mtcars,
    top = 50, max_order = 2,
    redundant = TRUE
  )
  rules <- tidy(found)$rule
  expect_length(rules, 50)
  usual <- drawn(plot(found))
  expect_true(all(rules %in% usual$text))
  expect_gte(min(usual$size), 6)

  small <- drawn(plot(found), 5, 3)
  count <- sum(rules %in% small$text)
  expect_true(all(rules[seq_len(count)] %in% small$text))
  expect_true(sprintf("Showing %d of 50 rules", count) %in% small$text)
  expect_identical(small$value, usual$value)
})

test_that("a bar runs from zero to its value, level with its label", {
  file <- withr::local_tempfile()
  withr::with_pdf(file, plot(hand_model()), compress = FALSE)
  lines <- grep("^[-0-9. ]+ re$", readLines(file, warn = FALSE),
    value = TRUE, useBytes = TRUE
  )
  bars <- utils::read.table(text = lines)
  expect_equal(bars[[3]] / bars[[3]][[2]], c(2, 1, -0.5), tolerance = 1e-3)
  page <- drawn(plot(hand_model()))
  middle <- function(text, a, b) (page[[a]] + page[[b]])[match(text, page$text)]
  expect_lt(max(abs(bars[[1]] - middle("0", "left", "right") / 2)), 1)
  heights <- middle(c("b", "a", "a & b"), "top", "bottom") / 2
  expect_lt(max(abs(bars[[2]] + bars[[4]] / 2 - heights)), 2)
})
