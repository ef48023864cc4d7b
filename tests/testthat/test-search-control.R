hard_problem <- function(rows = 500, columns = 60) {
  set.seed(1)
  list(x = coin_flips(rows, columns), y = stats::runif(rows) < 0.5)
}

test_that("each argument is checked, and the error names it", {
  bad <- list(
    engine = "beam", max_nodes = 0, max_seconds = -1, max_memory = NULL,
    threads = 0, progress = NA, max_second = 1
  )
  for (i in seq_along(bad)) {
    expect_refusal(do.call(search_control, bad[i]), names(bad)[[i]])
  }
  withr::local_options(boolspec.kernel = "sse")
  expect_refusal(find_correlated(am ~ ., mtcars), "boolspec.kernel")
})

test_that("threads and kernels change nothing, even in a stopped search", {
  problem <- hard_problem()
  quantity <- list(x = problem$x, y = stats::rnorm(500))
  cases <- list(
    list(problem, list(max_order = 4), NULL),
    list(problem, list(max_order = 5), 1e5),
    list(quantity, list(max_order = Inf), 1e5),
    list(problem, list(max_order = Inf, bases = "and", top = 200), 5e4),
    list(hard_problem(300, 27), list(max_order = Inf, bases = "xor"), NULL),
    list(hard_problem(300, 40), list(max_order = Inf, bases = "xor"), 2e5)
  )
  for (case in cases) {
    run <- function(threads, kernel) {
      withr::local_options(boolspec.kernel = kernel)
      control <- search_control(threads = threads, max_nodes = case[[3]])
      found <- quietly_inexact(search_problem(case[[1]], case[[2]], control))
      without_times(found)
    }
    first <- run(1, "avx512")
    expect_identical(first$status$exact, is.null(case[[3]]))
    for (kernel in kernel_levels) {
      expect_identical(run(2, kernel), first)
    }
  }
})

test_that("each limit stops either engine, with rules and one warning", {
  problem <- hard_problem()
  limits <- list(max_nodes = 500, max_seconds = 0.05, max_memory = 3e5)
  for (engine in c("depth_first", "best_first")) {
    for (i in seq_along(limits)) {
      control <- do.call(search_control, c(engine, limits[i]))
      warnings <- capture_warnings(
        found <- thesis_search(problem$x, problem$y, 5, control = control)
      )
      expect_length(warnings, 1)
      expect_match(warnings, names(limits)[[i]])
      expect_false(found$status$exact)
      expect_length(found$rules$order, 5)
      expect_gte(found$status$exact_order, 1)
      expect_gte(found$status$bound, abs(found$statistics$score[[1]]))
    }
  }
})

test_that("too little memory to start is an error that says so", {
  control <- search_control(max_memory = 100)
  expect_refusal(
    find_correlated(am ~ ., mtcars, control = control), "max_memory"
  )
})

test_that("the depth-first engine's memory does not grow with the nodes", {
  problem <- hard_problem(200, 31)
  control <- search_control(max_memory = 3e6)
  found <- thesis_search(problem$x, problem$y, 5, rule_bases, control = control)
  expect_true(found$status$exact)
  expect_gt(found$status$nodes, 1e5)
})

test_that("best-first nodes that recompute their rows give the same search", {
  problem <- hard_problem(300, 12)
  run <- function(...) {
    control <- search_control("best_first", ...)
    without_times(
      thesis_search(problem$x, problem$y, 20, rule_bases, control = control)
    )
  }
  # With their rows, the nodes would take several times this.
  expect_identical(run(max_memory = 8e5), run())
})

test_that("a stopped search has seen past its exact order", {
  problem <- hard_problem(2000, 150)
  y <- rowSums(problem$x[, 11:15]) == 5
  control <- search_control(max_nodes = 3e4)
  found <- quietly_inexact(
    find_correlated(problem$x, y, max_order = 6, control = control)
  )
  expect_lt(found$status$exact_order, 5)
  expect_identical(rules_columns(found$rules)[[1]], paste0("x", 11:15))
})

test_that("an interrupt ends either engine, and the next call works", {
  problem <- hard_problem()
  before <- without_times(find_correlated(problem$x, problem$y))
  for (engine in c("depth_first", "best_first")) {
    interrupted <- function() {
      setTimeLimit(elapsed = 0.2, transient = TRUE)
      on.exit(setTimeLimit())
      thesis_search(problem$x, problem$y, 5, control = search_control(engine))
    }
    expect_error(interrupted(), "time limit")
    after <- find_correlated(problem$x, problem$y)
    expect_identical(without_times(after), before)
  }
})

test_that("a forked process can search after its parent used threads", {
  skip_on_os("windows")
  problem <- hard_problem()
  run <- function(i) {
    without_times(find_correlated(problem$x, problem$y, max_order = 4))
  }
  parent <- run()
  expect_identical(parallel::mclapply(1:2, run, mc.cores = 2)[[2]], parent)
})

test_that("long work moves a progress bar", {
  problem <- hard_problem()
  withr::local_options(
    cli.progress_show_after = 0, cli.progress_handlers_only = "logger"
  )
  run <- function(progress) {
    control <- search_control(max_seconds = 0.6, progress = progress)
    utils::capture.output(invisible(
      quietly_inexact(thesis_search(problem$x, problem$y, 5, control = control))
    ))
  }
  expect_match(run(TRUE), "[1-9][0-9]*/1000 updated", all = FALSE)
  expect_length(run(FALSE), 0)
})

test_that("a second thread does not make a search run out of memory", {
  problem <- hard_problem(5e4, 100)
  run <- function(threads) {
    control <- search_control(threads = threads, max_memory = 5e6)
    without_times(search_problem(problem, list(), control))
  }
  expect_identical(run(2), run(1))
})
