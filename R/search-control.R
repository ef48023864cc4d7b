#' Control how a search runs
#'
#' Chooses the engine, the limits and the number of threads for
#' [find_correlated()] and the learners. For given settings, none of these
#' changes the scores that an exact search finds.
#'
#' A search that meets a limit returns its best rules so far, says that they are
#' not exact, and warns once with class `boolspec_inexact`. Under `max_nodes` it
#' stops at the same place on every processor and any number of threads. With
#' more than two classes, the searches for the classes share the limits.
#'
#' # Engines
#'
#' `"depth_first"`, which `"auto"` picks, finishes order 1, then 2, then 3 by
#' counting on packed bits, and higher orders by branch and bound. Its memory
#' does not grow with the nodes.
#'
#' `"best_first"` is the algorithm of Drake (2006), for study and comparison. It
#' serves only the settings of that thesis: `score = "agreement"`,
#' `min_order = 0`, `max_order = Inf`, `negations = FALSE`, `redundant = TRUE`
#' and no `min_support`. [find_correlated()] takes these for any that you leave
#' out. Its time can double with each condition, so on numbers give it the
#' thesis's `bool_encoding("entropy", "binary")` too, which makes few.
#'
#' It runs on one thread. Near `max_memory` its nodes keep only a label and a
#' bound, which is slower and gives the same result. Among rules that tie for
#' the last place, it may keep other ones.
#'
#' # Several processes or machines
#'
#' With the packages future and future.apply, set a plan such as
#' `future::plan("cluster", workers = 4)`. Its workers, which need the same
#' version of boolspec, then share the folds of [cross_validate()], the
#' `permutations` of [find_correlated()], and any search of that function that
#' takes more than about half a second. Each worker gets the data once; for
#' more than 500 MB of it, raise `options(future.globals.maxSize)`. They also
#' get the variables that your functions and formulas name, but do not look into
#' environments, or for S3 methods of your own.
#'
#' The results are those of one process under the same seed, but for the counts
#' of nodes and seconds, and for where `max_seconds` or `max_memory` stops a
#' search. `max_memory` holds for each worker. A search under `max_nodes` or by
#' `"best_first"` is not shared. If a worker dies, the error has the class
#' `boolspec_worker`. After an interrupt, the workers on this machine stop soon
#' too; to stop those on other machines, set the plan again.
#'
#' # Processors
#'
#' The fastest instructions that the processor has are chosen when the package
#' loads. `options(boolspec.kernel = )` caps them at `"portable"`, `"popcnt"`,
#' `"avx2"` or `"avx512"`; the results are the same.
#'
#' @param engine A string: `"auto"`, `"best_first"` or `"depth_first"`.
#' @param ... Must be empty: the arguments after it are named in full.
#' @param max_nodes A whole number: the most expansions, each of which extends
#'   one rule or splits one region. `NULL` or `Inf` sets no limit.
#' @param max_seconds A number: the most seconds of searching. `NULL` is 60 for
#'   [find_correlated()]. A learner given neither this nor `max_nodes` is
#'   limited by a count of work instead, so that [set.seed()] reproduces its fit
#'   on any number of threads. Another compiler may round differently, and so
#'   pick other rules among those that fit about as well.
#' @param max_memory A number: the most bytes that the search may hold, beside
#'   the data and its packed conditions (one bit a row for each).
#' @param threads A whole number: the most threads. Small problems use one, and
#'   so does a process forked by [parallel::mclapply()]. A worker of a plan uses
#'   one unless you give this argument or set the option.
#' @param progress `TRUE` or `FALSE`: whether long work shows a progress bar.
#' @param trace `TRUE` or `FALSE`: whether [find_correlated()] keeps the steps
#'   of `"best_first"`, for [search_trace()]. The learners keep none.
#' @return A list of class `search_control`.
#' @references Drake, A. (2006). *Learning Real-World Problems by Finding
#'   Correlated Basis Functions*. MS thesis, Brigham Young University.
#' @examples
#' quick <- search_control(max_seconds = 5, threads = 1)
#' find_correlated(mpg ~ ., mtcars, top = 3, control = quick)
#' @export
search_control <- function(engine = c("auto", "best_first", "depth_first"), ...,
                           max_nodes = NULL, max_seconds = NULL,
                           max_memory = 2^30,
                           threads = getOption("boolspec.threads", 2),
                           progress = interactive(), trace = FALSE) {
  check_dots_empty(...)
  control <- list(
    engine = check_choice(engine, c("auto", "best_first", "depth_first")),
    max_nodes = check_count(max_nodes, 1, allow_null = TRUE, allow_inf = TRUE),
    max_seconds =
      check_number(max_seconds, 0, allow_null = TRUE, allow_inf = TRUE),
    max_memory = check_number(max_memory, 1, allow_inf = TRUE),
    threads = check_count(threads, 1),
    worker_threads =
      if (missing(threads)) getOption("boolspec.threads", 1) else threads,
    progress = check_flag(progress), trace = check_flag(trace)
  )
  if (trace && control$engine != "best_first") {
    stop_boolspec(c(
      "Only the best-first engine keeps a {.arg trace}.",
      i = "Use {.code search_control(\"best_first\", trace = TRUE)}."
    ))
  }
  class(control) <- "search_control"
  control
}

# Gives the thesis's values to the arguments that the call of `frame` left out.
use_engine_defaults <- function(control, frame) {
  if (control$engine == "best_first") {
    is_left_out <- function(name) eval(call("missing", as.name(name)), frame)
    left_out <- Filter(is_left_out, names(thesis_settings))
    list2env(thesis_settings[left_out], frame)
  }
}

# In the order of machine_level in src/base/machine.h.
kernel_levels <- c("portable", "popcnt", "avx2", "avx512")

# The limit on a search that a user waits for, as opposed to a learner's.
default_seconds <- 60

# The control as C reads it. `max_seconds` and `max_work` are the caller's
# defaults; work is counted in src/base/meter.h.
control_for_c <- function(control, report, max_seconds = Inf, max_work = Inf) {
  kernel <- check_choice(
    getOption("boolspec.kernel", "avx512"), kernel_levels,
    arg = "options(boolspec.kernel)"
  )
  has_limit <- !is.null(control$max_nodes) || !is.null(control$max_seconds)
  list(
    best_first = identical(control$engine, "best_first"),
    max_nodes = control$max_nodes %||% Inf,
    max_seconds = control$max_seconds %||% max_seconds,
    max_work = if (has_limit) Inf else max_work,
    max_memory = control$max_memory, threads = control$threads,
    kernel = match(kernel, kernel_levels) - 1L, paths = control$paths,
    report = report
  )
}

# A function of the share done that moves a progress bar, or NULL for no bar.
# The bar closes with `frame`. A worker shows none, and asks whether to go on.
progress_reporter <- function(control, label, frame = parent.frame()) {
  if (length(getOption("boolspec.lease")) > 0) {
    return(check_wanted)
  }
  if (!isTRUE(control$progress)) {
    return(NULL)
  }
  bar <- cli::cli_progress_bar(label, total = 1000, .envir = frame)
  function(done) {
    cli::cli_progress_update(set = floor(999 * done), id = bar, .envir = frame)
  }
}
