# Runs the folds of cross_validate(), and the refits of column_stability(). A
# job is the `learner`, its `arguments`, the `x` and `right` of learner_data(),
# the `input` without predictors, its `copies`, the function to `run` for each
# entry of the plan, and maybe the learner's `name` and in how many `rounds`
# workers get them. A fold's result depends only on the job and on its entry in
# the plan.

run_folds <- function(plan, job, report) {
  workers <- worker_count()
  count <- length(plan)
  turns <- workers * (job$rounds %||% 1)
  size <- if (workers > 0) workers * ceiling(count / turns) else 1
  results <- said <- list()
  for (round in batches(count, size)) {
    if (!is.null(report)) {
      report(length(results) / count)
    }
    more <- if (workers > 0) {
      run_folds_on_workers(plan[round], job)
    } else {
      # The caller's random numbers go on from the plan, whatever a fold drew.
      list(keep_random_state(job$run(plan[[round]], job)))
    }
    for (result in more) {
      said <- c(said, relay_remarks(result$remarks, said))
    }
    results <- c(results, more)
  }
  results
}

run_folds_on_workers <- function(plan, job) {
  control <- job$arguments[["control"]]
  if (!is.null(control)) {
    job$arguments$control[c("threads", "progress")] <-
      list(control$worker_threads %||% 1, FALSE)
  }
  needs <- code_needs(c(job$learner, job$arguments))
  parts <- on_workers(worker_parts(plan), run_some_folds, job, needs)
  unlist(parts, recursive = FALSE)
}

run_some_folds <- function(folds, job) {
  lapply(folds, function(fold) {
    check_wanted()
    job$run(fold, job)
  })
}

# Gives the `predicted` test rows and their `baseline` without rules, the
# model's `learner`, `rules` and `exact`, for survival its `centre`,
# the `seconds` and the `remarks`.
run_fold <- function(fold, job) {
  set.seed(fold$seed)
  local_fold(job$input$facts)
  train <- input_rows(job$input, -fold$test)
  test <- input_rows(job$input, fold$test)
  baseline <- predict_without_rules(train, test)
  started <- proc.time()[["elapsed"]]
  job$used <- new.env()
  held <- holding_remarks(fold = fold, {
    model <- fit_fold(job, train)
    if (is.function(model)) {
      foreign_fold(model, job, train, test)
    } else if (!is.null(model)) {
      list(
        predicted = predict_fold(model, job, test),
        learner = model$learner, centre = model$hazard$centre,
        rules = length(model$support), exact = model$exact
      )
    }
  })
  fit <- held$value
  list(
    predicted = fit$predicted %||% baseline, baseline = baseline,
    learner = fit$learner, centre = fit$centre %||% mean(train$offset %||% 0),
    rules = fit$rules %||% 0L, exact = fit$exact %||% TRUE,
    seconds = proc.time()[["elapsed"]] - started, remarks = held$remarks
  )
}

# Gives the `value` of the work for a fold, and the `remarks` that it made.
holding_remarks <- function(expr, fold) {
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
    error = function(error) stop_in_fold(error, fold)
  )
  list(value = value, remarks = remarks)
}

# These are expected in a fold, or are said once for the whole run.
needless_remarks <- c("boolspec_unseen", "boolspec_inexact")

# What the model predicts (see family.R), in the classes of the whole input.
predict_fold <- function(model, job, test) {
  totals <- model_totals(model, job$x[test$kept, , drop = FALSE])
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

stop_in_fold <- function(error, fold) {
  if (!inherits(error, "boolspec_error")) {
    stop_boolspec(c(
      "{.arg learner} failed in fold {fold$fold}.",
      x = "{conditionMessage(error)}",
      i = "A learner is a function of the predictors and the outcome,
           {.code (x, y, ...)}, that returns a {.cls basis_model} or a function
           of new rows. To wrap one such as {.fn glm}, see
           {.code ?cross_validate}."
    ))
  }
}

# Raises the remarks that are news after those `said`, and returns them. The
# package's own differ in their counts from fold to fold, so only one fold's
# messages are shown, and one fold's warnings.
relay_remarks <- function(remarks, said) {
  kind <- function(remark) {
    own <- intersect(c("boolspec_message", "boolspec_warning"), class(remark))
    c(own, conditionMessage(remark))[[1]]
  }
  remarks <- remarks[!duplicated(vapply(remarks, conditionMessage, ""))]
  news <- remarks[!vapply(remarks, kind, "") %in% vapply(said, kind, "")]
  for (remark in news) {
    if (inherits(remark, "boolspec_warning")) {
      remark$call <- user_call()
    }
    if (inherits(remark, "warning")) warning(remark) else message(remark)
  }
  news
}
