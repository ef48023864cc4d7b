# The search beside the first release, which is built from git. Each version
# runs in a process of its own.

released_commit <- "94cde53"

released_library <- function() {
  folder <- file.path("build", released_commit)
  if (!dir.exists(file.path(folder, "boolspec"))) {
    sources <- tempfile()
    archive <- tempfile(fileext = ".tar")
    if (system2("git", c("archive", "-o", archive, released_commit)) != 0) {
      say("skipped: this clone lacks commit %s", released_commit)
      quit()
    }
    untar(archive, exdir = sources)
    dir.create(folder, recursive = TRUE, showWarnings = FALSE)
    status <- tools::Rcmd(
      c("INSTALL", "-l", folder, sources),
      stdout = FALSE, stderr = FALSE
    )
    stopifnot(status == 0)
  }
  folder
}

# A quick search is repeated for a second, and its median time is taken.
timed_search <- function(folder, arguments, kernel) {
  library(boolspec, lib.loc = folder)
  options(boolspec.kernel = kernel)
  arguments$control <- search_control(threads = 1, max_seconds = Inf)
  seconds <- numeric()
  while (sum(seconds) < 1) {
    time <- system.time(
      found <- suppressMessages(do.call("find_correlated", arguments))
    )
    seconds <- c(seconds, time[["user.self"]] + time[["sys.self"]])
  }
  stopifnot(glance(found)$exact)
  list(seconds = median(seconds), best = abs(tidy(found)$score[[1]]))
}

search_with <- function(folder, arguments) {
  file <- tempfile()
  saveRDS(list(folder, arguments, getOption("boolspec.kernel")), file)
  code <- paste(
    "source('bench/released.R'); file <- commandArgs(TRUE);",
    "saveRDS(do.call(timed_search, readRDS(file)), file)"
  )
  status <- system2(R.home("bin/Rscript"), c("-e", shQuote(code), file))
  stopifnot(status == 0)
  readRDS(file)
}

# Gives the ratio of the two times.
beside_released <- function(name, ...) {
  old <- search_with(released_library(), list(...))
  new <- search_with(dirname(find.package("boolspec")), list(...))
  say(
    "%-11s released %6.2f s (best %.3f), ours %6.3f s (best %.3f): %.1f times",
    name, old$seconds, old$best, new$seconds, new$best,
    old$seconds / new$seconds
  )
  old$seconds / new$seconds
}
