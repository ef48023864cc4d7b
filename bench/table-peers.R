# xgboost, ranger and glmnet on the table suite, each on one thread. It needs
# xgboost 3, and the sets as bench/tables.R saves them.
# Usage: Rscript bench/table-peers.R [SET...]   (default: all)

source("bench/table-run.R")

as_numbers <- function(set, test) {
  x <- fill_missing(set$x, -test)
  model.matrix(~., Filter(function(column) length(unique(column)) > 1, x))[, -1]
}

# The depth and the rounds are chosen by four folds of the training rows.
tuned_xgboost <- function(set, test) {
  x <- as_numbers(set, test)
  label <- switch(set$kind,
    binary = as.integer(set$y) - 1,
    survival = ifelse(set$event == 1, set$y, -set$y),
    set$y
  )
  objective <- switch(set$kind,
    binary = "binary:logistic", quantity = "reg:squarederror",
    count = "count:poisson", survival = "survival:cox"
  )
  train <- xgboost::xgb.DMatrix(x[-test, ], label = label[-test], nthread = 1)
  folds <- split(sample(nrow(train)), rep_len(1:4, nrow(train)))
  trials <- lapply(c(2, 4, 6), function(depth) {
    params <- list(
      objective = objective, max_depth = depth, learning_rate = 0.1,
      subsample = 0.8, nthread = 1
    )
    log <- xgboost::xgb.cv(
      params, train, 1000,
      folds = folds, early_stopping_rounds = 100, verbose = FALSE
    )$evaluation_log
    loss <- log[[grep("^test_.*_mean$", names(log))]]
    list(params = params, rounds = which.min(loss), loss = min(loss))
  })
  best <- trials[[which.min(vapply(trials, `[[`, 0, "loss"))]]
  fit <- xgboost::xgb.train(best$params, train, best$rounds)
  list(
    prediction = predict(fit, x[test, ]),
    terms = sum(grepl("leaf=", xgboost::xgb.dump(fit), fixed = TRUE))
  )
}

forest <- function(set, test) {
  x <- fill_missing(set$x, -test)
  fit <- ranger::ranger(
    x = x[-test, ], y = outcome_of(set)[-test], num.trees = 500,
    probability = set$kind == "binary", respect.unordered.factors = "order",
    splitrule = if (set$kind == "survival") "maxstat", num.threads = 1,
    verbose = FALSE
  )
  predicted <- predict(fit, x[test, ], num.threads = 1)
  leaves <- function(children) sum(children[[1]] == 0)
  list(
    prediction = switch(set$kind,
      binary = predicted$predictions[, levels(set$y)[2]],
      survival = rowSums(predicted$chf),
      predicted$predictions
    ),
    terms = sum(vapply(fit$forest$child.nodeIDs, leaves, 0))
  )
}

lasso <- function(set, test) {
  x <- as_numbers(set, test)
  family <- switch(set$kind,
    binary = "binomial", quantity = "gaussian", count = "poisson",
    survival = "cox"
  )
  fit <- glmnet::cv.glmnet(
    x[-test, ], outcome_of(set)[-test],
    family = family, nfolds = 5
  )
  list(
    prediction = predict(fit, x[test, ], "lambda.min", type = "response")[, 1],
    terms = fit$nzero[[fit$index[1]]]
  )
}

measure_learners(
  list(xgboost = tuned_xgboost, ranger = forest, glmnet = lasso),
  commandArgs(trailingOnly = TRUE)
)
