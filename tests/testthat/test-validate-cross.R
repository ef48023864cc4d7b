quick_learner <- function(x, y, ...) {
  learn_boosted(x, y, ..., rounds = 4, max_order = 2)
}

validate <- function(..., learner = quick_learner, folds = 4) {
  set.seed(1)
  cross_validate(..., learner = learner, folds = folds)
}

plain_auc <- function(score, is_positive, weights) {
  wins <- (sign(outer(score[is_positive], score[!is_positive], `-`)) + 1) / 2
  weighted.mean(wins, outer(weights[is_positive], weights[!is_positive]))
}

test_that("each fold is a fit on the other rows, in the user's numbering", {
  data <- patients()
  data$y[c(2, 50)] <- NA
  data$w <- c(0, runif(119))
  folds <- list(1:40, 50, 120:61)
  expect_message(
    result <- validate(y ~ log(age) + job, data, weights = w, folds = folds),
    "Dropped 2 rows"
  )
  expect_identical(tidy(result)$fold, c(1L, 3L))
  expect_identical(result$predictions$row, c(3:40, 120:61))
  fit <- suppressMessages(
    quick_learner(y ~ log(age) + job, data[1:60, ], weights = w)
  )
  test <- data[120:61, ]
  p <- predict(fit, test, "response")
  yes <- test$y == "yes"
  expect_equal(result$predictions$.pred_yes[-(1:38)], p)
  expect_equal(unlist(tidy(result)[2, 4:7]), c(
    accuracy = weighted.mean(predict(fit, test) == test$y, test$w),
    auc = plain_auc(p, yes, test$w), brier = weighted.mean((p - yes)^2, test$w),
    rules = glance(fit)$rules
  ))
})

test_that("measures for more classes and quantities are the plain ones", {
  result <- validate(Species ~ ., iris)
  rows <- subset(result$predictions, fold == 2)
  p <- as.matrix(rows[paste0(".pred_", levels(iris$Species))])
  is_class <- outer(rows$observed, levels(iris$Species), `==`)
  areas <- sapply(1:3, function(k) {
    plain_auc(p[, k], is_class[, k], rows$weight)
  })
  expect_equal(unlist(tidy(result)[2, 4:6]), c(
    accuracy = mean(rows$observed == rows$.pred_class), auc = mean(areas),
    brier = mean(rowSums((p - is_class)^2))
  ))
  result <- validate(mpg ~ hp + am, mtcars, weights = wt)
  rows <- subset(result$predictions, fold == 1)
  errors <- rows$.pred - mtcars$mpg[rows$row]
  expect_equal(
    tidy(result)$rmse[[1]], sqrt(weighted.mean(errors^2, mtcars$wt[rows$row]))
  )
})

test_that("with shuffled labels nothing is learned", {
  set.seed(2)
  x <- matrix(rnorm(600 * 40), 600)
  y <- sample(rep(0:1, 300))
  fit <- learn_boosted(x, y, rounds = 20, max_order = 2)
  expect_gt(plain_auc(predict(fit, x, "link"), y == 1, rep(1, 600)), 0.75)
  result <- validate(x, y, learner = learn_boosted, rounds = 20, max_order = 2)
  expect_lt(abs(mean(tidy(result)$auc) - 0.5), 0.07)
})

test_that("folds are stratified, repeated and seeded", {
  run <- function(learner) {
    result <- validate(Species ~ ., iris, learner = learner, repeats = 2)
    list(result$predictions, runif(1))
  }
  drawing <- function(x, y) quick_learner(x, y, resample = TRUE)
  first <- run(drawing)
  expect_identical(run(drawing), first)
  expect_identical(run(quick_learner)[[2]], first[[2]])
  rows <- first[[1]]
  expect_setequal(table(rows[c("repetition", "fold", "observed")]), 12:13)
  expect_identical(sort(rows$row), rep(1:150, each = 2))
  expect_false(identical(rows$row[1:150], rows$row[151:300]))
})

test_that("the learner gets only what the user gave", {
  got <- NULL
  spy <- function(x, y, ...) {
    got <<- list(...)
    quick_learner(x, y)
  }
  validate(data = mtcars, formula = am ~ wt, learner = spy)
  expect_length(got, 0)
  result <- validate(
    am ~ wt, mtcars,
    learner = spy, folds = list(1:8), code = quote(stop()), none = NULL,
    weights = qsec, positive = 0, encoding = bool_encoding()
  )
  expect_identical(got, list(
    code = quote(stop()), none = NULL, positive = 0, encoding = bool_encoding(),
    weights = mtcars$qsec[-(1:8)]
  ))
  expect_match(printed(result), "Positive class: \"0\"")
})

test_that("every kind of table gives the same", {
  x <- as.matrix(mtcars[c("wt", "hp", "vs", "am")])
  expected <- validate(am ~ wt + hp + vs, mtcars)$predictions
  expect_identical(validate(unname(x[, 1:3]), x[, 4])$predictions, expected)
  expect_identical(validate(am ~ ., x)$predictions, expected)
  skip_if_not_installed("Matrix")
  sparse <- Matrix::Matrix(x, sparse = TRUE)
  expect_equal(validate(sparse[, 1:3], x[, 4])$predictions, expected)
  expect_equal(validate(am ~ ., sparse)$predictions, expected)
})

