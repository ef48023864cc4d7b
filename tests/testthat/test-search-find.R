test_that("each argument is checked, and the error names it", {
  bad <- list(
    top = 0, top = 2.5, top = 1e9, bases = "nand", bases = character(),
    min_order = -1, min_order = 4, max_order = NA, score = "cor",
    min_support = 0.6, negations = NA, redundant = "yes", control = list(),
    encoding = "entropy", maxorder = 2
  )
  for (i in seq_along(bad)) {
    expect_refusal(
      do.call(find_correlated, c(list(am ~ ., mtcars), bad[i])), names(bad)[[i]]
    )
  }
})

test_that("scores and rates are those of the predicted rules", {
  set.seed(1)
  weights <- stats::runif(32)
  for (y in list(mtcars$am, mtcars$mpg)) {
    x <- mtcars[c("wt", "hp", "cyl")]
    found <- find_correlated(x, y, weights = weights)
    holds <- rules_evaluate(found$rules, x)
    by_rule <- function(f) apply(holds, 2, f)
    expect_equal(found$statistics$score, by_rule(function(b) {
      stats::cov.wt(cbind(y, b), weights, cor = TRUE)$cor[1, 2]
    }))
    expect_equal(found$statistics$mean_true, by_rule(function(b) {
      stats::weighted.mean(y[b], weights[b])
    }))
    expect_equal(found$statistics$mean_false, by_rule(function(b) {
      stats::weighted.mean(y[!b], weights[!b])
    }))
    expect_equal(found$data$outcome_mean, stats::weighted.mean(y, weights))
  }
})

test_that("the positive class sets the sign and nothing else", {
  second <- find_correlated(am ~ wt + hp, mtcars)
  first <- find_correlated(am ~ wt + hp, mtcars, positive = 0)
  expect_identical(first$rules, second$rules)
  expect_identical(first$statistics$score, -second$statistics$score)
  expect_equal(first$statistics$mean_true, 1 - second$statistics$mean_true)
})

test_that("the scale of a quantity or of the weights changes no rule", {
  set.seed(1)
  x <- coin_flips(100, 6)
  y <- sample(0:9, 100, replace = TRUE) + 4 * x[, 2]
  plain <- found_table(find_correlated(x, y))
  for (moved in list(y + 1e15, y * 2^1000, y * 2^-1000)) {
    expect_equal(found_table(find_correlated(x, moved)), plain)
  }
  for (weight in 2^c(-1060, -30, 1000)) {
    weights <- rep(weight, 100)
    found <- find_correlated(x, y, weights = weights, min_support = 0.05)
    expect_equal(found_table(found), plain)
  }
})

test_that("the default support keeps ten rows on each side", {
  set.seed(1)
  x <- coin_flips(1000, 3, 0.005)
  expect_length(find_correlated(x, x[, 1], max_order = 1)$rules$order, 0)
  weighted <- find_correlated(x, x[, 1], max_order = 1, weights = rep(9, 1000))
  expect_identical(rules_text(weighted$rules)[[1]], "x1")
})

test_that("orders beyond the conditions give no rules, exactly", {
  found <- find_correlated(am ~ vs, mtcars, min_order = 2)
  expect_length(found$rules$order, 0)
  expect_true(found$status$exact)
  constant <- find_correlated(
    am ~ vs, mtcars,
    min_order = 0, max_order = 0, score = "agreement"
  )
  expect_identical(rules_text(constant$rules), "TRUE")
})

test_that("ties beyond counting are pruned by their order", {
  set.seed(1)
  x <- coin_flips(60, 200, 0.05)
  y <- seq_len(60) == 1
  x[1, ] <- FALSE
  found <- suppressMessages(thesis_search(x, y, 300, bases = "and"))
  expect_true(found$status$exact)
  expect_equal(abs(found$statistics$score), rep(58 / 60, 300))
})

test_that("the search matches the independent results on the thesis's data", {
  expected <- read_shared("expected/largest.csv")
  for (i in seq_len(nrow(expected))) {
    data <- read_shared(paste0("data/bits/", expected$set[[i]], ".csv"))
    found <- thesis_search(class ~ ., data, 1000, paste(expected$basis[[i]]))
    sizes <- abs(found$statistics$score) * nrow(data)
    expect_true(found$status$exact)
    expect_equal(
      c(sizes[c(1, 10, 100, 1000)], sum(sizes)),
      unname(unlist(expected[i, 4:8]))
    )
  }
})

