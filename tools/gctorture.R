# Takes the tour with gctorture() on inside every .Call(), where it shows a
# missing PROTECT. Each step must give its usual answer, and each registered
# routine must be called.
source("tools/tour.R")

called <- character()
tortured_call <- function(routine, ...) {
  called <<- c(called, routine$name)
  list(...) # The arguments are R code, which would be very slow.
  gctorture(TRUE)
  on.exit(gctorture(FALSE))
  .Call(routine, ...)
}

usual <- lapply(names(tour), \(step) answer_of(take_step(step)))

package <- asNamespace("boolspec")
mask <- list2env(list(.Call = tortured_call), parent = package)
for (name in names(package)) {
  f <- package[[name]]
  if (is.function(f) && ".Call" %in% all.names(body(f))) {
    environment(f) <- mask
    assignInNamespace(name, f, package)
    if (name %in% getNamespaceExports(package)) assign(name, f)
  }
}

tortured <- lapply(names(tour), \(step) answer_of(take_step(step)))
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
