# The checks of the thesis's results in test-search-find.R, on generated data.

# Symptoms that go together, as in the thesis's sets, and a class of +1 or -1.
symptoms <- function(columns) {
  withr::local_seed(1)
  ill <- stats::runif(300) < 0.6
  x <- coin_flips(300, columns, 0.1 + 0.4 * ill)
  list(x = x, y = ifelse(ill, 1, -1))
}

# For every set of inputs, the size of its rule's sum of y times +1 or -1.
all_agreements <- function(x, y, basis) {
  codes <- factor(x %*% 2^(seq_len(ncol(x)) - 1), seq_len(2^ncol(x)) - 1)
  sums <- tapply(y, codes, sum, default = 0)
  # What an input in the set makes of the rows where it is false, and true.
  factors <- list(and = 0:1, or = 1:0, xor = c(1, -1))[[basis]]
  for (input in seq_len(ncol(x))) {
    sums <- t(rbind(1, factors) %*% matrix(sums, 2))
  }
  abs(c(if (basis == "xor") sums else 2 * sums - sum(y)))
}

test_that("the best 1,000 of each basis are those of the whole transform", {
  data <- symptoms(14)
  residual <- stats::residuals(stats::lm(data$y ~ I(data$x + 0)))
  for (y in list(data$y, unname(residual))) {
    for (basis in c("and", "or", "xor")) {
      found <- thesis_search(data$x, y, 1000, basis)
      expect_true(found$status$exact)
      expect_equal(
        300 * abs(found$statistics$score),
        sort(all_agreements(data$x, y, basis), decreasing = TRUE)[1:1000],
        tolerance = 1e-6
      )
    }
  }
})

test_that("so is the best rule of two or more inputs", {
  data <- symptoms(14)
  orders <- rowSums(all_rows(colnames(data$x)))
  for (basis in c("and", "or", "xor")) {
    found <- find_correlated(
      data$x, data$y,
      top = 1, bases = basis, min_order = 2, max_order = Inf,
      score = "agreement", negations = FALSE, redundant = TRUE
    )
    expect_equal(
      300 * abs(found$statistics$score),
      max(all_agreements(data$x, data$y, basis)[orders >= 2])
    )
  }
})

# The best-first search for parities, plainly. A label has NA for a free digit.
slow_expansions <- function(x, y, top) {
  region <- function(label) {
    signs <- (-1)^(x %*% (label %in% 1))
    groups <- x %*% (is.na(label) * 2^seq_along(label))
    c(sum(abs(rowsum(y * signs, c(groups)))), label)
  }
  queue <- rbind(region(rep(NA, ncol(x))))
  expansions <- 0
  while (top > 0) {
    labels <- queue[, -1, drop = FALSE]
    first <- order(
      -queue[, 1], rowSums(is.na(labels)), rowSums(labels, na.rm = TRUE)
    )[[1]]
    splits <- lapply(which(is.na(labels[first, ])), function(digit) {
      t(sapply(0:1, \(value) region(replace(labels[first, ], digit, value))))
    })
    queue <- queue[-first, , drop = FALSE]
    if (length(splits) == 0) {
      top <- top - 1
    } else {
      lower_bounds <- vapply(splits, \(split) min(split[, 1]), 0)
      queue <- rbind(queue, splits[[which.min(lower_bounds)]])
      expansions <- expansions + 1
    }
  }
  expansions
}

test_that("the best-first engine takes the expansions of a plain one", {
  data <- symptoms(8)
  control <- search_control("best_first")
  for (top in c(1, 10, 50)) {
    found <- thesis_search(data$x, data$y, top, control = control)
    expect_equal(found$status$nodes, slow_expansions(data$x, data$y, top))
  }
})

test_that("the default search is exact on R's own sets, and finds a pair", {
  sets <- list(iris, infert[-1], airquality, esoph[1:4], epistatic_study())
  for (data in sets) {
    found <- suppressMessages(find_correlated(rev(data)[-1], rev(data)[[1]]))
    expect_true(found$status$exact)
    expect_text_matches(found$rules, data)
  }
  expect_true(all(c("P1", "P2") %in% rules_columns(found$rules)[[1]]))
})
