noise_table <- function(rows = 300, columns = 8) {
  data.frame(matrix(rnorm(rows * columns), rows), y = runif(rows) < 0.2)
}

groups_in <- function(data, ...) {
  fold_units(read_data(y ~ ., data, ...))$groups # nolint: object_usage_linter.
}

rule_count <- function(model) length(model$rules$order)

test_that("weights make no rules of noise", {
  withr::local_seed(1)
  noise <- noise_table()
  for (w in list(sample(5, 300, TRUE), ifelse(noise$y, 50, 1))) {
    expect_refusal(learn_sparse(y ~ ., noise, weights = w), "counts = w")
    expect_refusal(cross_validate(y ~ ., noise, weights = w), "counts = w")
    expect_identical(
      rule_count(learn_sparse(y ~ ., noise, weights = w / sum(w))), 0L
    )
  }
  rules <- replicate(4, rule_count(
    learn_sparse(y ~ ., noise, weights = exp(rnorm(300, sd = 1.5)))
  ))
  expect_lte(sum(rules), 2)
})

test_that("a table of counts is validated as its cases", {
  withr::local_seed(1)
  table <- as.data.frame(Titanic)
  result <- cross_validate(Survived ~ ., table, counts = Freq, folds = 3)
  expect_gt(glance(result)$accuracy, 0.77)
  model <- learn_largest(Survived ~ ., table, counts = Freq, top = 20)
  expect_gt(rule_count(model), 0)
})

test_that("copies are groups, however they come", {
  withr::local_seed(1)
  noise <- noise_table()
  rare <- c(1:300, rep(which(noise$y), 3))
  for (rows in list(rep(1:300, 3), rare, sample(300, replace = TRUE))) {
    expect_identical(groups_in(noise[rows, ]), codes_of(rows))
    numbered <- cbind(noise[rows, ], id = seq_along(rows))
    expect_identical(groups_in(numbered), codes_of(rows))
  }
  rows <- rep(1:300, each = 3)
  expect_identical(groups_in(noise, counts = rep(3, 300)), rows)
  expect_identical(groups_in(noise[rows, c("X1", "y")]), rows)
  measured <- data.frame(noise[1:3] > 0, y = rnorm(300))
  expect_identical(groups_in(measured[rows, ]), rows)
  flags <- data.frame(matrix(runif(3600) < 0.5, 300), y = noise$y)
  expect_lte(max(groups_in(flags[rows, ])), 310)
  expect_identical(groups_in(noise[rows, ], groups = 1:900), 1:900)

  skip_if_not_installed("Matrix")
  sparse <- Matrix::rsparsematrix(300, 200, 0.05)[rare, ]
  for (x in list(sparse, as.matrix(sparse))) {
    expect_identical(copy_groups(read_data(x, noise$y[rare])), codes_of(rare))
  }
})

test_that("repeats that chance or a design explains are not groups", {
  withr::local_seed(1)
  for (columns in c(3, 8, 12, 16)) {
    flags <- data.frame(matrix(runif(2000 * columns) < 0.5, 2000))
    expect_null(groups_in(cbind(flags, y = flags$X1 & flags$X2)))
    expect_null(groups_in(cbind(flags, y = rnorm(2000))))
  }
  sites <- noise_table(60)[rep(1:60, 10), ]
  sites$y <- runif(600) < plogis(sites$X1)
  expect_null(groups_in(sites))
  level <- sample(50, 1000, TRUE)
  expect_null(groups_in(data.frame(g = factor(level), y = level %% 2)))
})

test_that("copies fool no learner and no validation", {
  withr::local_seed(1)
  noise <- noise_table()
  for (rows in list(rep(1:300, 3), c(1:300, rep(which(noise$y), 3)))) {
    expect_identical(rule_count(learn_sparse(y ~ ., noise[rows, ])), 0L)
    result <- cross_validate(
      y ~ ., noise[rows, ],
      learner = learn_boosted, rounds = 30, folds = 3
    )
    expect_lt(glance(result)$auc, 0.6)
  }
})

test_that("copies count once in permutations", {
  withr::local_seed(2)
  noise <- noise_table()
  p_value <- function(data, ...) {
    set.seed(1)
    tidy(find_correlated(
      y ~ ., data, ...,
      top = 1, max_order = 2, permutations = 39
    ))$p_value
  }
  thrice <- rep(1:300, each = 3)
  rare <- c(1:300, rep(which(noise$y), 3))
  for (adjust in list(NULL, ~X8)) {
    once <- p_value(noise, adjust = adjust)
    expect_gt(once, 0.05)
    repeated <- p_value(noise[thrice, ], adjust = adjust)
    expect_gt(repeated, 0.05)
    expect_equal(
      p_value(cbind(noise, n = 3), counts = n, adjust = adjust), repeated
    )
    expect_gt(p_value(noise[rare, ], adjust = adjust), 0.05)
  }
  noise$X1 <- noise$X1 + 1.5 * noise$y
  expect_lt(p_value(noise[rare, ]), 0.05)
})

