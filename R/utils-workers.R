# Work for the workers of the user's future::plan().

# Past this, a plan that has no limit would only repeat the set-up of each part.
most_workers <- 64

# 0 without a plan. Nobody can have set one unless future is loaded.
worker_count <- function() {
  has_plan <- isNamespaceLoaded("future") &&
    !inherits(future::plan("next"), "sequential") &&
    requireNamespace("future.apply", quietly = TRUE)
  if (has_plan) min(future::nbrOfWorkers(), most_workers) else 0
}

# Runs of neighbouring items, one for each worker.
worker_parts <- function(items) {
  count <- min(worker_count(), length(items))
  unname(split(items, ceiling(seq_along(items) * count / length(items))))
}

# `task(part, job)` for each part, on a worker of its own, which so gets the job
# once. `task` is a function of this package. `needs` is from code_needs().
on_workers <- function(parts, task, job, needs = NULL) {
  # Gone as soon as this call ends, by an interrupt too: see check_wanted().
  lease <- tempfile("boolspec-lease-", tempdir(check = TRUE))
  on.exit(unlink(lease))
  is_leased <- file.create(lease, showWarnings = FALSE)
  session <- list(
    lease = if (is_leased) lease,
    version = getNamespaceVersion("boolspec"), random = random_state(),
    namespaces = class_namespaces(job),
    options = list(
      boolspec.threads = getOption("boolspec.threads", 1),
      boolspec.kernel = getOption("boolspec.kernel")
    )
  )
  results <- tryCatch(
    keep_random_state(future.apply::future_lapply(
      parts, run_on_worker,
      task = task, job = job, session = session, future.seed = NULL,
      future.globals = as.list(needs$globals),
      future.packages = c("boolspec", needs$packages)
    )),
    error = function(error) {
      stop_boolspec(c(
        "A worker of {.fn future::plan} died or could not start its part, so
         there is no result.",
        x = "{conditionMessage(error)}",
        i = "Check that each worker has boolspec and enough memory, then set the
             plan again. {.code future::plan(\"sequential\")} needs no workers."
      ), class = "boolspec_worker")
    }
  )
  for (result in results) {
    if (inherits(result, "boolspec_error")) {
      result$call <- user_call()
      stop(result)
    }
  }
  results
}

# The session's random state carries the kind of its generator. The package's
# errors come back as values, to be told from a failure of the worker.
run_on_worker <- function(part, task, job, session) {
  # A worker on another machine cannot see the session's folder.
  lease <- Filter(function(file) dir.exists(dirname(file)), session$lease)
  old <- options(c(session$options, list(boolspec.lease = lease)))
  on.exit(options(old))
  tryCatch(
    keep_random_state({
      check_same_version(session$version)
      lapply(session$namespaces, loadNamespace)
      set_random_state(session$random)
      task(part, job)
    }),
    boolspec_error = identity
  )
}

# Ends a worker's part once nobody waits for it. C calls it as it would report
# progress.
check_wanted <- function(done) {
  if (!all(file.exists(getOption("boolspec.lease", character())))) {
    stop_boolspec("The call that asked for this work has ended.")
  }
}

# Versions may cut a search differently, and then some rules are in no shard.
check_same_version <- function(version) {
  own <- getNamespaceVersion("boolspec")
  if (!identical(own, version)) {
    stop_boolspec(
      "A worker has boolspec {own}, and this session has {version}. Install the
       same version on all workers.",
      class = "boolspec_worker"
    )
  }
}

# The packages whose methods take rows from the data in `x`, such as Matrix. A
# worker that has only been sent the data has not loaded them.
class_namespaces <- function(x) {
  classes <- function(x) {
    # Packed genotypes have an empty place for each variant.
    parts <- if (is.list(x)) unclass(x)[lengths(unclass(x)) > 0]
    unique(c(list(oldClass(x)), unlist(lapply(parts, classes), FALSE, FALSE)))
  }
  classes <- classes(x)
  owners <- lapply(unique(unlist(classes)), function(class) {
    method <- utils::getS3method("[", class, optional = TRUE)
    if (!is.null(method)) environmentName(topenv(environment(method)))
  })
  owners <- c(owners, lapply(classes, attr, "package"))
  intersect(unlist(owners), loadedNamespaces())
}

# The global variables and packages that a user's functions and formulas refer
# to, and so on for the code that those variables hold.
code_needs <- function(values) {
  needs <- list(globals = list(), packages = character())
  queue <- code_within(values)
  done <- 0
  while (done < length(queue)) {
    done <- done + 1
    code <- queue[[done]]
    found <-
      future::getGlobalsAndPackages(code, environment(code), maxSize = Inf)
    used <- c(unclass(found$globals))
    # A local variable travels with the code that sees it.
    is_global <- function(name) identical(used[[name]], get0(name, globalenv()))
    names <- Filter(is_global, names(used))
    needs$globals[names] <- used[names]
    needs$packages <- union(needs$packages, found$packages)
    is_new <- function(code) !any(vapply(queue, identical, NA, code))
    queue <- c(queue, Filter(is_new, code_within(used)))
  }
  needs
}

# As a list of functions. That of a formula only lists its names, since a long
# sum is too deep to walk, and most of them are columns.
code_within <- function(x) {
  if (rlang::is_closure(x)) {
    list(x)
  } else if (inherits(x, "formula")) {
    names <- rlang::syms(setdiff(all.names(x), "..."))
    list(rlang::new_function(NULL, as.call(c(quote(list), names)), globalenv()))
  } else if (rlang::is_bare_list(x)) {
    unlist(lapply(unname(x), code_within), recursive = FALSE)
  }
}

# `limits`, from control_for_c(), as a worker gets them.
worker_limits <- function(limits, control) {
  limits$threads <- control$worker_threads %||% 1
  limits$report <- check_wanted
  limits
}
