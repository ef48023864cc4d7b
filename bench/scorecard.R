# as_scorecard() beside its model, on the two-class sets of the table suite.
# Usage: Rscript bench/scorecard.R [FOLDS]   (default: the first 2 of each set)

source("bench/measure.R")
source("bench/table-run.R")

compare_fold <- function(test, set) {
  set.seed(1)
  fit <- learn_sparse(set$x[-test, ], set$y[-test], control = one_thread)
  card <- as_scorecard(fit)
  # A test fold can hold a level, or a gap, that its training rows lack.
  link <- suppressWarnings(predict(fit, set$x[test, ], type = "link"))
  total <- suppressWarnings(predict(card, set$x[test, ]))
  known <- !is.na(link)
  errors <- abs(total - (600 + 20 * (-link - log(50)) / log(2)))[known]
  c(
    model = table_score(set, test[known], link[known]),
    scorecard = table_score(set, test[known], -total[known]),
    rules = glance(fit)$rules, rows = nrow(tidy(card)) - 1,
    mean_error = mean(errors), largest_error = max(errors), bound = card$error,
    percent_past_rare = 100 * mean(errors > ceiling(4 * card$usual_error))
  )
}

count <- as.integer(c(commandArgs(trailingOnly = TRUE), 2)[[1]])
sets <- Filter(function(set) set$kind == "binary", load_tables())
means <- t(sapply(sets, function(set) {
  rowMeans(sapply(utils::head(table_folds(set), count), compare_fold, set))
}))
print(round(rbind(means, mean = colMeans(means)), 2))
