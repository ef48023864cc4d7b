test_that("a column's importance does not depend on how many rules it takes", {
  d <- expand.grid(g = letters[1:20], b = c(FALSE, TRUE))
  encoder <- bool_encoder(d)
  rules <- new_rule_set(encoder, rep("and", 11), rep(1, 11), c(1:10, 21))
  expected <- data.frame(column = c("b", "g"), importance = c(0.6, 0.4))
  model <- model_of(rules, d, c(rep(1, 10), 1.5))
  expect_equal(column_importance(model), expected)
  halves <- new_rule_set(encoder, c("and", "and"), c(2, 2), c(1, 21, -1, 21))
  expect_equal(column_importance(model_of(halves, d, c(1, 1)))$importance, 1:0)
})

test_that("a learner measures its columns on its rows", {
  withr::local_seed(1)
  d <- expand.grid(g = letters[1:20], b = c(FALSE, TRUE), copy = 1:10)[1:2]
  y <- (as.integer(d$g) <= 10) + 1.5 * d$b + rnorm(400, sd = 0.01)
  shares <- column_importance(learn_sparse(d, y))
  expect_identical(shares$column, c("b", "g"))
  expect_equal(shares$importance, c(0.6, 0.4), tolerance = 0.03)
})

test_that("importance is the move of the link when a column is drawn afresh", {
  withr::local_seed(1)
  d <- coded_data(20)
  d$count <- sample(20)
  w <- proportions(runif(20))
  encoding <- bool_encoding(cuts = 2)
  model <- model_of(graded_rules(d, encoding, 12, TRUE), d, weights = w)
  moves <- vapply(model$rules$columns$name, function(name) {
    pairs <- d[rep(1:20, 20), ]
    pairs[[name]] <- rep(d[[name]], each = 20)
    average <- matrix(predict(model, pairs), 20) %*% w
    sqrt(sum(w * (predict(model, d) - average)^2))
  }, 0)
  expect_equal(model$column_spread / moves, moves / moves, tolerance = 1e-5)
})

test_that("many rows are measured on a sample by weight", {
  input <- list(rows = 1000, weights = rep(c(1, 3), 500))
  sample <- measured_rows(input, most_factor_cells / 400)
  expect_length(sample$rows, 400)
  expect_equal(mean(sample$rows %% 2), 0.25, tolerance = 0.2)
})

test_that("contributions by column are Shapley values", {
  d <- expand.grid(a = c(FALSE, TRUE), b = 0:2, c = c(FALSE, TRUE))
  rules <- new_rule_set(
    bool_encoder(d), c("and", "or", "xor"), c(3, 2, 4), c(1, 2, 4, -1, 3, 1:4)
  )
  model <- model_of(rules, d, c(3, -2, 1))
  row <- d[4, ]
  worth <- function(known) mean(predict(model, replace(d, known, row[known])))
  orders <- list(1:3, c(1, 3, 2), c(2, 1, 3), c(2, 3, 1), c(3, 1, 2), 3:1)
  gains <- vapply(orders, function(turn) {
    diff(vapply(0:3, function(k) worth(turn[seq_len(k)]), 0))[order(turn)]
  }, double(3))
  why <- explain_rows(model, row, by = "column")
  expect_named(why, c("row", "column", "contribution"))
  expect_equal(why$contribution[order(why$column)], rowMeans(gains))
  expect_false(is.unsorted(-abs(why$contribution)))
})

test_that("contributions by column sum to the link less its mean", {
  expect_sums <- function(model, d) {
    why <- explain_rows(model, d, by = "column")
    link <- as.matrix(predict(model, d, type = "link"))
    class <- why$class %||% rep(1, nrow(why))
    sums <- tapply(why$contribution, list(why$row, class), sum)
    expect_equal(sums, scale(link, scale = FALSE), ignore_attr = TRUE)
  }
  withr::local_seed(1)
  d <- coded_data(60, 0.1)
  expect_sums(model_of(graded_rules(d, coded_encoding), d), d)
  expect_sums(model_of(kept_in(~ wt * hp + am, mtcars)$rules, mtcars), mtcars)
  expect_sums(three_class_model(), truth_table)
  old <- read_fixture("format-1-classes.rds")$cases$sparse
  expect_sums(old$object, old$newdata)
  none <- explain_rows(hand_model(), truth_table[0, ], by = "column")
  expect_identical(dim(none), c(0L, 3L))
  empty <- hand_model(coefficients = c(0, 0, 0))
  expect_identical(explain_rows(empty, truth_table, by = "column"), none)
  expect_refusal(explain_rows(empty, truth_table, by = "row"), "`by` must")
})
