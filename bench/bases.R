# What "at_least" costs a search, and how often a checklist is learned.
#
#   Rscript bench/bases.R [search] [learner]

source("bench/measure.R")

parts <- commandArgs(trailingOnly = TRUE)
is_wanted <- function(part) length(parts) == 0 || part %in% parts
three <- c("and", "or", "xor")

time_search <- function(columns, order, ...) {
  set.seed(1)
  x <- data.frame(coin_flips(1000, columns), z = rnorm(1000))
  y <- flip_share(rowSums(x[1:4]) >= 2, 0.2)
  x <- x[c(seq_len(columns), if (...length() > 0) columns + 1)]
  search <- function(bases) {
    find_correlated(
      x, y, ...,
      bases = bases, max_order = order, control = one_thread
    )
  }
  seconds <- median_seconds(
    three = \() search(three), more = \() search(c(three, "at_least")),
    times = 3
  )
  say(
    "%d conditions, order %d%s: %.2f s, %.0f times the three bases alone",
    columns, order, if (...length() > 0) ", partial" else "",
    seconds[["more"]], seconds[["more"]] / seconds[["three"]]
  )
}

is_one_rule <- function(seed, draw, ...) {
  set.seed(seed)
  task <- draw()
  model <- learn_sparse(task$x, task$y, ..., control = one_thread)
  identical(tidy(model)$rule, task$rule)
}

monk_2 <- function() {
  x <- expand.grid(lapply(c(3, 3, 2, 3, 4, 2), \(n) factor(seq_len(n))))
  x <- x[sample(432, 169), ]
  tests <- toString(paste(names(x), "== \"1\""))
  list(
    x = x, y = rowSums(x == "1") == 2, rule = sprintf("n_true(%s) == 2", tests)
  )
}

checklist <- function() {
  x <- coin_flips(500, 20) & coin_flips(500, 20)
  list(
    x = x, y = flip_share(rowSums(x[, 1:4]) >= 2, 0.1),
    rule = "n_true(x1, x2, x3, x4) >= 2"
  )
}

if (is_wanted("search")) {
  time_search(100, 4)
  time_search(30, 6)
  time_search(50, 4, adjust = ~z)
}
if (is_wanted("learner")) {
  two <- c(three, two = function(true, of) true == 2)
  found <- vapply(1:20, is_one_rule, NA, monk_2, bases = two, max_order = 6)
  say("MONK-2, 169 rows: the one rule in %d of 20 samples", sum(found))
  found <- vapply(
    1:20, is_one_rule, NA, checklist,
    bases = c(three, "at_least"), max_order = 4
  )
  say("2 of 4 among 20, 500 rows, 10%% flipped: in %d of 20", sum(found))
}
