# What users bring, from end to end, through the search and every learner.

test_each_method("odd names and levels stay text", function(fit, method) {
  data <- patients()
  levels <- c("a,b", "don't", "\"q\"", "back\\slash", "new\nline", "{stop()}")
  data$job <- ifelse(data$job == "cook", levels[1:3], levels[4:6])
  data$extra <- data$age %% 7
  levels(data$y) <- c("{stop()}", "it's")
  names(data) <- c("a b", "if", "x&y", "gr\u00f6\u00dfe", "{y}", "2nd")
  result <- fit(`{y}` ~ ., data)
  expect_match(printed(summary(result)), "`x&y`", fixed = TRUE)
  expect_identical(NROW(predict(result, data)), 120L)
  expect_equal(
    text_values(rules_text(result$rules), data),
    rules_values(result$rules, data)
  )
})

test_each_method("every kind of table gives the same", function(fit, method) {
  data <- patients()
  expected <- tidy(fit(y ~ ., data))
  expect_identical(tidy(fit(data[1:4], data$y)), expected)
  expect_identical(tidy(data |> fit(y ~ .)), expected)
  expect_identical(tidy(fit(data = data, formula = y ~ .)), expected)
  factors <- transform(data, job = factor(job))
  expect_identical(tidy(fit(y ~ ., factors)), expected)
  skip_if_not_installed("tibble")
  expect_identical(tidy(fit(y ~ ., tibble::as_tibble(data))), expected)
  skip_if_not_installed("data.table")
  expect_identical(tidy(fit(y ~ ., data.table::as.data.table(data))), expected)
})

test_each_method("matrices, dense or sparse, agree", function(fit, method) {
  data <- patients()
  x <- data.matrix(data[c("age", "smoker", "dose")])
  dense <- fit(x, data$y)
  expect_identical(tidy(dense), tidy(fit(as.data.frame(x), data$y)))
  unnamed <- fit(unname(x), data$y)
  expect_match(tidy(unnamed)$rule, "V[123]")
  expect_identical(
    unname(predict(unnamed, unname(x))), unname(predict(dense, x))
  )
  skip_if_not_installed("Matrix")
  sparse <- Matrix::Matrix(x, sparse = TRUE)
  expect_equal(tidy(fit(sparse, data$y)), tidy(dense))
  expect_identical(predict(dense, sparse), predict(dense, x))
})

test_each_method("columns of every type are taken", function(fit, method) {
  set.seed(1)
  data <- mixed_data(150, missing = 0.1)
  late <- data$day > as.Date("2020-07-01") & !is.na(data$day)
  result <- fit(data, late)
  expect_match(printed(result), "as.Date(\"2020-0", fixed = TRUE)
  expect_text_matches(result$rules, data)
  expect_refusal(fit(cbind(data, z = 1i), late), "`z`")
  skip_if_not_installed("haven")
  data$code <- haven::labelled(late + 1, c(early = 1, late = 2))
  expect_match(printed(fit(data["code"], late)), "code")
})

test_each_method("formulas work as in glm()", function(fit, method) {
  data <- patients()
  expect_false(any(grepl("job", tidy(fit(y ~ . - job, data))$rule)))
  result <- fit(I(y == "yes") ~ log(age) + smoker, data)
  expect_match(printed(result), "log(age)", fixed = TRUE)
  expect_text_matches(result$rules, data)
  expect_refusal(fit(y ~ age:dose, data), "age:dose")
  expect_refusal(fit(ill ~ ., data), "smoker")
  if (!identical(method$fit, learn_sparse)) {
    expect_refusal(fit(y ~ age + offset(dose), data), "offset")
    skip_if_not_installed("survival")
    expect_refusal(fit(survival::Surv(age, smoker) ~ dose, data), "survival")
  }
})

test_each_method("20,000 columns get advice", function(fit, method) {
  set.seed(1)
  data <- as.data.frame(matrix(runif(40 * 20000) < 0.5, 40))
  data$y <- !data$V777
  result <- fit(y ~ ., data, .with = c(max_order = 1, method$unfolded))
  expect_identical(tidy(result)$rule[[1]], "V777")
  advice <- tryCatch(
    fit(y ~ ., data, .with = list(max_order = 4)),
    boolspec_message = conditionMessage, boolspec_too_many = conditionMessage
  )
  if (identical(method$fit, learn_sparse)) {
    # It screens the columns, and so needs none.
    expect_identical(tidy(advice)$rule, "V777")
  } else {
    expect_match(advice, "max_order = [12]")
  }
})

test_each_method("missing and extreme values are kept", function(fit, method) {
  data <- data.frame(
    text = rep(c(NA, "", "NA"), 40),
    number = rep(c(-Inf, 1e-9, 2e-9, 1e15, 1e15 + 1, Inf, NaN, NA), 15)
  )
  y <- data$text %in% "NA" | data$number %in% c(1e15 + 1, Inf)
  result <- fit(data, y)
  expect_match(printed(result), "120 rows")
  expect_text_matches(result$rules, data)
})

test_each_method("useless columns are left out, and named", function(fit, ...) {
  data <- patients()
  more <- cbind(data, one = 1, none = NA, twin = data$age)
  more$id <- paste0("p", 1:120)
  expect_message(result <- fit(y ~ ., more), "id", class = "boolspec_message")
  expect_identical(tidy(result), tidy(fit(y ~ ., data)))
  for (name in c("one", "none", "twin", "id")) {
    expect_match(printed(summary(result)), paste0("\\): ", name))
  }
  expect_refusal(fit(cbind(data[1:4], age = 1), data$y), "age")
})

