but_nodes <- function(found) {
  found$status$nodes <- NULL
  without_times(found)
}

but_seconds <- function(validation) {
  validation$folds$seconds <- NULL
  validation
}

# Sends even a small search to the workers.
eager_control <- function(...) {
  control <- forced_control(...)
  control$pilot_work <- 1
  control
}

test_that("work is cut into runs of neighbours, and threads default to one", {
  expect_identical(worker_count(), 0)
  threads <- function(...) worker_limits(list(), search_control(...))$threads
  withr::local_options(boolspec.threads = NULL)
  expect_identical(c(threads(), threads(threads = 3)), c(1, 3))
  withr::local_options(boolspec.threads = 4)
  expect_identical(threads(), 4)
})

test_that("a worker takes the session's options and generator for a while", {
  withr::local_seed(1)
  before <- random_state()
  session <- list(
    version = getNamespaceVersion("boolspec"),
    random = withr::with_seed(1, random_state(), .rng_kind = "Wichmann-Hill"),
    options = list(boolspec.threads = 7)
  )
  look <- function(part, job) c(RNGkind()[[1]], getOption("boolspec.threads"))
  expect_identical(run_on_worker(1, look, 1, session), c("Wichmann-Hill", "7"))
  expect_identical(random_state(), before)
  session$version <- "0.0.1"
  expect_s3_class(run_on_worker(1, look, 1, session), "boolspec_worker")
})

test_that("workers are told which packages take rows from the data", {
  skip_if_not_installed("Matrix")
  skip_if_not_installed("tibble")
  job <- list(
    x = tibble::tibble(a = stats::ts(1:2)), f = sum,
    input = list(values = Matrix::Diagonal(2))
  )
  expect_setequal(class_namespaces(job), c("base", "tibble", "stats", "Matrix"))
})

test_that("without a plan, future is not loaded", {
  skip_on_cran()
  code <- paste(
    "x <- boolspec::find_correlated(am ~ wt, mtcars, permutations = 3);",
    "x <- boolspec::cross_validate(am ~ wt, mtcars, folds = 2);",
    "cat(isNamespaceLoaded('future'))"
  )
  rscript <- file.path(R.home("bin"), "Rscript")
  expect_identical(system2(rscript, c("-e", shQuote(code)), TRUE), "FALSE")
})

test_that("workers give the results of one process, until one dies", {
  skip_if_not_installed("Matrix")
  withr::local_seed(72)
  x <- coin_flips(150, 20)
  y <- stats::runif(150) < 0.5
  # A learner written at the console, with a variable of its own.
  withr::defer(rm("most_in_test", envir = globalenv()))
  assign("most_in_test", 2, globalenv())
  learner <- eval(envir = globalenv(), quote(function(x, y, ...) {
    learn_boosted(x, y, ..., rounds = most_in_test, resample = TRUE)
  }))
  sparse <- Matrix::Matrix(x[, 1:5] + 0, sparse = TRUE)
  run_all <- function() {
    withr::local_seed(1, .rng_kind = "L'Ecuyer-CMRG")
    list(
      but_nodes(find_correlated(
        x, y,
        bases = "xor", max_order = Inf, control = eager_control()
      )),
      but_nodes(find_correlated(
        Species ~ ., iris,
        adjust = ~Sepal.Width, permutations = 9, control = eager_control()
      )),
      without_times(find_correlated(x, y, permutations = 21)),
      but_seconds(cross_validate(
        x[, 1:6], y,
        learner = learner, folds = 3, control = search_control()
      )),
      without_times(
        find_correlated(x, y, weights = 1:150 / 7, permutations = 5)
      ),
      but_seconds(cross_validate(sparse, y, learner = learner, folds = 2)),
      stats::runif(1)
    )
  }
  alone <- run_all()
  local_workers()
  expect_identical(run_all(), alone)
  expect_identical(lengths(worker_parts(1:5)), 2:3)

  expect_warning(
    stopped <- find_correlated(
      coin_flips(150, 45), y,
      bases = "xor", max_order = Inf, control = eager_control(max_seconds = 0.2)
    ),
    "max_seconds", class = "boolspec_inexact"
  )
  expect_gt(stopped$status$bound, max(abs(stopped$statistics$score)))

  validate <- function(learner) {
    environment(learner) <- globalenv()
    cross_validate(am ~ wt, mtcars, learner = learner, folds = 2)
  }
  expect_warning(validate(function(x, y) {
    warning(search_control()$threads, " thread")
    learn_low_degree(x, y)
  }), "1 thread")
  expect_refusal(validate(function(x, y) stop("no luck")), "fold 1")
  expect_error(
    validate(function(x, y) quit("no")), "died",
    class = "boolspec_worker"
  )
})

test_that("workers get the globals of formulas, and of code within lists", {
  skip_if_not_installed("future")
  inner <- as.formula("~ I(wt > deep)", globalenv())
  rlang::local_bindings(
    cut = 3, deep = 4, stored = list(inner), shadow = 1, .env = globalenv()
  )
  shadow <- 2
  own <- function() shadow
  reader <- as.function(alist(stored), globalenv())
  keep <- as.formula("~ I(wt > cut)", globalenv())
  needs <- code_needs(list(keep = keep, bases = list(reader, own), n = 1))
  expect_mapequal(needs$globals, list(cut = 3, stored = list(inner), deep = 4))

  long <- reformulate(c(paste0("v", 1:1000), "cut"), env = globalenv())
  not_forced <- function(cut) ~cut
  expect_equal(code_needs(list(long, not_forced()))$globals, list(cut = 3))
})
