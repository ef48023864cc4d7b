# learn_sparse() on the suite of mostly yes/no data, beside the peers' scores on
# the same folds. Prints the table of docs/benchmarks.md.
# Usage: Rscript bench/accuracy.R [--no-ramps]

source("bench/measure.R")
peers <- read_shared("bench/peers.csv")
suite <- load_suite()
ramps <- !"--no-ramps" %in% commandArgs(trailingOnly = TRUE)
rule_peers <- c("rpart", "C5.0", "pre", "LogicReg")
synthetic <- c("open/monks1", "open/monks2", "open/gametes_2way_h04")

score_fold <- function(test, data) {
  set.seed(1)
  fit <- learn_sparse(
    class ~ ., data[-test, ],
    ramps = ramps, control = one_thread
  )
  # A test fold can hold a level that its training rows lack.
  prob <- suppressWarnings(
    predict(fit, data[test, ], type = "response", missing = "false")
  )
  first <- tidy(fit)$rule[1]
  c(
    suite$suite_score(prob, data$class[test]),
    unlist(glance(fit)[c("rules", "conditions", "exact")]),
    has_causal_pair = grepl("P1", first) && grepl("P2", first)
  )
}

folds <- lapply(suite$suite_sets, function(set) {
  data <- read_shared(paste0("data/", set, ".csv"))
  sapply(suite$suite_folds(data$class), score_fold, data)
})
names(folds) <- suite$suite_sets
ours <- as.data.frame(t(sapply(folds, rowMeans)))

of_peer <- function(peer, measure) {
  own <- peers[peers$peer == peer, ]
  own[[measure]][match(rownames(ours), own$set)]
}
best_rules <- apply(sapply(rule_peers, of_peer, "auc"), 1, max, na.rm = TRUE)
table <- cbind(
  100 * cbind(
    ours$auc, sapply(c("xgboost", "ranger", "glmnet"), of_peer, "auc"),
    best_rules
  ),
  100 * ours$brier, 100 * of_peer("xgboost", "brier"), ours$rules,
  ours$conditions
)
is_real <- !rownames(ours) %in% synthetic
table <- rbind(table, colMeans(table), colMeans(table[is_real, ]))
cells <- matrix(sprintf("%.1f", table), nrow(table))
labels <- c(basename(rownames(ours)), "mean", "mean of the 15 real sets")
print_rows(cbind(labels, cells))

say(
  "less xgboost's: AUC %.2f points, Brier %.4f",
  100 * mean(ours$auc - of_peer("xgboost", "auc")),
  mean(ours$brier - of_peer("xgboost", "brier"))
)
say("worst against the best rule peer: %.2f", 100 * min(ours$auc - best_rules))
say(
  "median rules %.1f, conditions %.1f; all searches exact: %s",
  median(ours$rules), median(ours$conditions), all(ours$exact == 1)
)
for (set in c("open/tictactoe", "open/monks1")) {
  say(
    "%s: at most %d rules, accuracy at least %.3f",
    set, max(folds[[set]]["rules", ]), min(folds[[set]]["accuracy", ])
  )
}
say(
  "gametes: P1 and P2 in the first rule of %.0f%% of folds",
  100 * ours["open/gametes_2way_h04", "has_causal_pair"]
)