test_that("rare classes, levels and values pass in silence", {
  data <- patients()
  data$job[[1]] <- "vet"
  data$age[[2]] <- NA
  rare <- seq_len(120) == 5
  outcomes <- list(
    rare, replace(as.character(data$y), 5, "{stop()}"), data$smoker + 5 * rare,
    7 * rare
  )
  for (method in learners) {
    for (y in outcomes) {
      expect_silent(result <- rlang::inject(
        validate(data[1:4], y, learner = method$fit, !!!method$quick, folds = 2)
      ))
      expect_false(anyNA(result$predictions))
      expect_match(printed(summary(result)), "120 rows")
    }
  }
  expect_silent(result <- validate(data.frame(rare), data$y))
  expect_identical(min(tidy(result)$rules), 0L)
})

test_that("remarks and stopped searches are told once", {
  data <- patients()
  data$id <- paste0("p", 1:120)
  expect_length(capture_messages(validate(y ~ ., data)), 1)
  warnings <- capture_warnings(result <- validate(
    mpg ~ ., mtcars,
    learner = learn_boosted, control = search_control(max_nodes = 1)
  ))
  expect_length(warnings, 1)
  expect_match(warnings, "4 of 4 folds")
  expect_match(printed(result), "Not exact")
})

test_that("print() and summary() show the measures", {
  result <- validate(y ~ ., patients(), repeats = 2)
  expect_match(printed(result), "learn_boosted\\(\\) for y .* 4 folds, 2 times")
  expect_match(printed(result), percent_text(mean(tidy(result)$accuracy)))
  expect_equal(sum(summary(result)$confusion), 240)
  single <- validate(am ~ wt, mtcars[1:8, ], folds = 10)
  expect_match(printed(summary(single)), "No auc for 8 folds")
  expect_refusal(tidy(replace(result, "folds", 1)), "damaged")
})

test_that("bad arguments and learners are refused", {
  run <- function(...) validate(am ~ wt, mtcars, ...)
  bad <- list(1, 2.5, 1:32, list(), list(0), list(33), list(1:32), list("a"))
  for (folds in c(bad, list(list(c(1, 1)), list(NA_real_)))) {
    expect_refusal(run(folds = folds), "`folds`")
  }
  expect_refusal(run(repeats = 0), "`repeats`")
  expect_refusal(run(encoding = 1), "`encoding`")
  expect_refusal(run(control = 1), "`control`")
  expect_refusal(run(3), "unnamed")
  expect_refusal(run(learner = "glm"), "`learner`")
  expect_refusal(run(learner = function(x, y) NULL), "must return")
  expect_refusal(run(learner = function(x, y) hand_model()), "same classes")
  expect_refusal(run(learner = function(x, y) stop("{oops}")), "fold 1.*oops")
  error <- expect_refusal(run(learner = learn_boosted, round = 1), "`rounds`")
  expect_identical(error$call[[1]], quote(cross_validate))
})

test_that("groups given as folds get advice", {
  expect_refusal(cross_validate(mpg ~ wt, mtcars, folds = mtcars$cyl), "split")
})

test_that("counts give the validation of the repeated rows", {
  cells <- as.data.frame(Titanic)
  rows <- rep(1:32, cells$Freq)
  counted <- validate(Survived ~ ., cells, counts = Freq)
  repeated <- validate(Survived ~ . - Freq, cells[rows, ])
  expect_identical(counted$predictions[-3], repeated$predictions[-3])
  expect_identical(counted$predictions$row, rows[repeated$predictions$row])
  expect_gt(counted$pooled[["accuracy"]], 0.77)
  listed <- validate(Survived ~ ., cells, counts = Freq, folds = list(12:11))
  expect_identical(listed$predictions$row, rep(12:11, cells$Freq[12:11]))
})

test_that("no fold splits a group, and the learner gets the groups", {
  data <- transform(patients(), id = rep(1:30, 4))
  spy <- function(x, y, groups) {
    expect_named(x, c("age", "smoker", "job", "dose"))
    expect_setequal(table(groups), 4)
    quick_learner(x, y)
  }
  rows <- validate(y ~ ., data, groups = id, learner = spy)$predictions
  expect_true(all(rowSums(table(data$id[rows$row], rows$fold) > 0) == 1))
  expect_refusal(
    validate(y ~ ., data, groups = id, folds = list(1:60)), "splits a group"
  )
})

test_that("a fold's weights are not refused for being whole by chance", {
  weights <- c(0.5, rep(1:2, length.out = 31))
  expect_silent(validate(
    am ~ wt, mtcars,
    weights = weights, learner = learn_low_degree, folds = list(1:4)
  ))
})

test_that("a level in another encoding stops no validation", {
  withr::local_seed(1)
  d <- data.frame(g = iconv(c("\u00fcber", "rot"), "UTF-8", "latin1"), y = 1:20)
  result <- cross_validate(y ~ g, d, learner = learn_low_degree, folds = 2)
  expect_identical(sort(augment(result)$row), 1:20)
})
