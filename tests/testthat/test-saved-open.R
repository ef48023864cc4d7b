test_that("a newer format gets a clear error", {
  encoder <- bool_encoder(iris)
  encoder$format_version <- current_format + 1L
  expect_refusal(predict(encoder, iris), "newer version")
  for (version in list(NULL, NA, "1", 0L, 1:2)) {
    encoder$format_version <- version
    expect_refusal(predict(encoder, iris), "damaged")
  }
})

test_that("damage to any field of a rule set is an error", {
  withr::local_seed(1)
  d <- mixed_data(20)
  rules <- many_rules(bool_encoder(d, encoding = bool_encoding(cuts = 1)))
  open_rules <- function(rules) open_saved(rules, shape = rules_shape)
  expect_identical(open_rules(rules), rules)
  paths <- c(
    as.list(names(rules)), Map(c, "conditions", names(rules$conditions)),
    Map(c, "columns", names(rules$columns))
  )
  for (path in paths) {
    damaged <- rules
    damaged[[path]] <- rules[[path]][-1]
    expect_refusal(open_rules(damaged), "damaged")
  }
  for (path in list("order", "condition", c("conditions", "column"))) {
    for (value in c(NA, -1L, .Machine$integer.max)) {
      damaged <- rules
      damaged[[path]][[1]] <- value
      expect_refusal(open_rules(damaged), "damaged")
    }
  }
  rules$conditions$operator[[1]] <- "%in%"
  expect_refusal(open_rules(rules), "damaged")
})

test_that("an older object opens as a fresh one", {
  cases <- readRDS(test_path("fixtures", "format-1-classes.rds"))$cases
  tree <- bool_tree(~a, bool_tree(~b, ~c, FALSE), ~c)
  expect_identical(open_saved(cases$tree$object), tree)
  expect_identical(
    bool_tree(~b, cases$tree$object, tree), bool_tree(~b, tree, tree)
  )
  expect_identical(open_saved(cases$addition$object), bool_addition(4, 1))
  for (case in cases) {
    opened <- open_saved(case$object)
    expect_identical(opened$format_version, current_format)
    expect_identical(open_saved(opened), opened)
  }
  model <- open_saved(cases$sparse$object)
  expect_identical(model$kept, logical(length(model$support)))
  expect_equal(sum(model$column_spread), sum(model$importance))
})

test_that("no field can be removed or retyped without the package's error", {
  saved <- readRDS(test_path("fixtures", "format-1-classes.rds"))
  older <- readRDS(test_path("fixtures", "format-1.rds"))$cases
  objects <- c(
    lapply(c(saved$cases[c(2, 5, 12, 13)], older["search"]), `[[`, "object"),
    list(saved$validation)
  )
  for (object in lapply(objects, open_saved)) {
    shape <- saved_shape(object)
    for (name in intersect(names(shape), names(Filter(length, object)))) {
      expect_refusal(open_saved(replace(object, name, 1i)), "damaged")
      if (!shape[[name]]$optional) {
        expect_refusal(open_saved(replace(object, name, list(NULL))), "damaged")
      }
    }
  }
})

test_that("damage deep inside an object is found, and named", {
  cases <- readRDS(test_path("fixtures", "format-1-classes.rds"))$cases
  tree <- cases$rpart$object
  tree$routes[[1]]$splits[[1]][c("threshold", "levels")] <- NULL
  expect_refusal(predict(tree, cases$rpart$newdata), "routes.splits.threshold")
  encoder <- bool_encoder(iris[5])
  encoder$conditions$labels[[1]] <- NA_character_
  expect_refusal(predict(encoder, iris), "conditions.labels")
})
