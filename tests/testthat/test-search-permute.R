p_values <- function(..., seed = 1) {
  withr::with_seed(seed, tidy(find_correlated(...))$p_value)
}

# A whole search on each shuffle of the repeated rows.
plain_p_values <- function(x, y, ..., weights = NULL, counts = NULL,
                           permutations, seed = 1) {
  best <- function(y, ...) abs(find_correlated(x, y, ...)$statistics$score)
  observed <- best(y, ..., weights = weights, counts = counts)
  rows <- rep(seq_along(y), counts %||% 1)
  x <- x[rows, , drop = FALSE]
  y <- y[rows]
  weights <- weights[rows]
  seeds <- withr::with_seed(seed, sample.int(2^31 - 1, permutations))
  scheme <- function(moves, ...) {
    maxima <- vapply(seeds, function(seed, ...) {
      from <- withr::with_seed(seed, sample.int(length(y)))
      own <- if (moves) weights[from] else weights
      max(best(y[from], ..., weights = own), 0)
    }, 0, ...)
    reached <- vapply(observed, function(s) sum(maxima >= s * (1 - 1e-9)), 0)
    (1 + reached) / (1 + permutations)
  }
  pmax(scheme(FALSE, ...), if (is.null(weights)) 0 else scheme(TRUE, ...))
}

test_that("p-values are those of a whole search on each shuffle", {
  withr::local_seed(64)
  for (i in 1:30) {
    problem <- random_problem()
    # Conditions are made from the rows that have weight.
    problem$y <- sample(problem$y)
    problem$weights <- if (!is.null(problem$weights)) problem$weights + 1
    if (any(problem$weights %% 1 != 0)) {
      # So that thresholds do not follow the weights as they move.
      problem$encoding <- bool_encoding(cuts = 100)
    } else {
      names(problem)[names(problem) == "weights"] <- "counts"
    }
    arguments <- c(problem, random_settings(), permutations = 7)
    control <- do.call(forced_control, random_paths())
    expect_identical(
      do.call(p_values, c(arguments, list(control = control))),
      do.call(plain_p_values, arguments)
    )
  }
})

test_that("the best-first engine gives the same p-values", {
  withr::local_seed(65)
  arguments <- c(
    list(coin_flips(40, 7), stats::runif(40) < 0.5, permutations = 30),
    thesis_settings
  )
  control <- list(control = search_control("best_first"))
  expect_identical(
    do.call(p_values, c(arguments, control)), do.call(p_values, arguments)
  )
})

test_that("thresholds by entropy are chosen anew for each shuffle", {
  withr::local_seed(66)
  # So few rows that their repeats are not taken for copies.
  x <- as.data.frame(matrix(stats::rnorm(57), 19))
  both <- list(counts = sample(3, 19, TRUE), weights = stats::runif(19))
  for (roles in list(NULL, both[1], both[2], both)) {
    arguments <- c(roles, list(
      x, stats::runif(19) < 0.5,
      encoding = bool_encoding("entropy"), permutations = 15
    ))
    expect_identical(
      do.call(p_values, arguments), do.call(plain_p_values, arguments)
    )
  }
  expect_refusal(
    do.call(p_values, c(arguments, adjust = ~V1)), "entropy.*quantile"
  )
})

test_that("weights that balance the classes move with the outcome", {
  input <- read_data(am ~ wt, mtcars, weights = ifelse(mtcars$am, 1.5, 1))
  expect_identical(null_schemes(input), "moved")
  shuffle <- outcome_shuffler(input, "correlation")
  drawn <- withr::with_seed(1, shuffle("moved"))[[1]]
  expect_false(identical(drawn$weights, input$weights))
  expect_equal(drawn$weights / min(drawn$weights), ifelse(drawn$y > 0, 1.5, 1))
})

test_that("weights that follow the outcome do not make noise significant", {
  withr::local_seed(73)
  smallest <- replicate(40, {
    y <- stats::rnorm(150)
    found <- find_correlated(
      coin_flips(150, 6), y,
      weights = 0.2 + y^2, permutations = 19
    )
    min(found$statistics$p_value)
  })
  expect_lt(abs(mean(smallest) - 0.525), 0.12)
})

test_that("p-values do not depend on the outcome's unit", {
  withr::local_seed(74)
  x <- coin_flips(40, 4)
  y <- stats::rnorm(40)
  counts <- rep(1:2, 20)
  search <- function(y) p_values(x, y, counts = counts, permutations = 19)
  expect_identical(search(y * 1e200), search(y))
  expect_identical(search(y * 1e-200), search(y))
})

