test_that("each argument is checked, and the error names it", {
  bad <- list(
    bases = "nand", max_order = 0, max_order = Inf, max_rules = -1,
    max_rules = 1e4, penalty = -1, penalty = "high", encoding = "entropy",
    control = list(), ramps = NA, family = "gamma", keep = "wt", monotone = 1
  )
  for (i in seq_along(bad)) {
    expect_refusal(
      do.call(learn_sparse, c(list(am ~ ., mtcars), bad[i])), names(bad)[[i]]
    )
  }
  control <- search_control("best_first")
  expect_refusal(learn_sparse(am ~ ., mtcars, control = control), "thesis")
})

test_that("what can't be fitted gets an error that says why", {
  skip_if_not_installed("survival")
  data <- data.frame(y = c(-1, 1:9), a = 1:10, job = gl(3, 1, 10))
  expect_refusal(learn_sparse(y ~ ., data, family = "poisson"), "negative")
  expect_refusal(learn_sparse(y ~ ., data, monotone = c(job = 1)), "job")
  expect_refusal(learn_sparse(y ~ ., data, monotone = c(age = 1)), "age")
  expect_refusal(learn_sparse(job ~ ., data, monotone = c(a = 1)), "classes")
  expect_refusal(learn_sparse(survival::Surv(a, a < 0) ~ y, data), "event")
  expect_refusal(learn_sparse(cbind(a = 1:402), gl(201, 2)), "limit is 200")
  many <- bool_encoding(special = list(a = 1:101))
  expect_refusal(learn_sparse(y ~ ., data, encoding = many), "100 codes")
})

test_that("a pure interaction is found, in few rules", {
  set.seed(1)
  x <- coin_flips(800, 30)
  y <- xor(parity(x[, 4], x[, 9], x[, 20]), stats::runif(800) < 0.2)
  rules <- sparse_rules(x, y)
  expect_identical(rules$rule[[1]], "parity(x4, x9, x20)")
  expect_lte(nrow(rules), 3)
})

test_that("an AND or an OR is preferred to an XOR that does no better", {
  set.seed(1)
  x <- data.frame(a = stats::runif(400) < 0.4)
  x$b <- !x$a & stats::runif(400) < 0.4
  rules <- sparse_rules(x, xor(x$a | x$b, stats::runif(400) < 0.1))
  expect_false("xor" %in% rules$basis)
})

test_that("the bases, the order and the number of rules are kept to", {
  data <- patients(300)
  for (basis in rule_bases) {
    fit <- sparse_fit(y ~ ., data, bases = basis, max_order = 2, ramps = FALSE)
    expect_setequal(fit$rules$basis, basis)
    expect_identical(max(fit$rules$order), 2L)
    expect_text_matches(fit$rules, data)
  }
  for (most in c(0, 1, 3)) {
    expect_equal(nrow(sparse_rules(mpg ~ ., mtcars, max_rules = most)), most)
    expect_lte(nrow(sparse_rules(Species ~ ., iris, max_rules = most)), most)
  }
})

test_that("a larger penalty gives fewer rules, and the tuned one the same", {
  skip_if_not_installed("MASS")
  fit <- function(...) {
    sparse_fit(medv ~ ., MASS::Boston, max_order = 2, ...)
  }
  sizes <- vapply(c(0, 0.5, 5, 1e4), function(penalty) {
    glance(fit(penalty = penalty))$rules
  }, 0)
  expect_identical(sizes, sort(unique(sizes), decreasing = TRUE))
  expect_identical(sizes[[4]], 0)
  tuned <- fit()
  expect_identical(coef(fit(penalty = tuned$settings$penalty)), coef(tuned))
})

test_that("probabilities are calibrated on fresh rows", {
  set.seed(1)
  x <- data.frame(matrix(stats::rnorm(6 * 22000), ncol = 6))
  chance <- stats::plogis(x$X1 - 1 + 1.5 * (x$X2 > 0 & x$X3 < 0.5))
  y <- stats::runif(22000) < chance
  fit <- learn_sparse(x[1:2000, ], y[1:2000])
  link <- predict(fit, x[-(1:2000), ], type = "link")
  line <- stats::coef(stats::glm(y[-(1:2000)] ~ link, "binomial"))
  expect_lt(max(abs(line - 0:1)), 0.15)
  expect_lt(mean(abs(stats::plogis(link) - chance[-(1:2000)])), 0.05)
})

test_that("noise gives the intercept alone, or nearly", {
  sizes <- vapply(1:12, function(seed) {
    set.seed(seed)
    x <- matrix(stats::rnorm(3000), 300)
    y <- if (seed %% 2 == 0) stats::rnorm(300) else stats::runif(300) < 0.4
    glance(learn_sparse(x, y))$rules
  }, 0)
  expect_identical(stats::median(sizes), 0)
  expect_lte(max(sizes), 6)
})

