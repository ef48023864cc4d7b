# How well a protein's whole landscape is predicted from a random part of it:
# learn_sparse() beside a lasso on all Walsh terms up to order 4.
# Usage: Rscript bench/landscape.R [seeds]
source("bench/measure.R")
options(boolspec.threads = 1)

measured <- read_shared("data/landscapes/poelwijk2019.csv")
x <- measured[1:13] == 1
y <- measured$brightness
walsh_terms <- model.matrix(~ .^4, data.frame(1 - 2 * x))[, -1]

ours <- function(learner, ...) {
  function(rows) {
    fit <- learner(x[rows, ], y[rows], ...)
    list(predicted = predict(fit, x), terms = glance(fit)$rules)
  }
}

methods <- list(
  "`learn_sparse()`" = ours(learn_sparse),
  "`learn_sparse(max_order = 6, max_rules = 200)`" =
    ours(learn_sparse, max_order = 6, max_rules = 200),
  "`cv.glmnet()`, at `lambda.min`" = function(rows) {
    fit <- glmnet::cv.glmnet(walsh_terms[rows, ], y[rows])
    list(
      predicted = drop(predict(fit, walsh_terms, s = "lambda.min")),
      terms = fit$nzero[[match(fit$lambda.min, fit$lambda)]]
    )
  }
)

# All methods get the same rows, and are scored on the others.
trial <- function(seed, share) {
  set.seed(seed)
  rows <- sample(length(y), round(share * length(y)))
  vapply(methods, function(method) {
    seconds <- system.time(fit <- method(rows))[["user.self"]]
    error <- mean((fit$predicted - y)[-rows]^2)
    c(r_squared = 1 - error / var(y[-rows]), terms = fit$terms, seconds)
  }, numeric(3))
}

seeds <- seq_len(as.integer(c(commandArgs(TRUE), 10)[[1]]))
print_rows(rbind(
  c("rows", "method", "R squared", "range", "best in", "terms", "seconds"),
  "---"
))
for (share in c(0.05, 0.1)) {
  runs <- simplify2array(lapply(seeds, trial, share))
  means <- apply(runs, 1:2, mean)
  scores <- matrix(runs[1, , ], length(methods))
  wins <- tabulate(apply(scores, 2, which.max), length(methods))
  print_rows(cbind(
    sprintf("%.0f%%", 100 * share), names(methods), sprintf("%.3f", means[1, ]),
    sprintf("%.3f to %.3f", apply(scores, 1, min), apply(scores, 1, max)),
    sprintf("%d of %d", wins, length(seeds)), round(means[2, ]),
    sprintf("%.1f", means[3, ])
  ))
}
