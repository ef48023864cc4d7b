#' Check rules on rows that they have not seen
#'
#' Rules are chosen because they look good in the training rows, so there they
#' look too good, and no ordinary interval or p-value holds. On other rows they
#' are terms like any others. `confirm_rules()` fits them there, and sets what
#' happens now beside what happened in training. Use it on rows that you put
#' aside, or on each new month.
#'
#' A model's rules are fitted together, with an intercept and any offset. A
#' search's rules are fitted each alone, without the covariates of `adjust`. The
#' regression is [glm()]'s for the outcome's family, or [survival::coxph()]'s.
#' With more than two classes, each is set against the rest. Rows where a rule
#' is undecided, for a missing value, are left out of its regression. So, for a
#' subgroup, are the rows that those above it take.
#'
#' With `weights` or `groups` the standard errors are robust (sandwich) ones,
#' which need some dozens of groups. The p-values are not adjusted for the
#' number of rules: see [p.adjust()].
#'
#' The training rows are refused, in any order. They are known by a few sums
#' that the object keeps, so a part of them, or a table that holds them among
#' others, is not noticed: keeping those out is up to you. Objects saved by
#' boolspec 0.1.0 have no such sums: they compare the number of rows and each
#' rule's share of them, and warn.
#'
#' @param object A [basis_model], or the result of a search such as
#'   [find_correlated()].
#' @param newdata A data frame, a matrix or a sparse `Matrix` with the columns
#'   that the rules use, and those of the outcome.
#' @param ... Must be empty.
#' @param y The outcome of the new rows, as a vector. `NULL` finds it in
#'   `newdata` by the formula.
#' @param weights,counts,groups Each a vector or a column's name, as in
#'   [find_correlated()]. Left out, they are the columns that training used; any
#'   that it had as vectors must be given. `NULL` says that the new rows have
#'   none.
#' @return A data frame with a row for each of `tidy(object)`:
#'   * `class`, with more than two, and `rule`.
#'   * `estimate`, `std.error`: the rule's effect in the new rows, on the scale
#'     of the link. `exp()` makes it an odds, rate or hazard ratio.
#'   * `conf.low`, `conf.high`: Wald's 95% interval, as from
#'     [confint.default()].
#'   * `p.value`: for no effect, as `summary()` of the regression gives it.
#'   * `n_true`: the new rows where the rule is true, or a ramp is above 0.
#'   * `mean_true`, `mean_true_before`: the mean outcome there, in the new rows
#'     and in training. That is the rate of the class, of successes, or for
#'     survival the share of rows with an event. Under a ramp each row counts by
#'     the ramp's value. For a linear term these and `n_true` are `NA`, and so
#'     is `mean_true_before` for a model of queries or of boolspec 0.1.0.
#'   * `note`: `NA`, or why the rule has no interval. It is `"constant"` in the
#'     new rows, `"follows from others"` above it, or `"separates"` the
#'     outcomes, alone or with others, so that its estimate is infinite; or
#'     there is a `"constant outcome"`.
#' @seealso [column_stability()], for how much a model owes to chance.
#' @examplesIf rlang::is_installed("MASS")
#' set.seed(1)
#' fit <- learn_sparse(type ~ ., MASS::Pima.te, max_rules = 3)
#' confirm_rules(fit, MASS::Pima.tr)
#'
#' found <- find_correlated(type ~ ., MASS::Pima.te, top = 3, max_order = 2)
#' confirm_rules(found, MASS::Pima.tr)
#' @export
confirm_rules <- function(object, newdata, ..., y = NULL, weights, counts,
                          groups) {
  check_dots_empty(...)
  check_given(missing(object), "object")
  check_given(missing(newdata), "newdata")
  refuse_interactions(object)
  if (!inherits(object, c("basis_model", "basis_search"))) {
    stop_argument(object, "a model or the result of a search", "object")
  }
  object <- open_saved(object)
  if (object$outcome$type == "survival") {
    check_installed("survival")
  }
  roles <- rlang::enquos(weights = weights, counts = counts, groups = groups)
  roles <- Filter(Negate(rlang::quo_is_missing), as.list(roles))
  input <- confirming_input(object, newdata, y, roles, parent.frame())
  check_unseen(object, newdata, input)
  check_weights_meaning(input)
  terms <- if (inherits(object, "basis_model")) {
    model_claims(object, newdata)
  } else {
    search_claims(object, newdata)
  }
  terms$values <- terms$values[input$kept, , drop = FALSE]
  confirmed_table(terms, object$rules, input)
}