test_that("separation, wide data and a rare class give finite, sound models", {
  set.seed(1)
  separated <- learn_sparse(data.frame(a = 1:100), 1:100 > 50)
  expect_identical(glance(separated)$rules, 1L)
  expect_lt(max(abs(coef(separated))), 25)

  wide <- coin_flips(40, 300)
  expect_identical(sparse_rules(wide, !wide[, 7])$rule, "x7")

  x <- coin_flips(2000, 10, 0.15)
  y <- x[, 1] & x[, 2] & stats::runif(2000) < 0.5
  rare <- learn_sparse(x, y)
  chances <- predict(rare, x, type = "response")
  expect_identical(chances > 0.2, x[, 1] & x[, 2])
  expect_equal(mean(chances), mean(y), tolerance = 0.1)
})

test_that("the smallest data gives a model", {
  for (y in list(c("a", "b"), c("a", "b", "c"), c(1.5, 2), c(0, 0, 0, 1))) {
    x <- data.frame(a = seq_along(y))
    fit <- learn_sparse(x, y)
    expect_true(all(is.finite(predict(fit, x, type = "link"))))
  }
})

test_that("a quantity's scale changes only the coefficients' scale", {
  plain <- sparse_rules(mtcars[-1], mtcars$mpg)
  moved <- sparse_rules(mtcars[-1], mtcars$mpg / 2^40)
  expect_identical(moved$rule, plain$rule)
  expect_equal(2^40 * moved$estimate, plain$estimate)
  far <- predict(sparse_fit(mtcars[-1], 1e6 + mtcars$mpg / 1024), mtcars)
  near <- predict(sparse_fit(mtcars[-1], mtcars$mpg), mtcars)
  expect_equal(1024 * (far - 1e6), near, tolerance = 0.05)
})

test_that("several classes are told apart", {
  set.seed(1)
  fit <- learn_sparse(Species ~ ., iris)
  expect_gt(mean(predict(fit, iris) == iris$Species), 0.95)
  expect_gt(fit$fit$teacher[["accuracy"]], 0.9)
})

test_that("a fit is the same on any threads and kernel", {
  set.seed(1)
  x <- matrix(stats::rnorm(8000), 400)
  y <- x[, 1] * x[, 2] + stats::rnorm(400) > 0
  fit <- function(threads, kernel) {
    withr::local_options(boolspec.kernel = kernel)
    set.seed(1)
    learn_sparse(x, y, control = search_control(threads = threads))
  }
  first <- fit(1, "avx512")
  expect_identical(fit(2, "avx2"), first)
  expect_identical(fit(2, "portable"), first)
})

test_that("a stopped search warns once, and the model is not exact", {
  data <- patients()
  control <- search_control(max_nodes = 20)
  warnings <- capture_warnings(
    fit <- learn_sparse(y ~ ., data, control = control)
  )
  expect_length(warnings, 1)
  expect_match(warnings, "max_nodes")
  expect_false(glance(fit)$exact)
  expect_gt(mean(predict(fit, data) == data$y), 0.85)
})

test_that("no rule is a weighted sum of the others", {
  set.seed(1)
  values <- rules_values(learn_sparse(mpg ~ ., mtcars)$rules, mtcars)
  expect_identical(qr(cbind(1, values))$rank, ncol(values) + 1L)
})

test_that("classes share a small number of rules, whatever their order", {
  set.seed(1)
  y <- factor(sample(letters[1:8], 1200, replace = TRUE))
  x <- outer(as.integer(y), rep(1:8, 3), `==`) + stats::rnorm(1200 * 24, 0, 0.6)
  rules <- sparse_rules(x, y, max_rules = 16, max_order = 1)
  expect_setequal(rules$class, levels(y))
})

test_that("a small effect is kept beside a huge one", {
  set.seed(1)
  x <- coin_flips(2000, 4)
  y <- 1000 * x[, 1] + 15 * x[, 2] + stats::rnorm(2000)
  expect_identical(sparse_rules(x, y)$rule[1:2], c("x1", "x2"))
})

test_that("the progress bar moves", {
  withr::local_options(
    cli.progress_show_after = 0, cli.progress_handlers_only = "logger"
  )
  control <- search_control(progress = TRUE)
  lines <- utils::capture.output(
    invisible(learn_sparse(Species ~ ., iris, control = control))
  )
  expect_match(lines, "[1-9][0-9]*/1000", all = FALSE)
})

test_that("with shuffled labels, cross-validation finds nothing", {
  set.seed(1)
  x <- matrix(stats::rnorm(4800), 600)
  folds <- tidy(cross_validate(x, sample(x[, 1] > 0), folds = 5))
  expect_lt(abs(mean(folds$auc) - 0.5), 0.06)
})
