# Calls the learner of a job (validate-fold.R) on some training rows.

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
