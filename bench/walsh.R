# The speed of walsh() and mobius(), beside the textbook loop, gsignal and a
# plain copy.
# Usage: Rscript bench/walsh.R [inputs ...]   (after tools/install-peers.sh)
# The textbook loop works in place, so it alone pays for no result.

.libPaths(c("build/peers", .libPaths()))
source("bench/measure.R")
load_baselines()

walsh_on <- function(threads, x, transform = walsh) {
  function() {
    old <- options(boolspec.threads = threads)
    on.exit(options(old))
    transform(x)
  }
}

compare <- function(inputs) {
  set.seed(1)
  x <- rnorm(2^inputs)
  scratch <- x + 0
  .Call("textbook_walsh", scratch)
  stopifnot(identical(walsh(x), scratch))
  seconds <- median_seconds(
    `textbook loop in C` = function() .Call("textbook_walsh", scratch),
    `walsh(), one thread` = walsh_on(1, x),
    `walsh(), two threads` = walsh_on(2, x),
    `mobius(), one thread` = walsh_on(1, x, mobius),
    `its inverse, one thread` = walsh_on(1, x, function(x) mobius(x, TRUE)),
    `plain copy` = function() rlang::duplicate(x)
  )
  if (requireNamespace("gsignal", quietly = TRUE)) {
    seconds <- c(seconds, median_seconds(
      `gsignal::fwht()` = function() gsignal::fwht(x, ordering = "hadamard"),
      times = 3
    ))
  } else {
    say("gsignal is skipped: run tools/install-peers.sh")
  }
  cat(sprintf("2^%d values\n", inputs))
  print_rows(rbind(
    c("method", "ms", "speed, as a multiple of the textbook loop's"), "---",
    cbind(
      names(seconds), sprintf("%.2f", 1000 * seconds),
      sprintf("%.2f", seconds[[1]] / seconds)
    )
  ))
  say(
    "mobius() takes %.2f times as long as walsh()",
    seconds[["mobius(), one thread"]] / seconds[["walsh(), one thread"]]
  )
  say(
    "peak memory %.0f MB, for a result of %.0f MB",
    peak_megabytes(function() walsh(x)), 2^inputs * 8 / 2^20
  )
}

sizes <- as.integer(commandArgs(TRUE))
for (inputs in if (length(sizes) > 0) sizes else c(16, 20, 24)) {
  compare(inputs)
}
