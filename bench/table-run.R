# What the scripts of the table suite share. It needs no package, since the
# peers run under another R than boolspec.

source("bench/table-sets.R")

results_path <- function(...) file.path("build/tables", ...)

# The sets are saved, so that the peers' R needs none of the data's packages.
load_tables <- function() {
  path <- results_path("sets.rds")
  if (!file.exists(path)) {
    dir.create(dirname(path), showWarnings = FALSE, recursive = TRUE)
    saveRDS(lapply(table_sets, function(make) make()), path)
  }
  readRDS(path)
}

outcome_of <- function(set) {
  if (set$kind == "survival") survival::Surv(set$y, set$event) else set$y
}

# For the peers that refuse missing values: the training rows' median, or a
# level of its own.
fill_missing <- function(x, train) {
  list2DF(lapply(x, function(column) {
    if (is.factor(column)) {
      factor(ifelse(is.na(column), "missing", as.character(column)))
    } else {
      replace(column, is.na(column), median(column[train], na.rm = TRUE))
    }
  }))
}

# A learner takes a set and its test rows, and gives their `prediction` and the
# model's size in `terms`. The means over the folds are saved for the report.
measure_learners <- function(learners, chosen) {
  sets <- load_tables()
  stopifnot("an argument is not a set's name" = chosen %in% names(sets))
  for (learner in names(learners)) {
    for (name in if (length(chosen) > 0) chosen else names(sets)) {
      means <- measure_folds(learners[[learner]], sets[[name]])
      row <- data.frame(set = name, learner, t(means))
      saveRDS(row, results_path(paste0(name, "-", learner, ".rds")))
      cat(sprintf("%-10s %-13s %6.2f\n", learner, name, row$score))
    }
  }
}

measure_folds <- function(learner, set) {
  rowMeans(sapply(table_folds(set), function(test) {
    set.seed(1)
    fit <- learner(set, test)
    stopifnot(length(fit$prediction) == length(test), !anyNA(fit$prediction))
    c(score = table_score(set, test, fit$prediction), terms = fit$terms)
  }))
}
