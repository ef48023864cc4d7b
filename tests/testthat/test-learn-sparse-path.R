path_problem <- function(x, y, weights = NULL, max_rules = 50) {
  input <- read_data(x, y, weights = weights)
  packed <- pack_input(fit_encoder(input, bool_encoding()), input)
  settings <- sparse_settings(rule_bases, 3, max_rules, NULL)
  limits <- control_for_c(search_control(), NULL, NULL)
  sparse_problem(packed, input, settings, limits)
}

last_sum <- function(problem, ridge, cost, ...) {
  costs <- cost * c(8, 4, 2, 1)
  path <- sparse_path(problem, sparse_penalties(ridge, costs, costs), ...)
  c(stage_sum(path, 4), loss = path$loss[[4]])
}

rule_columns <- function(sum, problem) {
  rules <- sum$rules
  bits <- rules_bits(problem$packed, rules$basis, rules$order, rules$literal)
  unpack_bits(bits, length(rules$order))[seq_len(problem$packed$rows), ] + 0
}

planted <- function(rows = 500) {
  set.seed(1)
  x <- data.frame(coin_flips(rows, 6), z = stats::rnorm(rows))
  link <- 1.5 * (x$x1 & !x$x2) - xor(x$x3, x$x4) + x$z
  list(x = x, link = link, weights = sample(3, rows, replace = TRUE))
}

test_that("without a ridge, the coefficients are those of glm()", {
  data <- planted()
  outcomes <- list(
    binomial = stats::rbinom(500, 1, stats::plogis(data$link)),
    gaussian = stats::rnorm(500, data$link)
  )
  for (family in names(outcomes)) {
    problem <- path_problem(data$x, outcomes[[family]], data$weights)
    sum <- last_sum(problem, 1e-9, 5)
    rules <- rule_columns(sum, problem)
    reference <- stats::glm(
      problem$observed[, 1] ~ rules, family,
      weights = data$weights
    )
    expect_gt(ncol(rules), 3)
    expect_equal(
      c(sum$intercept, sum$coefficients), unname(stats::coef(reference)),
      tolerance = 1e-5
    )
    expect_equal(
      sum$rules$support, colSums(rules * data$weights) / sum(data$weights)
    )
  }
})

test_that("with a ridge, they are those of glmnet, for more classes too", {
  skip_if_not_installed("glmnet")
  data <- planted()
  ridge_fit <- function(rules, y, offset) {
    fit <- glmnet::glmnet(
      rules, y, "binomial",
      offset = offset, alpha = 0, lambda = c(1, 3 / 500), standardize = FALSE,
      thresh = 1e-14
    )
    unname(stats::coef(fit)[, 2])
  }
  problem <- path_problem(data$x, stats::rlogis(500) < data$link)
  sum <- last_sum(problem, 3, 1)
  expect_equal(
    c(sum$intercept, sum$coefficients),
    ridge_fit(rule_columns(sum, problem), problem$observed[, 1], NULL),
    tolerance = 1e-5
  )

  problem <- path_problem(data$x, cut(data$link + stats::rlogis(500), 3))
  sum <- last_sum(problem, 3, 0.5)
  totals <- sum_totals(sum, problem$packed)
  for (k in 1:3) {
    used <- sum$coefficients[, k] != 0
    # With the other classes fixed, one is a logistic model with an offset.
    expect_equal(
      c(sum$intercept[[k]], sum$coefficients[used, k]),
      ridge_fit(
        rule_columns(sum, problem)[, used], problem$observed[, k],
        -log(rowSums(exp(totals[, -k])))
      ),
      tolerance = 1e-3
    )
  }
})

test_that("held-out rows give the loss, and change nothing else", {
  data <- planted()
  y <- cut(data$link + stats::rlogis(500), 3)
  held_out <- rep(c(1, 0), c(100, 400))
  problem <- path_problem(data$x, y)
  sum <- last_sum(problem, 1, 2, held_out)
  chances <- rowSums(sum_means(sum, problem) * problem$observed)
  expect_equal(sum$loss, -sum(log(chances[1:100])))
  problem$observed[1:100, ] <- problem$observed[100:1, ]
  changed <- last_sum(problem, 1, 2, held_out)
  expect_identical(changed[1:3], sum[1:3])
})

test_that("more rules than a word holds are fitted", {
  set.seed(1)
  x <- coin_flips(1500, 90)
  problem <- path_problem(x, stats::rnorm(1500, rowSums(x)), max_rules = 120)
  problem$max_order <- 1
  sum <- last_sum(problem, 1e-9, 0.1)
  expect_length(sum$coefficients, 90)
  reference <- stats::lm(problem$observed ~ rule_columns(sum, problem))
  expect_equal(
    sum$coefficients, unname(stats::coef(reference)[-1]),
    tolerance = 1e-5
  )
})

test_that("C refuses a damaged problem", {
  data <- planted(60)
  problem <- path_problem(data$x, data$link)
  penalties <- sparse_penalties(1, 1, 1)
  one <- list(basis = "and", order = 1L, literal = 1L)
  expect_refusal(sparse_path(problem, -penalties), "damaged")
  expect_refusal(sparse_path(problem, penalties, target = 1), "damaged")
  expect_refusal(
    sparse_path(problem, penalties, given = one, start = 2L), "damaged"
  )
})
