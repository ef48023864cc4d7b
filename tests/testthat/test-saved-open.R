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
  cases <- read_fixture("format-1-classes.rds")$cases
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

# Sound objects lack these too, and no prediction depends on them.
spare_fields <- c(
  "origin", "inputs", "training", "baseline", "validation", "teacher",
  "deviance", "mean_offset", "from_text", "path", "adjust", "with_incomplete",
  "is_part", "trace", "arithmetic"
)
spare_paths <- c("settings$positive", "origin$roles$code")
spare_elements <- c("unused", "code", "offsets", "computed", "roles")
# Amounts that may be any number, and those that may be any positive one.
free_fields <- c(
  "threshold", "to", "coefficients", "intercept", "factor_means", "means",
  "support", "training", "baseline", "validation", "teacher", "deviance",
  "mean_offset", "centre", "time", "score", "gain", "mean_true", "mean_false",
  "bound", "seconds", "pooled", "values", "dense", "estimate", "outcome_mean",
  "low", "high", "quantiles",
  "whole_from", "log_p", "mean", "bound_0", "bound_1", "r_squared", "ends"
)
size_fields <- c(
  "rows", "weight", "columns", "conditions", "count", "width", "nodes", "top",
  "max_order", "exact_order", "permutations", "permutations_stopped", "queries",
  "error", "importance", "column_spread", "scale", "noise", "odds", "times",
  "usual_error", "refitted", "statistic", "df", "n", "tests", "untested",
  "held_out", "std_error"
)

may_open <- function(found, damage) {
  name <- sub(".*[$]", "", found$name)
  switch(damage,
    removed = name %in% spare_fields || found$name %in% spare_paths ||
      (found$is_element && name %in% spare_elements),
    retyped = all(c("double", "character") %in% found$field$type),
    missing = found$field$na,
    low = name %in% free_fields,
    high = name %in% c(free_fields, size_fields)
  )
}

predicted <- function(object, newdata) {
  if (!is.null(newdata)) suppressWarnings(predict(object, newdata))
}

# "refused", "opened", or the message of an error that is not the package's.
# What opens predicts the `usual`, or its like where an amount was changed.
damage_result <- function(object, newdata, usual, is_changed) {
  tryCatch(
    {
      open_saved(object)
      utils::capture.output(print(object))
      result <- predicted(object, newdata)
      stopifnot(
        identical(class(result), class(usual)), NROW(result) == NROW(usual),
        is_changed || identical(result, usual)
      )
      "opened"
    },
    boolspec_error = function(error) "refused",
    error = conditionMessage
  )
}

test_that("each field removed, retyped or out of range is refused", {
  cases <- saved_cases()
  # Formatting thousands of messages would take most of the time.
  package <- asNamespace("boolspec")
  rlang::env_binding_unlock(package, "stop_boolspec")
  rlang::local_bindings(.env = package, stop_boolspec = function(...) {
    stop(errorCondition("refused", class = "boolspec_error"))
  })
  seen <- wrong <- character()
  for (case in cases) {
    x <- case$object
    usual <- predicted(x, case$newdata)
    for (found in declared_fields(x, saved_shape(x))) {
      kind <- intersect(class(x), names(saved_shapes))[[1]]
      label <- paste(kind, x$format_version, found$name, found$is_element)
      # An older object's keys are made again.
      if (label %in% seen || found$field$since > x$format_version) next
      seen <- c(seen, label)
      values <- damaged_values(x[[found$path]])
      results <- vapply(names(values), function(damage) {
        x[[found$path]] <- values[[damage]]
        is_changed <- damage != "removed" || found$is_element
        damage_result(x, case$newdata, usual, is_changed)
      }, "")
      is_free <- vapply(names(values), may_open, NA, found = found)
      # Format 1 left this out of a route that has none.
      is_free[["removed"]] <- is_free[["removed"]] ||
        (x$format_version == 1 && found$name == "routes$otherwise")
      is_right <- results == "refused" | (results == "opened" & is_free)
      wrong <- c(wrong, paste(label, names(values), results)[!is_right])
    }
  }
  expect_identical(wrong, character())
  expect_setequal(sub(" .*", "", seen), names(saved_shapes))
})

test_that("damaged settings are refused", {
  for (name in c("numeric", "nominal", "missing")) {
    encoding <- replace(bool_encoding(), name, list(NULL))
    expect_refusal(bool_encoder(iris, encoding = encoding), "damaged")
  }
  control <- replace(search_control(), "engine", "other")
  expect_refusal(find_correlated(am ~ wt, mtcars, control = control), "damaged")
})

test_that("damage deep inside an object is found, and named", {
  cases <- read_fixture("format-1-classes.rds")$cases
  tree <- cases$rpart$object
  tree$routes[[1]]$splits[[1]][c("threshold", "levels")] <- NULL
  expect_refusal(predict(tree, cases$rpart$newdata), "routes.splits.threshold")
  encoder <- bool_encoder(iris[5])
  encoder$conditions$labels[[1]] <- NA_character_
  expect_refusal(predict(encoder, iris), "conditions.labels")
})
