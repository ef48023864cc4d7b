# learn_sparse() beside other learners: its time, its error on quantities and on
# more than two classes, and what linear terms would add to it.
# Usage: Rscript bench/learners.R [time | outcomes | linear ...]
# Needs pre, ranger and glmnet: tools/install-peers.sh puts them in build/peers.

source("bench/measure.R")
.libPaths(c(.libPaths(), "build/peers"))
suite <- load_suite()

ours <- function(data) learn_sparse(class ~ ., data, control = one_thread)

forest <- function(data, ...) {
  ranger::ranger(class ~ ., data, num.trees = 500, num.threads = 1, ...)
}

# For the peers that refuse missing values.
fill_missing <- function(data) {
  list2DF(lapply(data, function(x) {
    if (is.factor(x)) {
      factor(ifelse(is.na(x), "missing", as.character(x)))
    } else {
      replace(x, is.na(x), median(x, na.rm = TRUE))
    }
  }))
}

# One fit, tuning included, on the training rows of the suite's first fold.
time <- function() {
  seconds <- function(set, peer) {
    data <- read_shared(paste0("data/", set, ".csv"))
    train <- data[-suite$suite_folds(data$class)[[1]], ]
    # pre stops at a constant column.
    filled <- Filter(function(x) length(unique(x)) > 1, fill_missing(train))
    own <- median_seconds(function() ours(train), times = 3)
    both <- c(own, seconds_of(function() peer(filled)))
    print_rows(t(c(basename(set), sprintf("%.2f", c(both, both[2] / own)))))
    both[[2]] / own
  }
  loadNamespace("pre")
  rule_fit <- function(data) {
    pre::pre(class ~ ., data, family = "binomial", nfolds = 5)
  }
  sets <- c(
    paste0("thesis/", c("chess", "german", "heart", "spect", "wisc1", "wisc3")),
    paste0("open/", c("tictactoe", "ionosphere", "titanic", "gametes_2way_h04"))
  )
  ratios <- vapply(sets, seconds, 0, rule_fit)
  say("pre takes %.0f times as long (geometric mean)", exp(mean(log(ratios))))
  ratio <- seconds("open/adult", function(d) forest(d, probability = TRUE))
  say("on adult, ours takes %.2f times as long as ranger", 1 / ratio)
}

pruned_tree <- function(data) {
  tree <- rpart::rpart(class ~ ., data, cp = 0.001)
  best <- which.min(tree$cptable[, "xerror"])
  rpart::prune(tree, tree$cptable[best, "CP"])
}

# Root mean squared error, or the percentage misclassified.
split_errors <- function(test, data) {
  train <- data[-test, ]
  new <- data[test, ]
  fit <- ours(train)
  type <- if (is.factor(data$class)) "class" else "vector"
  predictions <- list(
    suppressWarnings(predict(fit, new)),
    predict(rpart::rpart(class ~ ., train), new, type = type),
    predict(pruned_tree(train), new, type = type),
    predict(forest(train), new)$predictions
  )
  errors <- vapply(predictions, function(predicted) {
    if (is.factor(predicted)) {
      100 * mean(as.character(predicted) != new$class)
    } else {
      sqrt(mean((predicted - new$class)^2))
    }
  }, 0)
  c(errors, glance(fit)$rules)
}

outcomes <- function() {
  friedman <- mlbench::mlbench.friedman1(1000)
  protein <- read_shared("data/landscapes/poelwijk2019.csv")
  sets <- list(
    Boston = data.frame(MASS::Boston[-14], class = MASS::Boston$medv),
    friedman1 = data.frame(friedman$x, class = friedman$y),
    poelwijk2019 = data.frame(protein[1:13], class = protein$brightness),
    iris = data.frame(iris[1:4], class = iris$Species),
    car = read_shared("data/open/car.csv"),
    zoo = read_shared("data/open/zoo.csv")
  )
  for (name in names(sets)) {
    data <- sets[[name]]
    rows <- seq_len(nrow(data))
    tests <- unlist(recursive = FALSE, lapply(1:3, function(repetition) {
      split(order(data$class, runif(length(rows))), rep_len(1:10, length(rows)))
    }))
    if (name == "poelwijk2019") {
      tests <- lapply(1:10, function(k) sample(rows, 0.9 * length(rows)))
    }
    errors <- rowMeans(sapply(tests, split_errors, data))
    print_rows(t(c(name, sprintf("%.3g", errors))))
  }
}

# The mean of our log-odds and a ridge regression's is a model with both kinds
# of term. The sets are those with many numeric columns.
linear <- function() {
  sets <- c(
    paste0("thesis/", c("german", "heart", "wisc1", "wisc2", "wisc3")),
    paste0("open/", c("ionosphere", "spambase"))
  )
  for (set in sets) {
    data <- read_shared(paste0("data/", set, ".csv"))
    x <- model.matrix(class ~ ., fill_missing(data))
    auc <- rowMeans(sapply(suite$suite_folds(data$class), function(test) {
      link <- predict(ours(data[-test, ]), data[test, ], type = "link")
      ridge <- glmnet::cv.glmnet(
        x[-test, ], data$class[-test],
        family = "binomial", alpha = 0, nfolds = 5, nlambda = 30
      )
      both <- (link + predict(ridge, x[test, ], s = "lambda.min")[, 1]) / 2
      vapply(list(link, both), function(total) {
        100 * suite$suite_score(plogis(total), data$class[test])[["auc"]]
      }, 0)
    }))
    print_rows(t(c(basename(set), sprintf("%.1f", c(auc, diff(auc))))))
  }
}

parts <- list(time = time, outcomes = outcomes, linear = linear)
chosen <- commandArgs(trailingOnly = TRUE)
for (name in if (length(chosen) > 0) chosen else names(parts)) {
  set.seed(1)
  cat(name, "\n", sep = "")
  parts[[name]]()
}
