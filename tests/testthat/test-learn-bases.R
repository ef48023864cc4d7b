# The learners with "at_least" and the user's own bases, and their models.

monk_2 <- function() {
  data <- expand.grid(lapply(c(3, 3, 2, 3, 4, 2), \(n) factor(seq_len(n))))
  names(data) <- paste0("a", 1:6)
  data$y <- rowSums(data == "1") == 2
  data
}

checklist <- function(rows) {
  data <- data.frame(
    fever = stats::runif(rows) < 0.3, pulse = round(stats::rnorm(rows, 85, 12)),
    cough = stats::runif(rows) < 0.4, pain = stats::runif(rows) < 0.3,
    age = sample(20:80, rows, TRUE), smoker = stats::runif(rows) < 0.3
  )
  signs <- n_true(data$fever, data$pulse > 90, data$cough, data$pain)
  data$y <- xor(signs >= 2, stats::runif(rows) < 0.1)
  data
}

exactly_two <- list(two = function(true, of) true == 2)

test_that("MONK-2 is one rule, from all of its rows or 169", {
  data <- monk_2()
  wanted <- sprintf("n_true(%s) == 2", toString(sprintf("a%d == \"1\"", 1:6)))
  set.seed(1)
  for (rows in list(1:432, sample(432, 169))) {
    bases <- c(if (length(rows) < 432) rule_bases, exactly_two)
    model <- learn_sparse(y ~ ., data[rows, ], bases = bases, max_order = 6)
    expect_identical(tidy(model)$rule, wanted)
    expect_identical(tidy(model)$basis, "two")
    expect_identical(predict(model, data) == "TRUE", data$y)
  }
})

test_that("a noisy checklist is recovered, and can be confirmed", {
  set.seed(1)
  data <- checklist(1000)
  model <- learn_sparse(
    y ~ ., data,
    bases = c("and", "or", "at_least"), max_order = 4
  )
  rule <- "n_true(fever, pulse > 90, cough, pain) >= 2"
  expect_identical(tidy(model)$rule, rule)
  expect_identical(rule_conditions(model)$true_for[[1]], 2:4)
  expect_output(print(model), "how many of its conditions")
  later <- checklist(300)
  expect_equal(
    confirm_rules(model, later)$n_true, sum(eval(str2lang(rule), later))
  )
})

test_that("monotone holds with verdicts that rise, fall or do both", {
  set.seed(1)
  x <- as.data.frame(coin_flips(600, 4) + 0)
  count <- rowSums(x[1:3])
  grid <- expand.grid(x2 = 0:1, x3 = 0:1, x4 = 0:1)
  bases <- c("at_least", exactly_two, few = function(true, of) true <= 1)
  for (y in list(count >= 2, count == 2)) {
    for (way in c(-1, 1)) {
      model <- suppressMessages(learn_sparse(
        x, y + stats::rnorm(600, sd = 0.2),
        bases = bases[c(way > 0, TRUE, way < 0)], monotone = c(x1 = way)
      ))
      rise <- predict(model, cbind(grid, x1 = 1)) -
        predict(model, cbind(grid, x1 = 0))
      expect_gte(min(way * rise), -1e-9)
    }
  }
})

test_that("the thesis's learners take them, and refit without the function", {
  data <- expand.grid(rep(list(c(FALSE, TRUE)), 7))
  data$y <- rowSums(data[2:6]) == 2
  large <- stats::runif(1e5)
  bases <- list("and", two = function(true, of) true == 2 + 0 * large[[1]])
  for (learner in list(learn_largest, learn_boosted)) {
    model <- learner(y ~ ., data, bases = bases)
    expect_identical(
      tidy(model)$rule[[1]], "n_true(Var2, Var3, Var4, Var5, Var6) == 2"
    )
    expect_identical(model$settings$max_order, 6)
    expect_lt(length(serialize(model, NULL)), 1e5)
  }
  model <- learn_boosted(y ~ ., data, bases = bases, max_order = 5, rounds = 2)
  expect_identical(coef(update(model)), coef(model))
  expect_refusal(update(model, max_order = 6), "Give `bases` again")
  set.seed(1)
  expect_equal(glance(cross_validate(model, data, folds = 2))$accuracy, 1)
})

test_that("a recipe's step keeps no function", {
  skip_if_not_installed("recipes")
  data <- monk_2()
  step <- recipes::recipe(y ~ ., data) |>
    step_basis_rules(
      recipes::all_predictors(),
      top = 1, max_order = 6, options = list(bases = exactly_two)
    )
  expect_type(step$steps[[1]]$options$bases$two, "list")
  baked <- recipes::bake(recipes::prep(step), data)
  expect_identical(baked$rule_1 == 1, data$y)
})

test_that("their text, SQL and predictions agree where values are missing", {
  con <- local_database()
  set.seed(1)
  for (share in c(0, 0.1)) {
    data <- mixed_data(60, share)
    model <- model_of(tabled_rules(bool_encoder(data)), data)
    later <- mixed_data(80, 0.1)
    suppressWarnings(expect_text_matches(model$rules, later))
    store_rows(con, later)
    expect_sql(model, con, later)
  }
})

test_that("a scorecard keeps them as rows, or as one column's bins", {
  con <- local_database()
  set.seed(1)
  data <- mixed_data(200, 0.05)[c("flag", "count", "text")]
  model <- odds_model(tabled_rules(bool_encoder(data), 30), data)
  card <- as_scorecard(model, pdo = 200)
  exact <- 600 - 200 * (predict(model, data, "link") + log(50)) / log(2)
  expect_lte(max(abs(predict(card, data) - exact)), card$error + 1e-9)
  rows <- tidy(card)[-1, ]
  expect_equal(
    drop(text_values(rows$rule, data) %*% rows$points) + card$intercept,
    predict(card, data)
  )
  expect_output(print(card), "n_true")
  store_rows(con, data)
  expect_sql(card, con, data)
})

test_that("the columns' parts add up, and are Shapley's", {
  set.seed(1)
  data <- mixed_data(100)[1:5]
  model <- model_of(tabled_rules(bool_encoder(data)), data)
  parts <- explain_rows(model, data, by = "column")
  link <- predict(model, data)
  expect_equal(c(rowsum(parts$contribution, parts$row)), link - mean(link))

  grid <- expand.grid(rep(list(c(FALSE, TRUE)), 6))
  model <- model_of(tabled_rules(bool_encoder(grid)), grid)
  link <- predict(model, grid)
  expect_equal(coef(fourier_spectrum(model)), coef(fourier_spectrum(link)),
               ignore_attr = TRUE)
  # At the row where all is true, a term is shared equally among its inputs.
  members <- as.matrix(grid)
  terms <- walsh(link) / 64 * (-1)^rowSums(members) / pmax(rowSums(members), 1)
  parts <- explain_rows(model, grid[64, ], by = "column")
  expect_equal(
    parts$contribution, unname(colSums(members * terms)[parts$column])
  )
  expect_equal(
    model_effects(model, "Var1")$effect,
    as.vector(tapply(link, grid$Var1, mean)) - mean(link)
  )
})

test_that("a damaged verdict is refused", {
  model <- learn_boosted(am ~ ., mtcars, bases = "at_least", rounds = 1)
  for (true_for in list(NULL, 7L, c(2L, 2L), NA_integer_, "2", 0:6)) {
    damaged <- model
    damaged$rules$true_for[1] <- list(true_for)
    expect_refusal(predict(damaged, mtcars), "damaged")
  }
})
