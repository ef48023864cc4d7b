smallest_p <- function(x, y, ..., permutations = 19) {
  found <- find_correlated(
    x, y, ...,
    top = 1, max_order = 1, permutations = permutations
  )
  min(found$statistics$p_value)
}

# A null p-value averages a half or more. Each of these faults made it far less.
expect_null_p_values <- function(draw) {
  p_values <- replicate(30, draw())
  testthat::expect_gt(mean(p_values), 0.4)
  testthat::expect_lte(sum(p_values <= 0.05), 4)
}

test_that("an effect is found in a column that follows a covariate", {
  withr::local_seed(5)
  data <- data.frame(matrix(stats::rbinom(4e5, 2, 0.3), 2000), pop = 0:1)
  data$X1 <- stats::rbinom(2000, 2, ifelse(data$pop == 1, 0.7, 0.05))
  data$y <- data$pop + 0.4 * (data$X1 > 0) + stats::rnorm(2000)
  search <- function(order) {
    tidy(find_correlated(
      y ~ ., data,
      top = 1, max_order = order, adjust = ~pop, permutations = 39
    ))
  }
  expect_match(search(1)$rule, "^X1 (>|==) 0$")
  # Among so many pairs, one with a passenger scores a little higher still.
  pair <- search(2)
  expect_match(pair$rule, "X1 (>|==) 0")
  expect_identical(pair$p_value, 1 / 40)
})

test_that("a covariate's curve is not credited to a column", {
  withr::local_seed(2)
  for (as_time in list(identity, function(x) as.Date("2000-01-01") + x)) {
    expect_null_p_values(function() {
      age <- stats::runif(200, 20, 80)
      x <- data.frame(age = as_time(age), old = age + stats::rnorm(200) > 70)
      smallest_p(x, (age / 20)^2 + stats::rnorm(200), adjust = ~age)
    })
  }
})

test_that("unequal variances and skew make no findings", {
  withr::local_seed(3)
  g <- rep(c(FALSE, TRUE), c(160, 40))
  for (noise in list(stats::rnorm, stats::rexp)) {
    expect_null_p_values(function() {
      x <- data.frame(coin_flips(200, 10, ifelse(g, 0.5, 0.01)), g)
      smallest_p(x, noise(200) * (1 + 2 * g), adjust = ~g)
    })
  }
  # Nor when no covariate tells of them.
  expect_null_p_values(function() {
    x <- data.frame(g, z = stats::rnorm(200))
    smallest_p(x, stats::rnorm(200) * (1 + 4 * g), adjust = ~z)
  })
})

test_that("ordered classes and uneven groups make no findings", {
  withr::local_seed(4)
  expect_null_p_values(function() {
    z <- stats::rnorm(200)
    x <- data.frame(coin_flips(200, 5, stats::plogis(2 - 3 * z^2)), z)
    y <- cut(2 * z + stats::rlogis(200), c(-Inf, -1, 1, Inf))
    smallest_p(x, y, adjust = ~z)
  })
  id <- rep(1:25, 1:25)
  expect_null_p_values(function() {
    x <- data.frame(coin_flips(25, 5)[id, ], z = stats::rnorm(325))
    y <- stats::rnorm(25)[id] + x$z + stats::rnorm(325) > 1
    smallest_p(x, y, adjust = ~z, groups = id)
  })
})

test_that("calls that are missing among the cases are no finding", {
  withr::local_seed(5)
  x <- data.frame(matrix(stats::rbinom(1e4, 2, 0.5), 2000), z = 1:2000 %% 7)
  ill <- stats::runif(2000) < 0.5
  real <- stats::runif(2000) < 0.3 + 0.3 * (x$X1 > 0)
  x$X1[ill & stats::runif(2000) < 0.15] <- NA
  calls <- bool_encoding(missing = "false")
  for (adjust in list(NULL, ~z)) {
    search <- function(y) {
      tidy(find_correlated(
        x, y,
        max_order = 2, adjust = adjust, encoding = calls, permutations = 39
      ))
    }
    found <- search(ill)
    expect_true("X1" %in% found$columns[[1]])
    expect_gt(min(found$p_value), 0.05)
    expect_identical(search(real)$p_value[[1]], 1 / 40)
  }
})
