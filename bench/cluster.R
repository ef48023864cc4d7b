# Usage: Rscript bench/cluster.R [SECONDS]
# Two worker processes against one thread. The first search is sized to take
# about SECONDS (60) on one thread. It needs two idle cores; the ratio of
# processor times, which is that of the slower worker, does not.

source("bench/measure.R")
target <- as.double(c(commandArgs(trailingOnly = TRUE), 60)[[1]])
control <- search_control(threads = 1, max_seconds = Inf)
cluster <- parallel::makeCluster(2)

# The result of `f`, with its seconds on the clock and on the processor.
timed <- function(f) {
  force(f) # Making it draws the data, which must come before the seed.
  used <- function() {
    own <- function() sum(proc.time()[1:2])
    c(own(), unlist(parallel::clusterCall(cluster, own)))
  }
  set.seed(1)
  before <- used()
  clock <- system.time(result <- f())[["elapsed"]]
  spent <- used() - before
  table <- tidy(result)
  list(
    table = table[names(table) != "seconds"], clock = clock,
    processor = spent[[1]] + max(spent[-1])
  )
}

compare <- function(name, f) {
  future::plan("sequential")
  alone <- timed(f)
  future::plan("cluster", workers = cluster)
  shared <- timed(f)
  say(
    "%s: %.1f s and %.1f s, ratio %.2f (by processor time %.2f); %s", name,
    alone$clock, shared$clock, alone$clock / shared$clock,
    alone$processor / shared$processor,
    if (identical(alone$table, shared$table)) "identical" else "DIFFERENT"
  )
}

noise_search <- function(rows, columns, ...) {
  set.seed(2)
  x <- coin_flips(rows, columns)
  y <- runif(rows) < 0.5
  function() find_correlated(x, y, ..., control = control)
}

cat("One thread and two workers (at least 1.5 for a search of a minute)\n")
pace <- timed(noise_search(4000, 800))$processor
columns <- round(800 * (target / pace)^(1 / 3))
compare(
  sprintf("order 3, 4,000 x %d", columns), noise_search(4000, columns)
)
compare(
  "XOR of any order, 1,000 x 38",
  noise_search(1000, 38, bases = "xor", max_order = Inf, score = "covariance")
)
compare(
  "AND of any order, 1,000 x 120",
  noise_search(1000, 120, bases = "and", max_order = Inf, score = "covariance")
)
compare(
  "999 permutations, 1,600 x 100", noise_search(1600, 100, permutations = 999)
)
compare("cross-validation, iris", function() {
  cross_validate(Species ~ ., iris, repeats = 3, control = control)
})
parallel::stopCluster(cluster)
