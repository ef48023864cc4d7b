# The learners of Tables 4.1, 4.2, 5.1 and 5.2, and of section 5.4. Each takes
# training and test rows, and gives the `class` of each test row, with the
# model's `rules` and whether it is `exact`.

# The settings are the package's defaults, but for those that the thesis fixes.
basis_learner <- function(learn, ...) {
  function(train, test) {
    # Stopped searches are counted, and a fold may lack a level.
    suppressWarnings(classes = c("boolspec_inexact", "boolspec_unseen"), {
      model <- suppressMessages(learn(class ~ ., train, ...))
      c(list(class = predict(model, test)), glance(model)[c("rules", "exact")])
    })
  }
}

booster <- function(...) {
  basis_learner(learn_boosted, bases = "xor", resample = TRUE, ...)
}

c50_tree <- function(train, test) {
  model <- C50::C5.0(train[names(train) != "class"], train$class)
  list(class = predict(model, test), rules = model$size, exact = NA)
}

# The plain rule: from zero, add each row that is wrong, and keep the last
# weights. `find_rule` gives a search whose best rule is a further input.
perceptron <- function(find_rule = NULL, passes = 50) {
  function(train, test) {
    rule <- if (!is.null(find_rule)) find_rule(train)
    inputs <- function(data) {
      further <- if (!is.null(rule)) predict(rule, data)
      cbind(1, as.matrix(data[names(data) != "class"]), further)
    }
    signed <- asplit(unname(inputs(train)) * c(-1, 1)[train$class], 1)
    weights <- 0
    for (row in signed[replicate(passes, sample(nrow(train)))]) {
      if (sum(weights * row) <= 0) {
        weights <- weights + row
      }
    }
    is_positive <- inputs(test) %*% weights > 0
    list(class = levels(test$class)[1 + is_positive], rules = NA, exact = NA)
  }
}
