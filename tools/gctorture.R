# Takes the tour with gctorture() on inside each step's first call of each
# routine, where it shows a missing PROTECT. Each step must give its usual
# answer, and each registered routine must be called.
source("tools/tour.R")

called <- character()
in_step <- character()
tortured_call <- function(routine, ...) {
  list(...) # The arguments are R code, which would be very slow.
  if (!routine$name %in% in_step) {
    in_step <<- c(in_step, routine$name)
    called <<- c(called, routine$name)
    gctorture(TRUE)
    on.exit(gctorture(FALSE))
  }
  .Call(routine, ...)
}

tortured_step <- function(step) {
  cat(step, "\n")
  in_step <<- character()
  answer_of(take_step(step))
}

usual <- lapply(names(tour), \(step) answer_of(take_step(step)))
wrap_calls(tortured_call)
tortured <- lapply(names(tour), tortured_step)
changed <- names(tour)[!mapply(identical, tortured, usual)]
routines <- names(getDLLRegisteredRoutines("boolspec")$.Call)
missed <- setdiff(routines, called)
cat(sprintf(
  "%d of %d routines, in %d calls\n",
  length(routines) - length(missed), length(routines), length(called)
))
if (length(changed) > 0) {
  cat("Another answer under gctorture():", changed, fill = 80)
}
if (length(missed) > 0) {
  cat("Add to tools/tour.R a step that calls:", missed, fill = 80)
}
quit(status = length(changed) + length(missed) > 0)
