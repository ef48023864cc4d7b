# How often boolspec and LogicReg find a planted rule, and in what time.
# Needs LogicReg: tools/install-peers.sh puts it in build/peers.
#
# A trial has 1,000 rows of coin flips, a rule on random columns, and 10% of the
# labels flipped. A tool finds the rule when its best one has a correlation of
# 0.9 or more with it, either way, on 5,000 fresh rows. Both get room to express
# it: boolspec its order, and LogicReg one tree with enough leaves.

source("bench/measure.R")
.libPaths(c(.libPaths(), "build/peers"))

trials <- 5
documented_iterations <- 25000

planted_rule <- function(basis, order, columns) {
  at <- sample(columns, order)
  function(x) {
    ones <- rowSums(x[, at])
    switch(basis, and = ones == order, or = ones > 0, xor = ones %% 2 == 1)
  }
}

by_boolspec <- function(x, y, basis, order) {
  found <- find_correlated(
    x, y,
    top = 1, max_order = max(3, order),
    control = search_control(threads = 1, max_seconds = Inf)
  )
  stopifnot(glance(found)$exact)
  function(fresh) predict(found, fresh)[, 1]
}

# A parity of 2, 3 or 4 inputs takes 4, 10 or 16 leaves of AND and OR.
by_logicreg <- function(iterations) {
  function(x, y, basis, order) {
    leaves <- if (basis == "xor") c(8, 16, 16)[[order - 1]] else 8
    fit <- LogicReg::logreg(
      as.double(y), x + 0,
      type = 3, select = 1, ntrees = 1, nleaves = leaves,
      tree.control = LogicReg::logreg.tree.control(treesize = 2 * leaves),
      anneal.control = LogicReg::logreg.anneal.control(
        start = -1, end = -4, iter = iterations
      )
    )
    function(fresh) LogicReg::eval.logreg(fit$model$trees[[1]], fresh + 0) == 1
  }
}

tools <- list(
  by_boolspec, by_logicreg(documented_iterations),
  by_logicreg(10 * documented_iterations)
)

run_trial <- function(basis, order, columns) {
  rule <- planted_rule(basis, order, columns)
  x <- coin_flips(1000, columns)
  y <- flip_share(rule(x), 0.1)
  fresh <- coin_flips(5000, columns)
  vapply(tools, function(tool) {
    start <- Sys.time()
    best <- tool(x, y, basis, order)
    seconds <- as.double(Sys.time() - start, units = "secs")
    marked <- best(fresh)
    c(found = sd(marked) > 0 && abs(cor(marked, rule(fresh))) >= 0.9, seconds)
  }, numeric(2))
}

set.seed(1)
cat("| columns | rule | boolspec | LogicReg | LogicReg, 10 times |\n")
cat("|---|---|---|---|---|\n")
for (columns in c(50, 500)) {
  for (basis in c("and", "or", "xor")) {
    for (order in 2:4) {
      runs <- replicate(trials, run_trial(basis, order, columns))
      cells <- sprintf(
        "%d in %.3g s", rowSums(runs[1, , ]),
        signif(apply(runs[2, , ], 1, median), 2)
      )
      row <- c(columns, paste(toupper(basis), "of", order), cells)
      print_rows(t(row))
    }
  }
}
