# The bounds of counting: its screen of lines, and what it reports when stopped.

# Columns with nested thresholds, and near-copies of columns.
related_columns <- function(rows, columns, values = 4) {
  x <- list(sample(values, rows, replace = TRUE))
  while (length(x) < columns) {
    copy <- x[[sample.int(length(x), 1)]]
    changed <- stats::runif(rows) < one_of(0.02, 0.1, 1, 1)
    x <- c(x, list(replace(copy, changed, sample(values, sum(changed), TRUE))))
  }
  stats::setNames(list2DF(x), paste0("x", seq_len(columns)))
}

related_problem <- function(rows, columns, values = 4) {
  x <- related_columns(rows, columns, values)
  high <- lapply(x[sample(columns, 3)], `>`, values / 2)
  signal <- one_of(Reduce(`&`, high), Reduce(xor, high), high[[1]])
  noisy <- xor(signal, stats::runif(rows) < one_of(0.05, 0.2, 0.5))
  list(
    x = x, y = one_of(noisy, noisy, round(16 * stats::rnorm(rows, noisy)) / 16),
    weights = one_of(NULL, NULL, sample(0:8, rows, replace = TRUE) / 4)
  )
}

low_order_settings <- function(max_order) {
  settings <- random_settings()
  settings$max_order <- max_order
  settings$min_order <- min(settings$min_order, max_order)
  settings$top <- one_of(1, 3, 10)
  settings
}

test_that("nested thresholds and near-copies give what brute force gives", {
  for (seed in 1:12) {
    withr::local_seed(seed)
    problem <- related_problem(one_of(60, 150), 3)
    settings <- low_order_settings(one_of(3, 4))
    expect_brute_result(
      search_problem(problem, settings, forced_control(method = 1, layout = 1)),
      brute_problem(problem, settings), paste("seed", seed)
    )
  }
})

# Too large for brute force in R. Wide lanes switch the screen off.
test_that("the screen loses no rule, and takes the same steps anywhere", {
  for (seed in 1:16) {
    withr::local_seed(seed)
    order <- 3 + seed %% 2
    # Past a tile, or past the lines of a table.
    columns <- if (seed %% 8 == 0) 40 else if (order == 3) 20 else 10
    problem <- related_problem(one_of(90, 250, 700), columns, values = 8)
    settings <- low_order_settings(order)
    search <- function(kernel, ...) {
      withr::local_options(boolspec.kernel = kernel)
      control <- forced_control(method = 1, layout = 1, ...)
      without_times(search_problem(problem, settings, control))
    }
    found <- search("avx512")
    expect_identical(
      found_table(found), found_table(search("avx512", wide_lanes = TRUE)),
      label = paste("seed", seed)
    )
    other <- search(kernel_levels[[1 + seed %% 3]], threads = 2)
    expect_identical(other, found, label = paste("seed", seed))
  }
})

test_that("a stopped count has a valid bound below the ceiling", {
  for (seed in 1:12) {
    withr::local_seed(seed)
    bases <- list("and", c("and", "or", "xor"), "at_least")[[1 + seed %% 3]]
    x <- coin_flips(600, 12, if (identical(bases, "and")) 0.5 else 0.04)
    signal <- x[, 10] | x[, 11] | x[, 12]
    y <- one_of(xor(signal, stats::runif(600) < 0.3), stats::rnorm(600, signal))
    search <- function(...) {
      find_correlated(
        x, y,
        bases = bases, top = 1, control = forced_control(method = 1, ...)
      )
    }
    stopped <- glance(quietly_inexact(search(max_nodes = 20)))
    expect_false(stopped$exact)
    expect_gte(stopped$bound, abs(tidy(search())$score))
    expect_lt(stopped$bound, 0.9)
  }
})
