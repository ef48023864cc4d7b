# Usage: Rscript tools/thesis/run.R [PART...]
# Measures what vignettes/thesis.Rmd shows, on one thread, and writes one file
# for each part. Finished pieces are kept under build/thesis, apart for each
# version of the package's sources, so a stopped run goes on where it was.
# Delete that folder after changing these scripts.

library(boolspec)
options(boolspec.threads = 1)
source("tools/thesis/search.R")
source("tools/thesis/learners.R")

sets <- c(
  "chess", "german", "heart", "spect", "voting", "wisc1", "wisc2", "wisc3"
)
shared <- Sys.getenv("BOOLSPEC_SHARED")
original <- sapply(sets, simplify = FALSE, function(set) {
  if (nzchar(shared)) {
    thesis_data(set, file.path(shared, "data", "uci"))
  } else {
    thesis_data(set)
  }
})
nominal <- Map(as_in_thesis, original, sets)

stamp <- system.file("sources.cksum", package = "boolspec", mustWork = TRUE)
cache <- file.path("build", "thesis", tools::md5sum(stamp))
dir.create(cache, showWarnings = FALSE, recursive = TRUE)

# The rows that `code` gives for a set. It is run only if they are not kept.
piece <- function(part, set, number, code) {
  file <- file.path(cache, paste(part, set, number, sep = "-"))
  if (!file.exists(file)) {
    saveRDS(cbind(set = set, code), paste0(file, ".part"))
    file.rename(paste0(file, ".part"), file)
  }
  readRDS(file)
}

store <- function(part, pieces) {
  file <- file.path("vignettes", "thesis-results", paste0(part, ".csv"))
  utils::write.csv(do.call(rbind, pieces), file, row.names = FALSE)
}

on_whole_sets <- function(measure) {
  function(part) {
    store(part, lapply(sets, function(set) {
      piece(part, set, 1, measure(nominal[[set]]))
    }))
  }
}

# One repeat of ten stratified folds. Its number is its seed, so every learner
# meets the same folds.
validate <- function(data, learner, repetition) {
  set.seed(repetition)
  fold <- integer(nrow(data))
  fold[order(data$class, stats::runif(nrow(data)))] <- rep_len(1:10, nrow(data))
  seeds <- sample.int(1e9, 10)
  score <- function(k) {
    set.seed(seeds[[k]])
    test <- data[fold == k, ]
    fit <- learner(data[fold != k, ], test)
    c(100 * mean(fit$class == test$class), fit$rules, !fit$exact)
  }
  scores <- vapply(1:10, score, double(3))
  data.frame(
    repetition = repetition, fold = t(round(scores[1, ], 2)),
    rules = mean(scores[2, ]), inexact = sum(scores[3, ])
  )
}

on_folds <- function(learner, data, repeats) {
  function(part) {
    pieces <- list()
    for (turn in seq_len(repeats)) {
      for (set in names(data)) {
        rows <- piece(part, set, turn, validate(data[[set]], learner, turn))
        pieces <- c(pieces, list(rows))
      }
      store(part, pieces)
    }
  }
}

spect <- original["spect"]
best_or <- function(data) thesis_search(data, 1, "or", 2)
whole_or <- best_or(spect$spect)

parts <- list(
  sets = on_whole_sets(describe_set),
  searches = on_whole_sets(measure_searches),
  transforms = on_whole_sets(measure_transform),
  bases = on_whole_sets(best_by_basis),
  perceptron = on_folds(perceptron(), spect, 30),
  perceptron_whole = on_folds(perceptron(function(train) whole_or), spect, 30),
  perceptron_fold = on_folds(perceptron(best_or), spect, 30),
  c50 = on_folds(c50_tree, original, 30),
  sparse = on_folds(basis_learner(learn_sparse), original, 1),
  xor = on_folds(basis_learner(learn_largest, bases = "xor"), nominal, 30),
  all = on_folds(basis_learner(learn_largest), nominal, 10),
  boosted_1 = on_folds(booster(rounds = 1), nominal, 3),
  boosted_10 = on_folds(booster(rounds = 10), nominal, 3),
  boosted = on_folds(booster(), nominal, 3)
)

chosen <- commandArgs(trailingOnly = TRUE)
if (!all(chosen %in% names(parts))) {
  stop("The parts are ", toString(names(parts)), call. = FALSE)
}
for (part in if (length(chosen) > 0) chosen else names(parts)) {
  message(format(Sys.time(), "%X "), part)
  parts[[part]](part)
}
