# Runs the folds of cross_validate(), and the refits of column_stability(). A
# job is the `learner`, its `arguments`, the `x` and `right` of learner_data(),
# the `input` without predictors, its `copies`, the function to `run` for each
# entry of the plan, and maybe in how many `rounds` workers get them. A fold's
# result depends only on the job and on its entry in the plan.

run_folds <- function(plan, job, report, call) {
  workers <- worker_count()
  count <- length(plan)
  turns <- workers * (job$rounds %||% 1)
  size <- if (workers > 0) workers * ceiling(count / turns) else 1
  results <- said <- list()
  for (round in split(plan, (seq_len(count) - 1) %/% size)) {
    if (!is.null(report)) {
      report(length(results) / count)
    }
    more <- if (workers > 0) {
      run_folds_on_workers(round, job, call)
    } else {
      # The caller's random numbers go on from the plan, whatever a fold drew.
      list(keep_random_state(job$run(round[[1]], job, call)))
    }
    for (result in more) {
      said <- c(said, relay_remarks(result$remarks, said, call))
    }
    results <- c(results, more)
  }
  results
}

run_folds_on_workers <- function(plan, job, call) {
  control <- job$arguments[["control"]]
  if (!is.null(control)) {
    job$arguments$control[c("threads", "progress")] <-
      list(control$worker_threads %||% 1, FALSE)
  }
  needs <- function_needs(c(job$learner, job$arguments))
  parts <- on_workers(worker_parts(plan), run_some_folds, job, call, needs)
  unlist(parts, recursive = FALSE)
}

run_some_folds <- function(folds, job) {
  lapply(folds, function(fold) {
    check_wanted()
    job$run(fold, job, NULL)
  })
}

# Gives the `predicted` test rows and their `baseline` without rules, the
# model's `learner`, `rules` and `exact`, for survival its `centre`,
# the `seconds` and the `remarks`.
run_fold <- function(fold, job, call) {
  set.seed(fold$seed)
  local_fold(job$input$facts)
  train <- input_rows(job$input, -fold$test)
  test <- input_rows(job$input, fold$test)
  baseline <- predict_without_rules(train, test)
  started <- proc.time()[["elapsed"]]
  held <- holding_remarks(fold = fold, call = call, {
    model <- fit_fold(job, train, call)
    if (is.null(model)) baseline else predict_fold(model, job, test, call)
  })
  list(
    predicted = held$value, baseline = baseline, learner = model$learner,
    centre = model$hazard$centre %||% mean(train$offset %||% 0),
    rules = length(model$support), exact = model$exact %||% TRUE,
    seconds = proc.time()[["elapsed"]] - started, remarks = held$remarks
  )
}

# Gives the `value` of the work for a fold, and the `remarks` that it made.
holding_remarks <- function(expr, fold, call) {
  remarks <- list()
  hold <- function(remark) {
    if (!inherits(remark, needless_remarks)) {
      remarks[[length(remarks) + 1]] <<- remark
    }
    rlang::cnd_muffle(remark)
  }
  value <- withCallingHandlers(
    expr,
    warning = hold,
    boolspec_message = hold,
    error = function(error) stop_in_fold(error, fold, call)
  )
  list(value = value, remarks = remarks)
}

# These are expected in a fold, or are said once for the whole run.
needless_remarks <- c("boolspec_unseen", "boolspec_inexact")

# NULL where there is nothing to learn from.
fit_fold <- function(job, train, call) {
  family <- outcome_family(train$outcome)
  if (!family$varies(train)) {
    return(NULL)
  }
  values <- c(job$arguments, fold_roles(train, job$learner))
  x <- job$x[train$kept, , drop = FALSE]
  data <- list(x = x, y = family$as_given(train))
  if (!is.null(job$right)) {
    data <- list(x = fold_formula(job$right, data$y, train$outcome, x), y = x)
  }
  # By name, so that no data is spelt out in a traceback. With a formula, a
  # column of that name would hide it.
  symbols <- new_names(names(values), c("x", "y", "learner", all_names(x)))
  arguments <- rlang::set_names(rlang::syms(symbols), names(values))
  code <- rlang::call2("learner", quote(x), quote(y), !!!arguments)
  frame <- list2env(parent = baseenv(), c(
    stats::setNames(values, symbols), data, list(learner = job$learner)
  ))
  tryCatch(
    check_learned(eval(code, frame), train$outcome, call),
    boolspec_no_conditions = function(error) NULL
  )
}

