test_that("unrefined weights are the coefficients of equation 2.11", {
  set.seed(1)
  x <- matrix(runif(400) < 0.5, 100, dimnames = list(NULL, letters[1:4]))
  sets <- as.matrix(expand.grid(rep(list(0:1), 4)))
  counts <- x %*% t(sets)
  several <- rowSums(sets) > 1
  all_true <- sweep(counts, 2, rowSums(sets), `==`)
  signs <- 2 * cbind(
    counts %% 2 == 1, (counts > 0)[, several], all_true[, several]
  ) - 1
  weights <- runif(100)
  for (y in list(sign(rnorm(100) + x[, 1]), rnorm(100) + 3)) {
    coefficients <- colSums(signs * y * weights) / sum(weights)
    for (top in c(5, 38)) {
      best <- order(-abs(coefficients))[seq_len(top)]
      model <- learn_largest(x, y, top = top, refine = FALSE, weights = weights)
      expect_equal(
        predict(model, x, "link"), drop(signs[, best] %*% coefficients[best])
      )
    }
  }
})

test_that("each of more classes is learned against the rest", {
  x <- sapply(iris[1:4], function(column) column > median(column))
  model <- learn_largest(x, iris$Species, top = 6, refine = FALSE)
  one <- learn_largest(x, iris$Species == "virginica", top = 6, refine = FALSE)
  expect_equal(
    predict(model, x, "link")[, "virginica"], predict(one, x, "link")
  )
})

test_that("a noisy parity is recovered, with honest probabilities", {
  set.seed(1)
  x <- as.data.frame(matrix(runif(8000) < 0.5, 1000))
  truth <- parity(x$V1, x$V4, x$V6)
  model <- learn_largest(x, truth != (runif(1000) < 0.1), top = 100)
  expect_identical(tidy(model)$rule, "parity(V1, V4, V6)")
  shares <- predict(model, x, "response")
  expect_lt(max(abs(shares - ifelse(truth, 0.9, 0.1))), 0.04)
})

test_that("a quantity's rules do not depend on its mean", {
  data <- patients()
  y <- 3 * (data$age > 45 & data$smoker) + data$dose
  fits <- lapply(c(0, 1e6), function(shift) {
    set.seed(1)
    predict(learn_largest(data[1:4], y + shift, top = 5), data) - shift
  })
  expect_equal(fits[[1]], fits[[2]])
  expect_gt(cor(fits[[1]], y), 0.9)
})

test_that("noise gives a model close to the base rate", {
  set.seed(1)
  x <- matrix(rnorm(4000), 500)
  model <- learn_largest(x, runif(500) < 0.5, top = 100)
  expect_lt(max(abs(predict(model, x, "response") - 0.5)), 0.15)
})

test_that("tiny data, rare classes and folds without conditions all fit", {
  set.seed(1)
  cases <- list(
    list(1:2, c("a", "b")), list(1:3, c("a", "b", "c")), list(1:3, c(2, 2, 7)),
    list(1:30 == 1, 1:30 == 1), list(1:30, rep(c("a", "b", "c"), c(20, 9, 1)))
  )
  for (case in cases) {
    x <- data.frame(x = case[[1]])
    expect_silent(model <- learn_largest(x, case[[2]]))
    expect_true(all(is.finite(predict(model, x, "response"))))
  }
})

test_that("the votes of 1984 are learned, the same on any threads", {
  skip_if_not_installed("mlbench")
  votes <- get(data("HouseVotes84", package = "mlbench", envir = environment()))
  fits <- lapply(1:2, function(threads) {
    set.seed(1)
    control <- search_control(threads = threads)
    learn_largest(Class ~ ., votes[1:300, ], control = control)
  })
  expect_identical(fits[[1]], fits[[2]])
  expect_true(glance(fits[[1]])$exact)
  test <- votes[-(1:300), ]
  expect_gt(mean(predict(fits[[1]], test) == test$Class), 0.9)
  expect_text_matches(fits[[1]]$rules, test)
})

test_that("a stopped search warns once and is not exact", {
  control <- search_control(max_nodes = 3)
  warnings <- list()
  model <- withCallingHandlers(
    learn_largest(am ~ ., mtcars, control = control),
    warning = function(warning) {
      warnings <<- c(warnings, list(warning))
      invokeRestart("muffleWarning")
    }
  )
  expect_length(warnings, 1)
  expect_s3_class(warnings[[1]], "boolspec_inexact")
  expect_false(glance(model)$exact)
})

test_that("a model of 50 rules is small, whatever the data", {
  model <- learn_largest(y ~ ., patients(20000), top = 50, refine = FALSE)
  expect_gt(glance(model)$rules, 45)
  expect_lt(length(serialize(model, NULL)), 1e5)
})

test_that("the thesis's engine and a progress bar give the same model", {
  fit <- function(...) {
    set.seed(1)
    learn_largest(y ~ ., patients(), control = search_control(...))
  }
  expect_identical(suppressMessages(fit(progress = TRUE)), fit())
  expect_true(fit("best_first")$exact)
})

test_that("arguments are checked", {
  fit <- function(...) learn_largest(am ~ ., mtcars, ...)
  expect_refusal(fit(refine = NA), "`refine`")
  expect_refusal(fit(top = 0), "`top`")
  expect_refusal(fit(top = 6000), "5,000.*refine = FALSE")
  expect_refusal(fit(bases = "nand"), "`bases`")
  expect_refusal(fit(max_order = -1), "`max_order`")
  expect_refusal(fit(control = list()), "`control`")
  expect_refusal(fit(encoding = "binary"), "`encoding`")
  expect_refusal(fit(refin = TRUE), "Did you mean `refine`")
  expect_refusal(
    fit(max_order = 2, control = search_control("best_first")), "max_order"
  )
})

test_that("a model is not exact if the search of a fold was stopped", {
  set.seed(1)
  x <- matrix(runif(200 * 14) < 0.5, 200)
  y <- rowSums(x[, 12:14]) %% 2 == 1
  fit <- function(learner, ...) {
    control <- search_control(max_nodes = 400)
    expect_warning(
      model <- learner(x, y, ..., max_order = 3, control = control), "fold",
      class = "boolspec_inexact"
    )
    expect_false(glance(model)$exact)
  }
  fit(learn_largest, top = 10)
  fit(learn_largest, top = 10, refine = FALSE)
  fit(learn_boosted, rounds = 1)
})

test_that("a stopped search's folds reach the rule that it found", {
  set.seed(1)
  x <- matrix(runif(200 * 40) < 0.5, 200)
  read <- function(x, y) fold_units(read_input(x, y))
  input <- read(x, rowSums(x[, 37:40]) %% 2 == 1)
  encoding <- bool_encoding()
  packed <- pack_input(fit_encoder(input, encoding), input)
  control <- search_control(threads = 1)
  settings <- agreement_settings(5, c("and", "or", "xor"), 6, control)
  # The least work, to a factor of two, at which all the rows give the rule.
  for (work in 2^(16:30)) {
    limits <- control_for_c(control, NULL, max_work = work)
    found <- search_packed(packed, input, settings, limits)
    if (found$status$exact_order >= 4) break
  }
  expect_false(found$status$exact)
  fit <- refined_sum(packed, input, encoding, settings, limits)
  expect_gt(fit$chosen$functions, 0)
  expect_gt(min(abs(fit$held_out$totals)), 0.5)
})
