# The one call into the search, for find_correlated() and the learners.

most_top <- 1e5
search_scores <- c("correlation", "covariance", "agreement")
# Without covariates the two are the same.
correlations <- c("correlation", "partial")

# What to search for, checked. `min_support` may still be NULL.
search_settings <- function(top, bases, min_order, max_order, score,
                            min_support, negations, redundant,
                            scores = search_scores) {
  check_count(max_order, allow_inf = TRUE)
  bases <- read_bases(bases, max_order)
  settings <- list(
    top = check_count(top, 1, most_top), bases = bases$bases,
    min_order = check_count(min_order),
    max_order = max_order,
    score = check_choice(score, scores),
    min_support =
      check_number(min_support, 0, 0.5, allow_null = TRUE),
    negations = check_flag(negations),
    redundant = check_flag(redundant)
  )
  settings$verdicts <- bases$verdicts
  if (min_order > max_order) {
    stop_boolspec(
      "{.arg min_order} ({min_order}) must not be above {.arg max_order}
       ({max_order})."
    )
  }
  settings
}

default_support <- function(settings, input) {
  if (!settings$score %in% correlations) {
    return(0)
  }
  least_support(input$whole_unit * whole_weight(input))
}

# Ten rows on each side, but no more than a twentieth of a small table.
least_support <- function(rows) {
  min(0.05, 10 / rows)
}

thesis_settings <- list(
  score = "agreement", min_order = 0, max_order = Inf, negations = FALSE,
  redundant = TRUE, min_support = 0
)

check_engine <- function(settings, control) {
  if (!identical(control$engine, "best_first")) {
    return(invisible())
  }
  tabled <- settings$bases[is_tabled(settings$bases)]
  if (length(tabled) > 0) {
    stop_boolspec(c(
      "{.code engine = \"best_first\"} can't search the basis
       {some_of(tabled)}.",
      i = "Leave it out of {.arg bases}, or use
           {.code engine = \"depth_first\"}."
    ))
  }
  needed <- c(thesis_settings, direction = "both")
  needed <- needed[names(needed) %in% names(settings)]
  wrong <- unlist(Map(`!=`, needed, settings[names(needed)]))
  if (any(wrong)) {
    stop_boolspec(c(
      "{.code engine = \"best_first\"} serves only the thesis's settings.",
      i = "Set {.code {settings_text(needed[wrong])}}, or use
           {.code engine = \"depth_first\"}."
    ))
  }
}

settings_text <- function(settings) {
  toString(paste(names(settings), "=", vapply(settings, deparse, "")))
}

# The classes that are each searched against the rest; none for a quantity.
search_targets <- function(outcome) {
  switch(outcome$type,
    binary = match(outcome$positive, outcome$classes),
    multiclass = seq_along(outcome$classes),
    numeric = integer()
  )
}

# To C, the partial score is a correlation that comes with covariates.
settings_for_c <- function(settings) {
  settings$verdicts <- searched_verdicts(settings)
  settings$bases <- rule_bases %in% settings$bases
  settings$score <- match(settings$score, search_scores, nomatch = 1L) - 1L
  settings$direction <-
    match(settings$direction %||% "both", c("lower", "both", "higher")) - 1L
  settings
}

# `limits` is from control_for_c(). Returns a list of:
#   basis, order, literal,  the rules, as new_rule_set() takes them
#   true_for
#   weakest                 for each rule, the literal whose loss costs least
#   statistics              for each rule: score, gain, support, mean_true,
#                           mean_false, and target (its search's number)
#   trace                   see join_traces()
#   status                  exact, exact_order, bound, nodes, stopped_by and
#                           seconds_left, over all the searches
search_packed <- function(packed, input, settings, limits) {
  request <- search_request(packed, input, settings, limits)
  join_targets(.Call(ffi_search, request), request)
}

# `y` is the classes, or without `targets` a list of quantities.
search_request <- function(packed, input, settings, limits) {
  targets <- search_targets(input$outcome)
  y <- if (length(targets) > 0) input$y else list(input$y)
  if (!is.null(input$fits)) {
    targets <- integer()
    y <- lapply(input$fits, `[[`, "residuals")
  }
  covariates <- NULL
  if (!is.null(input$fits) && settings$score == "partial") {
    weights <- row_shares(input)
    y <- Map(standard_residuals, y, input$fits, list(weights))
    covariates <- lapply(input$fits, covariates_for_c, input$design, weights)
  }
  list(
    packed = packed, y = y, targets = targets, weights = input$weights,
    covariates = covariates,
    settings = settings_for_c(settings), control = limits
  )
}

# The search takes weights at any scale, and adds short decimals exactly. So it
# gets them as they were typed, and ties are those that the user would expect.
typed_weights <- function(input) {
  weights <- input$case_weights * (input$counts %||% 1)
  if (length(weights) > 0 && is.finite(sum(weights))) weights else input$weights
}

join_targets <- function(results, request) {
  max_order <- request$settings$max_order
  found <- if (length(results) == 1) results[[1]] else stack_tables(results)

  statistics <- found[c("score", "gain", "support", "mean_true", "mean_false")]
  if (length(request$targets) > 0) {
    statistics$mean_true <- (statistics$mean_true + 1) / 2
    statistics$mean_false <- (statistics$mean_false + 1) / 2
  }
  sizes <- lengths(lapply(results, `[[`, "order"))
  statistics$target <- rep.int(seq_along(results), sizes)
  stopped <- found$stopped_by != "none"
  found <- with_named_bases(found, request$settings$verdicts)
  list(
    basis = found$basis, order = found$order, true_for = found$true_for,
    literal = found$literal, weakest = found$weakest, statistics = statistics,
    trace = join_traces(results),
    status = list(
      exact = !any(stopped),
      exact_order = max(0, min(max_order, found$exact_order[stopped])),
      bound = max(found$bound), nodes = sum(found$nodes),
      stopped_by = found$stopped_by[stopped][1],
      seconds_left = sum(found$seconds_left)
    )
  )
}
