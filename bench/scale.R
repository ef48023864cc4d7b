# The time of learn_sparse(), tuning included, as tables grow wide, tall and
# many-classed. Times are the processor's, on one thread, from one run each.
# Usage: Rscript bench/scale.R [PART...]   (default: all; see `parts` below)

source("bench/measure.R")
source("bench/table-run.R")
invisible(loadNamespace("ranger"))

processor_seconds <- function(code) {
  sum(system.time(code)[c("user.self", "sys.self")])
}

# The model, with its `seconds` and how far it raised the memory in use.
measure_fit <- function(x, y) {
  result <- new.env()
  result$megabytes <- peak_megabytes(function() {
    result$seconds <- processor_seconds(
      result$fit <- learn_sparse(x, y, control = one_thread)
    )
  })
  result
}

# For 500 trees. They are grown apart, so fewer can be timed and scaled.
forest_seconds <- function(x, y, trees = 500) {
  500 / trees * processor_seconds(ranger::ranger(
    x = x, y = y, num.trees = trees, probability = is.factor(y),
    respect.unordered.factors = "order", num.threads = 1, verbose = FALSE
  ))
}

normal_columns <- function(rows, columns) {
  as.data.frame(matrix(rnorm(rows * columns), rows))
}

# Two classes, from a slope in V1 and a step where V2 and V3 are both high.
planted <- function(x) {
  factor(3 * x$V1 + 4 * (x$V2 > 0 & x$V3 > 0) - 1 + rlogis(nrow(x)) > 0)
}

describe <- function(label, ours) {
  importance <- head(column_importance(ours$fit), 4)
  say(
    "%s: %.2f s, %.0f MB, %d rules, exact %s; %s", label, ours$seconds,
    ours$megabytes, glance(ours$fit)$rules, glance(ours$fit)$exact,
    toString(sprintf("%s %.2f", importance$column, importance$importance))
  )
}

beside_forest <- function(rows, columns, trees = 500) {
  x <- normal_columns(rows, columns)
  y <- planted(x)
  ours <- measure_fit(x, y)
  describe(sprintf("%d x %d", rows, columns), ours)
  theirs <- forest_seconds(x, y, trees)
  say("ranger %.2f s; ratio %.3g", theirs, ours$seconds / theirs)
}

# The training rows of each set's first fold.
tables <- function() {
  sets <- load_tables()
  sets <- Filter(function(set) set$kind %in% c("binary", "quantity"), sets)
  seconds <- t(vapply(sets, function(set) {
    train <- -table_folds(set)[[1]]
    x <- set$x[train, ]
    y <- set$y[train]
    filled <- fill_missing(x, TRUE)
    c(
      processor_seconds(learn_sparse(x, y, control = one_thread)),
      forest_seconds(filled, y)
    )
  }, double(2)))
  ratio <- seconds[, 1] / seconds[, 2]
  print_rows(cbind(names(sets), round(cbind(seconds, ratio), 2)))
  say("geometric mean %.2f, most %.1f", exp(mean(log(ratio))), max(ratio))
}

wide <- function() {
  beside_forest(100, 10000)
  beside_forest(1000, 500)
}

tall <- function() {
  beside_forest(1e5, 10, trees = 25)
  x <- normal_columns(1e6, 10)
  describe("1000000 x 10", measure_fit(x, planted(x)))
}

# Each class has a centre of its own.
classes <- function() {
  for (count in c(10, 50)) {
    y <- factor(rep_len(seq_len(count), 2000))
    x <- normal_columns(count, 10)[y, ] + normal_columns(2000, 10)
    describe(paste(count, "classes"), measure_fit(x, y))
  }
}

# Half of the people carry each variant, so neither of the pair shows alone.
genotypes <- function() {
  x <- as.data.frame(matrix(rbinom(2000 * 1000, 2, 1 - sqrt(0.5)), 2000))
  y <- factor(flip_share(xor(x$V17 > 0, x$V842 > 0), 0.3))
  ours <- measure_fit(x, y)
  describe("2000 x 1000", ours)
  say("first rule: %s", tidy(ours$fit)$rule[1])
}

parts <- list(
  tables = tables, wide = wide, tall = tall, classes = classes,
  genotypes = genotypes
)
chosen <- commandArgs(trailingOnly = TRUE)
for (name in if (length(chosen) > 0) chosen else names(parts)) {
  set.seed(1)
  cat(name, "\n", sep = "")
  parts[[name]]()
}