test_each_method("suspect text is pointed out", function(fit, method) {
  data <- patients()
  data$count <- replace(as.character(data$age), 5, "n/a")
  expect_refusal(fit(y ~ ., data), "`count`.*n/a")
  data$count <- c("AA", "Aa", "aa")
  expect_match(printed(summary(fit(y ~ ., data))), "Kept apart in count")
  expect_refusal(fit(data[1:4], rep(c("yes", "Yes", "no"), 40)), "case")
})

test_each_method("outcomes are read with care", function(fit, method) {
  data <- patients()
  expect_message(result <- fit(y ~ ., rbind(data, NA, NA)), "Dropped 2 rows")
  expect_identical(tidy(result), tidy(fit(y ~ ., data)))
  expect_refusal(fit(y ~ ., data[data$y == "no", ]), "only one value")
  expect_refusal(fit(y ~ ., data[0, ]), "no rows")
  expect_refusal(fit(y ~ ., data["y"]), "no predictors")

  two <- iris[51:150, ]
  result <- fit(Species ~ ., two)
  expect_match(printed(result), "Positive class: \"virginica\"")
  if (inherits(result, "basis_model")) {
    expect_gt(mean(predict(result, two) == two$Species), 0.9)
    expect_identical(levels(predict(result, two)), levels(iris$Species))
    expect_identical(
      colnames(predict(result, two, "prob")), c("versicolor", "virginica")
    )
  }
})

test_each_method("counts are repeated rows", function(fit, method) {
  data <- patients()
  data$n <- rep(0:3, 30)
  counted <- fit(y ~ ., data, counts = n)
  repeated <- fit(y ~ . - n, data[rep(1:120, data$n), ])
  expect_equal(tidy(counted), tidy(repeated))
  expect_identical(counted$link, repeated$link)
  for (bad in list(-data$n, replace(data$n, 1, NA), 1:3)) {
    expect_refusal(fit(y ~ ., data, weights = bad), "`weights`")
  }
})

test_each_method("only the weights' ratios count", function(fit, method) {
  data <- patients()
  expect_identical(
    tidy(fit(y ~ ., data, weights = rep(1e300, 120))), tidy(fit(y ~ ., data))
  )
  weights <- stats::runif(120)
  expect_equal(
    tidy(fit(y ~ ., data, weights = weights * 2^1020)),
    tidy(fit(y ~ ., data, weights = weights))
  )
})

test_each_method("newdata is matched by name and label", function(fit, method) {
  data <- cbind(patients(), unused = 1)
  result <- fit(y ~ ., data)
  expected <- predict(result, data)
  other <- cbind(extra = 0, data[4:1])
  other$job <- factor(other$job, c("nurse", "vet", "cook", "clerk"))
  expect_identical(predict(result, other), expected)
  for (rows in 0:1) {
    expect_identical(predict(result, head(data, rows)), head(expected, rows))
  }
  expect_refusal(predict(result, data[-1]), "age")
  expect_refusal(predict(result, transform(data, age = "old")), "`age`")
})

test_each_method("new values are decided as printed", function(fit, method) {
  data <- patients()
  result <- fit(y ~ ., data)
  data$job[[1]] <- "vet"
  data$age <- NA
  expect_warning(
    predicted <- predict(result, data), "\"vet\"",
    class = "boolspec_unseen"
  )
  expect_identical(NROW(predicted), 120L)
  expect_true(anyNA(predicted))
  suppressWarnings(expect_text_matches(result$rules, data))
})

test_each_method("a saved result works in a new process", function(fit, ...) {
  skip_on_cran()
  skip_if_not_installed("withr")
  data <- patients()
  result <- fit(y ~ log(age) + smoker + job, data)
  path <- withr::local_tempfile()
  saveRDS(result, path)
  worker <- parallel::makePSOCKcluster(1)
  withr::defer(parallel::stopCluster(worker))
  predict_there <- function(libraries, path, sent, data) {
    .libPaths(libraries)
    loadNamespace("boolspec")
    list(predict(readRDS(path), data), predict(sent, data))
  }
  environment(predict_there) <- globalenv()
  there <- parallel::clusterCall(
    worker, predict_there, .libPaths(), path, result, data
  )
  expect_identical(there[[1]], rep(list(predict(result, data)), 2))
})

test_each_method("newer or damaged objects are refused", function(fit, method) {
  data <- patients()
  result <- fit(y ~ ., data)
  newer <- replace(result, "format_version", 99L)
  expect_refusal(predict(newer, data), "newer version")
  expect_refusal(print(newer), "newer version")
  needed <- c("rules", "outcome", "statistics", "intercept", "coefficients")
  for (value in list(NULL, -1L, "text", list(1))) {
    for (field in intersect(needed, names(result))) {
      damaged <- result
      damaged[[field]] <- c(value, value)
      expect_refusal(predict(damaged, data), "damaged")
    }
    for (field in c("basis", "order", "condition", "conditions", "columns")) {
      damaged <- result
      damaged$rules[[field]] <- value
      expect_refusal(predict(damaged, data), "damaged")
    }
  }
})

test_each_method("a time limit stops it cleanly", function(fit, method) {
  set.seed(1)
  x <- matrix(runif(60 * 500) < 0.5, 500)
  y <- runif(500) < 0.5
  expected <- tidy(fit(y ~ ., patients()))
  limited <- function() {
    on.exit(setTimeLimit())
    setTimeLimit(elapsed = 0.2, transient = TRUE)
    fit(x, y, .with = method$slow %||% list(max_order = 30))
  }
  expect_error(limited(), "time limit")
  expect_identical(tidy(fit(y ~ ., patients())), expected)
})

test_each_method("a request past a limit is refused", function(fit, method) {
  expect_refusal(fit(y ~ ., patients(), .with = method$too_much), "[0-9],000")
})
