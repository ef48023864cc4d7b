#' Find the separate subgroups in which an outcome is high or low
#'
#' Answers "what are the separate causes?". The best ten rules of
#' [find_correlated()] are often ten versions of one finding. This function
#' takes the best AND of conditions, sets its rows aside, and searches the rest,
#' until what is left is no better than chance.
#'
#' Read the list from the top: a row belongs to the first subgroup that fits it.
#' A subgroup shows where the outcome is unusual, which need not be why.
#'
#' # How a subgroup is chosen
#'
#' Each is exactly the best AND by correlation, of its order or less, among the
#' rows that those above it leave. Conditions are made once, from all the rows,
#' and may be negated. Each side of a rule has at least 10 of the rows left, or
#' 5% if that is less.
#'
#' * A condition stays only if it adds more than chance would: among the rows
#'   that meet the others, it must beat the best of all conditions at level
#'   `alpha`. If one does not, the best shorter rule is tried.
#' * With a rare or skewed outcome, the best rule may be a few lucky rows. If
#'   chance explains it, the best rule at least twice as large is tried, and so
#'   on. The subgroup is then the best of those as large as itself.
#' * The list ends when none of these beats chance, or at `top` subgroups.
#'
#' If a cause begins between two thresholds of a number, the rows that its
#' subgroup misses may come back as another. Give more `cuts`, or your own, in
#' [bool_encoding()].
#'
#' # The test of chance
#'
#' A subgroup's `p_value` compares it with the other rows that were left, and is
#' multiplied to allow for every rule and class searched (Bonferroni, with an
#' equal part for each order). So where the outcome has nothing to do with the
#' columns, at most `alpha` of studies find a subgroup, and usually far fewer.
#' Nothing is drawn at random.
#'
#' * Classes get Fisher's exact test, with `counts` as repeated rows.
#' * A quantity gets Chernoff's bound for draws from its own values, which
#'   allows for skew and outliers. A few huge values can hide a subgroup, so
#'   consider taking logarithms.
#' * With `groups`, the bound takes the rows of a group to be as dependent as
#'   they could be. So a subgroup must show in many groups.
#' * With `weights` that differ within a class, a subgroup must pass both with
#'   them and without.
#' * Thresholds by entropy count as all those that they were chosen from.
#'
#' The rates of the subgroups are those of winners, and so a little too extreme.
#' Measure them again on new rows, with [confirm_rules()].
#'
#' @inheritParams find_correlated
#' @param top A whole number: the most subgroups. With more than two classes and
#'   no `positive`, each class gets a list of its own.
#' @param direction A string: whether to seek subgroups where the outcome (the
#'   rate of the positive class, or the mean) is `"higher"` or `"lower"`.
#' @param max_order A whole number, or `Inf`: the most conditions in a subgroup.
#' @param alpha A number above 0 and below 1: the accepted chance of finding a
#'   subgroup in noise.
#' @param control The result of [search_control()]. Its limits hold for each of
#'   the searches, of which a subgroup takes one or more. After one has run out
#'   of time, the others get a tenth as long.
#' @return A list of class `basis_subgroups`, which has the methods of a
#'   [basis_search], with these differences:
#'   * In `predict()`, a row is `TRUE` only for the first subgroup that fits it
#'     (of each class, if there are several lists).
#'   * In `tidy()`, `n_true`, `n_positive`, `support`, `mean_true`, `lift` and
#'     `accuracy` are for the rows that a subgroup takes, out of all rows.
#'     `score`, `gain` and `p_value` compare those with the rows still left
#'     after it, whose rate or mean is `mean_false`.
#'   * `[` keeps the figures from the whole list, though in `predict()` the
#'     subgroups that were left out no longer take any rows.
#' @examples
#' # A log with two causes of failure, and a few failures without one
#' set.seed(1)
#' jobs <- data.frame(
#'   region = sample(c("east", "north", "west"), 5000, replace = TRUE),
#'   cached = runif(5000) < 0.5, retry = runif(5000) < 0.2,
#'   version = sample(1:6, 5000, replace = TRUE)
#' )
#' risk <- with(jobs, ifelse(
#'   region == "west" & retry, 0.3, ifelse(version > 5 & !cached, 0.15, 0.005)
#' ))
#' jobs$failed <- runif(5000) < risk
#'
#' causes <- find_subgroups(failed ~ ., jobs)
#' causes
#' colSums(predict(causes, jobs))
#'
#' # A table of counts: who was least likely to survive?
#' find_subgroups(Survived ~ ., as.data.frame(Titanic),
#'   counts = Freq, direction = "lower"
#' )
#' @export
find_subgroups <- function(x, y, ..., top = 10,
                           direction = c("higher", "lower"), max_order = 4,
                           alpha = 0.05, weights = NULL, counts = NULL,
                           groups = NULL, positive = NULL,
                           encoding = bool_encoding(),
                           control = search_control()) {
  started <- unclass(Sys.time())
  settings <- subgroup_settings(top, direction, max_order, alpha)
  check_class(control, "search_control", "search_control")
  if (identical(control$engine, "best_first")) {
    stop_boolspec(
      "{.code engine = \"best_first\"} can't search for subgroups. Use
       {.code engine = \"depth_first\"}."
    )
  }
  input <- read_adjusted(
    x, y, ...,
    roles = rlang::enquos(weights = weights, counts = counts, groups = groups),
    adjust = NULL, positive = positive
  )
  check_weights_meaning(input)
  settings$min_support <- default_support(settings, input)
  encoder <- fit_encoder(input, encoding)
  packed <- pack_input(encoder, input)

  report <- progress_reporter(control, "Searching")
  limits <- control_for_c(control, report, default_seconds)
  inform_if_hopeless(packed, input, settings, limits)
  searcher <- subgroup_searcher(control)
  jobs <- subgroup_jobs(packed, input, encoding, settings, limits, searcher$run)
  found <- join_subgroups(lapply(jobs, peel_subgroups, top), input)
  found$status <- searcher$status()
  if (found$status$exact) {
    found$status$exact_order <- max_order
  } else {
    warn_inexact(found$status, settings)
  }
  found$status$seconds <- unclass(Sys.time()) - started
  subgroups <- new_basis_search(found, encoder, input, settings)
  class(subgroups) <- c("basis_subgroups", class(subgroups))
  subgroups
}

subgroup_settings <- function(top, direction, max_order, alpha) {
  check_count(max_order, 1, allow_inf = TRUE)
  settings <- search_settings(
    top, "and", 1, max_order, "correlation", NULL, TRUE, FALSE
  )
  settings$direction <-
    check_choice(direction, c("higher", "lower"))
  if (!is.numeric(alpha) || !isTRUE(alpha > 0 & alpha < 1)) {
    stop_argument(alpha, "a number above 0 and below 1", "alpha")
  }
  c(settings, list(alpha = as.double(alpha)))
}

# One for each target: see subgroups-step.R.
subgroup_jobs <- function(packed, input, encoding, settings, limits, search) {
  # A shorter rule that points the other way must not hide the best one.
  settings[c("top", "redundant")] <- list(1, TRUE)
  request <- search_request(packed, input, settings, limits)
  request$weights <- typed_weights(input)
  choices <- length(packed$column)
  orders <- min(settings$max_order, choices)
  if (cuts_by_outcome(input, encoding)) {
    is_cut <- !input$predictors$type %in% c("logical", "nominal")
    choices <- choices + sum(is_cut) * case_count(input)
  }
  values <- searched_values(input)
  lapply(seq_along(values), function(k) {
    y <- values[[k]] * if (settings$direction == "higher") 1 else -1
    request$targets <- request$targets[seq_along(request$targets) == k]
    list(
      request = request, evidence = new_evidence(input, y), y = y,
      cases = row_cases(input), weights = input$weights,
      whole_unit = input$whole_unit,
      choices = choices, orders = orders, lists = length(values),
      alpha = settings$alpha, search = search
    )
  })
}

# The subgroups of each target as one search's rules, but for the status. The
# statistics also have `step`: each one's place in its list.
join_subgroups <- function(lists, input) {
  all <- unlist(lists, recursive = FALSE)
  target <- rep.int(seq_along(lists), lengths(lists))
  values <- searched_values(input)
  cases <- row_cases(input)
  taken <- function(amounts) vapply(all, function(x) sum(amounts[x$takes]), 0)
  statistics <- sapply(
    c("score", "gain", "mean_true", "mean_false"),
    function(name) vapply(all, function(x) x$statistics[[name]], 0),
    simplify = FALSE
  )
  n_positive <- vapply(seq_along(all), function(i) {
    sum((cases * values[[target[[i]]]])[all[[i]]$takes])
  }, 0)
  list(
    basis = rep("and", length(all)), order = pluck_each(all, "order"),
    literal = pluck_each(all, "literal"), weakest = pluck_each(all, "weakest"),
    statistics = c(statistics, list(
      support = taken(row_shares(input)), target = target,
      step = sequence(lengths(lists)),
      p_value = vapply(all, `[[`, 0, "p_value"), n_true = taken(cases),
      n_positive = only_for_classes(n_positive, input$outcome)
    ))
  )
}

is_subgroups <- function(x) {
  inherits(x, "basis_subgroups")
}

# Leaves each row true only for the first subgroup of each target that fits it.
# Where an earlier one is undecided, so is a later one that fits.
first_that_fits <- function(holds, target) {
  for (at in split(seq_along(target), target)) {
    is_free <- TRUE
    for (j in at) {
      fits <- holds[, j]
      holds[, j] <- is_free & fits
      is_free <- is_free & !fits
    }
  }
  holds
}

#' @export
predict.basis_subgroups <- function(object, newdata, ...) {
  holds <- NextMethod()
  first_that_fits(holds, object$statistics$target)
}
