planted_log <- function(rows = 3000) {
  log <- data.frame(coin_flips(rows, 6, 0.4), size = sample(1:4, rows, TRUE))
  risk <- ifelse(log$x1 & log$x2 & !log$x3, 0.5, 0.01)
  risk[log$x4 & log$size > 3] <- 0.3
  log$failed <- runif(rows) < risk
  log
}

test_that("the planted causes are found, and each step is the best AND", {
  withr::local_seed(1)
  log <- planted_log()
  x <- log[names(log) != "failed"]
  bits <- predict(bool_encoder(x), x)
  outcomes <- list(log$failed + 0, round(8 * rnorm(3000, 4 * log$failed)) / 8)
  for (y in outcomes) {
    found <- find_subgroups(x, y)
    table <- tidy(found)
    expect_setequal(table$rule, c("x1 & x2 & !x3", "x4 & size > 3"))
    holds <- unname(predict(found, x))
    left <- rep(TRUE, 3000)
    for (i in 1:2) {
      best <- brute_search(
        bits[left, ],
        y = y[left], top = 1, bases = "and", max_order = table$order[[i]],
        min_support = 10 / sum(left), redundant = TRUE, direction = "higher"
      )
      expect_equal(table$score[[i]], best$score)
      expect_identical(holds[, i], left & eval(str2lang(table$rule[[i]]), x))
      left <- left & !holds[, i]
      expect_equal(table$mean_true[[i]], mean(y[holds[, i]]))
      expect_equal(table$mean_false[[i]], mean(y[left]))
    }
    expect_equal(table$n_true, colSums(holds))
    expect_equal(table$support, colMeans(holds))
    lower <- tidy(find_subgroups(x, 5 - y, direction = "lower"))
    expect_equal(lower[c("rule", "p_value")], table[c("rule", "p_value")])
  }
})

test_that("a few lucky rows do not hide a larger cause", {
  row <- 1:20000
  x <- data.frame(lucky = row <= 10, cause = row > 19000)
  y <- row <= 2 | (x$cause & row %% 50 == 0) | (!x$cause & row %% 200 == 100)
  # The first has the higher correlation, and chance explains it.
  expect_gt(cor(x$lucky, y), cor(x$cause, y))
  found <- find_subgroups(x, y, max_order = 1, alpha = 0.001)
  expect_identical(tidy(found)$rule, "cause")
})

test_that("noise has no subgroups, however skewed or grouped", {
  withr::local_seed(2)
  x <- coin_flips(600, 6, 0.3)
  id <- rep(1:30, 20)
  count <- function(...) nrow(tidy(find_subgroups(..., max_order = 3)))
  for (study in 1:3) {
    expect_identical(count(x, runif(600) < 0.02), 0L)
    expect_identical(count(x, rcauchy(600)), 0L)
    weights <- rlnorm(600, 0, 2)
    expect_identical(count(x, runif(600) < 0.1, weights = weights), 0L)
    expect_identical(count(x[id, ], rnorm(30)[id], groups = id), 0L)
  }
  expect_gt(count(x[id, ], rnorm(30)[id] + rnorm(600, 0, 0.1)), 0)
})

test_that("counts are repeated rows, and causes show through weights", {
  table <- as.data.frame(Titanic)
  people <- table[rep(1:32, table$Freq), 1:4]
  expect_equal(
    tidy(find_subgroups(Survived ~ ., table, counts = Freq)),
    tidy(find_subgroups(Survived ~ ., people))
  )
  withr::local_seed(1)
  log <- planted_log()
  expected <- tidy(find_subgroups(failed ~ ., log))$rule
  rules <- function(...) tidy(find_subgroups(failed ~ ., log, ...))$rule
  expect_setequal(rules(weights = runif(3000, 1, 2)), expected)
  expect_setequal(rules(groups = rep(1:1000, 3)), expected)
  expect_identical(rules(top = 1, max_order = Inf), expected[[1]])
})

test_that("each class has a list, and an outcome may be used up", {
  found <- find_subgroups(Species ~ ., iris, max_order = 2)
  table <- tidy(found)
  expect_setequal(table$class, levels(iris$Species))
  expect_equal(unname(colSums(predict(found, iris))), table$n_true)
  one <- find_subgroups(Species ~ ., iris, max_order = 2, positive = "setosa")
  expect_identical(tidy(one)$rule, table$rule[table$class == "setosa"])
  expect_output(print(one), "of all \"setosa\"")
  x <- data.frame(a = 1:100 <= 30, b = 1:100 %% 2 == 0)
  expect_identical(tidy(find_subgroups(x, x$a))$rule, "a")
})

test_that("subgroups are confirmed on the new rows that they take", {
  withr::local_seed(1)
  found <- find_subgroups(failed ~ ., planted_log())
  later <- planted_log()
  expect_equal(
    confirm_rules(found, later)$n_true, unname(colSums(predict(found, later)))
  )
})

test_that("an undecided subgroup leaves later ones that fit undecided", {
  holds <- rbind(c(NA, TRUE), c(NA, FALSE), c(TRUE, NA), c(TRUE, TRUE))
  expect_identical(
    first_that_fits(holds, c(1, 1)),
    rbind(c(NA, NA), c(NA, FALSE), c(TRUE, FALSE), c(TRUE, FALSE))
  )
})

test_that("subgroups print counts that can be read aloud", {
  withr::local_seed(1)
  log <- planted_log()
  found <- find_subgroups(failed ~ ., log)
  expect_snapshot(found)
  expect_output(print(found[2]), "part of a list")
  expect_output(print(found, n = 1), "1 more subgroup")
  expect_output(print(summary(found)), "p_value <0.001")
  expect_output(print(find_subgroups(failed ~ x6, log)), "No subgroup")
  found$statistics$step <- NULL
  expect_refusal(print(found), "damaged")
})

test_that("bad arguments are refused, and a stopped search warns once", {
  search <- function(...) find_subgroups(mpg ~ ., mtcars, ...)
  for (alpha in list(0, 1, NA, "a", c(0.1, 0.2))) {
    expect_refusal(search(alpha = alpha), "alpha")
  }
  expect_refusal(search(direction = "both"), "direction")
  expect_refusal(search(max_order = 0), "max_order")
  expect_refusal(search(weights = gear), "counts = w")
  expect_refusal(search(control = search_control("best_first")), "depth_first")
  expect_warning(
    found <- search(control = search_control(max_nodes = 1)),
    class = "boolspec_inexact"
  )
  expect_false(glance(found)$exact)
})
