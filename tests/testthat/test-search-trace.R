traced <- function(..., limits = list()) {
  control <- rlang::inject(
    search_control("best_first", trace = TRUE, !!!limits)
  )
  find_correlated(..., control = control)
}

random_bits <- function(rows, count) {
  x <- matrix(runif(rows * count) < 0.5, rows)
  x[1:2, ] <- c(TRUE, FALSE)
  x
}

# The absolute score of every whole label, named by it.
label_scores <- function(x, y, weights, basis) {
  uses <- as.matrix(expand.grid(rep(list(0:1), ncol(x))))
  true <- uses %*% t(x)
  holds <- switch(basis,
    and = true == rowSums(uses), or = true > 0, xor = true %% 2 == 1
  )
  scores <- abs(drop((2 * holds - 1) %*% (weights * y))) / sum(weights)
  setNames(scores, apply(uses, 1, paste, collapse = ""))
}

test_that("the best-first engine takes the thesis's settings by default", {
  control <- search_control("best_first")
  found <- find_correlated(am ~ vs + cyl, mtcars, control = control)
  expect_equal(found$settings[names(thesis_settings)], thesis_settings)
  given <- search_problem(list(am ~ vs + cyl, mtcars), thesis_settings, control)
  expect_identical(tidy(found), tidy(given))
  expect_refusal(search_trace(found), "trace = TRUE")
  expect_refusal(search_trace(mtcars), "`result` must")
  expect_refusal(search_control(trace = TRUE), "best_first")
  expect_refusal(search_control("best_first", trace = NA), "`trace`")
})

test_that("no rule scores above the bound of a label that it descends from", {
  withr::local_seed(1)
  for (i in 1:12) {
    x <- random_bits(30, 1 + i %% 6)
    y <- if (i %% 2 == 0) rnorm(30) else c(-1, 1, sign(rnorm(28)))
    weights <- if (i %% 3 == 0) runif(30) else rep(1, 30)
    found <- traced(x, y, weights = weights, top = sample(8, 1))
    steps <- search_trace(found)
    expect_equal(nrow(steps), glance(found)$nodes)
    scores <- sapply(rule_bases[1:3], label_scores,
      x = x, y = y, weights = weights
    )
    best <- function(labels) {
      unname(mapply(function(pattern, basis) {
        max(scores[grepl(pattern, rownames(scores)), basis])
      }, chartr("*", ".", labels), steps$basis))
    }
    made <- lapply(0:1, set_digit, labels = steps$label, digit = steps$digit)
    bounds <- c(steps$bound, steps$bound_0, steps$bound_1)
    labels <- c(steps$label, unlist(made))
    expect_lt(max(best(labels) - bounds), 1e-12)
    is_whole <- !grepl("*", labels, fixed = TRUE)
    expect_equal(bounds[is_whole], best(labels)[is_whole])
    taken <- c(steps$bound_0[steps$found_0], steps$bound_1[steps$found_1])
    expect_setequal(round(taken, 9), round(abs(tidy(found)$score), 9))
    expect_false(is.unsorted(-steps$bound))
    up <- steps$parent
    is_child <- steps$label == made[[1]][up] | steps$label == made[[2]][up]
    expect_identical(is_child, ifelse(grepl("[01]", steps$label), TRUE, NA))
    expect_false(anyDuplicated(steps[c("basis", "label")]) > 0)
  }
})

test_that("each class has its own trees, and digits have their text", {
  run <- function(...) {
    traced(Species ~ ., iris, encoding = bool_encoding("entropy"), ...)
  }
  all <- run()
  steps <- search_trace(all)
  expect_equal(nrow(steps), glance(all)$nodes)
  expect_identical(search_trace(all[1]), steps)
  expect_identical(unique(steps$class), levels(iris$Species))
  has_parent <- !is.na(steps$parent)
  expect_identical(
    steps$class[steps$parent[has_parent]], steps$class[has_parent]
  )
  expect_match(attr(steps, "conditions")[[3]], "^Petal.Length > ")
  expect_identical(
    unique(search_trace(run(positive = "virginica"))$class), "virginica"
  )
  all$trace$parent[[2]] <- 2L
  expect_refusal(search_trace(all), "damaged")
})

test_that("a trace changes no result, and stops where the search does", {
  withr::local_seed(1)
  x <- random_bits(200, 12)
  y <- runif(200) < 0.5
  plain <- find_correlated(x, y, control = search_control("best_first"))
  expect_identical(tidy(traced(x, y)), tidy(plain))
  stops <- list(max_nodes = 7, max_memory = 1e5, max_seconds = 0)
  for (i in seq_along(stops)) {
    found <- quietly_inexact(traced(x, y, limits = stops[i]))
    expect_identical(found$status$stopped_by, names(stops)[[i]])
    expect_equal(nrow(search_trace(found)), glance(found)$nodes)
    expect_legible(drawn(plot(search_trace(found), n = 20)))
  }
})

test_that("the plot shows every label where they fit, and else dots", {
  small <- search_trace(traced(am ~ vs + I(wt > 3) + I(gear > 3), mtcars,
    top = 2, bases = "xor"
  ))
  plot <- drawn(plot(small))
  expect_identical(nrow(plot$value), 2L * nrow(small) + 1L)
  expect_identical(sum(plot$value$found), 2L)
  wanted <- c("1: ***", "XOR", plot$value$label[plot$value$found])
  expect_true(all(wanted %in% plot$text))
  expect_legible_at_any_size(small)
  large <- search_trace(traced(factor(gear) ~ wt + vs, mtcars))
  expect_legible_at_any_size(large, n = 60)
  expect_legible(drawn(plot(large[large$node > 20 & large$node < 40, ])))
  expect_refusal(plot(small[1:3]), "columns")
  expect_refusal(plot(small[2:1, ]), "order")
  expect_refusal(plot(small, n = 0), "`n`")
})
