# The outcome does not leak in, and a column is read as what it holds.

d <- step_data()

best_rule <- function(...) {
  tidy(find_correlated(..., top = 1, max_order = 1))$rule
}

scores <- function(...) {
  tidy(find_correlated(..., max_order = 2))$score
}

test_that("learn_sparse() refuses a copy of the outcome; a search lists it", {
  copies <- list(d$y, d$y + 0, as.character(d$y), factor(d$y + 0))
  for (copy in copies) {
    expect_refusal(learn_sparse(cbind(d[1:2], copy), d$y), "`copy` equals")
  }
  expect_refusal(learn_sparse(as.matrix(d), d$y), "`y` equals")
  expect_refusal(learn_sparse(d[["a"]] ~ ., d), "`a` equals")
  expect_refusal(learn_sparse(iris, iris$Species), "`Species` equals")
  expect_refusal(cross_validate(d, d$y), "`y` equals")
  expect_identical(best_rule(d, d$y), "y")
  d$near <- replace(d$y, 1, !d$y[[1]])
  checked <- cross_validate(y ~ near, d, folds = list(1:200, 201:400))
  expect_gt(glance(checked)$accuracy, 0.99)
})

test_that("`.` leaves out weights, counts and groups, however they are given", {
  d$w <- ifelse(d$y, 2.5, 0.5)
  share <- d$w / sum(d$w)
  columns <- function(...) read_data(y ~ ., d, ...)$predictors$name
  expect_identical(columns(weights = w), c("a", "b"))
  expect_identical(columns(weights = d$w), c("a", "b"))
  expect_identical(columns(weights = share), c("a", "b"))
  expect_identical(columns(groups = d[["w"]]), c("a", "b"))
  expect_identical(columns(groups = 1:400), c("a", "b", "w"))
})

test_that("saved row numbers are left out, unless the formula names them", {
  saved <- cbind(X = 1:400, d[order(d$y), c("b", "y")])
  expect_message(found <- find_correlated(y ~ ., saved), "Left out \"X\"")
  expect_identical(unique(unlist(tidy(found)$columns)), "b")
  expect_match(printed(summary(found)), "row numbers.: X")
  expect_match(best_rule(y ~ . + X, saved), "^X")
  named <- cross_validate(y ~ X + b, saved, folds = 2)
  expect_gt(glance(named)$accuracy, 0.9)
  fit <- suppressMessages(learn_sparse(y ~ ., saved))
  expect_identical(all.vars(formula(fit)), c("y", "b"))
  names(saved)[[1]] <- "...1"
  expect_match(suppressMessages(best_rule(saved[1:2], saved$y)), "^b")
})

test_that("values that a column declares missing are missing", {
  z <- replace(round(10 * d$a), 1:20, 99)
  expected <- scores(d[-(1:20), 1:2], z[-(1:20)])
  coded <- list(as_spss(z, na_values = 99), as_spss(z, na_range = c(90, Inf)))
  for (y in coded) {
    expect_identical(suppressMessages(scores(d[1:2], y)), expected)
    expect_refusal(scores(d[1:2], d$y, weights = y), "row 1 has NA")
  }
})

test_that("64-bit integers are the numbers that they hold", {
  d$i <- replace(round(1000 * d$a) - 500, 3, NA)
  wide <- d
  wide$i <- as_integer64(d$i)
  for (formula in c(y ~ i, y ~ I(i / 3), i ~ a)) {
    expect_identical(
      suppressMessages(scores(formula, wide)),
      suppressMessages(scores(formula, d))
    )
  }
  adjusted <- function(d) suppressMessages(scores(y ~ a + b, d, adjust = ~i))
  expect_identical(adjusted(wide), adjusted(d))
  skip_if_not_installed("bit64")
  long <- bit64::as.integer64(c("-9007199254740993", "-9007199254740992", NA))
  expect_identical(bare_numbers(long), c(-2^53, -2^53, NA))
  expect_identical(check_groups(long, 3), c(1L, 2L, NA))
})

test_that("a period is its length of time", {
  skip_if_not_installed("lubridate")
  x <- data.frame(p = lubridate::minutes(round(100 * d$a)))
  expect_identical(scores(x, d$y), scores(data.frame(round(100 * d$a)), d$y))
  expect_text_matches(find_correlated(x, d$y)$rules, x)
  expect_identical(bare_numbers(lubridate::years(1)), 365.25 * 86400)
})

test_that("an ordered outcome is predicted as an ordered one", {
  d$z <- cut(d$a, 3, ordered_result = TRUE)
  fit <- learn_low_degree(z ~ a, d, max_order = 1)
  expect_identical(attributes(predict(fit, d)), attributes(d$z))
  expect_s3_class(augment(fit, d)$.pred_class, "ordered")
})