test_that("a table of counts and its repeated rows have the same p-values", {
  withr::local_seed(67)
  data <- data.frame(coin_flips(30, 4), z = stats::rnorm(30))
  counts <- sample(0:4, 30, TRUE)
  for (y in list(stats::rnorm(30), stats::runif(30) < 0.5)) {
    data$y <- y
    expect_identical(
      p_values(y ~ ., data, counts = counts, adjust = ~z, permutations = 30),
      p_values(y ~ ., data[rep(1:30, counts), ], adjust = ~z, permutations = 30)
    )
  }
  skip_if_not_installed("Matrix")
  sparse <- Matrix::Matrix(as.matrix(data[1:5]), sparse = TRUE)
  expect_identical(
    p_values(sparse, y, adjust = ~z, permutations = 30),
    p_values(data[1:5], y, adjust = ~z, permutations = 30)
  )
})

test_that("null data is seldom significant, also after adjusting", {
  withr::local_seed(68)
  smallest <- replicate(60, {
    z <- stats::rnorm(150)
    x <- data.frame(coin_flips(150, 6, stats::plogis(2 * z)), z)
    search <- function(y, ...) {
      min(find_correlated(x, y, ..., permutations = 19)$statistics$p_value)
    }
    class <- stats::runif(150) < stats::plogis(2 * z - 1)
    c(
      search(sample(class)), search(class, adjust = ~z),
      search(z + stats::rnorm(150), adjust = ~z), search(class)
    )
  })
  expect_true(all(rowMeans(smallest[1:3, ] <= 0.05) <= 0.14))
  expect_true(all(abs(rowMeans(smallest[1:3, ]) - 0.525) < 0.12))
  expect_true(all(smallest[4, ] == 0.05))
})

test_that("a causal pair with no main effects is significant", {
  data <- epistatic_study()
  found <- withr::with_seed(
    1, tidy(find_correlated(class ~ ., data, max_order = 2, permutations = 199))
  )
  expect_setequal(found$columns[[1]], c("P1", "P2"))
  expect_identical(found$p_value[[1]], 1 / 200)
})

test_that("the interacting pair of gametes is significant", {
  data <- read_shared("data/open/gametes_2way_h04.csv")
  found <- withr::with_seed(
    1, tidy(find_correlated(class ~ ., data, max_order = 2, permutations = 199))
  )
  expect_setequal(found$columns[[1]], c("P1", "P2"))
  expect_identical(found$p_value[[1]], 1 / 200)
})

test_that("stopped searches make p-values no smaller, and say so", {
  withr::local_seed(69)
  x <- coin_flips(120, 16)
  y <- xor(x[, 1] & x[, 2], stats::runif(120) < 0.25)
  search <- function(...) {
    withr::with_seed(1, find_correlated(
      x, y,
      top = 5, bases = "and", max_order = 5, permutations = 19, ...
    ))
  }
  exact <- search()
  for (nodes in c(30, 1000, exact$status$nodes)) {
    control <- forced_control(method = 2 * (nodes == 1000), max_nodes = nodes)
    found <- quietly_inexact(search(control = control))
    expect_true(all(tidy(found)$p_value >= tidy(exact)$p_value))
  }
  expect_warning(
    found <- search(control = search_control(max_nodes = 30)),
    class = "boolspec_inexact"
  )
  expect_output(print(found), "stopped in \\d+ of 19 permutations")
  found$status$permutations_stopped <- 0
  expect_output(print(found), "valid all the same")
  expect_warning(
    warn_stopped_permutations(list(permutations_stopped = 2), 19),
    "2 of 19", class = "boolspec_inexact"
  )
  expect_message(inform_if_slow(60, found$status, 999), "hours")
})

test_that("p-values are shown only where they were asked for", {
  plain <- find_correlated(am ~ wt + qsec, mtcars, top = 2)
  expect_false("p_value" %in% names(tidy(plain)))
  found <- withr::with_seed(1, find_correlated(
    am ~ ., mtcars[c(1, 4, 6, 7, 9)],
    top = 2, max_order = 2, adjust = ~mpg, permutations = 99
  ))
  found$status$seconds <- 0
  expect_snapshot(summary(found))
  found$statistics$p_value <- 0.5
  expect_refusal(print(found), "p_value|damaged")
})

test_that("permutations leave the random numbers where their seeds did", {
  withr::local_seed(1)
  find_correlated(am ~ wt, mtcars, permutations = 5)
  after <- stats::runif(1)
  set.seed(1)
  sample.int(2^31 - 1, 5)
  expect_identical(stats::runif(1), after)
})

test_that("permutations are checked", {
  for (bad in list(-1, 1.5, NA, "9", 1e7, NULL)) {
    expect_refusal(
      p_values(am ~ wt, mtcars, permutations = bad), "permutations"
    )
  }
  expect_refusal(
    p_values(am ~ wt, mtcars, counts = rep(1e6, 32), permutations = 9),
    "10,000,000"
  )
  expect_refusal(p_values(
    mpg ~ wt, mtcars,
    counts = rep(3e5, 32), adjust = ~ factor(hp), permutations = 9
  ), "100,000,000")
  expect_length(p_values(am ~ vs, mtcars, min_order = 2, permutations = 9), 0)
})
