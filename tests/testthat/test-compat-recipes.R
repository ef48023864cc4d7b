skip_if_not_installed("recipes")

rules_recipe <- function(data, ..., formula = type ~ .) {
  recipes::recipe(formula, data) |>
    step_basis_rules(recipes::all_predictors(), ...)
}

new_columns <- function(trained, data) {
  unname(as.matrix(recipes::bake(trained, data, recipes::all_predictors())[
    tidy(trained, number = 1)$terms
  ]))
}

test_that("glm() on the baked rules equals glm() on the direct call's", {
  data <- pima()
  train <- data[1:100, ]
  test <- data[101:150, -5]
  trained <- recipes::prep(
    rules_recipe(train, top = 3, keep_original_cols = FALSE)
  )
  baked <- recipes::bake(trained, NULL)
  expect_named(baked, c("type", "rule_1", "rule_2", "rule_3"))
  found <- find_correlated(type ~ ., train, top = 3)
  direct <- glm(train$type ~ I(0 + predict(found, train)), family = binomial)
  expect_equal(
    predict(glm(type ~ ., binomial, baked), recipes::bake(trained, test)),
    drop(cbind(1, predict(found, test)) %*% coef(direct)),
    ignore_attr = TRUE
  )
})

test_that("the rules come from the rows given to prep(), and no others", {
  data <- pima()
  train <- data[1:75, ]
  trained <- recipes::prep(rules_recipe(data), train)
  found <- find_correlated(type ~ ., train)
  expect_identical(tidy(trained, number = 1)$rule, tidy(found)$rule)
  expect_false(
    identical(tidy(found)$rule, tidy(find_correlated(type ~ ., data))$rule)
  )
  data$type <- rev(data$type)
  expect_equal(new_columns(trained, data), unname(predict(found, data)) + 0L)

  again <- recipes::prep(trained, data, fresh = TRUE)
  expect_identical(
    tidy(again, number = 1)$rule, tidy(find_correlated(type ~ ., data))$rule
  )
})

test_that("the new columns are predictors beside the old, for any row count", {
  trained <- recipes::prep(rules_recipe(mtcars, formula = mpg ~ wt + hp + cyl))
  added <- tidy(trained, number = 1)$terms
  expect_identical(added, sprintf("rule_%d", seq_along(added)))
  for (rows in 0:1) {
    data <- head(mtcars, rows)
    baked <- recipes::bake(trained, data, recipes::all_predictors())
    expect_named(baked, c("wt", "hp", "cyl", added))
    expect_identical(nrow(baked), rows)
  }
})

test_that("options, the outcome and case weights reach the search", {
  data <- pima()
  names(data)[c(1, 5)] <- c("weights", "is {ill}")
  counts <- rep(1:3, 50)
  found <- find_correlated(
    data[-5], data[[5]],
    weights = counts, max_order = 2, bases = "or"
  )
  for (kind in c(recipes::frequency_weights, recipes::importance_weights)) {
    data$count <- kind(counts)
    trained <- recipes::recipe(~., data) |>
      step_basis_rules(
        recipes::all_predictors(),
        outcome = "is {ill}", max_order = 2, options = list(bases = "or")
      ) |>
      recipes::prep()
    expect_equal(tidy(trained, number = 1)$score, tidy(found)$score)
    expect_true(trained$steps[[1]]$case_weights)
  }
})

test_that("a rule that several classes share is added once", {
  data <- data.frame(a = rep(0:1, c(40, 20)), type = gl(3, 20))
  found <- find_correlated(type ~ a, data)
  expect_identical(tidy(found)$rule, rep("a > 0", 3))
  trained <- recipes::prep(rules_recipe(data))
  expect_identical(new_columns(trained, data), cbind(data$a))
})

test_that("an empty selection changes nothing", {
  recipe <- recipes::recipe(mpg ~ ., mtcars)
  trained <- recipes::prep(step_basis_rules(recipe, keep_original_cols = FALSE))
  expect_identical(
    recipes::bake(trained, mtcars), recipes::bake(recipes::prep(recipe), mtcars)
  )
  expect_identical(dim(tidy(trained, number = 1)), c(0L, 4L))
})

