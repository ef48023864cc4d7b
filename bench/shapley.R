# Usage: Rscript bench/shapley.R [QUERIES...]
# The error of learn_surrogate()'s Shapley values beside Kernel SHAP's, from the
# same number of queries, and how often its standard errors cover the truth.
source("bench/measure.R")
source("bench/shapley-games.R")
options(boolspec.threads = 1)

budgets <- as.double(commandArgs(trailingOnly = TRUE))
if (length(budgets) == 0) {
  budgets <- c(500, 2000, 8000)
}

as_box <- function(game) {
  bool_mask(game$predict, game$row, game$background)
}

# Masks are drawn by Shapley's kernel, each with its opposite. The regression is
# held to the values at the two ends.
paired_kernel_shap <- function(game, queries) {
  n <- ncol(game$row)
  sizes <- seq_len(n - 1)
  sizes <- sample(sizes, queries / 2 - 1, TRUE, 1 / (sizes * (n - sizes)))
  x <- t(vapply(sizes, function(size) sample(n) <= size, logical(n)))
  x <- rbind(FALSE, TRUE, x, !x)
  y <- predict(as_box(game), x)
  total <- y[[2]] - y[[1]]
  z <- x - rowMeans(x)
  rest <- crossprod(z, y - y[[1]] - total * rowMeans(x))
  list(estimate = drop(solve(crossprod(z) + 1, rest)) + total / n)
}

# It takes all masks of one input and of all but one, and here the rest of the
# budget in one round of paired draws.
cran_kernel_shap <- function(game, queries) {
  found <- kernelshap::kernelshap(
    NULL, game$row, game$background,
    pred_fun = function(object, x) game$predict(x), hybrid_degree = 1,
    m = queries - 2 * ncol(game$row) - 2, max_iter = 1, verbose = FALSE
  )
  list(estimate = drop(found$S))
}

surrogate_shap <- function(game, queries) {
  shapley_values(learn_surrogate(as_box(game), queries = queries))
}

methods <- list(
  paired = paired_kernel_shap, cran = cran_kernel_shap, ours = surrogate_shap
)

# The error is the distance from the truth, as a share of the truth's length.
measure <- function(method, game, queries) {
  rows <- 0
  own <- game$predict
  game$predict <- function(x) {
    rows <<- rows + nrow(x)
    own(x)
  }
  seconds <- system.time(found <- method(game, queries))[["user.self"]]
  truth <- exact_shapley(game)
  miss <- abs(found$estimate - truth)
  c(
    error = sqrt(sum(miss^2) / sum(truth^2)), seconds = seconds,
    queries = rows / nrow(game$background),
    covered = mean(miss <= 1.96 * found[["std.error"]])
  )
}

# The truth from the leaves, against that of the whole truth table.
check_truth <- function(table) {
  x <- table$x[1:8]
  for (kind in c("forest", "boosted")) {
    game <- tree_game(fit_trees(kind, x, table$y), x, 3)
    whole <- shapley_values(as_box(game))$estimate
    stopifnot(all.equal(exact_shapley(game), whole))
  }
}

# Each has its `kind` and `name`, and only the first of a model `is_main`.
make_games <- function(tables) {
  games <- list()
  add <- function(game, ...) games[[length(games) + 1]] <<- c(game, list(...))
  for (kind in c("forest", "boosted")) {
    for (name in names(tables)) {
      x <- tables[[name]]$x
      model <- fit_trees(kind, x, tables[[name]]$y)
      for (size in c(5, 25)) {
        label <- sprintf("%s (%d), %d rows", name, ncol(x), size)
        game <- tree_game(model, x, size)
        add(game, kind = kind, name = label, is_main = size == 5)
      }
    }
  }
  for (negated in c(0.5, 0)) {
    for (inputs in c(30, 60)) {
      add(
        conjunction_game(inputs, negated),
        kind = "conjunctions", is_main = negated > 0,
        name = sprintf("%d inputs, %.0f%% negated", inputs, 100 * negated)
      )
    }
  }
  games
}

