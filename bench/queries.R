# Usage: Rscript bench/queries.R
# How often the query learners succeed, and how their queries and time grow.
# Every target is a plain R function, so the learners see only its answers, and
# the error is measured here, on inputs of this script's own.
source("bench/measure.R")

odd <- function(x, inputs) rowSums(x[, inputs, drop = FALSE]) %% 2 == 1

# Its nodes and leaves are parities of `length` inputs, so its norm is 2^depth.
parity_tree <- function(inputs, depth, length = inputs %/% 2) {
  own <- sample(inputs, length)
  if (depth == 0) {
    return(function(x) odd(x, own))
  }
  yes <- parity_tree(inputs, depth - 1, length)
  no <- parity_tree(inputs, depth - 1, length)
  function(x) {
    test <- odd(x, own)
    answer <- test
    answer[test] <- yes(x[test, , drop = FALSE])
    answer[!test] <- no(x[!test, , drop = FALSE])
    answer
  }
}

random_dnf <- function(inputs, terms = 8, literals = 4) {
  own <- replicate(terms, sample(inputs, literals), simplify = FALSE)
  negated <- replicate(terms, runif(literals) < 0.5, simplify = FALSE)
  function(x) {
    holds <- function(at, negated) {
      Reduce(`&`, Map(function(j, not) x[, j] != not, at, negated))
    }
    Reduce(`|`, Map(holds, own, negated))
  }
}

# The learner's seconds leave out those that the target took to answer.
trial <- function(seed, make, inputs, learner, epsilon, p = 0.5) {
  set.seed(seed)
  target <- make(inputs)
  answering <- 0
  box <- bool_function(function(x) {
    start <- Sys.time()
    on.exit(answering <<- answering + as.double(Sys.time() - start, "secs"))
    target(x)
  }, inputs)
  arguments <- c(list(box, epsilon = epsilon), if (p != 0.5) list(p = p))
  start <- Sys.time()
  fit <- suppressWarnings(do.call(learner, arguments))
  seconds <- as.double(Sys.time() - start, "secs") - answering
  x <- matrix(runif(1e4 * inputs) < p, 1e4)
  error <- mean((predict(fit, x) == "TRUE") != target(x))
  c(
    passed = glance(fit)$exact && error <= epsilon, error = error,
    unlist(glance(fit)[c("rules", "queries")]), seconds = seconds
  )
}

report <- function(label, seeds, ...) {
  runs <- sapply(seq_len(seeds), trial, ...)
  middle <- apply(runs, 1, median)
  print_rows(rbind(c(
    label, sprintf("%d of %d", sum(runs["passed", ]), seeds),
    sprintf("%.4f", max(runs["error", ])), round(middle[["rules"]]),
    format(round(middle[["queries"]]), big.mark = ","),
    sprintf("%.2f", middle[["seconds"]])
  )))
}

heading <- function(title, label) {
  cat("\n", title, " (rules, queries and seconds are medians)\n", sep = "")
  names <- c(label, "learned", "worst error", "rules", "queries", "seconds")
  print_rows(rbind(names, "---"))
}

trees <- function(depth, ...) function(n) parity_tree(n, depth, ...)

heading("Twenty seeds", "task")
report("KM, depth 3, parities of 60 of 120", 20, trees(3), 120, learn_km, 0.01)
report("sieve, 8 terms of 4 of 36", 20, random_dnf, 36, learn_sieve, 0.05)
report(
  "KM, p = 0.2, depth 3, single inputs of 30", 20, trees(3, 1), 30, learn_km,
  0.01, 0.2
)

heading("KM at p = 0.2, depth 2, 30 inputs, error 0.05", "inputs a parity")
for (length in c(2, 15)) {
  report(length, 1, trees(2, length), 30, learn_km, 0.05, 0.2)
}

heading("KM, depth 3, parities of half the inputs, error 0.01", "inputs")
for (inputs in c(30, 100, 300, 1000)) {
  report(inputs, 1, trees(3), inputs, learn_km, 0.01)
}

heading("KM, trees of parities of 15 of 30 inputs, error 0.01", "norm")
for (depth in 1:6) {
  report(2^depth, 3, trees(depth), 30, learn_km, 0.01)
}

heading("Sieve, 8 terms of 4 literals, error 0.05", "inputs")
for (inputs in c(30, 100, 300, 1000)) {
  report(inputs, 3, random_dnf, inputs, learn_sieve, 0.05)
}

# Every coefficient has the same size, so the norm is 2^(inputs / 2).
inner_product <- function(inputs) {
  half <- seq_len(inputs / 2)
  function(x) odd(x[, half] & x[, -half], half)
}

heading("The inner product, error 0.05", "task")
for (inputs in c(16, 20)) {
  report(paste("KM,", inputs), 1, inner_product, inputs, learn_km, 0.05)
  report(paste("sieve,", inputs), 1, inner_product, inputs, learn_sieve, 0.05)
}
