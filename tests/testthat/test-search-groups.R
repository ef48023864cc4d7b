group_p_values <- function(..., permutations = 19) {
  found <- find_correlated(..., max_order = 1, permutations = permutations)
  found$statistics$p_value
}

test_that("a group takes its outcomes from one group of its size, in order", {
  withr::local_seed(1)
  id <- sample(rep(1:12, rep(1:3, 4)))
  input <- read_data(cbind(a = id), stats::rnorm(24), groups = id)
  from <- unit_permuter(input, 1:24)()
  expect_false(identical(from, 1:24))
  expect_setequal(unname(split(from, id)), unname(split(1:24, id)))
})

test_that("noise that is shared within groups is not significant", {
  withr::local_seed(12)
  for (is_constant in c(TRUE, FALSE)) {
    smallest <- replicate(30, {
      sizes <- sample(c(1, 4, 5, 12), 40, TRUE)
      id <- rep(1:40, sizes)
      y <- (stats::rnorm(40) + sizes / 4)[id] +
        if (is_constant) 0 else stats::rnorm(length(id), sd = 0.3)
      min(group_p_values(coin_flips(40, 5)[id, ], y, groups = id))
    })
    expect_gt(mean(smallest), 0.35)
  }
})

test_that("an effect is found, and counts are repeated rows, with groups", {
  withr::local_seed(3)
  id <- rep(1:40, each = 2)
  data <- data.frame(a = rep(0:1, each = 40), z = stats::rnorm(40)[id], id)
  data$y <- (data$a + stats::rnorm(40, sd = 0.3)[id]) > 0.5
  data$b <- stats::runif(80)
  data$w <- stats::runif(80)
  counts <- sample(3, 80, TRUE)
  run <- function(...) {
    withr::with_seed(1, group_p_values(y ~ ., ..., groups = id, weights = w))
  }
  for (adjust in list(NULL, ~z, ~b)) {
    found <- run(data, counts = counts, adjust = adjust)
    expect_identical(found[[1]], 0.05)
    expect_identical(found, run(data[rep(1:80, counts), ], adjust = adjust))
  }
})

test_that("groups that can't be exchanged are refused", {
  id <- rep(1:7, 1:7)
  expect_refusal(
    group_p_values(mpg ~ wt, mtcars[1:28, ], groups = id), "alike in size"
  )
  expect_refusal(
    group_p_values(mpg ~ wt, mtcars[1:15, ], groups = id[1:15], adjust = ~am),
    "With 5 .*no p-value"
  )
})
