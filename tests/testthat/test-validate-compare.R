mean_learner <- function(x, y, ...) {
  force(list(...))
  function(new) rep(mean(y), nrow(new))
}

line_learner <- function(x, y, ...) {
  fit <- lm(y ~ ., x)
  function(new) predict(fit, new)
}

on_cars <- function(learner, ..., formula = mpg ~ qsec, data = mtcars) {
  cross_validate(formula, data, learner = learner, ...)
}

test_that("the p-value is that of the corrected resampled t-test", {
  withr::local_seed(1)
  flat <- on_cars(mean_learner, folds = 5, repeats = 3)
  line <- on_cars(line_learner, folds = flat)
  table <- compare_validations(flat, sloped = line, again = flat)
  d <- tidy(line)$rmse - tidy(flat)$rmse
  error <- sqrt((1 / 15 + 1 / 4) * var(d))
  expect_identical(table$name, c("flat", "sloped", "again"))
  expect_equal(table$rmse[[2]], glance(line)$rmse)
  expect_equal(table$difference, c(0, mean(d), 0))
  expect_equal(table$std.error, c(NA, error, 0))
  expect_equal(table$p.value, c(NA, 2 * pt(-abs(mean(d)) / error, 14), 1))
})

test_that("the same folds again add no evidence, and one fold gives none", {
  compare <- function(folds, ...) {
    compare_validations(
      a = on_cars(mean_learner, folds = folds, ...),
      b = on_cars(line_learner, folds = lapply(folds, rev), ...)
    )[2, c("difference", "std.error", "p.value")]
  }
  folds <- list(1:4, 11:18, 21:26)
  once <- compare(folds)
  expect_equal(compare(folds, repeats = 4), once)
  d <- vapply(folds, function(rows) compare(list(rows))$difference, 0)
  expect_equal(once$std.error, sqrt((1 / 3 + 6 / 26) * var(d)))
  expect_identical(compare(folds[1])$p.value, NA_real_)
})

test_that("an earlier result gives its very folds", {
  withr::local_seed(1)
  data <- transform(mtcars, mpg = replace(mpg, 3, NA))
  cases <- list(
    list(), list(counts = "carb"), list(counts = 1e6 * data$carb + 37),
    list(groups = "carb"), list(weights = "wt")
  )
  for (case in cases) {
    run <- function(...) {
      suppressMessages(
        rlang::inject(on_cars(mean_learner, data = data, !!!case, ...))
      )
    }
    first <- run(folds = 3, repeats = 2)
    expect_equal(augment(run(folds = first)), augment(first))
  }
  first <- on_cars(mean_learner, folds = 3)
  expect_refusal(on_cars(mean_learner, folds = first, repeats = 2), "own")
  expect_refusal(on_cars(mean_learner, folds = first, groups = cyl), "splits")
  expect_refusal(
    on_cars(mean_learner, folds = first, data = mtcars[-1, ]), "other rows"
  )
})

test_that("results that cannot be compared are refused", {
  seeded <- function(seed, ...) {
    withr::with_seed(seed, on_cars(mean_learner, folds = 3, ...))
  }
  a <- seeded(1)
  expect_identical(compare_validations(a, b = seeded(1))$difference, c(0, 0))
  expect_refusal(compare_validations(a, b = seeded(2)), "as its `folds`")
  expect_refusal(compare_validations(a, b = seeded(1, weights = wt)), "weights")
  expect_refusal(
    compare_validations(a, b = seeded(1, formula = log(mpg) ~ wt)), "outcome"
  )
  expect_refusal(compare_validations(a), "two or more")
  expect_refusal(compare_validations(a, a), "name of its")
  expect_refusal(compare_validations(a, b = tidy(a)), "`b` must be")
  expect_refusal(compare_validations(a, b = a, metric = "auc"), "\"rmse\"")
})

test_that("the thesis's comparison takes four calls on an awkward table", {
  skip_if_not_installed("rpart")
  withr::local_seed(1)
  data <- transform(iris, pot = rep(c("clay", "tin", NA), 50), bed = gl(5, 30))
  data$pot[[7]] <- "glass"
  levels(data$Species)[[4]] <- "unused"
  data$Petal.Width[c(3, 80)] <- NA
  tree <- function(x, y, ...) {
    fit <- rpart::rpart(y ~ ., x)
    function(new) predict(fit, new)
  }
  run <- function(...) cross_validate(Species ~ ., data, ...)
  xor <- run(learner = learn_largest, top = 5, bases = "xor", folds = 2)
  all <- run(learner = learn_largest, top = 5, folds = xor)
  tree <- run(learner = tree, folds = xor)
  table <- compare_validations(xor, all, tree)
  expect_equal(table$difference, table$auc - table$auc[[1]])
  expect_gt(min(table$accuracy), 0.8)
  table <- compare_validations(xor, all, tree, metric = "brier")
  expect_equal(table$difference, table$brier - table$brier[[1]])
})

test_that("folds of counted rows are each their own, however alike", {
  d <- data.frame(a = c(0, 0, 1, 1), y = c("n", "p"), n = c(40, 10, 10, 40))
  flat <- function(x, y, ...) function(new) rep(0.6, nrow(new))
  set.seed(1)
  first <- cross_validate(y ~ a, d, counts = n, learner = flat, repeats = 2)
  second <- cross_validate(y ~ a, d,
    counts = n, learner = learn_low_degree, folds = first
  )
  table <- compare_validations(first, second, metric = "accuracy")
  expect_equal(table$difference[[2]], 0.3)
})
