test_that("a search in one direction equals brute force, on every path", {
  withr::local_seed(12)
  for (case in 1:60) {
    problem <- random_problem(7)
    settings <- c(random_settings(), direction = one_of("higher", "lower"))
    expected <- brute_problem(problem, settings)
    for (paths in list(list(), random_paths())) {
      found <- search_problem(problem, settings, do.call(forced_control, paths))
      expect_brute_result(found, expected, paste("case", case))
    }
    sign <- if (settings$direction == "higher") 1 else -1
    table <- tidy(found)
    expect_true(all(sign * (table$mean_true - table$mean_false) > 0))
  }
})

test_that("with covariates, the direction is that of the partial score", {
  search <- function(...) {
    tidy(find_correlated(
      mpg ~ am + vs + gear + wt, mtcars,
      adjust = ~ I(wt), bases = "and", min_order = 2, redundant = TRUE, ...
    ))$score
  }
  all <- search(top = 1000)
  expect_equal(search(top = 5, direction = "higher"), all[all > 0][1:5])
  expect_equal(search(top = 5, direction = "lower"), all[all < 0][1:5])
})

test_that("permutations test one side", {
  search <- function(direction) {
    withr::with_seed(1, tidy(find_correlated(
      data.frame(a = 1:40 <= 20), c(1:20 + 3.5, 1:20),
      negations = FALSE, permutations = 199, direction = direction
    )))$p_value
  }
  expect_lt(search("higher"), 0.75 * search("both"))
  expect_length(search("lower"), 0)
})

test_that("a direction is checked", {
  expect_refusal(
    find_correlated(mpg ~ ., mtcars, direction = "up"), "direction"
  )
  expect_refusal(
    thesis_search(
      mtcars["vs"], mtcars$am, 1,
      direction = "lower", control = search_control("best_first")
    ),
    "direction"
  )
})
