# A black box that keeps its batches in `asked`.
watched_box <- function(fun, inputs) {
  asked <- list()
  bool_function(function(x) {
    asked[[length(asked) + 1]] <<- x
    fun(x)
  }, inputs)
}

batches_of <- function(box) {
  environment(box$fun)$asked
}

planted <- function(x) {
  x[, 1] + 6 * (x[, 2] & x[, 3] & !x[, 4]) - 4 * (rowSums(x[, 5:8]) == 4)
}

planted_values <- function(width) {
  c(1, 1, 1, -2, rep(-1, 4), double(width - 8))
}

# How many standard errors each Shapley value is from the `truth`.
misses <- function(model, truth) {
  values <- shapley_values(model)
  abs(values$estimate - truth) / values$std.error
}

test_that("a sparse function is recovered, within the budget", {
  withr::local_seed(1)
  box <- watched_box(planted, 20)
  model <- learn_surrogate(box, queries = 601)
  batches <- batches_of(box)
  expect_length(batches, 2)
  expect_identical(anyDuplicated(batches[[2]]), 0L)
  expect_equal(glance(model)$queries, sum(vapply(batches, nrow, 0)))
  expect_equal(glance(model)[4:5], data.frame(queries = 600, r_squared = 1))
  expect_equal(shapley_values(model)$estimate, planted_values(20))
  fresh <- matrix(runif(2000) < 0.5, 100)
  expect_equal(predict(model, fresh), planted(fresh))
  expect_output(print(summary(model)), "held out")
  model$surrogate$std_error <- NULL
  expect_error(shapley_values(model), "damaged")
})

test_that("more inputs than queries will do for a sparse function", {
  withr::local_seed(1)
  model <- learn_surrogate(bool_function(planted, 500), queries = 400)
  expect_equal(shapley_values(model)$estimate, planted_values(500))
})

test_that("a small function is asked in full, and is exact", {
  withr::local_seed(1)
  inputs <- paste0("x", 1:6)
  rows <- logical_grid(inputs)
  tables <- list(rnorm(64), runif(64) < 0.5, do.call(parity, rows), double(64))
  for (values in tables) {
    model <- learn_surrogate(values, queries = 64)
    expect_true(glance(model)$exact)
    expect_identical(as.vector(predict(model, rows) == TRUE), values == TRUE)
    expect_indices(model, values, inputs)
    expect_identical(shapley_values(model)$std.error, double(6))
  }
  expect_identical(tidy(learn_surrogate(~ a & b & c))$rule, "a & b & c")
})

test_that("with one input a rule, the values are Kernel SHAP's", {
  withr::local_seed(1)
  box <- watched_box(planted, 12)
  model <- learn_surrogate(box, queries = 300, max_order = 1)
  x <- batches_of(box)[[2]]
  size <- rowSums(x)
  weights <- pmin(1 / (size * (12 - size) * tabulate(size + 1)[size + 1]), 1e6)
  expected <- lm.wfit(cbind(1, x), planted(x), weights)$coefficients[-1]
  expect_equal(
    shapley_values(model)$estimate, unname(expected),
    tolerance = 1e-6
  )
})

test_that("a dense function's values add up, and beat Kernel SHAP's", {
  withr::local_seed(1)
  weights <- 0.8^(1:14)
  f <- bool_function(function(x) drop(x %*% weights) > 1.5, 14)
  truth <- shapley_values(f)$estimate
  model <- learn_surrogate(f, queries = 800, max_order = 3)
  expect_lte(max(tidy(model)$order), 3)
  expect_equal(sum(shapley_values(model)$estimate), 1)
  expect_lt(max(misses(model, truth)), 3)
  expect_identical(predict(model, rbind(logical(14), TRUE)), factor(0:1 > 0))
  expect_legible_at_any_size(shapley_values(model, order = 2))

  f <- bool_function(function(x) exp(drop(x %*% weights)), 14)
  errors <- vapply(c(1, 4), function(order) {
    model <- learn_surrogate(f, queries = 800, max_order = order)
    sd(shapley_values(model)$estimate - shapley_values(f)$estimate)
  }, 0)
  expect_lt(errors[[2]], errors[[1]] / 2)
})

test_that("noise and randomness get a low R-squared, and errors that cover", {
  withr::local_seed(1)
  noisy <- function(x) x[, 1] + rnorm(nrow(x), 0, 2)
  z <- unlist(lapply(c(1, 2, 5, 25), function(width) {
    model <- learn_surrogate(bool_function(noisy, width), queries = 500)
    expect_lt(glance(model)$r_squared, 0.25)
    misses(model, seq_len(width) == 1)
  }))
  values <- rnorm(2^14)
  model <- learn_surrogate(values, queries = 500)
  expect_lt(glance(model)$r_squared, 0.1)
  z <- c(z, misses(model, shapley_values(values)$estimate))
  expect_gt(mean(z < 2), 0.9)
  expect_gt(mean(z), 0.4)
})

test_that("the answers may have any scale, or be constant", {
  for (scale in c(0, 1e-200, 1e200)) {
    withr::local_seed(1)
    f <- bool_function(function(x) scale * (planted(x) + 100), 12)
    model <- learn_surrogate(f, queries = 400)
    expect_equal(glance(model)$r_squared, 1)
    expect_equal(
      shapley_values(model)$estimate / max(scale, 1e-200),
      planted_values(12) * (scale > 0)
    )
  }
})

test_that("bad black boxes and arguments get errors that say why", {
  refused <- function(text, fun = rowSums, inputs = 20, ...) {
    expect_error(
      learn_surrogate(bool_function(fun, inputs), ...), text,
      class = "boolspec_error"
    )
  }
  refused("failed.*out of order", function(x) stop("out of order"))
  refused("wrong length", function(x) 1)
  refused("answered NA", function(x) ifelse(rowSums(x) == 3, NA, 1))
  refused("from 50 to 100,000", queries = 10)
  refused("max_order", max_order = 7)
  refused("5,000 inputs", inputs = 5001)
  refused("no argument", budget = 100)
  expect_error(learn_surrogate(rowSums), "bool_function")
})

test_that("the errors of Banzhaf values cover those of a majority vote", {
  withr::local_seed(1)
  vote <- bool_function(function(x) rowSums(x) > 25, 51)
  model <- learn_surrogate(vote, queries = 1000)
  values <- shapley_values(model, index = "banzhaf")
  z <- abs(values$estimate - dbinom(25, 50, 0.5)) / values$std.error
  expect_gt(mean(z < 2), 0.9)
})

test_that("the baseline and the prediction are the black box's own", {
  withr::local_seed(1)
  ends <- function(fun, ...) {
    box <- bool_function(fun, 30)
    model <- learn_surrogate(box, queries = 200, max_order = 1)
    unlist(glance(shapley_values(model, ...)), use.names = FALSE)
  }
  expect_equal(ends(function(x) 5 + 3 * x[, 1] * x[, 2]), c(5, 8))
  expect_equal(ends(function(x) x[, 1] & x[, 2]), c(0, 1))
  expect_equal(ends(function(x) x[, 1] & x[, 2], positive = "FALSE"), c(1, 0))
})
