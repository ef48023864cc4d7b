# Two real R processes, for the rest of the calling test.
local_workers <- function(frame = parent.frame()) {
  testthat::skip_if_not_installed("future.apply")
  testthat::skip_on_cran()
  old <- future::plan(future::cluster, workers = 2)
  withr::defer(future::plan(old), frame)
}

# Cuts a search into shards as a plan would, but runs them in this process.
search_in_shards <- function(problem, settings, control, count) {
  encoded <- encode_problem(problem)
  settings <- do.call(search_settings, settings)
  settings$min_support <-
    settings$min_support %||% default_support(settings, encoded$input)
  limits <- control_for_c(control, NULL)
  request <- search_request(encoded$packed, encoded$input, settings, limits)
  shards <- lapply(seq_len(count), function(i) {
    search_shard(as.integer(c(i, count)), request)
  })
  request$control$max_nodes <- Inf
  list(
    shards = shards, merged = merge_shards(request, shards),
    whole = .Call(ffi_search, request)
  )
}
