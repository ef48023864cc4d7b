hostile_data <- function(rows, missing) {
  data <- coded_data(rows, missing)
  data[["if"]] <- c(a = "x'); DROP TABLE cases; --", b = "\\", c = "NULL")[
    data[["if"]]
  ]
  levels(data$size) <- c("it's", "\\'", "%s {x}", "\"\u00e9\" /*")
  names(data)[match(c("flag", "bit", "pair", "day"), names(data))] <-
    c("true", "select", "a\"`b' --", "%1$s\\{y}")
  data
}

test_that("random rules give predict()'s link, whatever is NULL", {
  con <- local_database()
  for (seed in 1:4) {
    withr::local_seed(seed)
    data <- hostile_data(60, if (seed %% 2 == 0) 0.1 else 0)
    rules <- graded_rules(data, coded_encoding, 30)
    new <- rbind(data, hostile_data(60, 0.03))
    new[["a b"]][1:3] <- c(NaN, Inf, -Inf)
    new[["if"]][4] <- "never seen"
    store_rows(con, new, as_text = seed > 2)
    expect_sql(model_of(rules, data), con, new)
    # In a sum, one NULL would hide what the other rules give.
    for (i in 1:6) {
      expect_sql(model_of(rules_subset(rules, i), data), con, new)
    }
  }
})

test_that("straight lines are NULL where predict() gives NA", {
  con <- local_database()
  withr::local_seed(1)
  data <- mixed_data(60)
  rules <- graded_rules(data, bool_encoding(cuts = 2), 60, linear = TRUE)
  new <- mixed_data(100, 0.2)
  store_rows(con, new, as_text = TRUE)
  for (i in which(rules$basis == "linear")) {
    expect_sql(model_of(rules_subset(rules, i), data), con, new)
  }
})

test_that("every family gives its link and its response", {
  skip_if_not_installed("survival")
  con <- local_database()
  withr::local_seed(1)
  x <- hostile_data(150, 0)
  x$count[1:9] <- NA
  risk <- 2 * x$true + x[["a b"]] - 1
  x$t <- sample(1:3, 150, TRUE)
  wins <- rbinom(150, 5, plogis(risk))
  three <- cut(risk + x$select, 3, c("a", "b", "c"))
  fit <- function(...) learn_sparse(..., max_rules = 5)
  models <- list(
    fit(x, risk), fit(x, wins > 2), fit(x, three),
    fit(x, cbind(wins, 5 - wins)),
    fit(x, survival::Surv(rexp(150, exp(risk)), wins > 0)),
    fit(
      n ~ true + offset(log(t)), cbind(x, n = rpois(150, x$t * exp(risk))),
      family = "poisson"
    ),
    learn_boosted(x, wins > 2, rounds = 5, max_order = 2),
    learn_largest(x, three, top = 5, max_order = 2, refine = FALSE)
  )
  new <- cbind(hostile_data(80, 0.05), t = c(NA, 1:3))
  store_rows(con, new)
  for (model in models) {
    expect_gt(glance(model)$rules, 0)
    expect_sql(model, con, new)
    expect_sql(model, con, new, "response")
  }
  expect_named(as_sql(models[[3]]), c("a", "b", "c"))
  expect_s4_class(as_sql(models[[1]]), "SQL")
})

test_that("a search gives one test a rule, also in standard SQL", {
  con <- local_database()
  withr::local_seed(1)
  data <- hostile_data(80, 0)[1:7]
  found <- find_correlated(data, rnorm(80), top = 30)
  new <- hostile_data(80, 0.2)[1:7]
  store_rows(con, new)
  expect_sql(found, con, new)
  expect_sql(found, con, new, writer = DBI::ANSI())
  expect_named(as_sql(found), colnames(predict(found, data)))
  expect_refusal(as_sql(found, type = "response"), "true or false")
})

test_that("a row belongs to the first subgroup that fits", {
  con <- local_database()
  data <- expand.grid(a = 1:5, b = 1:5, c = 1:20)
  found <- find_subgroups(data, data$a > 4 | data$b > 3, max_order = 1)
  expect_identical(nrow(tidy(found)), 2L)
  new <- expand.grid(a = c(1, 5, NA), b = c(1, 5, NA))
  store_rows(con, new)
  expect_sql(found, con, new)
})

test_that("a scorecard gives its total, and the chance that this stands for", {
  con <- local_database()
  withr::local_seed(1)
  data <- hostile_data(80, 0.1)
  card <- as_scorecard(odds_model(graded_rules(data, coded_encoding, 8), data))
  store_rows(con, data)
  expect_sql(card, con, data)
  expect_equal(
    c(run_sql(con, as_sql(card, con, type = "response"))),
    1 / (1 + 50 * 2^((predict(card, data) - 600) / 20))
  )
})

test_that("no rules, products, long sums and huge totals all run", {
  con <- local_database()
  withr::local_seed(1)
  rows <- rbind(all_rows(c("a", "b")), NA)
  store_rows(con, rows)
  expect_sql(learn_km(~ a & b, p = 0.3), con, rows)
  expect_sql(hand_model(coefficients = c(0, 0, 0)), con, rows, "response")
  huge <- hand_model(coefficients = c(900, -2000, 1))
  expect_sql(huge, con, rows, "response")
  many <- many_rules(bool_encoder(rows[1:4, ]), 1500)
  expect_sql(model_of(many, rows[1:4, ]), con, rows)
})

test_that("a threshold keeps its last digit, and agrees with a decimal", {
  con <- local_database()
  above <- function(cut, x) {
    encoding <- bool_encoding(cuts = list(x = cut))
    find_correlated(data.frame(x), x > cut, top = 1, encoding = encoding)
  }
  data <- data.frame(x = c(0.3, 0.1 + 0.2, 0.3000000000000001))
  store_rows(con, data)
  expect_sql(above(0.1 + 0.2, data$x), con, data)
  found <- above(0.3, data$x)
  query <- paste("SELECT", as_sql(found), "FROM (SELECT 0.3 AS x) AS one")
  expect_identical(
    as.logical(DBI::dbGetQuery(con, query)[[1]]), predict(found, data)[[1]]
  )
})

test_that("bad arguments are refused", {
  skip_if_not_installed("DBI")
  expect_refusal(as_sql(), "model")
  expect_refusal(as_sql(lm(mpg ~ wt, mtcars)), "a model, a scorecard")
  expect_refusal(as_sql(hand_model(), "sqlite"), "con")
  expect_refusal(as_sql(hand_model(), type = "class"), "type")
  expect_refusal(as_sql(hand_model(), typ = "link"), "type")
})

test_that("text that is no value is missing in SQLite, not 0", {
  con <- local_database()
  skip_if_not(inherits(con, "SQLiteConnection"))
  data <- data.frame(x = c(-2, 0, 1.5, 7, NA, NA), b = c(TRUE, FALSE, NA))
  rules <- kept_in(~ (x < 1) + is.na(x) + b, data)$rules
  model <- model_of(rules, data, c(1, 2, 4, 8))
  for (type in c("REAL", "TEXT", "")) {
    DBI::dbExecute(con, "DROP TABLE IF EXISTS cases")
    DBI::dbExecute(
      con, sprintf("CREATE TABLE cases (x %1$s, b %1$s, \".row\")", type)
    )
    DBI::dbExecute(con, "INSERT INTO cases VALUES ('-2', 'TRUE', 1),
      (0, 'F', 2), ('1.50', 'NA', 3), (7, 1, 4), ('', 0, 5), ('NA', '', 6)")
    expect_sql(model, con, data)
  }
})
