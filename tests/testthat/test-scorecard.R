exact_points <- function(model, data, points = 600, odds = 50, pdo = 20) {
  chance <- suppressWarnings(predict(model, data, "response"))
  points + pdo * log2((1 - chance) / chance / odds)
}

test_that("rows add up to the total, which is as near as the page says", {
  for (seed in 1:4) {
    withr::local_seed(seed)
    missing <- if (seed %% 2 == 0) 0.1 else 0
    data <- coded_data(150, missing)
    model <- odds_model(graded_rules(data, coded_encoding, 12), data)
    card <- as_scorecard(model)
    new <- rbind(data, coded_data(150, missing))
    new[["if"]][1:3] <- "never seen"
    new[["a b"]][4:5] <- c(-Inf, Inf)
    table <- tidy(card)
    holds <- text_values(table$rule[-1], new)
    totals <- suppressWarnings(predict(reloaded(card), new))
    expect_identical(totals, drop(cbind(1, holds) %*% table$points))
    expect_identical(table$points, round(table$points))
    bins <- rowsum(t(holds), table$column[-1])
    expect_true(all(bins[rownames(bins) %in% names(data), ] == 1))
    errors <- abs(totals - exact_points(model, new))
    expect_lte(max(errors), card$error + 1e-6)
    expect_lt(mean(errors), 20 / 4)
    expect_output(print(card), "at most")
  }
})

# Whether each of `x` is in the bin that these printed words describe.
in_printed_bin <- function(words, x) {
  if (words == "missing") {
    return(is.na(x))
  }
  if (endsWith(words, ", or missing)")) {
    words <- gsub("^[(]|, or missing[)]", "", words)
    return(is.na(x) | in_printed_bin(words, x))
  }
  if (!is.numeric(x)) {
    is_listed <- vapply(quoted(x), grepl, NA, words, fixed = TRUE)
    return(is_listed != startsWith(words, "any but"))
  }
  tests <- c(
    "over" = ">", "up to" = "<=", "from" = ">=", "under" = "<", "code" = "==",
    "exactly" = "==", "but not" = "!="
  )
  holds <- lapply(strsplit(words, ", ")[[1]], function(part) {
    test <- get(tests[[sub(" [^ ]+$", "", part)]])
    test(x, as.double(sub(".* ", "", part))) %in% TRUE
  })
  Reduce(`&`, holds)
}

test_that("the printed page, applied by hand, gives the total", {
  withr::local_seed(1)
  d <- data.frame(
    age = sample(c(18:80, NA, NA), 1500, TRUE), debt = round(rexp(1500), 2),
    job = sample(c("cook", "clerk", "nurse"), 1500, TRUE)
  )
  risk <- d$debt - ramp(d$age, 20, 60) * 2 + (d$job == "cook") * (d$debt > 1)
  d$debt[1:100] <- -9
  model <- learn_sparse(
    d, runif(1500) < plogis(risk),
    keep = ~ ramp(age, 20, 60) + job + (job == "cook"):ramp(debt, 1, 2),
    encoding = bool_encoding(special = list(debt = -9))
  )
  card <- as_scorecard(model, points = 500, odds = 10, pdo = 40)
  page <- capture.output(print(card))
  blocks <- split(page[nzchar(page)], cumsum(!nzchar(page))[nzchar(page)])
  totals <- as.double(sub("\\(start\\)", "", blocks[[2]][[2]]))
  for (block in blocks[3:(length(blocks) - 2)]) {
    rows <- trimws(block[-1])
    heading <- gsub("Combinations of | [(]add.*", "", block[[1]])
    names <- strsplit(heading, " & ")[[1]]
    holds <- vapply(sub("^\\S+ +", "", rows), function(line) {
      if (block[[1]] == "Combinations") {
        return(c(text_values(line, d)))
      }
      cells <- strsplit(line, " +& ")[[1]]
      Reduce(`*`, Map(in_printed_bin, cells, d[names]), 1)
    }, double(1500))
    totals <- totals + drop(holds %*% as.double(sub(" .*", "", rows)))
  }
  expect_identical(unname(totals), predict(card, d))
  expect_true(all(c("missing", "code -9") %in% sub("^ *\\S+ +", "", page)))
  expect_lt(mean(abs(totals - exact_points(model, d, 500, 10, 40))), 40 / 4)
})

test_that("steps stay near a steep product of ramps on skewed columns", {
  withr::local_seed(1)
  d <- data.frame(x = rexp(500), z = runif(500))
  encoder <- bool_encoder(d)
  encoder$conditions <- new_conditions(1:2, "ramp", 0, to = c(6, 1))
  model <- odds_model(new_rule_set(encoder, "ramp", 2, 1:2), d, points = 8)
  errors <- predict(as_scorecard(model), d) - exact_points(model, d)
  expect_lt(mean(abs(errors)), 20 / 4)
})

