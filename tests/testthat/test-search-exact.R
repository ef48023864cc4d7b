# The search against brute force, on every path of the engine.

# CRAN limits the time of a check, so it gets a fifth of the problems.
seeds <- function(count) {
  seq_len(if (identical(Sys.getenv("NOT_CRAN"), "true")) count else count / 5)
}

test_that("random problems give what brute force gives", {
  for (seed in seeds(400)) {
    set.seed(seed)
    problem <- random_problem()
    settings <- random_settings()
    expected <- brute_problem(problem, settings)
    found <- search_problem(problem, settings)
    expect_brute_result(found, expected, paste("seed", seed))
    expect_text_matches_problem(found, problem)
    for (kernel in kernel_levels) {
      withr::local_options(boolspec.kernel = kernel)
      control <- do.call(
        forced_control, c(random_paths(), threads = sample(2, 1))
      )
      other <- search_problem(problem, settings, control)
      expect_identical(
        other[c("rules", "statistics")], found[c("rules", "statistics")],
        label = paste("seed", seed, kernel)
      )
    }
  }
})

test_that("no rule that a stopped search missed beats its bound", {
  stopped <- 0
  for (seed in seeds(150)) {
    set.seed(seed)
    problem <- random_problem()
    settings <- random_settings()
    settings$max_order <- max(settings$max_order, 3)
    control <- do.call(
      forced_control, c(random_paths(), max_nodes = one_of(1, 3, 10, 30))
    )
    found <- quietly_inexact(search_problem(problem, settings, control))
    expected <- brute_problem(problem, settings)
    if (found$status$exact) {
      expect_brute_result(found, expected, paste("seed", seed))
      next
    }
    stopped <- stopped + 1
    actual <- found_table(found)
    missed <- !paste(expected$rule, expected$target) %in%
      paste(actual$rule, actual$target)
    expect_lte(max(0, abs(expected$score[missed])), found$status$bound + 1e-12)
    if (settings$redundant) {
      expect_true(all(expected$order[missed] > found$status$exact_order))
    }
    expect_lte(found$status$nodes, control$max_nodes)
  }
  expect_gt(stopped, length(seeds(150)) / 2)
})

test_that("real outcomes and weights, which the engine rounds, are exact", {
  for (seed in seeds(60)) {
    set.seed(seed)
    x <- coin_flips(150, 9, one_of(0.5, 0.3))
    signal <- xor(x[, 2], x[, 5] & x[, 7])
    problem <- list(
      x = x,
      y = one_of(stats::rnorm(150, signal), exp(stats::rnorm(150, sd = 3)),
                 xor(signal, stats::runif(150) < 0.3)),
      weights = one_of(stats::runif(150), exp(stats::rnorm(150, sd = 4)))
    )
    settings <- random_settings()
    settings$max_order <- min(settings$max_order, if (settings$negations) 4)
    settings$top <- min(settings$top, 40)
    expected <- brute_problem(problem, settings)
    found <- search_problem(
      problem, settings, do.call(forced_control, random_paths())
    )
    # Rounding in R orders equal scores by chance, so only scores are compared.
    expect_equal(
      abs(found$statistics$score), abs(expected$score),
      tolerance = 1e-7, label = paste("seed", seed)
    )
  }
})

test_that("more conditions than a word or a tile holds are exact", {
  for (columns in c(33, 64, 65, 130, 270)) {
    set.seed(columns)
    x <- coin_flips(100, columns, 0.3)
    y <- xor(x[, 2] & !x[, columns], stats::runif(100) < 0.1)
    problem <- list(x = x, y = if (columns %% 2 == 0) y else y + x[, 9] / 2)
    settings <- list(
      top = 20, score = "correlation", max_order = if (columns < 64) 3 else 2,
      bases = if (columns < 100) rule_bases else "and", negations = columns < 99
    )
    expected <- brute_problem(problem, settings)
    for (layout in 1:2) {
      for (method in 1:2) {
        control <- forced_control(method, layout, tiny_tasks = layout == method)
        found <- search_problem(problem, settings, control)
        expect_brute_result(found, expected)
      }
    }
  }
})

# Too large for brute force in R. The trees and the counts share no arithmetic,
# and both equal brute force on smaller problems.
test_that("the trees and the counts agree on larger problems", {
  for (seed in seeds(24)) {
    set.seed(seed)
    rows <- one_of(200, 700, 2500)
    columns <- one_of(12, 20, 36, 45)
    x <- coin_flips(rows, columns, one_of(0.5, 0.1)) +
      coin_flips(rows, columns, one_of(0, 0.3))
    noise <- stats::rnorm(rows, x[, 1] * x[, 5] - x[, 9])
    problem <- list(
      x = x, y = one_of(noise, noise > 0),
      weights = one_of(NULL, stats::runif(rows))
    )
    settings <- random_settings()
    settings$max_order <- if (columns > 20) 3 else if (columns > 12) 4 else 6
    settings$min_order <- min(settings$min_order, 3)
    by_trees <- search_problem(problem, settings, forced_control(method = 2))
    for (layout in 1:2) {
      control <- forced_control(1, layout, no_pair_table = seed %% 3 == 0)
      by_counts <- search_problem(problem, settings, control)
      expect_identical(found_table(by_counts), found_table(by_trees))
    }
  }
})

