# learn_sparse() beside a tree and a forest, on quantities and on more than two
# classes. It needs ranger, which `make setup-tables` installs.

source("bench/measure.R")

pruned_tree <- function(data) {
  tree <- rpart::rpart(class ~ ., data, cp = 0.001)
  best <- which.min(tree$cptable[, "xerror"])
  rpart::prune(tree, tree$cptable[best, "CP"])
}

# Root mean squared error, or the percentage misclassified.
split_errors <- function(test, data) {
  train <- data[-test, ]
  new <- data[test, ]
  fit <- learn_sparse(class ~ ., train, control = one_thread)
  forest <- ranger::ranger(class ~ ., train, num.trees = 500, num.threads = 1)
  type <- if (is.factor(data$class)) "class" else "vector"
  predictions <- list(
    suppressWarnings(predict(fit, new, missing = "false")),
    predict(rpart::rpart(class ~ ., train), new, type = type),
    predict(pruned_tree(train), new, type = type),
    predict(forest, new)$predictions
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
    friedman1 = data.frame(friedman$x, class = friedman$y),
    poelwijk2019 = data.frame(protein[1:13], class = protein$brightness),
    iris = data.frame(iris[1:4], class = iris$Species),
    car = read_shared("data/open/car.csv"),
    zoo = read_shared("data/open/zoo.csv")
  )
  for (name in names(sets)) {
    data <- sets[[name]]
    rows <- seq_len(nrow(data))
    shuffled <- order(data$class, runif(length(rows)))
    tests <- split(shuffled, rep_len(1:5, length(rows)))
    if (name == "poelwijk2019") {
      tests <- lapply(1:5, function(k) sample(rows, 0.9 * length(rows)))
    }
    errors <- rowMeans(sapply(tests, split_errors, data))
    print_rows(t(c(name, sprintf("%.3g", errors))))
  }
}

set.seed(1)
outcomes()
