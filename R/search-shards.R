# One large search, cut into a shard for each worker: see src/search/shard.h.
# Each function takes a request and gives results as ffi_search() does.

# The work done here first, about half a second. It finishes a small search, and
# gives the shards of a large one good rules to start from.
pilot_work <- 1e9

# A limit on nodes promises one place to stop, which shards could not keep.
search_anywhere <- function(request, control) {
  limits <- request$control
  workers <- worker_count()
  if (workers == 0 || limits$best_first || is.finite(limits$max_nodes)) {
    return(.Call(ffi_search, request))
  }
  deadline <- unclass(Sys.time()) + limits$max_seconds
  resumed <- function(results) {
    request$starts <- lapply(results, function(one) rules_as_seeds(list(one)))
    request$control$max_seconds <- max(deadline - unclass(Sys.time()), 0)
    request
  }
  trial <- request
  trial$control$max_work <- control$pilot_work %||% pilot_work
  pilot <- .Call(ffi_search, trial)
  if (!"max_work" %in% pluck_each(pilot, "stopped_by")) {
    return(pilot)
  }

  job <- resumed(pilot)
  job$control <- worker_limits(job$control, control)
  parts <- lapply(seq_len(workers), function(i) as.integer(c(i, workers)))
  shards <- on_workers(parts, search_shard, job)
  merged <- add_nodes(merge_shards(request, shards), pilot)
  # Rarely, no shard is stopped and yet they prove nothing together. With their
  # rules as seeds, the search is then finished here.
  is_unproven <- !pluck_each(merged, "exact") &
    pluck_each(merged, "stopped_by") == "none"
  if (any(is_unproven)) {
    merged <- add_nodes(.Call(ffi_search, resumed(merged)), merged)
  }
  merged
}

search_shard <- function(part, request) {
  request$shard <- part
  .Call(ffi_search, request)
}

# `shards` has, for each shard, a result for each target.
merge_shards <- function(request, shards) {
  by_target <- do.call(Map, c(list(list), shards))
  request$starts <- lapply(by_target, function(parts) {
    cutoffs <- vapply(parts, `[[`, numeric(3), "cutoff")
    highest <- order(-cutoffs[1, ], cutoffs[2, ], cutoffs[3, ])[[1]]
    c(rules_as_seeds(parts), list(floor = cutoffs[, highest]))
  })
  request$control[c("max_seconds", "max_memory")] <- Inf
  last_order <- min(request$settings$max_order, length(request$packed$column))
  Map(merge_status, .Call(ffi_search, request), by_target, last_order)
}

merge_status <- function(merged, parts, last_order) {
  counted <- min(pluck_each(parts, "exact_order"))
  open_bound <- max(pluck_each(parts, "bound"))
  merged$nodes <- sum(pluck_each(parts, "nodes"))
  is_covered <- counted >= last_order || open_bound < 0
  if (!is_covered) {
    merged$exact <- FALSE
    merged$bound <- max(merged$bound, open_bound)
    merged$seconds_left <- max(pluck_each(parts, "seconds_left"))
    stops <- setdiff(pluck_each(parts, "stopped_by"), "none")
    merged$stopped_by <- c(stops, "none")[[1]]
    merged$exact_order <- counted
  }
  merged
}

rules_as_seeds <- function(results) {
  fields <- c("basis", "order", "literal")
  sapply(fields, pluck_each, items = results, simplify = FALSE)
}

add_nodes <- function(results, earlier) {
  Map(function(result, before) {
    result$nodes <- result$nodes + before$nodes
    result
  }, results, earlier)
}
