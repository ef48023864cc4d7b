# From a study (interact-levels.R) to its best sets. A table of `tests` has
# `sets` (a list of positions among the study's columns), `statistic`, `df`,
# `log_p`, `second_log_p` (see src/interact/test.h) and `n`, best first.

# The level at which no finding may rest on thin cells.
finding_level <- 0.05
# So many of the best sets are held to that. Past them, false findings are few
# beside the true ones.
guarded_sets <- 100
# As many sets as this get a second opinion by chance alone: enough to cover a
# list of the usual length, and too few to slow a scan.
checked_sets <- 500
# How many are refitted with covariates, and how many more are kept to clump.
screened_sets <- 2000
most_kept_sets <- 2^21
# The share of a time limit that is kept for refitting.
refit_share <- 1 / 4

# Gives the `tests`, the `status` and how many were `refitted`.
best_interactions <- function(study, settings, control) {
  limits <- control_for_c(control, progress_reporter(control, "Scanning"))
  request <- scan_request(study, limits)
  if (length(study$covariates) > 0) {
    found <- screen_sets(request, settings, control)
    return(listed_sets(found, request, settings))
  }
  scan_and_list(request, guarded_sets + settings$top, settings, control)$listed
}

# Gives what was `kept`, at least `keep` sets, and what is `listed` of it.
scan_and_list <- function(request, keep, settings, control) {
  if (settings$clump < 1) {
    keep <- guarded_sets + 10 * settings$top + screened_sets
  }
  scan_until_full(function(keep) {
    kept <- scan_sets(request, keep, control)
    list(kept = kept, listed = listed_sets(kept, request, settings))
  }, keep, settings$top)
}

# Linked sets may leave a list short. Then `scan()` is asked to keep more.
scan_until_full <- function(scan, keep, top) {
  found <- scan(keep)
  repeat {
    count <- length(found$listed$tests$n)
    is_all <- length(found$kept$tests$n) < keep || !found$kept$status$finished
    if (is_all || count == top) {
      return(found)
    }
    larger <- min(20 * keep, most_kept_sets)
    more <- if (larger > keep) scan(larger)
    # A scan that ran out of time would lose sets that the last one found.
    if (!isTRUE(more$kept$status$finished)) {
      inform_boolspec(
        "The best {big_number(keep)} sets make only {count} clump{?s}. For more,
         raise {.arg {if (is.null(more)) 'clump' else 'max_seconds'}}."
      )
      return(found)
    }
    found <- more
    keep <- larger
  }
}

scan_request <- function(study, limits) {
  list(
    study = study, sets = study$sets, control = limits, shards = 1,
    checked = log(min(finding_level, checked_sets / study$sets)),
    significant = log(finding_level / study$sets),
    deadline = unclass(Sys.time()) + limits$max_seconds
  )
}

with_time_left <- function(request) {
  request$control$max_seconds <- max(request$deadline - unclass(Sys.time()), 0)
  request
}

scan_sets <- function(request, keep, control) {
  request$keep <- min(keep, request$sets)
  request <- with_time_left(request)
  workers <- worker_count()
  seconds <- rough_seconds(request$study)
  if (workers == 0 || 1e9 * seconds < (control$pilot_work %||% pilot_work)) {
    request$control$report <- with_forecast(request$control$report, 1)
    return(merge_scans(list(scan_shard(1, request)), request))
  }
  request$control <- worker_limits(request$control, control)
  if (seconds > workers * least_forecast) {
    trial <- request
    trial$control$report <- with_forecast(NULL, workers)
    tryCatch(scan_shard(1, trial), boolspec_forecast = identity)
  }
  request$shards <- workers
  request <- with_time_left(request)
  merge_scans(on_workers(seq_len(workers), scan_shard, request), request)
}

scan_shard <- function(shard, request) {
  request$shard <- shard
  .Call(ffi_interact_scan, request)
}

# On one thread. It only decides whether workers are worth starting.
rough_seconds <- function(study) {
  wide <- study$sets - choose(sum(study$levels <= most_own_levels), study$order)
  rows <- study$predictors$rows
  1e-9 * (study$sets * (10 + 0.005 * rows) + wide * (2e4 + 5 * rows))
}

# A scan is timed between these seconds of its work. It is slower at first,
# while any set can still enter the best.
timed_seconds <- c(0.15, 0.4)
# A shorter wait needs no forecast.
least_forecast <- 5

