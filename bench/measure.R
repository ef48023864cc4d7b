# What the benchmarks share. They are run from the project's root.

library(boolspec)

one_thread <- search_control(threads = 1)

shared_path <- function(path) {
  folder <- Sys.getenv("BOOLSPEC_SHARED")
  if (!nzchar(folder)) {
    cat("  skipped: BOOLSPEC_SHARED does not name the folder of public data\n")
    quit()
  }
  file.path(folder, path)
}

read_shared <- function(path) {
  read.csv(shared_path(path), na.strings = "", stringsAsFactors = TRUE)
}

load_baselines <- function() {
  source <- file.path(tempdir(), "baselines.c")
  file.copy("bench/baselines.c", source)
  tools::Rcmd(c("SHLIB", shQuote(source)), stdout = FALSE)
  dyn.load(sub("[.]c$", .Platform$dynlib.ext, source))
}

seconds_of <- function(f) {
  start <- Sys.time()
  f()
  as.double(Sys.time() - start, units = "secs")
}

# The median seconds of each function. They take turns, so that a busy moment
# falls on all alike.
median_seconds <- function(..., times = 7) {
  functions <- list(...)
  runs <- replicate(times, vapply(functions, seconds_of, 0))
  seconds <- apply(matrix(runs, length(functions)), 1, median)
  setNames(seconds, names(functions))
}

# How far the resident memory rises while `f` runs, in MB. Linux only.
peak_megabytes <- function(f) {
  kilobytes <- function(field) {
    lines <- readLines("/proc/self/status")
    as.double(gsub("\\D", "", lines[startsWith(lines, field)]))
  }
  gc()
  writeLines("5", "/proc/self/clear_refs")
  before <- kilobytes("VmRSS")
  f()
  (kilobytes("VmHWM") - before) / 1024
}

# The seconds from a real Ctrl-C, sent during a call of `f`, to R's handler.
interrupt_delay <- function(f, after = 0.3) {
  stamp <- tempfile()
  send <- sprintf(
    "(sleep %f; date +%%s.%%N > %s; kill -INT %d)", after, stamp, Sys.getpid()
  )
  system(send, wait = FALSE)
  caught <- tryCatch(repeat f(), interrupt = function(condition) Sys.time())
  as.double(caught) - as.double(readLines(stamp))
}

say <- function(format, ...) {
  cat("  ", sprintf(format, ...), "\n", sep = "")
}

# As rows of a Markdown table.
print_rows <- function(cells) {
  writeLines(paste("|", apply(cells, 1, paste, collapse = " | "), "|"))
}

show_costs <- function(megabytes, f, after = 0.3) {
  say(
    "peak memory %.1f MB; Ctrl-C answered in %.2f s",
    megabytes, max(vapply(after, interrupt_delay, 0, f = f))
  )
}

coin_flips <- function(rows, columns) {
  names <- paste0("x", seq_len(columns))
  matrix(runif(rows * columns) < 0.5, rows, dimnames = list(NULL, names))
}

flip_share <- function(y, share) {
  at <- sample(length(y), share * length(y))
  replace(y, at, !y[at])
}

# The accuracy suite's sets, folds and scores.
load_suite <- function() {
  suite <- new.env()
  sys.source(shared_path("bench/suite.R"), suite)
  suite
}
