#' Estimate how well a learner predicts new rows
#'
#' Fits a learner once for each fold, on all the other rows, and scores its
#' predictions for the fold. The learner sees only its training rows, so its
#' encoding, its search and its tuning are all done anew each time.
#'
#' The learner is called as `learner(x, y, ...)`. `x` is the training rows of
#' the predictors: a data frame, a matrix, a sparse `Matrix` or packed
#' genotypes, as the data was. (`as.matrix()` unpacks genotypes for another
#' package.) A formula's terms are computed once, on all rows. `y` is a factor
#' for classes, a matrix of successes and failures, a `Surv` object, or numbers.
#' A `family` decides how the outcome is read, and goes to the learner like any
#' other argument.
#'
#' In three cases `x` is a formula instead, and `y` its data: the formula has an
#' `offset()`, `keep` names a column that is not a predictor, or genotypes come
#' with other predictors, such as `phenotype ~ . + age`.
#'
#' `cross_validate(model, data)` validates a fitted [basis_model]: each fold is
#' fitted with its learner, its columns and its arguments, but for those that
#' you give here, and for `control`. The outcome, weights, counts and groups are
#' found in `data` by their columns' names. Any that the model was given as
#' vectors must be given again (`y =`, `groups =`): to leave one out is an
#' error.
#'
#' The learner gets the `weights` of its training rows, and the measures are
#' weighted. With `counts` it gets the repeated rows (past a million, pieces of
#' them with their `counts`). It gets their `groups` too, if it has that
#' argument or `...`.
#'
#' Copies of a row, as from oversampling or a bootstrap, are kept in one fold,
#' or a model would be scored on rows that it has seen. Rows count as copies if
#' they repeat far more often than their columns' values would by chance, and
#' agree on the outcome. Other repeats, as in a table of counts, are shared out
#' one by one. Your own `groups`, or list of `folds`, take the place of this.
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
#' # Another package's model
#'
#' Let the learner fit the model, and return a function that takes new rows, in
#' the form of `x`, and gives their response:
#'
#' | outcome | response |
#' |---|---|
#' | classes | A matrix of probabilities, with a column named for each class. |
#' | two classes | That, or a vector: the probability of the positive class. |
#' | a quantity | The predicted values. |
#' | counts | The expected counts, offset included. Say `family = "poisson"`. |
#' | successes and failures | The probability of a success. |
#' | survival | The relative risk, which is above 0. |
#'
#' Anything else is an error: classes in place of probabilities, a wrong length,
#' a missing value, or one out of range. So are weights or counts that the
#' learner neither names as an argument nor takes from `...`, and `groups` if it
#' has neither.
#'
#' Unless the learner has an argument `positive`, the positive class is the
#' later of the two levels of `y`, as [glm()] expects. `y` has only the classes
#' that its rows have. Text in `x` comes as factors with the levels of the whole
#' table, so that a value has the same code in the training and the new rows.
#'
#' @inheritParams find_correlated
#' @param x A formula, with the data as the next argument or as `data`; the
#'   predictors, as a data frame, a matrix or a sparse `Matrix`; or a model.
#' @param y The data, after a formula or a model. Otherwise the outcome: any
#'   that `learner` takes.
#' @param ... `formula` and `data`, if they are given by name. Any other
#'   arguments must be named, and go to `learner`.
#' @param learner A function of `(x, y, ...)` that returns a [basis_model], such
#'   as [learn_boosted()], or else a function from new rows to their response.
#' @param folds One of:
#'   * A whole number of at least 2. The classes, the events or the range of a
#'     number are spread evenly over that many folds, or over one for each row
#'     (or group) if there are fewer.
#'   * A list with a vector of test rows for each fold. They are numbered as in
#'     your data, also if rows are dropped for a missing outcome or a weight of
#'     0. A fold that holds only such rows is skipped, and one that splits a
#'     group is an error.
#'   * An earlier result on the same rows, for its very folds and repetitions.
#'     [compare_validations()] can then compare the two. Its positive class
#'     holds too, unless you give `positive`, or a model, which has its own.
#' @param repeats A whole number, at most 1,000: how often to run all the folds.
#'   A number of folds is drawn anew each time; a list only gets new seeds.
#' @param encoding,control The results of [bool_encoding()] and
#'   [search_control()], which go to `learner`; its limits hold for each fit.
#'   `NULL` leaves the learner its own default.
#' @return A list of class `basis_validation`: see [basis_validation] for its
#'   methods and measures. Its element `predictions` is the table of
#'   [augment()].
#' @examples
#' set.seed(1)
#' result <- cross_validate(Species ~ ., iris,
#'   learner = learn_boosted, folds = 5,
#'   rounds = 10, max_order = 2, encoding = bool_encoding()
#' )
#' result
#' tidy(result)
#' head(augment(result))
#'
#' # A model, with its own settings
#' fit <- learn_boosted(am ~ wt + qsec, mtcars, rounds = 3)
#' glance(cross_validate(fit, mtcars, folds = 4))
#'
#' # Your own folds
#' cross_validate(mpg ~ wt + hp, mtcars,
#'   learner = learn_low_degree, folds = split(1:32, 1:4)
#' )
#'
#' # Another package's model, on the folds of an earlier result
#' rules <- cross_validate(mpg ~ wt + hp, mtcars, learner = learn_low_degree)
#' linear <- function(x, y, ...) {
#'   fit <- lm(y ~ ., x)
#'   function(new) predict(fit, new)
#' }
#' cross_validate(mpg ~ wt + hp, mtcars, learner = linear, folds = rules)
#' @export
cross_validate <- function(x, y, ..., learner = learn_sparse, folds = 10,
                           repeats = 1, weights = NULL, counts = NULL,
                           groups = NULL, positive = NULL, encoding = NULL,
                           control = NULL) {
  code <- substitute(learner)
  if (!is.function(learner)) {
    stop_argument(learner, "a function such as `learn_sparse`", "learner")
  }
  check_count(repeats, 1, 1000)
  if (!is.null(encoding)) {
    check_class(encoding, "bool_encoding", "bool_encoding")
  }
  if (!is.null(control)) {
    check_class(control, "search_control", "search_control")
  }
  roles <- rlang::enquos(weights = weights, counts = counts, groups = groups)
  request <- read_request(
    x, y, ...,
    .roles = roles, .env = parent.frame(), .learner = learner
  )
  if (!missing(learner) || is.null(request$learner)) {
    request$learner <- learner
  }
  shared <- list(positive = positive, encoding = encoding, control = control)
  shared <- Filter(Negate(is.null), shared)
  request$arguments[names(shared)] <- shared
  request$arguments <- for_workers(request$arguments, request$learner)
  job <- c(validation_job(request), run = run_fold)
  if (!isTRUE(request$is_refit)) {
    job <- with_earlier_positive(job, folds)
  }
  job$name <- if (is.symbol(code)) as.character(code) else "learner"
  input <- job$input
  plan <- plan_folds(folds, repeats, input, job$copies, nrow(job$x))
  report <- progress_reporter(control %||% search_control(), "Validating")
  results <- run_folds(plan, job, report)
  validation <- new_validation(plan, results, input)
  inexact <- sum(!validation$exact)
  if (inexact > 0) {
    warn_boolspec(c(
      "In {inexact} of {length(plan)} fold{?s} a search stopped at a limit, so
       its rules may not be the best.",
      i = "For exact models, lower {.arg max_order}, or raise the limits in
           {.fn search_control}."
    ), class = "boolspec_inexact")
  }
  validation
}

# Another package's model gives the chance of a class that it does not name.
with_earlier_positive <- function(job, folds) {
  earlier <- if (inherits(folds, "basis_validation")) open_saved(folds)$outcome
  outcome <- job$input$outcome
  is_turned <- setequal(earlier$classes, outcome$classes) &&
    !identical(earlier$positive, outcome$positive)
  if (is_turned && is.null(job$arguments[["positive"]])) {
    job$arguments$positive <- job$input$outcome$positive <- earlier$positive
  }
  job
}
