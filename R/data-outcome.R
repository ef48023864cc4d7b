# An outcome is described by a list of:
#   name      as the user wrote it
#   type      "binary", "multiclass" or "numeric"; or from data-family.R,
#             "trials", "count" or "survival"
#   levels    all of its labels, in use or not (NULL without classes)
#   classes   the labels in use
#   positive  the positive class of a binary outcome, else NULL
#   from_text absent, or TRUE if classes that read as 0/1 or -1/1 were labels
#   is_ordered  absent, or TRUE if the classes were an ordered factor
#   offset    absent, or the term of the formula's offset (data-offset.R)

# The outcome as a factor or as bare numbers, with NA where it is missing.
outcome_values <- function(y, name, rows) {
  if (inherits(y, "Surv")) {
    stop_boolspec(c(
      "The outcome {.var {name}} is a survival time, which only
       {.fn learn_sparse} takes.",
      i = "Here, use classes, such as whether the event came by a fixed time."
    ))
  }
  if (is.data.frame(y) && length(y) == 1) {
    y <- y[[1]]
  }
  type <- column_type(y)
  if (type %in% c(NA, "date", "time")) {
    stop_boolspec(c(
      "The outcome {.var {name}} must be one column of classes or numbers, not
       an object of class {.cls {class(y)}}.",
      i = if (is.matrix(y) && ncol(y) == 2) {
        "Only {.fn learn_sparse} takes successes and failures. Here, give each a
         row of its own, with their numbers as {.arg counts}."
      }
    ))
  }
  if (length(y) != rows) {
    stop_boolspec(c(
      "The outcome {.var {name}} has {length(y)} value{?s}, but the predictors
       have {rows} row{?s}. Give one value for each row.",
      i = if (rlang::is_string(y)) {
        "To name a column, use a formula: {.code {name_text(y)} ~ .}"
      }
    ))
  }
  if (type == "logical") {
    return(new_factor(as.integer(unclass(y)) + 1L, c("FALSE", "TRUE")))
  }
  if (!type %in% level_types) {
    return(bare_numbers(y))
  }
  outcome_labels(y, type, name)
}

outcome_labels <- function(y, type, name) {
  # An empty cell of a spreadsheet is read as "", which is nobody's class.
  was_text <- is.character(y)
  y <- as_factor(held_values(y))
  levels <- levels(y)[!is.na(levels(y)) & !is_blank(levels(y))]
  y <- new_factor(match(levels(y), levels)[y], levels)
  if (type == "ordered") {
    class(y) <- c("ordered", "factor")
  } else if (!is_in_fold()) {
    sizes <- tabulate(y, nlevels(y))
    check_labels(y, sizes, was_text, "The outcome", name)
  }
  y
}

new_outcome <- function(name, type) {
  list(name = name, type = type, levels = NULL, classes = NULL, positive = NULL)
}

read_outcome <- function(y, name, positive) {
  outcome <- new_outcome(name, "numeric")
  if (!is.factor(y)) {
    y <- numbers_as_classes(y, name)
  } else if (are_number_classes(levels(y)[tabulate(y, nlevels(y)) > 0])) {
    outcome$from_text <- TRUE
  }
  if (is.factor(y)) {
    sizes <- tabulate(y, nlevels(y))
    used <- sizes > 0
    # A message shows at once, where a warning would wait for the slow fit.
    if (are_distinct(sizes)) {
      inform_boolspec(c(
        "The outcome {.var {name}} has {sum(used)} classes in {length(y)} rows,
         as an ID would.",
        i = "Each class is searched apart, which is slow. Merge rare classes."
      ))
    }
    outcome$levels <- levels(y)
    outcome$is_ordered <- if (is.ordered(y)) TRUE
    outcome$classes <- levels(y)[used]
    outcome$type <- if (sum(used) == 2) "binary" else "multiclass"
    check_classes(outcome$classes, name)
    y <- cumsum(used)[y]
  }
  outcome["positive"] <- list(positive_class(positive, outcome))
  list(outcome = outcome, y = y)
}

# Only 0/1 and -1/1 are classes; other numbers are returned as they are.
numbers_as_classes <- function(y, name) {
  check_numeric_outcome(y, name)
  low <- min(y)
  if (max(y) == 1 && low %in% c(0, -1) && all(y == low | y == 1)) {
    return(new_factor((y == 1) + 1L, c(if (low == 0) "0" else "-1", "1")))
  }
  y
}

# Past these, a coefficient would vanish or a difference overflow.
outcome_spans <- c(1e-300, 1.7e308)

check_numeric_outcome <- function(y, name) {
  check_finite_outcome(y, name)
  if (min(y) == max(y)) {
    check_classes(as.character(y[[1]]), name)
  }
  span <- max(y) - min(y)
  if (span < outcome_spans[[1]] || span > outcome_spans[[2]]) {
    stop_boolspec(
      "The range of the outcome {.var {name}} must be from {outcome_spans[[1]]}
       to {outcome_spans[[2]]}. Multiply it by a constant."
    )
  }
}

check_finite_outcome <- function(y, name) {
  if (!all(is.finite(range(y)))) {
    stop_boolspec(
      "The outcome {.var {name}} has infinite values. Remove those rows."
    )
  }
}

check_classes <- function(classes, name) {
  if (length(classes) == 1) {
    stop_boolspec(c(
      "The outcome {.var {name}} has only one value, {quoted(classes)}.",
      i = "Rules need rows of at least two classes or values to tell apart."
    ))
  }
}

positive_class <- function(positive, outcome) {
  classes <- outcome$classes
  if (is.null(positive)) {
    return(if (outcome$type == "binary") classes[[2]])
  }
  if (outcome$type != "binary") {
    stop_boolspec(c(
      "{.arg positive} needs an outcome of two classes, which
       {.var {outcome$name}} is not. Leave it out.",
      i = if (outcome$type == "numeric") {
        "Numbers other than 0/1 or -1/1 are a quantity. If they stand for
         classes, use {.fn factor}."
      }
    ))
  }
  if (!is.atomic(positive)) {
    stop_argument(positive, "the label of a class", "positive")
  }
  if (length(positive) != 1 || !as.character(positive) %in% classes) {
    wanted <- paste(quoted(classes), collapse = " or ")
    stop_argument(as.vector(positive), wanted, "positive")
  }
  as.character(positive)
}