# An exact result counts as this share of the other's error.
least_ratio <- 0.01

summary_row <- function(label, results) {
  of <- function(figure, method) vapply(results, `[`, 0, figure, method)
  typical <- function(x) exp(mean(log(x)))
  ratios <- function(method) {
    pmax(of("error", "ours") / of("error", method), least_ratio)
  }
  seconds <- vapply(names(methods), function(x) mean(of("seconds", x)), 0)
  c(
    label, sprintf("%.1f%%", 100 * typical(of("error", "paired"))),
    sprintf("%.2f", c(typical(ratios("paired")), typical(ratios("cran")))),
    sprintf("%.2f", max(ratios("paired"), ratios("cran"))),
    sprintf("%.0f%%", 100 * mean(of("covered", "ours"))),
    sprintf("%.1f", seconds), sprintf("%.0f", mean(of("queries", "cran")))
  )
}

compare <- function(games, queries) {
  set.seed(queries)
  games <- Filter(function(game) game$is_main || queries <= 2000, games)
  results <- lapply(games, function(game) {
    vapply(methods, measure, double(4), game, queries)
  })
  kinds <- vapply(games, `[[`, "", "kind")
  groups <- c(
    setNames(lapply(results, list), paste(kinds, lapply(games, `[[`, "name"))),
    split(results, kinds)[unique(kinds)], list(all = results)
  )
  cat("\n", queries, " queries\n", sep = "")
  print_rows(rbind(
    c(
      "black box", "paired error", "ours / paired", "ours / cran", "worst",
      "covered", paste(names(methods), "seconds"), "cran queries"
    ),
    do.call(rbind, Map(summary_row, names(groups), groups))
  ))
}

# `f` is `truth`, which is small enough for a table, plus any noise.
coverage <- function(label, f, truth) {
  models <- replicate(5, learn_surrogate(f), simplify = FALSE)
  shares <- vapply(c("shapley", "banzhaf"), function(index) {
    exact <- shapley_values(truth, order = 2, index = index)
    found <- do.call(rbind, lapply(models, function(model) {
      tidy(shapley_values(model, order = 2, index = index))
    }))
    wanted <- c(exact$estimate, 0)[
      match(found$term, exact$term, nrow(exact) + 1)
    ]
    is_covered <- abs(found$estimate - wanted) <= 1.96 * found$std.error
    tapply(is_covered, found$order, mean)
  }, double(2))
  r_squared <- vapply(models, function(model) glance(model)$r_squared, 0)
  c(label, sprintf("%.2f", mean(r_squared)), sprintf("%.0f%%", 100 * shares))
}

show_coverage <- function(inputs = 18) {
  set.seed(2)
  rules <- conjunction_game(inputs, 0.5, 30)$predict
  noisy <- function(x) rules(x) + rnorm(nrow(x), 0, 3)
  random <- rnorm(2^inputs)
  waves <- rnorm(inputs)
  wave <- bool_function(function(x) sin(drop(x %*% waves)), inputs)
  cat("\nWithin 1.96 standard errors, at 2,000 queries\n")
  print_rows(rbind(
    c("black box", "r_squared", "Shapley", "pairs", "Banzhaf", "pairs"),
    coverage(
      "noisy", bool_function(noisy, inputs), bool_function(rules, inputs)
    ),
    coverage("random table", random, random),
    coverage("sine of a sum", wave, wave)
  ))
}

set.seed(1)
tables <- list(
  attrition = read_table("attrition", "modeldata", "Attrition"),
  spam = read_table("spam", "kernlab", "type"),
  ames = read_table("ames", "modeldata", "Sale_Price"),
  meats = read_table("meats", "modeldata", "fat", c("water", "protein"))
)
check_truth(tables$ames)
games <- make_games(tables)
if (2000 %in% budgets) {
  show_coverage()
}
for (queries in budgets) {
  compare(games, queries)
}