all_names <- function(x) {
  c(colnames(x), if (is_genotypes(x)) names(x$people))
}

# The outcome stands beside the data `x`, since a matrix could not hold it.
fold_formula <- function(right, y, outcome, x) {
  name <- new_names(outcome$name, all_names(x))
  env <- list2env(stats::setNames(list(y), name), parent = asNamespace("stats"))
  rlang::new_formula(as.name(name), right, env)
}

# The weights, counts and groups of the training rows, as the learner gets them.
fold_roles <- function(train, learner) {
  weights <- train$case_weights
  takes_groups <- any(c("groups", "...") %in% names(formals(learner)))
  Filter(length, list(
    weights = if (are_whole(weights)) weights / sum(weights) else weights,
    counts = train$counts, groups = if (takes_groups) train$groups
  ))
}

check_learned <- function(model, outcome, call) {
  if (!inherits(model, "basis_model")) {
    stop_boolspec(
      "{.arg learner} must return a {.cls basis_model}, not
       {value_text(model)}.", call
    )
  }
  model <- open_saved(model, call)
  classes <- model$outcome$classes
  sound <- if (is.null(classes)) {
    model$outcome$type == outcome$type
  } else if (outcome$type == "numeric") {
    all(classes %in% c("-1", "0", "1"))
  } else {
    all(classes %in% outcome$classes)
  }
  if (!sound) {
    stop_boolspec(
      "{.arg learner} must return a model of the {.arg y} that it is given, with
       the same classes or family.", call
    )
  }
  model
}

# What the model predicts (see family.R), in the classes of the whole input.
predict_fold <- function(model, job, test, call) {
  totals <- model_totals(model, job$x[test$kept, , drop = FALSE], call)
  predicted <- outcome_family(model$outcome)$expected(totals, model$link)
  known <- model$outcome$classes
  classes <- test$outcome$classes
  if (is.null(known)) {
    return(predicted)
  }
  if (is.null(classes)) {
    # The training rows held only 0 and 1, or -1 and 1, which are classes.
    return(list(value = drop(predicted$shares %*% as.double(known))))
  }
  at <- match(known, classes)
  shares <- matrix(0, test$rows, length(classes))
  shares[, at] <- predicted$shares
  list(value = at[predicted$value], shares = shares)
}

predict_without_rules <- function(train, test) {
  link <- family_link(train$outcome)
  outcome_family(train$outcome)$expected(null_totals(train, test), link)
}

stop_in_fold <- function(error, fold, call) {
  if (inherits(error, "boolspec_error")) {
    error$call <- rlang::error_call(call)
    stop(error)
  }
  stop_boolspec(c(
    "{.arg learner} failed in fold {fold$fold}.",
    x = "{conditionMessage(error)}"
  ), call)
}

# Raises the remarks that are news after those `said`, and returns them. The
# package's own differ in their counts from fold to fold, so only one fold's
# messages are shown, and one fold's warnings.
relay_remarks <- function(remarks, said, call) {
  kind <- function(remark) {
    own <- intersect(c("boolspec_message", "boolspec_warning"), class(remark))
    c(own, conditionMessage(remark))[[1]]
  }
  remarks <- remarks[!duplicated(vapply(remarks, conditionMessage, ""))]
  news <- remarks[!vapply(remarks, kind, "") %in% vapply(said, kind, "")]
  for (remark in news) {
    if (inherits(remark, "boolspec_warning")) {
      remark$call <- rlang::error_call(call)
    }
    if (inherits(remark, "warning")) warning(remark) else message(remark)
  }
  news
}
