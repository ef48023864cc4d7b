ranking <- function(result) {
  result[c("basis", "order", "literal", "score", "gain", "support")]
}

plain_settings <- function(...) {
  utils::modifyList(keep.null = TRUE, list(
    top = 10, bases = rule_bases, min_order = 1, max_order = 3,
    score = "correlation", min_support = NULL, negations = TRUE,
    redundant = FALSE
  ), list(...))
}

test_that("merged shards are the whole search, or do not claim to be", {
  withr::local_seed(61)
  is_exact <- logical()
  for (i in 1:150) {
    control <- do.call(forced_control, random_paths())
    cut <- search_in_shards(
      random_problem(one_of(8, 12)), random_settings(), control, one_of(1, 2, 5)
    )
    exact <- pluck_each(cut$merged, "exact")
    is_exact <- c(is_exact, exact)
    expect_identical(
      lapply(cut$merged[exact], ranking), lapply(cut$whole[exact], ranking)
    )
  }
  expect_gt(mean(is_exact), 0.9)
})

test_that("each method divides its work among the shards", {
  withr::local_seed(62)
  cases <- list(
    list(300, forced_control(layout = 1), max_order = 2),
    list(300, forced_control(layout = 2, tiny_tasks = TRUE), max_order = 2),
    list(100, forced_control(layout = 1), max_order = 3),
    list(70, forced_control(layout = 2), max_order = 3),
    list(30, forced_control(method = 1), max_order = 4),
    list(30, forced_control(method = 2), max_order = 4, bases = "and"),
    list(20, forced_control(method = 2), max_order = Inf, bases = "xor")
  )
  for (case in cases) {
    problem <- list(x = coin_flips(200, case[[1]]), y = stats::runif(200) < 0.5)
    settings <- do.call(plain_settings, c(case[-(1:2)], top = 30))
    cut <- search_in_shards(problem, settings, case[[2]], 2)
    expect_true(cut$merged[[1]]$exact)
    expect_identical(ranking(cut$merged[[1]]), ranking(cut$whole[[1]]))
    nodes <- pluck_each(unlist(cut$shards, recursive = FALSE), "nodes")
    expect_lt(max(nodes), 0.8 * cut$whole[[1]]$nodes)
  }
})

test_that("stopped shards give a bound on every rule that they missed", {
  withr::local_seed(63)
  stopped <- 0
  for (i in 1:40) {
    problem <- list(x = coin_flips(100, 14), y = stats::runif(100) < 0.5)
    control <- forced_control(
      method = one_of(0, 1, 2), tiny_tasks = TRUE, max_nodes = one_of(20, 200)
    )
    settings <- plain_settings(max_order = one_of(4, Inf), redundant = TRUE)
    cut <- search_in_shards(problem, settings, control, 3)
    merged <- cut$merged[[1]]
    whole <- cut$whole[[1]]
    stopped <- stopped + (merged$stopped_by == "max_nodes")
    missed <- !abs(whole$score) %in% abs(merged$score)
    expect_true(all(abs(whole$score[missed]) <= merged$bound))
    expect_true(all(whole$order[missed] > merged$exact_order))
  }
  expect_gt(stopped, 20)
})

test_that("shards that finish by different methods prove nothing", {
  part <- function(exact_order, bound) {
    list(exact_order = exact_order, bound = bound, nodes = 1, seconds_left = 0,
         stopped_by = "none")
  }
  is_exact <- function(...) {
    merge_status(list(exact = TRUE, bound = 0), list(...), 4)$exact
  }
  expect_true(is_exact(part(4, 0.5), part(4, 1)))
  expect_true(is_exact(part(2, -1), part(3, -1)))
  expect_false(is_exact(part(4, 0.5), part(3, -1)))
})

test_that("C refuses a shard or a floor that is damaged", {
  encoded <- encode_problem(list(x = mtcars[-9], y = mtcars$am))
  request <- search_request(
    encoded$packed, encoded$input, plain_settings(min_support = 0),
    control_for_c(search_control(), NULL)
  )
  expect_refusal(search_shard(c(3L, 2L), request), "shard")
  request$starts <- list(list(
    basis = integer(), order = integer(), literal = integer(),
    floor = c(0, -1, 0)
  ))
  expect_refusal(.Call(ffi_search, request), "floor")
})
