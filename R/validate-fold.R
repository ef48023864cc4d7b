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
  needs <- function_needs(c(job$learner, job$arguments))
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

# NULL where there is nothing to learn from. The arguments that the learner
# reads are noted in the environment `job$used`, if there is one.
fit_fold <- function(job, train) {
  if (!outcome_family(train$outcome)$varies(train)) {
    return(NULL)
  }
  values <- learner_arguments(job, train)
  x <- job$x[train$kept, , drop = FALSE]
  data <- list(x = x, y = fold_outcome(train, job$learner))
  if (!is.null(job$right)) {
    data <- list(x = fold_formula(job$right, data$y, train$outcome, x), y = x)
  }
  # By name, so that no data is spelt out in a traceback. With a formula, a
  # column of that name would hide it.
  symbols <- new_names(names(values), c("x", "y", "learner", all_names(x)))
  arguments <- rlang::set_names(rlang::syms(symbols), names(values))
  code <- rlang::call2("learner", quote(x), quote(y), !!!arguments)
  frame <- list2env(c(data, list(learner = job$learner)), parent = baseenv())
  Map(bind_noting_use, symbols, names(values), values, c(frame), list(job$used))
  tryCatch(
    check_learned(eval(code, frame), train$outcome),
    boolspec_no_conditions = function(error) NULL
  )
}

all_names <- function(x) {
  c(colnames(x), if (is_genotypes(x)) names(x$people))
}

bind_noting_use <- function(symbol, name, value, frame, used) {
  delayedAssign(symbol, assign.env = frame, value = {
    used[[name]] <- TRUE
    value
  })
}

# Many models stop at a class without rows. A learner that is not told the
# positive class takes it to be the second level.
fold_outcome <- function(train, learner) {
  outcome <- train$outcome
  y <- outcome_family(outcome)$as_given(train)
  if (!is.factor(y)) {
    return(y)
  }
  is_first <- identical(outcome$positive, outcome$classes[1])
  is_told <- "positive" %in% names(formals(learner))
  y <- droplevels(y)
  if (is_first && !is_told) factor(y, rev(levels(y))) else y
}

# The outcome stands beside the data `x`, since a matrix could not hold it.
fold_formula <- function(right, y, outcome, x) {
  name <- new_names(outcome$name, all_names(x))
  env <- list2env(stats::setNames(list(y), name), parent = asNamespace("stats"))
  rlang::new_formula(as.name(name), right, env)
}

takes_argument <- function(learner, names) {
  names %in% names(formals(learner)) | "..." %in% names(formals(learner))
}

learner_arguments <- function(job, train) {
  values <- c(job$arguments, fold_roles(train))
  refused <- names(values)[!takes_argument(job$learner, names(values))]
  for (role in intersect(c("weights", "counts"), refused)) {
    stop_role_unused(role)
  }
  # These have done their work on the outcome and the folds.
  spent <- intersect(refused, c("family", "positive", "groups"))
  values[!names(values) %in% spent]
}

# The weights, counts and groups of the training rows, as the learner gets them.
fold_roles <- function(train) {
  weights <- train$case_weights
  Filter(length, list(
    weights = if (are_whole(weights)) weights / sum(weights) else weights,
    counts = train$counts, groups = train$groups
  ))
}

check_learned <- function(model, outcome) {
  if (is.function(model)) {
    return(model)
  }
  if (!inherits(model, "basis_model")) {
    stop_boolspec(c(
      "{.arg learner} must return a {.cls basis_model} or a function, not
       {value_text(model)}.",
      i = "For another package's model, end it with something like
           {.code function(new) predict(fit, new, type = \"response\")}."
    ))
  }
  model <- open_saved(model)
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
       the same classes or family."
    )
  }
  model
}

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
      x = "{conditionMessage(error)}"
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
