test_that("the grid holds the defaults, and sorts simple models first", {
  method <- caret_basis_rules()
  expect_equal(
    as.list(method$grid(len = 1)),
    as.list(formals(learn_sparse))[c("max_rules", "max_order")]
  )
  grid <- method$grid(len = 3)
  expect_identical(dim(unique(grid)), c(9L, 2L))
  expect_equal(unname(unlist(method$sort(grid[9:1, ])[1, ])), c(5, 1))
  drawn <- seeded(method$grid(len = 20, search = "random"))
  expect_true(all(drawn$max_rules %in% 2:50))
  expect_setequal(drawn$max_order, 1:3)
})

skip_if_not_installed("caret")

# caret's train() attaches packages, and says so.
train_quietly <- function(...) {
  suppressPackageStartupMessages(
    caret::train(..., method = caret_basis_rules())
  )
}

test_that("train() predicts each fold, and new rows, as the direct call does", {
  data <- pima()
  counts <- rep(1:3, 50)
  direct <- function(rows, max_rules) {
    seeded(learn_sparse(
      data[rows, -5], data$type[rows],
      weights = counts[rows] / 4, max_rules = max_rules, max_order = 2,
      bases = "or"
    ))
  }
  trained <- train_quietly(
    data[-5], data$type,
    weights = counts, bases = "or",
    tuneGrid = data.frame(max_rules = c(2, 4), max_order = 2),
    trControl = caret::trainControl(
      "cv",
      index = list(a = 1:75, b = 76:150), seeds = list(c(1, 1), c(1, 1), 1),
      classProbs = TRUE, savePredictions = TRUE
    )
  )
  expect_identical(nrow(trained$pred), 300L)
  for (part in split(trained$pred, trained$pred[c("Resample", "max_rules")])) {
    fit <- direct(-part$rowIndex, part$max_rules[[1]])
    expect_equal(part$Yes, predict(fit, data[part$rowIndex, ], "response"))
  }
  fit <- direct(1:150, trained$bestTune$max_rules)
  expect_identical(predict(trained, data), predict(fit, data))
  expect_equal(
    as.matrix(predict(trained, data, type = "prob")), predict(fit, data, "prob")
  )

  used <- model_columns(fit)
  expect_identical(caret::predictors(trained), used$column)
  expect_identical(trained$modelInfo$levels(fit), c("No", "Yes"))
  importance <- caret::varImp(trained, scale = FALSE)$importance
  expect_setequal(row.names(importance), names(data)[-5])
  expect_equal(importance[used$column, ], used$importance)
  expect_equal(sum(importance), 1)
})

test_that("train() takes a formula, for a quantity or three classes", {
  for (case in list(list(mpg ~ ., mtcars), list(Species ~ ., iris))) {
    data <- case[[2]]
    trained <- train_quietly(
      case[[1]], data,
      tuneGrid = data.frame(max_rules = 4, max_order = 2),
      trControl = caret::trainControl("none", seeds = list(1))
    )
    direct <- seeded(
      learn_sparse(case[[1]], data, max_rules = 4, max_order = 2)
    )
    expect_equal(predict(trained, data), predict(direct, data))
  }
})

test_that("a tuned argument outside the grid is an error that says so", {
  expect_error(
    train_quietly(
      mtcars[-1], mtcars$mpg,
      max_order = 2, tuneLength = 1, trControl = caret::trainControl("none")
    ),
    "`max_order` is tuned", class = "boolspec_error"
  )
})

test_that("train() passes on a family, and predicts with ramps", {
  trained <- train_quietly(
    mtcars[c("wt", "disp")], mtcars$hp,
    family = "poisson", tuneGrid = data.frame(max_rules = 4, max_order = 2),
    trControl = caret::trainControl("none", seeds = list(1))
  )
  direct <- sparse_fit(
    hp ~ wt + disp, mtcars,
    family = "poisson", max_rules = 4, max_order = 2
  )
  expect_true("ramp" %in% tidy(direct)$basis)
  expect_equal(predict(trained, mtcars), predict(direct, mtcars))
})

test_that("the functions in a fit of 0.1.0 can still rank its columns", {
  objects <- lapply(read_fixture("format-1.rds")$cases, `[[`, "object")
  models <- Filter(\(x) inherits(x, "basis_model"), objects)
  expect_gt(length(models), 0)
  for (model in models) {
    expect_identical(model_columns(model), column_importance(model))
  }
})

test_that("a computed term's importance goes to its column", {
  trained <- train_quietly(
    mtcars[c("wt", "hp")], mtcars$mpg,
    keep = ~ log(wt), tuneGrid = data.frame(max_rules = 0, max_order = 1),
    trControl = caret::trainControl("none")
  )
  importance <- caret::varImp(trained, scale = FALSE)$importance
  expect_equal(importance[c("wt", "hp"), ], c(1, 0))
})