test_that("parities of any order equal those of a plain Walsh transform", {
  set.seed(1)
  for (rows in c(300, 5000)) {
    x <- coin_flips(rows, 17)
    y <- stats::rnorm(rows, apply(x[, 3:15], 1, sum) %% 2)
    cell <- factor(x %*% 2^(0:16), 0:(2^17 - 1))
    spectrum <- as.vector(tapply(y, cell, sum, default = 0))
    for (stage in 1:17) {
      pairs <- matrix(spectrum, 2)
      spectrum <- c(pairs[1, ] + pairs[2, ], pairs[1, ] - pairs[2, ])
    }
    for (kernel in kernel_levels) {
      withr::local_options(boolspec.kernel = kernel)
      expect_equal(
        abs(thesis_search(x, y, 200)$statistics$score),
        sort(abs(spectrum), decreasing = TRUE)[1:200] / rows
      )
    }
  }
})

test_that("a parity of high order is found among more than 64 inputs", {
  set.seed(1)
  # Each row has at most two true inputs, so that rows merge early.
  x <- matrix(FALSE, 400, 70)
  x[cbind(1:400, sample(70, 400, replace = TRUE))] <- TRUE
  x[cbind(1:200, sample(70, 200, replace = TRUE))] <- TRUE
  planted <- c(1, 9, 20, 33, 41, 63, 64, 65, 70)
  y <- rowSums(x[, planted]) %% 2
  for (engine in c("depth_first", "best_first")) {
    found <- suppressMessages(
      thesis_search(x, y, 1, control = search_control(engine))
    )
    expect_true(found$status$exact)
    expect_identical(rules_columns(found$rules), list(paste0("V", planted)))
  }
})

test_that("sparse input gives what dense input gives", {
  skip_if_not_installed("Matrix")
  for (seed in 1:30) {
    set.seed(seed)
    values <- one_of(1, 1:3, c(-2, -1, 1, NA))
    dense <- coin_flips(200, 8, one_of(0.05, 0.3, 0.9)) *
      values[sample.int(length(values), 1600, replace = TRUE)]
    y <- one_of(stats::rnorm(200), stats::runif(200) < 0.4)
    settings <- random_settings()
    settings$max_order <- min(settings$max_order, 3)
    settings$min_order <- min(settings$min_order, 2)
    sparse <- Matrix::Matrix(dense, sparse = TRUE)
    control <- do.call(forced_control, random_paths())
    expect_identical(
      found_table(search_problem(list(sparse, y), settings, control)),
      found_table(search_problem(list(dense, y), settings))
    )
  }
})

test_that("the best-first engine gives the scores of brute force", {
  for (seed in seeds(60)) {
    set.seed(seed)
    problem <- random_problem()
    settings <- utils::modifyList(random_settings(), thesis_settings)
    expected <- brute_problem(problem, settings)
    control <- search_control("best_first", max_nodes = one_of(NULL, 5, 40))
    found <- quietly_inexact(search_problem(problem, settings, control))
    actual <- found_table(found)
    if (found$status$exact) {
      expect_equal(abs(actual$score), abs(expected$score))
    } else {
      missed <- !paste(expected$rule, expected$target) %in%
        paste(actual$rule, actual$target)
      expect_lte(max(0, abs(expected$score[missed])), found$status$bound)
      expect_gt(nrow(actual), 0)
    }
    expect_text_matches_problem(found, problem)
  }
})

test_that("a rule that pushes out two others does not leave the list short", {
  set.seed(1)
  a <- sample(0:2, 2000, replace = TRUE)
  b <- stats::runif(2000) < 0.5
  target <- a == 1 & b
  x <- data.frame(coin_flips(2000, 120), a, b)
  # This parity is found first and splits the rows as `target` does. `target`
  # then takes its place, and that of the best shorter rule on a and b.
  x$x3 <- parity(x$x1, x$x2, target)
  y <- xor(target, stats::runif(2000) < 0.05)
  two <- find_correlated(x, y, top = 2, min_order = 2)
  many <- find_correlated(x, y, top = 50, min_order = 2)
  expect_identical(rules_columns(two$rules)[[1]], c("a", "b"))
  expect_identical(as.list(found_table(two)), as.list(found_table(many)[1:2, ]))
})

test_that("order 4 is the same with the sums of order 3 and without", {
  withr::local_seed(4)
  # Past one tile of 64 conditions, with chains of thresholds across its edge.
  x <- data.frame(coin_flips(150, 58, 0.3), a = runif(150), b = runif(150))
  for (y in list(runif(150) < 0.3, rnorm(150))) {
    for (layout in 1:2) {
      search <- function(...) {
        control <- forced_control(method = 1, layout = layout, ...)
        tidy(find_correlated(x, y, top = 200, max_order = 4, control = control))
      }
      expect_identical(search(threads = 2), search(no_pair_table = TRUE))
    }
  }
})
