# The input of learn_sparse(), which reads more kinds of outcome than the others
# do, and offsets. Beyond the fields of data-input.R it has, for each row:
#   trials  for the type "trials", their number; `y` is the share of successes
#   event   for the type "survival", 0 or 1; `y` is the time
#   offset  NULL, or numbers
# and the user's `data` (or NULL), whose rows `kept` are the input's.

read_family_input <- function(x, y, ..., family = NULL, roles = list(),
                              positive = NULL, needs_predictors = TRUE,
                              frame = parent.frame()) {
  family <- family_name(family)
  given <- split_arguments(x, y, ...)
  check_no_extras(given$rest)
  parts <- read_parts(given, roles, needs_predictors)
  input <- family_input(parts, family, positive)
  c(input, list(data = given$data, origin = new_origin(given, parts, frame)))
}

# The link that each `family` has.
family_links <- c(
  gaussian = "identity", binomial = "logit", poisson = "log",
  multinomial = "logit", cox = "log"
)

# One of the names above, or NULL.
family_name <- function(family) {
  if (is.function(family)) {
    family <- with_context(family(), "family")
  }
  if (!inherits(family, "family") || !is.list(family)) {
    return(if (!is.null(family)) check_family_name(family))
  }
  name <- check_family_name(family[["family"]])
  if (!identical(family[["link"]], family_links[[name]])) {
    stop_boolspec(
      "{.arg family} {quoted(name)} takes only its default link,
       {quoted(family_links[[name]])}, not {value_text(family[['link']])}."
    )
  }
  name
}

check_family_name <- function(name) {
  check_choice(name, names(family_links), arg = "family")
}

# `family` is from family_name().
family_input <- function(parts, family, positive) {
  check_has_outcome(parts)
  pair <- outcome_pair(parts$y, parts$name, parts$predictors$rows)
  parts$y <- pair$values$y %||% parts$y
  parts$more <- c(pair$values[-1], list(offset = parts$offset$values))
  read <- function(y, name, positive) {
    coded <- family_outcome(y, pair$type, family, name)
    coded$outcome["positive"] <-
      list(positive_class(positive, coded$outcome))
    coded
  }
  input <- parts_input(parts, positive, read)
  check_informative(input)
  input$outcome$offset <- parts$offset$term
  check_offset(input)
  input
}

# NULL, or for an outcome of two columns its `type` and its `values`.
outcome_pair <- function(y, name, rows) {
  is_survival <- inherits(y, "Surv")
  if (is_survival && !identical(attr(y, "type"), "right")) {
    stop_boolspec(c(
      "The outcome {.var {name}} must be right-censored, not of the type
       {value_text(attr(y, 'type'))}.",
      i = "Use {.code Surv(time, event)}, with one row a subject and an event
           that is true or false."
    ))
  }
  if (!is.matrix(y) || !is.numeric(unclass(y)) || ncol(y) != 2) {
    return(NULL)
  }
  y <- matrix(as.double(unclass(held_values(y))), ncol = 2)
  first <- replace(y[, 1], is.na(y[, 2]), NA)
  if (is_survival) {
    values <- list(y = with_ties_joined(first), event = y[, 2])
    return(list(type = "survival", values = values))
  }
  check_whole_outcome(y, "numbers of successes and failures", name)
  trials <- y[, 1] + y[, 2]
  list(
    type = "trials", values = list(y = first / pmax(trials, 1), trials = trials)
  )
}

# As in coxph(), times tie if they differ by no more than this share of their
# mean: 40.3 - 40.2 is not quite 70.3 - 70.2.
time_tolerance <- sqrt(.Machine$double.eps)

with_ties_joined <- function(time) {
  at <- which(is.finite(time))
  distinct <- sort(unique(time[at]))
  is_first <- diff(c(-Inf, distinct)) > time_tolerance * mean(abs(distinct))
  firsts <- distinct[is_first]
  replace(time, at, firsts[findInterval(time[at], firsts)])
}

check_whole_outcome <- function(y, wanted, name) {
  bad <- y[which(y < 0 | y != trunc(y) | is.infinite(y))]
  if (length(bad) > 0) {
    stop_boolspec(c(
      "The outcome {.var {name}} has the value {bad[[1]]}, but {wanted} must be
       whole and not negative.",
      i = if (!is.matrix(y)) {
        "For a rate, give the count, and {.code offset(log(exposure))} in the
         formula."
      }
    ))
  }
}

# As read_outcome(). `type` is that of a pair, or NULL.
family_outcome <- function(y, type, family, name) {
  coded <- if (!is.null(type)) {
    list(outcome = new_outcome(name, type), y = y)
  } else if (is.null(family)) {
    read_outcome(y, name, NULL)
  } else {
    outcome_as(y, family, name)
  }
  suited <- suited_families[[coded$outcome$type]]
  if (!is.null(family) && !family %in% suited) {
    stop_boolspec(c(
      "{.code family = {quoted(family)}} needs {family_needs[[family]]}, which
       the outcome {.var {name}} is not.",
      i = "Leave {.arg family} out, and it is read from the outcome."
    ))
  }
  coded
}

suited_families <- list(
  numeric = "gaussian", binary = c("binomial", "multinomial"),
  multiclass = "multinomial", trials = "binomial", count = "poisson",
  survival = "cox"
)

family_needs <- c(
  gaussian = "one column of numbers", poisson = "one column of counts",
  binomial = "two classes or `cbind(successes, failures)`",
  multinomial = "one column of classes", cox = "`Surv(time, event)`"
)

# One column, read as the family would have it if that can be done.
outcome_as <- function(y, family, name) {
  if (family %in% c("gaussian", "poisson")) {
    if (identical(levels(y), c("FALSE", "TRUE"))) {
      y <- as.integer(y) - 1
    }
    if (!is.factor(y)) {
      return(outcome_as_numbers(y, family, name))
    }
  }
  if (family == "multinomial" && !is.factor(y) && all(y == trunc(y))) {
    y <- factor(y)
  }
  read_outcome(y, name, NULL)
}

outcome_as_numbers <- function(y, family, name) {
  if (family == "poisson") {
    check_whole_outcome(y, "counts", name)
    return(list(outcome = new_outcome(name, "count"), y = y))
  }
  check_numeric_outcome(y, name)
  list(outcome = new_outcome(name, "numeric"), y = y)
}

check_informative <- function(input) {
  outcome <- input$outcome
  check_finite_outcome(input$y, outcome$name)
  family <- outcome_family(outcome)
  if (!family$varies(input)) {
    stop_boolspec(c(
      "The outcome {.var {outcome$name}} has {family$lack}, so there is nothing
       to learn.",
      i = "Check how it is coded, or use more rows."
    ))
  }
}

check_offset <- function(input) {
  term <- input$outcome$offset
  if (!is.null(term) && total_count(input$outcome) > 1) {
    stop_boolspec(
      "With more than two classes there can be no offset: remove
       {.code offset({term$name})}."
    )
  }
  bad <- which(is.infinite(input$offset))
  if (length(bad) > 0) {
    stop_boolspec(c(
      "The offset {.code {term$name}} is infinite in row
       {input$kept[[bad[[1]]]]}.",
      i = "Leave out such rows, as those with an exposure of zero."
    ))
  }
}
