#' How much of a model would other rows give again?
#'
#' Another sample of the same size would give other rules, even where it gave
#' nearly the same predictions. `column_stability()` fits the model again on
#' resampled rows (the bootstrap), and reports what lasts: how often each column
#' is used, how much it matters, and the shape of its effect.
#'
#' Each refit has the model's learner, columns and arguments, and as many rows
#' as the data, drawn with replacement. With `groups`, whole groups are drawn.
#' The copies of a row stay together in the learner's own folds, where they
#' would otherwise reward it for its memory.
#'
#' A high share does not show that a column has an effect: a pattern that chance
#' put into the data is in most resamples too. For that, see [confirm_rules()].
#' Two columns that say the same may take turns, and each get a low share.
#'
#' It takes about `times` as long as one fit. [set.seed()] repeats it, and the
#' workers of a `future::plan()` share the refits, with the same result.
#'
#' @param model A [basis_model] that was learned from data.
#' @param data The rows to resample, usually those of training: a data frame, a
#'   matrix or a sparse `Matrix`.
#' @param times A whole number from 2 to 10,000: how many refits.
#' @param ... Must be empty, but for `print()` and `tidy()`, which ignore all
#'   but new data.
#' @param y,weights,counts,groups As in [learn_sparse()]. `NULL` finds them in
#'   `data` by the names that the model had. Any that it was given as vectors
#'   must be given again.
#' @param control The result of [search_control()], for each refit and for the
#'   progress bar, or `NULL` for the default.
#' @param x The result of `column_stability()`.
#' @param n A whole number: the most columns to print or draw.
#' @param main A string for the title, `""` for none, or `NULL` for the default.
#' @return A list of class `basis_stability`, which keeps no data.
#'
#'   `tidy()` gives a data frame with a row for each `column` that the model or
#'   a refit uses, most important first: the `share` of the refits that use it,
#'   and its mean `importance` in them all (see [column_importance()]).
#'
#'   `plot()` draws the model's own effects, as `plot(model, type = "effects")`
#'   does, with a band that holds the middle 90% of the refits' effects at each
#'   value. A refit without the column counts as 0. The band shows how the fit
#'   varies, and is no confidence interval, since every fit is shrunk towards 0.
#'   It returns its data invisibly (see [plots]), with the band's `low` and
#'   `high`. The 50 most important columns have one.
#' @examples
#' set.seed(1)
#' fit <- learn_sparse(mpg ~ wt + hp + qsec, mtcars, max_rules = 3)
#' stable <- column_stability(fit, mtcars, times = 5) # use 50 or more
#' stable
#' tidy(stable)
#' plot(stable)
#' @export
column_stability <- function(model, data, times = 50, ..., y = NULL,
                             weights = NULL, counts = NULL, groups = NULL,
                             control = NULL) {
  check_dots_empty(...)
  check_given(missing(model), "model")
  check_given(missing(data), "data")
  model <- open_model(model)
  check_count(times, 2, 1e4)
  if (!is.null(control)) {
    check_class(control, "search_control", "search_control")
  }
  roles <- rlang::enquos(weights = weights, counts = counts, groups = groups)
  others <- list(data = data)
  request <- model_request(model, y, others, roles, parent.frame())
  request$arguments$control <- control
  job <- validation_job(request)
  check_same_outcome(job$input$outcome, model$outcome)
  job$units <- resampled_units(job)
  job$run <- run_resample
  seeds <- sample.int(.Machine$integer.max, times)
  plan <- Map(list, fold = seq_len(times), seed = seeds)
  report <- progress_reporter(control %||% search_control(), "Refitting")
  job$rounds <- if (!is.null(report)) progress_rounds
  refits <- lapply(run_folds(plan, job, report), `[[`, "model")
  inexact <- sum(!as.logical(pluck_each(refits, "exact")))
  if (inexact > 0 && model$exact) {
    warn_boolspec(c(
      "In {inexact} of {times} refits a search stopped at a limit, so it may
       have missed a column.",
      i = "Raise the limits in {.fn search_control}."
    ), class = "boolspec_inexact")
  }
  new_stability(model, refits, job$input)
}

# Workers are heard from only when they finish, so a progress bar needs rounds.
progress_rounds <- 10

check_same_outcome <- function(outcome, trained) {
  if (outcome$type != trained$type ||
        !setequal(outcome$classes, trained$classes)) {
    stop_boolspec(
      "The outcome {.var {trained$name}} must be of the kind that the model was
       fitted to, with the same classes."
    )
  }
}

# For each row of the job's input, the code of what is drawn as one.
resampled_units <- function(job) {
  units <- job$input$groups %||% job$copies %||% seq_len(job$input$rows)
  if (max(units) == 1) {
    stop_boolspec(
      "The rows are all in one group, so there is nothing to resample. Leave out
       {.arg groups} if they are independent."
    )
  }
  units
}

# Gives the `model`, NULL if there was nothing to learn, and the `remarks`.
run_resample <- function(fold, job) {
  set.seed(fold$seed)
  local_fold(job$input$facts)
  train <- if (is.null(job$input$counts) || !is.null(job$input$groups)) {
    resampled_input(job$input, job$units)
  } else {
    resampled_counts(job$input)
  }
  held <- holding_remarks(fit_fold(job, train), fold)
  list(model = held$value, remarks = held$remarks)
}

# A learner needs two groups to hold one out, so a draw of one is made again.
resampled_input <- function(input, units) {
  count <- max(units)
  repeat {
    drawn <- tabulate(sample.int(count, count, replace = TRUE), count)
    if (max(drawn) < count) break
  }
  input$groups <- units
  input_rows(input, rep.int(seq_along(units), drawn[units]))
}

# Past a million cases, rows still have counts (see repeat_rows()). A row drawn
# whole would stand for one case. Among so many, copies need no groups.
resampled_counts <- function(input) {
  input$counts <- as.double(stats::rpois(input$rows, input$counts))
  input_rows(input, input$counts > 0)
}
