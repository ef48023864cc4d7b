#' Estimate how well a learner predicts new rows
#'
#' Fits a learner once for each fold, on all the other rows, and scores its
#' predictions for the fold. The learner sees only its training rows, so its
#' encoding, its search and its tuning are all done anew each time.
#'
#' The learner is called as `learner(x, y, ...)`. `x` is the training rows of
#' the predictors: a data frame, a matrix or a sparse `Matrix`, as the data was.
#' A formula's terms are computed once, on all rows. `y` is a factor for
#' classes, and otherwise numbers.
#'
#' Rare classes and levels do not stop the run. A class that a fold's training
#' rows lack gets the probability 0 there, and a level that they lack is decided
#' by the rules, without a warning. If they have only one outcome, or give no
#' condition, the fold is predicted by their mean or their shares of the
#' classes. The learner's remarks on the data are shown once, and so is the
#' warning of class `boolspec_inexact` if any fold's model is not exact.
#'
#' [set.seed()] repeats the folds and the fits. Each fold has a seed of its own,
#' drawn before the first fit. Under a `future::plan()` its workers share the
#' folds, with the same result: see [search_control()].
#'
#' @inheritParams find_correlated
#' @param ... `formula` and `data`, if they are given by name. Any other
#'   arguments must be named, and go to `learner`.
#' @param learner A function of `(x, y, ...)` that returns a [basis_model], such
#'   as [learn_boosted()].
#' @param folds One of:
#'   * A whole number of at least 2. The classes, or the range of a quantity,
#'     are spread evenly over that many folds, or over one for each row if there
#'     are fewer rows.
#'   * A list with a vector of test rows for each fold. They are numbered as in
#'     your data, also if rows are dropped for a missing outcome or a weight of
#'     0. A fold that holds only such rows is skipped.
#' @param repeats A whole number, at most 1,000: how often to run all the folds.
#'   A number of folds is drawn anew each time; a list only gets new seeds.
#' @param weights A numeric vector of case weights, none negative, or the name
#'   of such a column. The learner gets those of its training rows, and the
#'   measures are weighted. A row stays in one fold, whatever its weight.
#' @param encoding,control The results of [bool_encoding()] and
#'   [search_control()], which go to `learner`; its limits hold for each fit.
#'   `NULL` leaves the learner its own default.
#' @return A list of class `basis_validation`: see [basis_validation] for its
#'   methods and measures. Its element `predictions` is a data frame with one
#'   row for each test row of each fold: `repetition`, `fold`, `row` (in your
#'   data), `observed`, `weight`, and the columns that [augment()] adds.
#' @examples
#' set.seed(1)
#' result <- cross_validate(Species ~ ., iris,
#'   learner = learn_boosted, folds = 5,
#'   rounds = 10, max_order = 2, encoding = bool_encoding()
#' )
#' result
#' tidy(result)
#' head(result$predictions)
#'
#' # Your own folds
#' cross_validate(mpg ~ wt + hp, mtcars,
#'   learner = learn_low_degree, folds = split(1:32, 1:4)
#' )
#' @export
cross_validate <- function(x, y, ..., learner = learn_sparse, folds = 10,
                           repeats = 1, weights = NULL, positive = NULL,
                           encoding = NULL, control = NULL) {
  call <- environment()
  if (!is.function(learner)) {
    stop_argument(learner, "a function such as `learn_sparse`", "learner", call)
  }
  check_count(repeats, 1, 1000)
  if (!is.null(encoding)) {
    check_class(encoding, "bool_encoding", "bool_encoding")
  }
  if (!is.null(control)) {
    check_class(control, "search_control", "search_control")
  }
  given <- split_arguments(x, y, ..., .call = call)
  if (!all(nzchar(given$rest))) {
    stop_extra_arguments("", call)
  }
  input <- new_input(given, rlang::enquo(weights), positive, call)
  inform_if_tabulated(input)
  shared <- list(positive = positive, encoding = encoding, control = control)
  job <- list(
    learner = learner, x = learner_table(given, call),
    input = input[c("outcome", "y", "weights", "rows", "kept")],
    arguments = c(list(...)[given$rest], Filter(Negate(is.null), shared))
  )
  plan <- plan_folds(folds, repeats, input, nrow(job$x), call)
  report <- progress_reporter(control %||% search_control(), "Validating")
  results <- run_folds(plan, job, report, call)
  validation <- new_validation(plan, results, input)
  inexact <- sum(!validation$exact)
  if (inexact > 0) {
    warn_boolspec(c(
      "In {inexact} of {length(plan)} fold{?s} a search stopped at a limit, so
       its rules may not be the best.",
      i = "For exact models, lower {.arg max_order}, or raise the limits in
           {.fn search_control}."
    ), call, class = "boolspec_inexact")
  }
  validation
}