test_that("the step prints, tidies and describes itself", {
  recipe <- rules_recipe(mtcars, formula = mpg ~ wt + hp, top = 2, id = "mine")
  # recipes prints to the output or as messages, by its version.
  shown <- function(x) with(evaluate_promise(print(x)), c(output, messages))
  expect_match(toString(shown(recipe)), "Boolean rules from:? .*all_predictors")
  expect_match(toString(shown(recipes::prep(recipe))), "rules from:? wt.* hp")
  expect_identical(tidy(recipe, number = 1), tibble::tibble(
    terms = "recipes::all_predictors()", rule = NA_character_, score = NA_real_,
    id = "mine"
  ))
  expect_true("boolspec" %in% generics::required_pkgs(recipe))
  expect_identical(generics::tunable(recipe)$name, c("top", "max_order"))
  recipe$steps[[1]] <- update(recipe$steps[[1]], top = 1)
  expect_identical(nrow(tidy(recipes::prep(recipe), number = 1)), 1L)
})

test_that("bad arguments are named at once", {
  bad <- list(
    top = 0, max_order = 1.5, outcome = 1, options = list(1), prefix = "",
    keep_original_cols = NA, role = 1, skip = "no", id = NULL, maxorder = 2
  )
  for (name in names(bad)) {
    expect_error(
      rlang::inject(rules_recipe(iris, formula = Species ~ ., !!!bad[name])),
      paste0("`", name, "`"), class = "boolspec_error"
    )
  }
  expect_error(
    rules_recipe(pima(), options = list(top = 1)), "names(options)",
    fixed = TRUE, class = "boolspec_error"
  )
  expect_error(
    rules_recipe(pima(), outcome = type), "in quotes", class = "boolspec_error"
  )
  expect_error(step_basis_rules(iris), "`recipe`", class = "boolspec_error")
})

test_that("a missing outcome or a name in use is an error", {
  trained <- function(...) recipes::prep(rules_recipe(mtcars, ...))
  refused <- function(...) expect_error(..., class = "boolspec_error")
  refused(trained(formula = ~.), "has 0 outcomes")
  refused(trained(formula = mpg + hp ~ .), "has 2 outcomes")
  refused(trained(formula = mpg ~ ., outcome = "y"), "must name a column")
  twice <- rules_recipe(mtcars, formula = mpg ~ ., top = 1) |>
    step_basis_rules(wt, top = 1)
  refused(recipes::prep(twice), "another\\s+`prefix`")
})

test_that("the methods are registered in either order of loading", {
  # Here boolspec came first; there recipes does.
  trained <- recipes::prep(rules_recipe(mtcars, formula = mpg ~ wt + hp))
  baked <- in_new_process(data = trained, {
    library(recipes)
    library(boolspec)
    bake(data, mtcars)
  })
  expect_identical(baked, recipes::bake(trained, mtcars))
})

test_that("tune_grid() searches each fold's training rows alone", {
  skip_if_not_installed("tune")
  data <- pima()
  recipe <- rules_recipe(data, top = tune::tune(), keep_original_cols = FALSE)
  flow <- workflows::workflow(recipe, parsnip::logistic_reg())
  ranges <- tune::extract_parameter_set_dials(flow)
  expect_equal(dials::grid_regular(ranges, levels = 2)$top, c(1, 50))
  tuned <- tune::tune_grid(
    flow, seeded(rsample::vfold_cv(data, 2)),
    grid = data.frame(top = 1:2), control = tune::control_grid(save_pred = TRUE)
  )
  predicted <- tune::collect_predictions(tuned)
  expect_identical(nrow(predicted), 300L)
  for (part in split(predicted, predicted[c("id", "top")])) {
    found <- find_correlated(type ~ ., data[-part$.row, ], top = part$top[[1]])
    rules <- data.frame(predict(found, data), type = data$type)
    direct <- glm(type ~ ., binomial, rules[-part$.row, ])
    expect_equal(
      part$.pred_Yes, unname(predict(direct, rules[part$.row, ], "response"))
    )
  }
})

test_that("a covariate comes from the training rows, searched or not", {
  set.seed(1)
  d <- data.frame(age = runif(200, 20, 80), id = rep(1:100, 2))
  d$x <- d$age + rnorm(200, 0, 5)
  d$y <- d$age / 10 + rnorm(200)
  age <- sort(d$age)
  options <- list(adjust = ~age, groups = "id")
  step <- step_basis_rules(recipes::recipe(y ~ ., d), x, options = options)
  expect_equal(
    tidy(recipes::prep(step), 1)$score[[1]],
    tidy(find_correlated(y ~ x, d, adjust = ~age, max_order = 2))$score[[1]]
  )
})
