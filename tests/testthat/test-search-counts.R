test_that("counts are of rows, whatever their weights", {
  withr::local_seed(1)
  x <- iris[1:4]
  times <- sample(1:3, 150, replace = TRUE)
  for (weights in list(NULL, runif(150))) {
    found <- find_correlated(
      x, iris$Species,
      top = 3, max_order = 2, counts = times, weights = weights
    )
    table <- tidy(found)
    holds <- unname(predict(found, x))
    is_class <- outer(as.character(iris$Species), table$class, "==")
    expect_equal(table$n_true, colSums(holds * times))
    expect_equal(table$n_positive, colSums(holds * is_class * times))
    overall <- apply(is_class, 2, weighted.mean, times * (weights %||% 1))
    expect_equal(table$lift, table$mean_true / overall)
  }
  table <- tidy(find_correlated(mpg ~ vs, mtcars))
  expect_identical(table$n_true, 14)
  expect_false(any(c("n_positive", "lift") %in% names(table)))
})

test_that("`positive` picks one of several classes", {
  search <- function(y, ...) {
    withr::with_seed(1, find_correlated(iris[1:4], y, max_order = 2, ...))
  }
  adjusted <- list(adjust = ~ I(Sepal.Width), permutations = 9)
  for (more in list(list(), adjusted)) {
    one <- do.call(search, c(list(iris$Species, positive = "versicolor"), more))
    two <- do.call(search, c(list(iris$Species == "versicolor"), more))
    expect_identical(unique(tidy(one)$class), "versicolor")
    expect_equal(tidy(one)[-1], tidy(two))
  }
  expect_refusal(confirm_rules(one, iris, y = iris$Species), "very rows")
  expect_output(print(one), "One of 3 classes")
  expect_refusal(search(iris$Species, positive = "rose"), "versicolor")
})

test_that("`[` keeps the chosen rules", {
  found <- find_correlated(am ~ wt + hp + qsec, mtcars, top = 4)
  for (i in list(2, c(3, 1), -1, c(TRUE, FALSE, TRUE, FALSE), integer())) {
    expect_s3_class(found[i], "basis_search")
    expect_equal(tidy(found[i]), tidy(found)[i, ], ignore_attr = TRUE)
    expect_identical(
      unname(predict(found[i], mtcars)),
      unname(predict(found, mtcars)[, i, drop = FALSE])
    )
    expect_output(print(found[i]))
  }
  expect_identical(found[], found)
  expect_identical(head(found), found)
  expect_identical(tail(found, 1), found[4])
  expect_named(found["status"], "status")
  for (i in list(5, NA, "a", 1.5, c(-1, 2), c(TRUE, FALSE), NULL)) {
    expect_refusal(found[i], "4 rules")
  }
  expect_refusal(found[1, ], "tidy")
  expect_output(str(found), "statistics")
})

test_that("print() names a condition that adds almost nothing", {
  x <- data.frame(a = 1:400 <= 100, b = 1:400 > 2)
  y <- x$a & x$b
  expect_output(
    print(find_correlated(x, y, top = 1, bases = "and")),
    "a & b  # b adds almost nothing"
  )
  x$b <- 1:400 > 50
  lines <- capture.output(find_correlated(x, x$a & x$b, top = 1))
  expect_false(any(grepl("almost nothing", lines)))
})
