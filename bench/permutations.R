# Usage: Rscript bench/permutations.R [SETS]
# Whether the p-values keep their level, on SETS (1,000) null data sets of each
# kind, and what they cost.

source("bench/measure.R")
sets <- as.integer(c(commandArgs(trailingOnly = TRUE), 1000)[[1]])
set.seed(1)

cat("999 permutations against one search, 1,600 x 200, order 2 (at most 300)\n")
tables <- list(
  "yes/no columns" = coin_flips(1600, 200),
  "0/1/2 genotypes" = matrix(rbinom(1600 * 200, 2, 0.3), 1600)
)
for (name in names(tables)) {
  x <- tables[[name]]
  outcomes <- list(
    "no signal" = runif(1600) < 0.5,
    "a planted pair" = flip_share(xor(x[, 1] > 0, x[, 2] > 0), 0.3)
  )
  for (kind in names(outcomes)) {
    search <- function(permutations) {
      find_correlated(
        x, outcomes[[kind]],
        max_order = 2, permutations = permutations, control = one_thread
      )
    }
    seconds <- median_seconds(
      one = function() for (i in 1:50) search(0),
      all = function() search(999), times = 3
    ) / c(50, 1)
    say(
      "%s, %s: %.1f ms and %.0f ms, ratio %.0f", name, kind,
      1000 * seconds[["one"]], 1000 * seconds[["all"]],
      seconds[["all"]] / seconds[["one"]]
    )
  }
}

# 200 rows of 10 columns. The covariate z drives the first five.
null_table <- function() {
  z <- rnorm(200)
  x <- coin_flips(200, 10)
  x[, 1:5] <- runif(1000) < plogis(1.5 * z)
  data.frame(x, z)
}

nulls <- list(
  "two classes" = function(z) list(y = runif(200) < 0.3),
  "three classes, counts" = function(z) {
    # Each row's repeats have outcomes of their own.
    list(y = sample(letters[1:3], 200, TRUE), tabulate = TRUE)
  },
  "two classes driven by z, adjusted" = function(z) {
    list(y = runif(200) < plogis(1.5 * z - 1), adjust = ~z)
  },
  "a quantity driven by z, adjusted" = function(z) {
    list(y = 1.5 * z + rnorm(200), adjust = ~z)
  }
)

smallest_p <- function(null) {
  x <- null_table()
  case <- null(x$z)
  weights <- NULL
  if (isTRUE(case$tabulate)) {
    x <- x[1:5]
    key <- do.call(paste, c(x, list(case$y)))
    first <- !duplicated(key)
    weights <- tabulate(match(key, key[first]))
    x <- x[first, ]
    case$y <- case$y[first]
  }
  found <- find_correlated(
    x, case$y,
    top = 1, max_order = 2, counts = weights, adjust = case$adjust,
    permutations = 199, control = one_thread
  )
  tidy(found)$p_value
}

cat("Null data sets whose smallest p-value is at most 0.05 (3% to 7%)\n")
for (name in names(nulls)) {
  smallest <- replicate(sets, min(smallest_p(nulls[[name]])))
  say("%s: %.1f%% of %d", name, 100 * mean(smallest <= 0.05), sets)
}

cat("gametes_2way_h04, 999 permutations (the P1, P2 rule below 0.01)\n")
gametes <- read_shared("data/open/gametes_2way_h04.csv")
found <- tidy(find_correlated(class ~ ., gametes, permutations = 999))
pair <- found[vapply(found$columns, setequal, NA, c("P1", "P2")), ]
say("%s: p = %.3f", pair$rule, pair$p_value)