check_unseen <- function(object, newdata, input) {
  known <- object$trained_on
  is_old <- is.null(known) && is.null(object[["queries"]])
  is_seen <- c(is_old && has_old_figures(object, newdata, input), vapply(
    Filter(length, known[c("fingerprint", "with_incomplete")]),
    is_fingerprint_of, NA, object$rules, newdata, input
  ))
  if (any(is_seen)) {
    stop_boolspec(c(
      "{.arg newdata} holds the very rows that the rules were found in, where
       they are bound to look good.",
      i = "Put some rows aside before fitting, or use later ones. With no others
           at hand, see {.fn cross_validate} or {.arg permutations}."
    ))
  }
  if (is_old) {
    warn_boolspec(c(
      "The object was saved by boolspec 0.1.0, so it knows its training rows
       only by their number and its rules' shares of them.",
      i = "The intervals and p-values hold only if none of these rows is one."
    ))
  }
}

# Format 1 has no fingerprint, but has the number of rows and each rule's share
# of their weight. Those weights are lost, so with any the number must do.
has_old_figures <- function(object, newdata, input) {
  size <- object[["fit"]] %||% object[["data"]]
  if (!isTRUE(size$rows == input$rows)) {
    return(FALSE)
  }
  support <- object[["support"]] %||% object$statistics$support
  values <- rules_values(object$rules, newdata, "false")
  shares <- colMeans(values[input$kept, , drop = FALSE])
  !is.null(size[["weight"]]) || isTRUE(all.equal(unname(shares), support))
}

# Claims are the rules' `values` in the new rows, and for each row of tidy() its
# `rule`, `total`, mean outcome `before`, and the `regression` that it is in.
model_claims <- function(model, newdata) {
  terms <- model_terms(model)
  list(
    values = rules_values(model$rules, newdata, "unknown"),
    rule = terms[, 1], total = terms[, 2], regression = terms[, 2],
    before = model$trained_on$mean_true[terms] %||% rep(NA_real_, nrow(terms))
  )
}

search_claims <- function(search, newdata) {
  found <- search$statistics
  each <- seq_along(found$target)
  values <- unname(stats::predict(search, newdata)) + 0
  if (inherits(search, "basis_subgroups")) {
    # Each class has a list of its own.
    for (own in split(each, found$target)) {
      check_from_first(found$step[own])
      values[, own] <- among_rows_left(values[, own, drop = FALSE])
    }
  }
  list(
    values = values, rule = each, total = found$target, regression = each,
    before = found$mean_true
  )
}

check_from_first <- function(steps) {
  if (any(steps != seq_along(steps))) {
    stop_boolspec(c(
      "A subgroup is checked among the rows that those above it leave, so they
       must all be there, in order.",
      i = "Confirm the whole list, and then take the rows that you want."
    ))
  }
}

# Beside the rows of stronger subgroups, a real one could look like its reverse.
among_rows_left <- function(values) {
  is_taken <- logical(nrow(values))
  for (i in seq_len(ncol(values))) {
    values[is_taken, i] <- NA
    is_taken <- !values[, i] %in% 0
  }
  values
}

confirmed_table <- function(claims, rules, input) {
  count <- length(claims$rule)
  fit <- list(
    estimate = double(count), std.error = double(count),
    p.value = double(count), note = character(count)
  )
  for (at in split(seq_len(count), claims$regression)) {
    values <- claims$values[, claims$rule[at], drop = FALSE]
    own <- regress_rules(values, input, claims$total[[at[[1]]]])
    fit <- Map(replace, fit, list(at), own)
  }
  holds <- replace(claims$values, is.na(claims$values), 0)
  holds[, rules$basis %in% unbounded_bases] <- NA
  reach <- stats::qnorm(0.975) * fit$std.error
  classes <- outcome_family(input$outcome)$total_names
  list2DF(c(
    if (!is.null(classes)) list(class = classes[claims$total]),
    list(
      rule = rules_text(rules)[claims$rule], estimate = fit$estimate,
      std.error = fit$std.error, conf.low = fit$estimate - reach,
      conf.high = fit$estimate + reach, p.value = fit$p.value,
      n_true = colSums((holds > 0) * (input$counts %||% 1))[claims$rule],
      mean_true = means_where(holds, input)[cbind(claims$rule, claims$total)],
      mean_true_before = claims$before, note = fit$note
    )
  ))
}