test_that("numbers and dates as text are an error that names a cell", {
  misread <- list(
    "n/a" = replace(d$a, 5, "n/a"), "\"\\?\"" = replace(1:400 %% 50, 5, "?"),
    "0,27" = sub(".", ",", round(d$a, 2), fixed = TRUE),
    "\\$266" = paste0("$", round(1000 * d$a)), "0.2655" = as.character(d$a),
    "<0.1" = replace(round(d$a, 2), d$a < 0.1, "<0.1"),
    "2020-01-02" = format(as.Date("2020-01-01") + 1:400),
    "none" = factor(replace(d$a, 5, "none"))
  )
  for (cell in names(misread)) {
    d$v <- misread[[cell]]
    expect_refusal(scores(y ~ ., d), paste0("`v` is text.*", cell))
    expect_refusal(scores(v ~ b, d), "outcome `v` is text")
  }
  expect_refusal(cross_validate(y ~ ., d), "`v` is text")
  expect_refusal(learn_sparse(y ~ a, d, keep = ~v), "`v` is text")
  expect_refusal(scores(y ~ a, d, adjust = ~ paste(b)), "is text")
  expect_refusal(scores(d[1], as.character(1:400 %% 20)), "factor")
})

test_that("codes and categories stay as they are", {
  labels <- list(
    paste0("A", 1:20), sprintf("%05d", 1:20), as.character(1:40),
    c(2, 3, "5more"), c(1:12, "13+"), c(1:22, "X", "Y"), c(1:3, "n/a"),
    factor(1:20 / 4), c("AA", "Aa", "aa"), factor(c("South", "SOUTH"))
  )
  for (x in labels) {
    encoder <- expect_silent(bool_encoder(data.frame(x = rep(x, 5))))
    expect_length(encoder$columns$levels[[1]], length(x))
  }
})

test_that("two spellings of a value are an error that names them", {
  for (other in c("SOUTH", "South ", "South\u00a0")) {
    d$v <- c("South", other, "North", "North")
    expect_refusal(scores(y ~ ., d), "`v` has values.*\"South\"")
    expect_refusal(scores(v ~ a, d), "outcome `v` has values")
    expect_silent(scores(factor(v) ~ a, d))
  }
  d$v <- paste0(c("id", "ID"), rep(1:200, each = 2))
  expect_message(scores(y ~ ., d), "Left out")
})

test_that("another spelling of one known level is that level", {
  holds <- function(known, new) {
    encoder <- bool_encoder(data.frame(x = known))
    unname(predict(encoder, data.frame(x = new)))
  }
  known <- c("maybe", "no", "yes")
  expect_warning(got <- holds(known, c("MAYBE", "No ", " yes")), "taken as")
  expect_identical(got, diag(3) == 1)
  expect_false(any(suppressWarnings(holds(factor(c("up", "UP", "x")), "Up"))))
  expect_false(any(suppressWarnings(holds(c("AA", "AB", "BB"), "Aa"))))

  expect_identical(holds(c("F", "M"), FALSE), holds(c("F", "M"), "F"))
  codes <- c("00501", "1.10", "100000")
  expect_identical(holds(codes, c(501, 1.1, 1e5)), diag(3) == 1)
  expect_refusal(holds(c("01", "1", "2"), 1), "`x` of `newdata`")
  expect_refusal(holds(known, TRUE), "`x` of `newdata`")
})

test_that("a matrix with some names is matched by position", {
  x <- cbind(d$a, b = d$b)
  found <- find_correlated(x, d$y)
  expect_refusal(predict(found, cbind(1, x)), "must have 2 columns")
  expect_identical(predict(found, as.data.frame(x)), predict(found, x))
})

test_that("the common values of an ID, and its gaps, are conditions", {
  ids <- paste("note", 1:400)
  marks <- list(
    "v == \"none\"" = ifelse(d$a > 0.5, "none", ids),
    "is.na(v)" = ifelse(d$a > 0.5, NA, ids)
  )
  for (rule in names(marks)) {
    d$v <- marks[[rule]]
    expect_identical(suppressMessages(best_rule(y ~ v + b, d)), rule)
    fit <- suppressMessages(learn_sparse(y ~ v + b, d))
    expect_identical(predict(fit, d) == "TRUE", d$a > 0.5)
    expect_no_match(tidy(fit)$rule, "note")
  }
  d$v <- c(rep(c("none", "lost"), 30), ids[-(1:60)])
  fit <- suppressMessages(learn_sparse(d["v"], 1:400 <= 60))
  new <- data.frame(v = c("none", "lost", "other"))
  expect_identical(predict(fit, new) == "TRUE", c(TRUE, TRUE, FALSE))
})