# One rule: the product of a ramp from 0 to 1 on each column.
product_model <- function(data, points, if_missing = FALSE) {
  encoder <- bool_encoder(data)
  at <- seq_along(data)
  encoder$conditions <-
    new_conditions(at, "ramp", 0, to = 1, if_missing = if_missing)
  odds_model(new_rule_set(encoder, "ramp", length(at), at), data, points)
}

test_that("a product of ramps takes few rows, all of its own sign", {
  withr::local_seed(1)
  for (width in c(1:3, 6)) {
    d <- as.data.frame(matrix(runif(1000 * width, 0, 1.1), 1000))
    model <- product_model(d, 4)
    card <- as_scorecard(model)
    # As a grid, three ramps would take hundreds.
    expect_lt(length(card$coefficients), 12 * width + 1)
    expect_true(width == 1 || all(card$coefficients < 0))
    errors <- abs(predict(card, d) - exact_points(model, d))
    expect_lt(mean(errors), 20 / 4)
    expect_lt(abs(mean(errors) - card$usual_error), 1)
    expect_lte(max(errors), card$error)
  }
})

test_that("missing values that pass a ramp are in each of its steps", {
  withr::local_seed(1)
  d <- data.frame(x = replace(runif(600), 1:300, NA), z = runif(600))
  model <- product_model(d, 4, if_missing = c(TRUE, FALSE))
  card <- as_scorecard(model)
  expect_lt(mean(abs(predict(card, d) - exact_points(model, d))), 20 / 4)
  expect_output(print(card), "[(]over [0-9.]+, or missing[)] +& over")
})

test_that("a column's bins are the best that its steps allow", {
  withr::local_seed(1)
  model <- product_model(data.frame(x = rexp(300, 4)), 3)
  part <- add_bin(column_part(1, model, 90, 10))
  steps <- part$steps
  errors <- utils::combn(seq_along(steps$at)[-1], 2, function(from) {
    bin <- findInterval(seq_along(steps$at), from)
    value <- round(ave(steps$sum, bin) / ave(steps$mass, bin))
    sum(steps$square - 2 * value * steps$sum + value^2 * steps$mass)
  })
  expect_equal(part$variance, min(errors))
})

test_that("rules that share a ramp, and so err together, get finer steps", {
  withr::local_seed(1)
  d <- data.frame(x = runif(1000), matrix(runif(10000) < 0.8, 1000))
  encoder <- bool_encoder(d)
  encoder$conditions <- bind_tables(
    new_conditions(1L, "ramp", 0, to = 1), new_conditions(2:11, "true", 0)
  )
  rules <- new_rule_set(encoder, rep("ramp", 10), rep(2, 10), rbind(1, 2:11))
  model <- odds_model(rules, d, points = rep(0.7, 10))
  errors <- predict(as_scorecard(model), d) - exact_points(model, d)
  expect_lt(mean(abs(errors)), 20 / 4)
})

test_that("a long list of levels is printed once for a rule's steps", {
  withr::local_seed(1)
  d <- data.frame(month = sample(month.name, 300, TRUE), x = runif(300))
  encoder <- bool_encoder(d)
  encoder$conditions <- bind_tables(
    new_conditions(1L, "%in%", labels = list(month.name[1:6])),
    new_conditions(2L, "ramp", 0, to = 1)
  )
  model <- odds_model(new_rule_set(encoder, "ramp", 2, 1:2), d, points = 3)
  page <- printed(as_scorecard(model))
  expect_match(page, "March.*as above & over")
  expect_no_match(page, "March.*March")
})

test_that("a ramp has its steps at any scale", {
  for (top in c(1e-300, 1, 1.7e308)) {
    d <- data.frame(x = 0:50 / 50 * top)
    encoder <- bool_encoder(d)
    encoder$conditions <- new_conditions(1L, "ramp", 0, to = top)
    model <- odds_model(single_rules(encoder), d, points = 3)
    errors <- predict(as_scorecard(model), d) - exact_points(model, d)
    expect_lt(mean(abs(errors)), 20 / 4)
  }
})

test_that("a threshold among huge whole numbers parts its two bins", {
  d <- data.frame(x = c(1, 2) * 1e20)
  model <- odds_model(single_rules(bool_encoder(d)), d, points = log(2))
  expect_identical(diff(predict(as_scorecard(model), d)), -20)
})

test_that("whole numbers get no empty bin, and comparisons keep their ends", {
  withr::local_seed(1)
  d <- data.frame(sex = rep(0:1, 100), n = sample(0:5, 200, TRUE), x = 1:200)
  encoder <- bool_encoder(d)
  encoder$conditions <- new_conditions(
    c(1L, 2L, 3L, 3L), c("==", "==", ">=", ">"), c(0, 2, 50, 150)
  )
  model <- odds_model(single_rules(encoder), d, points = 4:1)
  expect_setequal(tidy(as_scorecard(model))$rule, c(
    "(Intercept)", "sex <= 0", "sex > 0", "n < 2", "n == 2", "n > 2", "x < 50",
    "x >= 50 & x <= 150", "x > 150"
  ))
})

