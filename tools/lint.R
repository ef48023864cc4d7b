# Runs lintr on all R code. The package must be installed: that is where
# object_usage_linter finds the functions defined in other files.
namespace <- loadNamespace("boolspec")

count_lints <- function(folders) {
  files <- list.files(folders, "\\.[Rr]$", recursive = TRUE, full.names = TRUE)
  lints <- lapply(files, lintr::lint)
  lapply(lints[lengths(lints) > 0], print)
  sum(lengths(lints))
}

count <- count_lints(c("R", "tools"))

# The benchmarks share the functions of one file.
measure <- new.env()
sys.source("bench/measure.R", measure)
attach(measure)
count <- count + count_lints("bench")
detach("measure")

# Only the tests may use testthat and the helpers, so these come in last.
library(testthat)
helpers <- new.env(parent = namespace)
invisible(source_test_helpers("tests/testthat", env = helpers))
attach(helpers, warn.conflicts = FALSE)
count <- count + count_lints("tests")

quit(status = as.integer(count > 0))
