# Usage: Rscript tools/test.R [FILTER]
# Runs the test files whose names match against the installed package, and
# counts each test_that() block once.
Sys.setenv(NOT_CRAN = "true")

results <- testthat::test_dir(
  "tests/testthat",
  filter = c(commandArgs(trailingOnly = TRUE), "")[1],
  reporter = testthat::SummaryReporter$new(show_praise = FALSE),
  package = "boolspec",
  load_package = "installed",
  stop_on_failure = FALSE
)

# Whether each test has a result of one of these classes.
has_result <- function(classes) {
  vapply(results, function(test) {
    any(vapply(test$results, inherits, logical(1), what = classes))
  }, logical(1))
}

failed <- has_result(c("expectation_failure", "expectation_error"))
skipped <- has_result("expectation_skip") & !failed
passed <- !failed & !skipped

if (any(skipped)) {
  cat(sum(skipped), "skipped\n")
}
cat(sprintf("%d passed, %d failed\n", sum(passed), sum(failed)))
quit(status = as.integer(any(failed) || !any(passed)))