# In a table of counts, a fold holds out whole cells, which no model can learn.
inform_if_tabulated <- function(input) {
  total <- whole_weight(input)
  if (total >= 5 * input$rows && total^2 / sum(input$weights^2) < 100) {
    inform_boolspec(c(
      "A few rows carry most of the weight, and each stays whole in one fold.",
      i = "If the weights count cases, repeat each row that often instead:
           {.code data[rep(seq_len(nrow(data)), weights), ]}."
    ))
  }
}

# The predictors in all of the user's rows, as the learner takes them.
learner_table <- function(given, call) {
  if (!"formula" %in% names(given)) {
    return(given$data)
  }
  predictors <- read_formula(given$formula, given$data, call)$predictors
  if (is.list(predictors$values)) {
    return(list2DF(stats::setNames(predictors$values, predictors$name)))
  }
  table <- predictors$values[, predictors$index, drop = FALSE]
  colnames(table) <- predictors$name
  table
}

# For each fold: its `repetition`, its number, its `test` rows of the input and
# its `seed`.
plan_folds <- function(folds, repeats, input, user_rows, call) {
  if (is.list(folds)) {
    folds <- read_folds(folds, input, user_rows, call)
  } else if (length(folds) != 1) {
    stop_boolspec(c(
      "{.arg folds} must be a number, or a list of test rows, not
       {value_text(folds)}.",
      i = if (length(folds) == user_rows) {
        "For a fold of each group, use {.code split(seq_along(group), group)}."
      }
    ), call)
  } else {
    check_count(folds, 2, call = call)
  }
  plan <- unlist(recursive = FALSE, lapply(seq_len(repeats), function(turn) {
    tests <- if (is.list(folds)) {
      folds
    } else {
      split(seq_len(input$rows), stratified_folds(input$y, folds))
    }
    lapply(unname(which(lengths(tests) > 0)), function(k) {
      list(repetition = turn, fold = k, test = tests[[k]])
    })
  }))
  Map(c, plan, seed = sample.int(.Machine$integer.max, length(plan)))
}

read_folds <- function(folds, input, user_rows, call) {
  place <- match(seq_len(user_rows), input$kept)
  tests <- lapply(seq_along(folds), function(k) {
    rows <- folds[[k]]
    sound <- is.numeric(rows) && length(rows) > 0 && !anyDuplicated(c(rows)) &&
      isTRUE(all(rows >= 1 & rows <= user_rows & rows == trunc(rows)))
    if (!sound) {
      stop_boolspec(
        "Element {k} of {.arg folds} must be distinct row numbers from 1 to
         {user_rows}.", call
      )
    }
    test <- place[c(rows)]
    test <- test[!is.na(test)]
    if (length(test) == input$rows) {
      stop_boolspec(
        "Element {k} of {.arg folds} leaves no rows to train on. Give only its
         test rows.", call
      )
    }
    test
  })
  if (sum(lengths(tests)) == 0) {
    stop_boolspec(
      "{.arg folds} has no test rows. Give some with an outcome and a weight.",
      call
    )
  }
  tests
}
