# Run by tools/fail-alloc.sh. In each step of the tour, the arena refuses the
# 1st request for memory, then the 2nd, and so on; where the step goes on
# without one, also all that follow. The step must give a boolspec_error, its
# usual answer, or one that it calls inexact. It must hold no memory, and work
# afterwards. Of a step's calls of one routine, only the first two that differ
# in their number of requests are tried.
source("tools/tour.R")
steps <- grep(c(commandArgs(TRUE), "")[[1]], names(tour), value = TRUE)

# Formatting their messages would take most of the time.
assignInNamespace("stop_from_c", ns = "boolspec", function(message) {
  stop(errorCondition(message, class = "boolspec_error"))
})
assignInNamespace("warn_boolspec", ns = "boolspec", function(message, class,
                                                             ...) {
  warning(warningCondition("", class = if (!missing(class)) class))
})

# The numbers of the requests of each call, by routine.
requests <- list()
wrap_calls(function(routine, ...) {
  list(...)
  before <- getOption("boolspec.trial")[[3]]
  result <- .Call(routine, ...)
  own <- before + seq_len(getOption("boolspec.trial")[[3]] - before)
  calls <- requests[[routine$name]]
  if (length(calls) < 2 && !length(own) %in% lengths(calls)) {
    requests[[routine$name]] <<- c(calls, list(own))
  }
  result
})

attempt <- function(step, first = 0, last = 0) {
  # The counts of a trial in src/base/arena.h, which C changes in place.
  options(boolspec.trial = as.integer(c(first, last, 0, 0)))
  warned <- FALSE
  result <- withCallingHandlers(
    tryCatch(take_step(step), error = identity),
    boolspec_inexact = function(warning) {
      warned <<- TRUE
      invokeRestart("muffleWarning")
    }
  )
  counts <- options(boolspec.trial = NULL)$boolspec.trial
  list(result = result, warned = warned, held = counts[[4]])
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

try_refusal <- function(first, last, step, usual) {
  run <- attempt(step, first, last)
  outcome <- verdict(run, usual)
  if (startsWith(outcome, "FAULT")) {
    cat(step, "from request", first, "to", last, outcome, "\n")
  }
  if (last == first && outcome != "error") {
    outcome <- c(outcome, try_refusal(first, .Machine$integer.max, step, usual))
  }
  sub(":.*", "", outcome)
}

fail_step <- function(step) {
  requests <<- list()
  usual <- attempt(step)
  numbers <- unlist(requests)
  stopifnot(verdict(usual, usual$result) %in% c("same", "inexact"))
  cat(sprintf("%-14s %5d requests\n", step, length(numbers)))
  verdicts <- lapply(numbers, function(request) {
    try_refusal(request, request, step, usual$result)
  })
  again <- attempt(step)
  stopifnot(identical(answer_of(again$result), answer_of(usual$result)))
  unlist(verdicts)
}

verdicts <- unlist(lapply(steps, fail_step))
print(table(verdicts))
quit(status = length(verdicts) == 0 || any(verdicts == "FAULT"))
