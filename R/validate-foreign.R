# A fold of another package's learner, which returns a function from new rows to
# their "response". Nothing about that function can be taken on trust.

# Gives the `predicted` test rows, and what run_fold() reads from a model.
foreign_fold <- function(respond, job, train, test) {
  response <- function(rows) respond(job$x[rows$kept, , drop = FALSE])
  values <- response(test)
  check_roles_used(job, train)
  predicted <- read_response(values, train, test, job$x)
  centre <- if (!outcome_family(test$outcome)$has_intercept) {
    links <- read_response(response(train), train, train, job$x)$value
    weighted_average(links, train)
  }
  list(
    predicted = predicted, learner = job$name, rules = NA_integer_,
    centre = centre
  )
}

# Weights that vanish into `...` would give an unweighted fit in silence.
check_roles_used <- function(job, train) {
  given <- names(fold_roles(train))
  unused <- setdiff(given, c(names(formals(job$learner)), names(job$used)))
  # The folds keep groups whole, and most models have no more to do about them.
  if (takes_argument(job$learner, "groups")) {
    unused <- setdiff(unused, "groups")
  }
  if (length(unused) > 0) {
    stop_role_unused(unused[[1]])
  }
}

stop_role_unused <- function(role) {
  stop_boolspec(c(
    "{.arg learner} does not use the {.arg {role}} that you gave.",
    i = "Write it as {.code function(x, y, {role}, ...)}, and pass them on if
         its model has a use for them."
  ))
}

# What `values` predict for `rows` of the predictors `x`: see family.R.
read_response <- function(values, train, rows, x) {
  family <- outcome_family(rows$outcome)
  response <- family$response
  refuse <- function(problem) {
    stop_boolspec(c(
      "The function that {.arg learner} returns gave {problem}.",
      i = "For each new row it must give {response$words}."
    ))
  }
  values <- response_matrix(values, rows, refuse)
  check_no_gaps(x, rows$kept[rowSums(is.na(values)) > 0])
  is_outside <- values < response$range[[1]] | values > response$range[[2]]
  if (anyNA(values)) {
    row <- rows$kept[[min(row(values)[is.na(values)])]]
    refuse(paste("a missing value for row", row, "of the data"))
  } else if (any(is_outside)) {
    refuse(paste0(format(values[is_outside][[1]]), ", which is out of range"))
  }
  if (family$has_classes) {
    return(read_shares(values, train, refuse))
  }
  if (ncol(values) != 1) {
    refuse(count_text(ncol(values), "column"))
  }
  list(value = response$to_value(as.vector(values)))
}

# `unanswered` has the rows of `x` whose prediction is missing.
check_no_gaps <- function(x, unanswered) {
  row <- utils::head(unanswered, 1)
  gaps <- if (length(row) > 0) which(is.na(as.matrix(x[row, , drop = FALSE])))
  if (length(gaps) > 0) {
    stop_boolspec(c(
      "The function that {.arg learner} returns gave a missing value for row
       {row} of the data, which lacks {some_of(colnames(x)[gaps] %||% gaps)}.",
      i = "Many models can't predict with a missing predictor. Fill those in
           inside {.arg learner}, or validate every learner on the complete
           rows."
    ))
  }
}

response_matrix <- function(values, rows, refuse) {
  if (is.data.frame(values) || inherits(values, "Matrix")) {
    values <- as.matrix(values)
  }
  if (is.factor(values) || typeof(values) %in% c("character", "logical")) {
    refuse(if (all(is.na(values))) "no numbers" else "classes, not numbers")
  }
  if (!is.numeric(values) || length(dim(values)) > 2) {
    refuse(value_text(values))
  }
  # Some models drop a matrix of one row to a named vector.
  is_row <- rows$rows == 1 & length(values) > 1 & !is.null(names(values))
  values <- if (is_row) t(values) else as.matrix(values)
  if (nrow(values) != rows$rows) {
    refuse(paste(
      count_text(nrow(values), "prediction"), "for",
      count_text(rows$rows, "row")
    ))
  }
  values
}

# Probabilities may have been rounded, or held in single precision.
share_tolerance <- 0.02

read_shares <- function(values, train, refuse) {
  classes <- train$outcome$classes
  positive <- match(train$outcome$positive, classes)
  if (ncol(values) == 1 && length(classes) == 2) {
    named <- intersect(colnames(values), classes)
    # A model may number its one column, so "1" need not name a class.
    own <- c(setdiff(named, as.character(0:1)), classes[[positive]])[[1]]
    values <- cbind(values, 1 - values)
    colnames(values) <- c(own, setdiff(classes, own))
  }
  at <- match(classes, colnames(values))
  lacking <- intersect(classes[is.na(at)], classes[train$y])
  if (length(lacking) > 0) {
    refuse(paste("no column named", quoted(lacking[[1]])))
  }
  if (any(abs(rowSums(values) - 1) > share_tolerance)) {
    refuse("probabilities that do not add up to 1")
  }
  shares <- unname(values[, at, drop = FALSE])
  shares[, is.na(at)] <- 0
  # As for a model, a tie goes to the negative or the first class.
  ranked <- c(setdiff(seq_along(classes), positive), positive)
  best <- max.col(shares[, ranked, drop = FALSE], "first")
  list(value = ranked[best], shares = shares)
}