test_that("one date, time or time difference can be a bin", {
  for (x in list(.Date(1:9), .POSIXct(1:9, "UTC"), .difftime(1:9, "hours"))) {
    d <- data.frame(x)
    encoder <- bool_encoder(d)
    encoder$conditions <- new_conditions(c(1L, 1L), c(">=", ">"), 5)
    model <- odds_model(single_rules(encoder), d, points = rep(log(2), 2))
    card <- as_scorecard(model)
    expect_identical(diff(predict(card, d[4:6, , drop = FALSE])), c(-20, -20))
    expect_output(print(card), "from .*, up to")
  }
})

test_that("a long scorecard says what a rare error is, beside its bound", {
  withr::local_seed(1)
  d <- as.data.frame(matrix(runif(30000), 1000))
  encoder <- bool_encoder(d)
  encoder$conditions <- new_conditions(seq_along(d), "ramp", 0, to = 1)
  model <- odds_model(single_rules(encoder), d, points = rep(c(-1, 1), 15))
  card <- as_scorecard(model)
  rare <- as.double(sub(".*more than ([0-9]+).*", "\\1", error_text(card)))
  expect_lt(rare, card$error / 2)
  errors <- abs(predict(card, d) - exact_points(model, d))
  expect_lt(mean(errors > rare), 0.01)
})

test_that("a vote is scaled, and a first missing value has no total", {
  model <- hand_model(link = "vote")
  model$link$scale <- 2
  card <- as_scorecard(model, pdo = 200)
  errors <- predict(card, truth_table) -
    exact_points(model, truth_table, pdo = 200)
  expect_lt(max(abs(errors)), 2)
  new <- data.frame(a = c(NA, TRUE), b = TRUE)
  expect_warning(totals <- predict(card, new), class = "boolspec_unseen")
  expect_identical(is.na(totals), c(TRUE, FALSE))
  expect_warning(as_scorecard(model, pdo = 1), "too coarse")
})

test_that("a model without rules has only a start", {
  card <- as_scorecard(hand_model(0, c(0, 0, 0)), odds = 2)
  expect_identical(tidy(card)$points, 580)
  expect_identical(predict(card, truth_table), rep(580, 4))
  expect_output(print(card), "50.0%")
})

test_that("what has no scorecard is refused by name", {
  withr::local_seed(1)
  fit <- function(...) learn_sparse(..., max_rules = 1)
  expect_refusal(as_scorecard(fit(mpg ~ wt, mtcars)), "mpg.*quantity")
  expect_refusal(as_scorecard(fit(Species ~ ., iris)), "more than two")
  expect_refusal(as_scorecard(fit(am ~ hp, mtcars, keep = ~wt)), "wt.*no bins")
  expect_refusal(as_scorecard(fit(am ~ hp + offset(wt), mtcars)), "offset.*wt")
  expect_refusal(as_scorecard(learn_km(~ a & b, p = 0.3)), "no bins")
  expect_refusal(as_scorecard(iris), "a model")
  expect_refusal(as_scorecard(hand_model(), pdo = 0), "pdo")
  expect_refusal(as_scorecard(hand_model(), odds = -1), "odds")
  expect_refusal(as_scorecard(hand_model(), 600), "named")
})

test_that("a scorecard says which way it runs, and explains and plots itself", {
  withr::local_seed(1)
  data <- coded_data(150, 0.1)
  card <- as_scorecard(odds_model(graded_rules(data, coded_encoding, 9), data))
  page <- paste(utils::capture.output(card), collapse = " ")
  expect_match(page, "\"good\" is more likely.*`positive = \"good\"`")
  why <- explain_rows(card, data)
  expect_equal(c(rowsum(why$contribution, why$row)), predict(card, data))
  expect_true(any(why$contribution == 0))
  expect_identical(nrow(explain_rows(card, data[0, ])), 0L)
  expect_refusal(explain_rows(card, data, "column"), "explain its model")
  expect_refusal(predict(card, data, type = "response"), "only points")
  expect_refusal(predict(card, data, "prob"), "only points")
  plot <- drawn(plot(card, n = 5))
  expect_legible(plot)
  expect_identical(plot$value$points, tidy(card)$points[2:6])
})

test_that("infinite amounts count in a bin's points and in the stated error", {
  set.seed(3)
  debt <- ifelse(runif(2000) < 0.8, 0, round(rlnorm(2000, 6, 1)))
  y <- runif(2000) < plogis(pmax(log1p(debt) - 4, 0) / 1.5 - 1)
  for (sign in c(1, -1)) {
    d <- data.frame(x = sign * log(debt), y = y)
    model <- learn_sparse(y ~ ., d,
      keep = eval(bquote(~ ramp(x, .(4 * sign), .(9 * sign)))), max_rules = 0
    )
    exact <- 600 - 20 / log(2) * (predict(model, d, type = "link") + log(50))
    expect_lt(mean(abs(predict(as_scorecard(model), d) - exact)), 5)
  }
})
