# `make fail-alloc` does the same for every request of the whole tour.
test_that("a refused request for memory is a clear error, and leaks nothing", {
  # The counts of a trial in src/base/arena.h, which C changes in place.
  refuse <- function(request) c(request, request, 0L, 0L)
  withr::local_options(boolspec.trial = refuse(0L))
  usual <- bool_encoder(iris)
  requests <- getOption("boolspec.trial")[[3]]
  expect_gt(requests, 0)
  for (request in seq_len(requests)) {
    options(boolspec.trial = refuse(request))
    expect_refusal(bool_encoder(iris), "memory")
    expect_identical(getOption("boolspec.trial")[[4]], 0L)
  }
  expect_identical(bool_encoder(iris), usual)
})