# Adds a forecast to a function that reports progress. For several `workers`
# the scan is only a trial, which the forecast ends.
with_forecast <- function(report, workers) {
  force(report)
  marks <- list()
  function(done) {
    now <- c(seconds = unclass(Sys.time()), done = done)
    count <- length(marks)
    last <- if (count > 0) marks[[count]] else c(seconds = -Inf, done = 0)
    wait <- c(0, diff(c(0, timed_seconds)), Inf)[[count + 1]]
    gone <- now - last
    if (gone[["seconds"]] > wait && gone[["done"]] > 0) {
      marks[[count + 1]] <<- now
      if (count == length(timed_seconds)) {
        tell_forecast((1 - done) * gone[["seconds"]] / gone[["done"]], workers)
      }
    }
    if (!is.null(report)) report(done)
  }
}

tell_forecast <- function(seconds, workers) {
  if (seconds / workers > least_forecast) {
    inform_boolspec("This will take {duration_text(seconds / workers)}.")
  }
  rlang::signal("", "boolspec_forecast")
}

# `figures` has a column for each set, as C gives them.
read_tests <- function(figures, order) {
  columns <- lapply(seq_len(order), function(f) figures[f, ])
  ranking <- do.call(base::order, c(list(figures[order + 3, ]), columns))
  figures <- figures[, ranking, drop = FALSE]
  fields <- c("statistic", "df", "log_p", "second_log_p", "n")
  tests <- lapply(order + seq_along(fields), function(i) figures[i, ])
  sets <- as.integer(figures[seq_len(order), ])
  c(
    list(sets = unname(split(sets, rep(seq_along(ranking), each = order)))),
    stats::setNames(tests, fields)
  )
}

merge_scans <- function(shards, request) {
  figures <- do.call(cbind, lapply(shards, `[[`, "tests"))
  tests <- read_tests(figures, request$study$order)
  untested <- sum(pluck_each(shards, "untested"))
  list(
    tests = take(tests, seq_len(min(ncol(figures), request$keep))),
    status = list(
      finished = all(pluck_each(shards, "exact")),
      tests = sum(pluck_each(shards, "seen")) - untested, untested = untested
    )
  )
}

leave_untested <- function(status, count) {
  status$tests <- status$tests - count
  status$untested <- status$untested + count
  status
}

test_sets <- function(sets, request) {
  request$sets <- as.integer(unlist(sets))
  request$covariates <- request$study$covariates
  .Call(ffi_interact_test, request)
}

# Refits the best sets, and the best of each listed clump: copies of one finding
# could otherwise fill the screen.
screen_sets <- function(request, settings, control) {
  seconds <- request$control$max_seconds
  scanning <- request
  scanning$deadline <- unclass(Sys.time()) + (1 - refit_share) * seconds
  # Second opinions wait for the covariates, which may change them.
  scanning$checked <- -Inf
  keep <- max(settings$top, screened_sets)
  found <- scan_and_list(scanning, keep, settings, control)
  sets <- unique(c(
    found$listed$tests$sets, utils::head(found$kept$tests$sets, keep)
  ))
  request$deadline <-
    max(request$deadline, unclass(Sys.time()) + refit_share * seconds)
  request$control$report <-
    with_forecast(progress_reporter(control, "Refitting"), 1)
  figures <- test_sets(sets, with_time_left(request))$tests
  tests <- read_tests(figures, request$study$order)
  status <- leave_untested(found$kept$status, sum(tests$df == 0))
  status$finished <- status$finished && ncol(figures) == length(sets)
  list(
    tests = take(tests, tests$df > 0), status = status, refitted = ncol(figures)
  )
}

# Each set that is left out lowers the number of tests, and so moves the level.
doubtful_sets <- function(tests, count) {
  guarded <- seq_len(min(length(tests$n), guarded_sets))
  doubtful <- integer()
  repeat {
    level <- log(finding_level / (count - length(doubtful)))
    is_between <- tests$log_p < level & tests$second_log_p >= level
    more <- setdiff(guarded[is_between[guarded]], doubtful)
    if (length(more) == 0) {
      return(sort(doubtful))
    }
    doubtful <- c(doubtful, more)
  }
}

listed_sets <- function(found, request, settings) {
  doubtful <- doubtful_sets(found$tests, found$status$tests)
  found$status <- leave_untested(found$status, length(doubtful))
  found$status$doubtful <- found$tests$sets[doubtful]
  at <- setdiff(seq_along(found$tests$n), doubtful)
  if (settings$clump < 1) {
    request$sets <- as.integer(unlist(found$tests$sets[at]))
    at <- at[.Call(ffi_interact_clump, c(request, settings[c("top", "clump")]))]
  }
  found$tests <- take(found$tests, utils::head(at, settings$top))
  found
}
