test_that("a model prints so that a person can apply it", {
  expect_snapshot(hand_model())
  expect_snapshot(summary(hand_model()))
  expect_snapshot(three_class_model())
  expect_snapshot(hand_model(y = 1:4, link = "identity", exact = FALSE))
  expect_snapshot(summary(hand_model(coefficients = c(0, 0, 0))))
})

test_that("a long model is abridged", {
  model <- learn_largest(am ~ ., mtcars, refine = FALSE)
  expect_match(printed(model), "9[45][0-9] more rules.*tidy\\(\\)")
  expect_false(grepl("more rules", printed(model, n = Inf)))
})

test_that("the summary of votes has the fit and the columns, but no odds", {
  data <- cbind(patients(), same = 1)
  text <- printed(summary(learn_largest(y ~ ., data, top = 1)))
  expect_match(text, "training rows.*In validation.*With no rules")
  expect_match(text, "Important columns.*\\(constant\\): same.*in no rule")
  expect_false(grepl("odds", text))
})

test_that("ramps and linear terms read as words, under their columns", {
  d <- data.frame(
    age = 21:80, year = 2001:2020, smoker = c("no", "yes"),
    seen = as.Date("2020-01-01") + (1:60 * 7) %% 60
  )
  days <- as.Date(c("2020-01-05", "2020-02-01"))
  keep <- ~ ramp(age, 30, 70) * smoker + year + (age >= 25) +
    ramp(age, 60, 40):ramp(seen, days[1], days[2])
  rules <- kept_in(keep, d)$rules
  points <- c(1.2, 0.4, 0.0123456, 0, 2, -0.7)
  model <- model_of(rules, d, points, kept = points %in% c(0, 0.0123456))
  expect_snapshot(model)
})

test_that("the printed text, run as R, gives the link", {
  withr::local_seed(1)
  for (missing in c(0, 0, 0.1, 0.2)) {
    d <- coded_data(80, missing)
    rules <- graded_rules(d, coded_encoding, 45)
    if (missing == 0) {
      kept <- kept_in(~ bit * `if` + wait:day, d, encoding = coded_encoding)
      rules <- bind_rules(rules_subset(rules, 1:40), kept$rules)
    }
    model <- model_of(rules, d)
    points <- coef(model)
    values <- cbind(1, text_values(names(points)[-1], d))
    expect_equal(predict(model, d, type = "link"), drop(values %*% points))

    lines <- utils::capture.output(print(model))
    expect_lte(max(nchar(lines)), 80)
    start <- grep("(start)", lines, fixed = TRUE)
    table <- lines[(start + 1):(which(lines == "")[[2]] - 1)]
    indent <- regexpr("(", lines[[start]], fixed = TRUE)
    code <- parse(text = substring(table, indent))
    expect_setequal(
      vapply(code, deparse1, ""),
      vapply(parse(text = names(points)[-1]), deparse1, "")
    )
  }
})

test_that("classes hide no rule of a model that is short enough", {
  expect_false(grepl("more rule", printed(three_class_model(), n = 3)))
})

test_that("the page says that NA counts as 0 where a rule can give it", {
  d <- data.frame(x = c(1:5, NA), z = 1:6 %% 2)
  page <- function(keep) {
    model <- model_of(kept_in(keep, d)$rules, d)
    paste(utils::capture.output(model), collapse = " ")
  }
  expect_match(page(~ (x == 2)), "NA counts as 0\\.")
  expect_match(page(~ (x == 2) + z), "NA counts as 0, if that column")
  expect_no_match(page(~ is.na(x) + (z > 0)), "counts as 0")
})