test_that("the best rule of each basis is that of the thesis's Table 4.3", {
  expected <- read_shared("expected/best_by_basis.csv")
  for (i in seq_len(nrow(expected))) {
    data <- read_shared(paste0("data/bits/", expected$set[[i]], ".csv"))
    accuracy <- function(bases, min_order, max_order) {
      found <- find_correlated(
        class ~ ., data,
        top = 1, bases = bases, min_order = min_order, max_order = max_order,
        score = "agreement", negations = FALSE, redundant = TRUE
      )
      expect_true(found$status$exact)
      round(50 + 50 * abs(found$statistics$score), 1)
    }
    expect_equal(
      c(accuracy("and", 1, 1), vapply(rule_bases, accuracy, 0, 2, Inf)),
      unlist(expected[i, -1]),
      ignore_attr = TRUE
    )
  }
})

test_that("the best parities of residuals match the independent results", {
  expected <- c(german = 0.191905, wisc1 = 0.566351, wisc3 = 0.504984)
  for (set in names(expected)) {
    data <- read_shared(paste0("data/bits/", set, ".csv"))
    y <- read_shared(paste0("data/bits/", set, "_residual.csv"))$residual
    found <- thesis_search(data[names(data) != "class"], y, 1)
    expect_equal(
      round(abs(found$statistics$score) / mean(abs(y)), 6), expected[[set]]
    )
  }
})

test_that("the best-first engine takes the expansions of Table 3.1", {
  data <- read_shared("data/bits/spect.csv")
  nodes <- vapply(c(1, 10, 100, 1000), function(top) {
    control <- search_control("best_first")
    thesis_search(class ~ ., data, top, control = control)$status$nodes
  }, 0)
  expect_lt(max(abs(nodes / c(1115, 29521, 66414, 114868) - 1)), 0.02)
})

test_that("the default search is exact on every public set", {
  for (folder in c("data/thesis", "data/open")) {
    for (file in list.files(shared_path(folder))) {
      data <- read_shared(file.path(folder, file))
      found <- find_correlated(class ~ ., data)
      expect_true(found$status$exact, label = file)
      expect_text_matches(found$rules, data)
      if (file == "gametes_2way_h04.csv") {
        expect_true(all(c("P1", "P2") %in% rules_columns(found$rules)[[1]]))
      }
    }
  }
})

test_that("decimals tie as whole numbers do, and counts as repeated rows", {
  for (seed in 1:40) {
    set.seed(seed)
    x <- coin_flips(12, 5)
    y <- sample(9, 12, replace = TRUE)
    rules <- function(...) found_table(find_correlated(...))$rule
    expect_identical(rules(x, y / 10), rules(x, y))
    counts <- sample(3, 12, replace = TRUE)
    expect_identical(
      rules(x, y, weights = counts / 10), rules(x, y, weights = counts)
    )
    rows <- rep(1:12, counts)
    expect_identical(
      rules(x, y / 7, weights = counts), rules(x[rows, ], y[rows] / 7)
    )
  }
})

test_that("a perfect rule for a quantity of two values ends the search", {
  set.seed(1)
  x <- coin_flips(200, 60)
  control <- search_control(max_nodes = 1000)
  found <- find_correlated(
    x, x[, 7] + 1,
    top = 1, max_order = Inf, control = control
  )
  expect_true(found$status$exact)
  expect_equal(unlist(tidy(found)[c("mean_true", "mean_false")]), 2:1,
    ignore_attr = TRUE
  )
})

test_that("asking for more rules than sets of columns costs no more", {
  nodes <- function(top) {
    found <- find_correlated(
      mpg ~ wt + hp + qsec, mtcars,
      top = top, bases = "and", max_order = Inf
    )
    found$status$nodes
  }
  expect_identical(nodes(10), nodes(7))
})

test_that("few columns with many conditions each are exact", {
  for (seed in 1:6) {
    set.seed(seed)
    x <- data.frame(a = sample(8, 90, TRUE), b = sample(letters[1:6], 90, TRUE))
    problem <- list(x = x, y = sample(0:20, 90, TRUE))
    settings <- list(top = one_of(1, 2, 10), score = "correlation")
    control <- do.call(forced_control, random_paths())
    expect_brute_result(
      search_problem(problem, settings, control),
      brute_problem(problem, settings)
    )
  }
})
