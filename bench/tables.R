# learn_sparse() on the table suite: with its defaults, with at most ten rules,
# and without ramps.
# Usage: Rscript bench/tables.R [SET...]   (default: all)

source("bench/measure.R")
source("bench/table-run.R")

sparse_with <- function(...) {
  function(set, test) {
    fit <- learn_sparse(
      set$x[-test, ], outcome_of(set)[-test], ...,
      family = if (set$kind == "count") "poisson", control = one_thread
    )
    # A test fold can hold a level, or a gap, that its training rows lack.
    prediction <- suppressWarnings(
      predict(fit, set$x[test, ], type = "response", missing = "false")
    )
    list(prediction = prediction, terms = glance(fit)$rules)
  }
}

measure_learners(
  list(
    boolspec = sparse_with(), ten_rules = sparse_with(max_rules = 10),
    no_ramps = sparse_with(ramps = FALSE)
  ),
  commandArgs(trailingOnly = TRUE)
)
