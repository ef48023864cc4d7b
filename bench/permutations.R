# Usage: Rscript bench/permutations.R [SETS [PATTERN]]
# Whether the p-values keep their level, on SETS (400) null data sets of each
# kind; their power; and what they cost. PATTERN picks rows of the tables.

source("bench/measure.R")
arguments <- commandArgs(trailingOnly = TRUE)
sets <- as.integer(c(arguments, 400)[[1]])
pattern <- c(arguments[-1], "")[[1]]
picked <- function(cases) grep(pattern, names(cases), value = TRUE)
set.seed(1)

cat("999 permutations against one search, 1,600 x 200, order 2 (at most 300)\n")
tables <- list(
  "yes/no columns" = coin_flips(1600, 200),
  "0/1/2 genotypes" = matrix(rbinom(1600 * 200, 2, 0.3), 1600)
)
for (name in picked(tables)) {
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

cat("With adjust, 2,000 x 200 genotypes, one thread\n")
people <- data.frame(
  matrix(rbinom(2000 * 200, 2, 0.3), 2000),
  pop = 0:1, age = runif(2000, 20, 80)
)
people$y <- people$pop + rnorm(2000)
adjustments <- list("time, ~pop" = ~pop, "time, ~pop + age" = ~ pop + age)
for (name in picked(adjustments)) {
  cpu_seconds <- function(y, ...) {
    system.time(find_correlated(
      people[1:202], y, ...,
      adjust = adjustments[[name]], control = one_thread
    ))[["user.self"]]
  }
  say(
    "%s: order 3 %.1f s; 999 permutations at order 2 %.1f s, classes %.1f s",
    name, cpu_seconds(people$y),
    cpu_seconds(people$y, max_order = 2, permutations = 999),
    cpu_seconds(people$y > 1, max_order = 2, permutations = 999)
  )
}

# 200 rows of 10 columns. The covariate z drives five: three along a line and
# two along a curve. The last two columns are rare.
rows <- 200
null_table <- function(z) {
  x <- coin_flips(rows, 10)
  x[, 1:3] <- runif(3 * rows) < plogis(1.5 * z)
  x[, 4:5] <- runif(2 * rows) < plogis(1.5 * z^2 - 1.5)
  x[, 9:10] <- runif(2 * rows) < 0.12
  data.frame(x, z)
}

with_chance <- function(log_odds) runif(rows) < plogis(log_odds)
visits <- rep(1:50, each = 4)
uneven <- rep(1:40, rep(c(1, 2, 4, 6, 12), 8))

# Each gives the outcome and other arguments. The rows of a group share half of
# their columns, and `tabulate` merges equal rows into counts.
nulls <- list(
  "Two classes, no adjust" = function(z) {
    list(y = runif(rows) < 0.3, adjust = NULL)
  },
  "Three classes, counts, no adjust" = function(z) {
    list(y = sample(letters[1:3], rows, TRUE), adjust = NULL, tabulate = TRUE)
  },
  "Two classes" = function(z) list(y = with_chance(1.5 * z - 1)),
  "Two classes, curved" = function(z) list(y = with_chance(z^2 - 1.5)),
  "Two classes, one rare" = function(z) list(y = with_chance(0.7 * z - 2.6)),
  "Two classes, weights" = function(z) {
    list(y = with_chance(z - 1), weights = exp(z / 2 + rnorm(rows, sd = 0.5)))
  },
  "Two classes, counts" = function(z) {
    list(y = with_chance(1.5 * (z > 0) - 1), z = z > 0, tabulate = TRUE)
  },
  "Two classes, groups" = function(z) {
    list(y = with_chance(z - 1 + 1.5 * rnorm(50)[visits]), groups = visits)
  },
  "Two classes, one rare, uneven groups" = function(z) {
    list(y = with_chance(z / 2 - 2.4 + rnorm(40)[uneven]), groups = uneven)
  },
  "Three ordered classes" = function(z) {
    list(y = cut(2 * z + rlogis(rows), c(-Inf, -1, 1, Inf)))
  },
  "A quantity" = function(z) list(y = 1.5 * z + rnorm(rows)),
  "A quantity, curved" = function(z) list(y = z^2 + rnorm(rows)),
  "A quantity, unequal variances" = function(z) {
    list(y = (z > 0.5) + rnorm(rows, sd = 1 + (z > 0.5)), z = z > 0.5)
  },
  "A quantity, skewed, unequal variances" = function(z) {
    list(y = exp(z / 2) * rexp(rows))
  },
  "A quantity, weights" = function(z) {
    list(y = z + rnorm(rows), weights = exp(z / 2 + rnorm(rows, sd = 0.5)))
  },
  "A quantity, uneven groups" = function(z) {
    list(y = z + rnorm(40)[uneven] + rnorm(rows), groups = uneven)
  }
)

smallest_p <- function(null, permutations) {
  z <- rnorm(rows)
  x <- null_table(z)
  case <- modifyList(list(adjust = ~z, z = z), null(z), keep.null = TRUE)
  x$z <- case$z
  if (!is.null(case$groups)) {
    x[6:10] <- x[case$groups, 6:10]
  }
  if (isTRUE(case$tabulate)) {
    x <- x[c(1:4, 11)]
    x$z <- x$z > 0
    key <- do.call(paste, c(x, list(case$y)))
    first <- !duplicated(key)
    case$counts <- tabulate(match(key, key[first]))
    x <- x[first, ]
    case$y <- case$y[first]
  }
  found <- find_correlated(
    x, case$y,
    top = 1, max_order = 2, adjust = case$adjust, weights = case$weights,
    counts = case$counts, groups = case$groups, permutations = permutations,
    control = one_thread
  )
  min(found$statistics$p_value)
}

share_text <- function(hits) {
  error <- sqrt(mean(hits) * (1 - mean(hits)) / length(hits))
  sprintf("%.1f%% +- %.1f", 100 * mean(hits), 100 * error)
}

# 19 permutations measure the level of one scheme without bias. The larger of
# two p-values looks the more cautious the fewer there are.
cat("Null data sets whose smallest p-value is at most 0.05 (5% or less)\n")
for (name in picked(nulls)) {
  set.seed(match(name, names(nulls)))
  permutations <- if (startsWith(name, "A quantity")) 59 else 19
  smallest <- replicate(sets, smallest_p(nulls[[name]], permutations))
  say("%s: %s", name, share_text(smallest <= 0.05))
}

# The first column follows z, and has an effect of its own.
effects <- list(
  "Power, a quantity" = function(z, x) z + 0.5 * x + rnorm(rows),
  "Power, two classes" = function(z, x) with_chance(z + 1.1 * x - 1)
)

cat("Power at order 1, beside a regression with Bonferroni's correction\n")
for (name in picked(effects)) {
  set.seed(1)
  hits <- replicate(sets / 2, {
    x <- null_table(rnorm(rows))
    y <- effects[[name]](x$z, x$x1)
    found <- tidy(find_correlated(
      x, y,
      max_order = 1, adjust = ~z, permutations = 99, control = one_thread
    ))
    family <- if (is.logical(y)) "binomial" else "gaussian"
    fit <- suppressWarnings(glm(y ~ x1 + splines::ns(z, 4), family, x))
    c(
      found$p_value[unlist(found$columns) == "x1"] <= 0.05,
      coef(summary(fit))[2, 4] <= 0.05 / 10
    )
  })
  say("%s: %s against %s", name, share_text(hits[1, ]), share_text(hits[2, ]))
}

cat("gametes_2way_h04, 999 permutations (the P1, P2 rule below 0.01)\n")
gametes <- read_shared("data/open/gametes_2way_h04.csv")
found <- tidy(find_correlated(class ~ ., gametes, permutations = 999))
pair <- found[vapply(found$columns, setequal, NA, c("P1", "P2")), ]
say("%s: p = %.3f", pair$rule, pair$p_value)
