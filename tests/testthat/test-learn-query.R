test_that("queries are counted as the box sees them, and keep to the limit", {
  set.seed(1)
  target <- random_dnf_box(36, 8, 4)
  box <- bool_function(function(x) {
    asked <<- asked + nrow(x)
    target(x)
  }, 36)
  skewed <- function(...) learn_km(..., p = 0.4)
  for (learner in list(learn_km, learn_sieve, skewed)) {
    for (limit in c(100, 1001, 9000)) {
      asked <- 0
      warning <- expect_warning(
        fit <- learner(box, epsilon = 0.01, max_queries = limit),
        "max_queries.*was reached",
        class = "boolspec_inexact"
      )
      expect_identical(glance(fit)$queries, asked)
      expect_lte(asked, limit)
      expect_false(glance(fit)$exact)
      expect_match(
        conditionMessage(warning), sprintf("%.3g%%", 100 * glance(fit)$error)
      )
    }
  }
})

test_that("at the limit the best model comes with its true error", {
  set.seed(1)
  noisy <- function(x) xor(odd_of(x, 2:4), runif(nrow(x)) < 0.1)
  for (learner in list(learn_km, learn_sieve)) {
    expect_warning(
      fit <- learner(bool_function(noisy, 8), max_queries = 5e4),
      class = "boolspec_warning"
    )
    expect_identical(tidy(fit)$rule[[1]], "parity(x2, x3, x4)")
    expect_lt(abs(glance(fit)$error - 0.1), 0.02)
    expect_match(join_words(capture.output(fit)), "does not certify")
  }
})

test_that("constants, single inputs and truth tables are learned", {
  set.seed(1)
  grid <- expand.grid(rep(list(c(FALSE, TRUE)), 4))
  names(grid) <- paste0("x", 1:4)
  tables <- list(logical(16), !logical(16), !grid$x3, runif(16) < 0.5)
  for (learner in list(learn_km, learn_sieve)) {
    for (table in tables) {
      fit <- learner(table, max_queries = Inf)
      expect_identical(predict(fit, grid), factor(table, c(FALSE, TRUE)))
    }
    expect_identical(tidy(learner(~ `a b`))$rule, "`a b`")
  }
})

test_that("a seed fixes the model, which keeps no trace of the box", {
  box <- bool_function(function(x) x[, 1] & x[, 5] | x[, 9], 10)
  fits <- lapply(c(1, 1), function(seed) {
    set.seed(seed)
    learn_sieve(box)
  })
  expect_identical(fits[[1]], fits[[2]])
  expect_lt(length(serialize(fits[[1]], NULL)), 4000)
  fits[[1]]$check$error <- NULL
  expect_refusal(glance(fits[[1]]), "damaged")
})

test_that("wrong arguments and failing boxes are refused", {
  for (learner in list(learn_km, learn_sieve)) {
    expect_refusal(learner(), "`f` is needed")
    expect_refusal(learner(function(x) x[, 1]), "bool_function")
    expect_refusal(learner(~TRUE), "from 1 to 100,000 inputs")
    expect_refusal(learner(bool_function(~x1, 1e5 + 1)), "100,001")
    expect_refusal(learner(~a, eps = 0.1), "epsilon")
    for (bad in list(0, 1, NA_real_, "a", c(0.1, 0.2), NULL)) {
      expect_refusal(learner(~a, epsilon = bad), "`epsilon`")
      expect_refusal(learner(~a, delta = bad), "`delta`")
    }
    expect_refusal(learner(~a, epsilon = 1e-9), "at least")
    expect_refusal(learner(~a, max_queries = 99), "`max_queries`")
    expect_refusal(learner(bool_function(function(x) stop("oh"), 3)), "oh")
  }
  expect_refusal(learn_km(~a, norm = 0), "`norm`")
  expect_refusal(learn_km(~a, p = 1), "`p`")
})
