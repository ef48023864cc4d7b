# Run by tools/fail-alloc.sh. For each step of the tour and each call stack that
# allocates in it, memory is refused once at the stack's first request, and for
# good from its last. The step must give a boolspec_error, its usual answer, or
# one that it calls inexact. It must hold no memory, and work afterwards.
arguments <- commandArgs(trailingOnly = TRUE)
dyn.load(arguments[[1]])
source("tools/tour.R")
steps <- grep(c(arguments[-1], "")[[1]], names(tour), value = TRUE)

attempt <- function(step, first = 0, last = 0) {
  warned <- FALSE
  .Call("refuse", first, last)
  result <- withCallingHandlers(
    tryCatch(take_step(step), error = identity),
    boolspec_inexact = function(warning) {
      warned <<- TRUE
      invokeRestart("muffleWarning")
    }
  )
  list(
    result = result, warned = warned, held = .Call("blocks_held"),
    stacks = .Call("request_stacks")
  )
}

# A stopped search's bound must cover the best rule, if it missed that.
has_true_bound <- function(result, usual) {
  !inherits(result, "basis_search") ||
    max(result$status$bound, abs(result$statistics$score)) >=
      max(abs(usual$statistics$score)) - 1e-9
}

verdict <- function(run, usual) {
  result <- run$result
  if (run$held != 0) {
    "FAULT: a leak"
  } else if (inherits(result, "error")) {
    text <- conditionMessage(result)
    is_clear <- inherits(result, "boolspec_error") && grepl("memory", text)
    if (is_clear) "error" else paste("FAULT:", text)
  } else if (run$warned) {
    if (has_true_bound(result, usual)) "inexact" else "FAULT: a false bound"
  } else if (identical(answer_of(result), answer_of(usual))) {
    "same"
  } else {
    "FAULT: another answer, and no warning"
  }
}

# The lines of the calls in some stacks, such as "search/pool.c:33".
stack_lines <- function(stacks) {
  lines <- system2(
    "addr2line", c("-e", getLoadedDLLs()$boolspec[["path"]]),
    input = unique(unlist(strsplit(stacks, " "))), stdout = TRUE
  )
  sub(".*/src/(\\./)?([^ ]*).*", "\\2", lines)
}

try_refusal <- function(step, first, last, usual) {
  run <- attempt(step, first, last)
  # Threads do not always make the same requests.
  if (length(run$stacks) < first) {
    return(NULL)
  }
  .Call("refuse", 0, 0)
  outcome <- verdict(run, usual)
  if (startsWith(outcome, "FAULT")) {
    cat(step, "from request", first, "to", last, outcome, "\n")
    cat(stack_lines(run$stacks[[first]]), fill = 80, labels = " ")
  }
  data.frame(
    stack = paste(run$stacks, collapse = ""), verdict = sub(":.*", "", outcome)
  )
}

fail_step <- function(step) {
  usual <- attempt(step)
  stopifnot(verdict(usual, usual$result) == "same")
  once <- which(!duplicated(usual$stacks))
  for_good <- which(!duplicated(usual$stacks, fromLast = TRUE))
  trials <- do.call(rbind, c(
    lapply(once, \(i) try_refusal(step, i, i, usual$result)),
    lapply(for_good, \(i) try_refusal(step, i, 1e9, usual$result))
  ))
  stopifnot(verdict(attempt(step), usual$result) == "same")
  cat(sprintf("%-12s %4d refusals\n", step, NROW(trials)))
  trials
}

allocation_sites <- function() {
  unlist(lapply(dir("src", "[.][ch]$", recursive = TRUE), function(file) {
    lines <- readLines(file.path("src", file))
    code <- sub("//.*|^void \\*\\w+\\(.*", "", lines)
    # R_alloc() is R's own memory: R raises the error and frees it.
    at <- grep("((?<!R_)alloc|arena_grow)\\(", code, perl = TRUE)
    sprintf("%s:%d", file, at)
  }))
}

trials <- do.call(rbind, lapply(steps, fail_step))
print(table(trials$verdict))
sites <- allocation_sites()
missed <- setdiff(sites, stack_lines(trials$stack))
cat(length(sites) - length(missed), "of", length(sites), "sites failed\n")
is_whole <- length(steps) == length(tour)
if (is_whole && length(missed) > 0) {
  cat("Add to tools/tour.R a step that reaches:", missed, fill = 80)
}
quit(status = any(trials$verdict == "FAULT") || is_whole && length(missed) > 0)