test_that("thresholds by entropy make no rules of noise", {
  withr::local_seed(1)
  noise <- noise_table(200, 40)
  entropy <- bool_encoding("entropy")
  expect_identical(
    rule_count(learn_sparse(y ~ ., noise, encoding = entropy)), 0L
  )
  noise$y <- runif(200) < ifelse(noise$X1 > 0, 0.9, 0.1)
  model <- learn_sparse(y ~ ., noise, encoding = entropy)
  expect_true(all(names(coef(model))[-1] %in% c(
    rules_text(many_rules(bool_encoder(y ~ ., noise, encoding = entropy), 0)),
    names(coef(model))[-1][model$rules$order > 1]
  )))
  expect_gt(mean(predict(model, noise) == noise$y), 0.8)
})

test_that("votes are calibrated on held-out rows", {
  withr::local_seed(1)
  noise <- noise_table(100, 15)
  noise$y <- runif(100) < 0.5
  new <- noise_table(500, 15)
  state <- .Random.seed
  boosted <- learn_boosted(y ~ ., noise, rounds = 30, max_order = 3)
  expect_identical(.Random.seed, state)
  summed <- learn_largest(y ~ ., noise, top = 50, max_order = 3, refine = FALSE)
  for (model in list(boosted, summed)) {
    expect_lt(mean(predict(model, new, type = "prob") > 0.95), 0.005)
  }
  noise$y <- noise$X1 > 0
  sure <- learn_boosted(y ~ ., noise, max_order = 2)
  expect_gt(mean(predict(sure, new, type = "response")[new$X1 > 1]), 0.9)
})

test_that("common and far values get cuts of their own", {
  withr::local_seed(1)
  x <- c(rep(-9999, 100), rep(-8888, 100), runif(1800))
  rates <- rep(c(0.1, 0.9, 0.5), c(100, 100, 1800))
  coded <- data.frame(x, y = runif(2000) < rates)
  age <- replace(sample(20:80, 2000, TRUE), 1:60, 999)
  ages <- data.frame(x = age, y = runif(2000) < ifelse(age == 999, 0.9, 0.2))
  is_cut <- function(object, low, high) {
    at <- unlist(rule_conditions(object)$value)
    any(at >= low & at < high)
  }
  for (learn in list(find_correlated, learn_sparse)) {
    expect_true(is_cut(learn(y ~ x, coded), -9999, -8888))
    expect_true(is_cut(learn(y ~ x, ages), 80, 999))
  }
  is_alone <- function(x, value, ...) {
    holds <- predict(bool_encoder(data.frame(x), ...), data.frame(x))
    key <- drop(holds %*% rep(1, ncol(holds)))
    identical(key == key[match(value, x)], x == value)
  }
  expect_true(is_alone(c(runif(970), rep(0.43, 30)), 0.43))
  expect_true(is_alone(c(age, rep(998, 10)), 998))
  expect_true(is_alone(c(age, rep(-1, 10)), -1))
  few <- bool_encoder(ages["x"], encoding = bool_encoding(cuts = 4))
  expect_length(few$conditions$column, 4)
  expect_gte(max(few$conditions$threshold), 80)
})

test_that("values that differ only by rounding are not split", {
  withr::local_seed(1)
  pairs <- list(
    list(seq(0.1, 0.7, 0.1), 1:7 / 10), list(seq(-0.3, 0.3, 0.1), -3:3 / 10),
    list(1:60 / 10, 1:60 / 10 + 1e-13)
  )
  for (pair in pairs) {
    x <- unlist(lapply(pair, rep, 20))
    d <- data.frame(x, y = rep(0:1, each = length(x) / 2))
    for (encoding in list(bool_encoding(), bool_encoding("entropy"))) {
      found <- tidy(find_correlated(y ~ x, d, encoding = encoding))
      expect_true(all(abs(found$score) < 1e-9))
    }
    knots <- column_knots(x, rep(1, length(x)), "number")$knots
    expect_identical(
      findInterval(pair[[1]], knots, left.open = TRUE),
      findInterval(pair[[2]], knots, left.open = TRUE)
    )
    expect_identical(rule_count(learn_sparse(y ~ x, d)), 0L)
  }
  expect_length(encoded_text(data.frame(x = 1e15 + 0:2)), 2)
  expect_length(encoded_text(data.frame(x = 1 + 0:2 * 1e-11)), 2)
  expect_length(encoded_text(data.frame(x = 1e9 + runif(1e4))), 9)
})

test_that("a step is one rule", {
  withr::local_seed(1)
  d <- data.frame(a = runif(400), b = runif(400))
  expect_identical(rule_count(learn_sparse(3 * (a > 0.5) ~ a + b, d)), 1L)
  d$z <- 3 * (d$a > 0.5) + 2 * (d$b > 0.37)
  expect_identical(rule_count(learn_sparse(z ~ a + b, d)), 2L)
})
