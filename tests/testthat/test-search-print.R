test_that("a result says what its numbers are", {
  expect_snapshot(print(find_correlated(y ~ ., patients(), top = 3)))
  expect_snapshot(print(find_correlated(Species ~ ., iris), n = 3))
  expect_snapshot(print(find_correlated(mpg ~ ., mtcars, top = 2)))
})

test_that("a long result is abridged", {
  found <- find_correlated(y ~ ., patients(), top = 1000, redundant = TRUE)
  expect_lt(sum(!grepl("^ *#", capture.output(print(found)))), 45)
  expect_match(printed(found), "980 more rules")
  expect_false(grepl("more rules", printed(found, n = Inf)))
  expect_refusal(print(found, n = -1), "`n`")
})

test_that("the count of rules covered is that of a full listing", {
  set.seed(1)
  x <- matrix(runif(1000) < 0.5, 200)
  y <- rnorm(200)
  for (bases in list("and", "xor", c("and", "or"), c("and", "or", "xor"))) {
    for (negations in c(TRUE, FALSE)) {
      found <- find_correlated(
        x, y,
        top = 1000, bases = bases, negations = negations, min_order = 0,
        max_order = Inf, redundant = TRUE, score = "agreement"
      )
      expect_match(printed(found), paste("all", nrow(tidy(found)), "possible"))
    }
  }
  found$data$conditions <- 5000
  expect_match(printed(found), "4.2e1505 possible rules of any number")
})

test_that("a stopped search says how far it got", {
  control <- search_control(max_nodes = 5)
  found <- suppressWarnings(find_correlated(mpg ~ ., mtcars, control = control))
  expect_match(printed(found), "Not exact.*up to 3 .*exact_order.*bound")
})

test_that("a result without rules says so", {
  found <- find_correlated(mpg ~ am, mtcars, min_order = 2)
  expect_match(printed(summary(found)), "No rule was found")
})

test_that("the summary adds the gain, the accuracy and the search's size", {
  text <- printed(summary(find_correlated(y ~ ., patients())))
  expect_match(text, "gain .* right .*from 4 columns.*most rules: ")
})
