test_that("the best-first engine refuses settings that are not the thesis's", {
  control <- search_control("best_first")
  others <- list(
    score = "covariance", min_order = 1, max_order = 3, negations = TRUE,
    redundant = FALSE, min_support = 0.1
  )
  for (name in names(others)) {
    settings <- utils::modifyList(thesis_settings, others[name])
    expect_refusal(
      search_problem(list(am ~ vs, mtcars), settings, control),
      paste0("thesis.*", name)
    )
  }
})

test_that("several classes are each searched as if against the rest", {
  all <- found_table(find_correlated(Species ~ ., iris, top = 3))
  for (k in 1:3) {
    one <- find_correlated(iris[1:4], as.integer(iris$Species) == k, top = 3)
    expect_identical(
      as.list(all[all$target == k, 1:6]), as.list(found_table(one)[1:6])
    )
  }
})

test_that("classes share the limit on nodes", {
  control <- search_control(max_nodes = 90)
  found <- quietly_inexact(
    find_correlated(Species ~ ., iris, control = control)
  )
  expect_identical(found$status$nodes, 90)
  expect_setequal(found$statistics$target, 1:3)
})

test_that("C refuses packed data that is damaged", {
  input <- read_data(am ~ wt + vs, mtcars)
  packed <- pack_input(fit_encoder(input, bool_encoding()), input)
  settings <- c(thesis_settings, top = 3, bases = "xor")
  limits <- control_for_c(search_control(), NULL)
  expect_length(search_packed(packed, input, settings, limits)$order, 3)
  damage <- list(
    bits = raw(3), rows = 1000L, column = rev(packed$column),
    plain_negation = TRUE
  )
  for (i in seq_along(damage)) {
    damaged <- utils::modifyList(packed, damage[i])
    expect_refusal(search_packed(damaged, input, settings, limits), "damaged")
  }
  input$weights <- rep(-1, 32)
  expect_refusal(search_packed(packed, input, settings, limits), "damaged")
})
