# What the learners on data share: targets and limits.

# What a total estimates: the quantity, or +1 for its class and -1 otherwise.
target_values <- function(input, total) {
  if (input$outcome$type == "numeric") {
    return(input$y)
  }
  2 * (input$y == search_targets(input$outcome)[[total]]) - 1
}

# A learner's limit may be work, which takes about a nanosecond a unit.
inform_if_too_much <- function(packed, input, settings, limits) {
  if (is.finite(limits$max_work)) {
    limits$max_seconds <- limits$max_work / 1e9
    limits$threads <- 1
  }
  inform_if_hopeless(packed, input, settings, limits)
}

# A fold has a `share` of the user's limits, but the whole of the default one:
# if it missed the rules that all the rows give, they would look worthless.
fold_limits <- function(limits, share) {
  limits$max_nodes <- ceiling(share * limits$max_nodes)
  limits$max_seconds <- share * limits$max_seconds
  limits
}

# The first limit that a fold's search met, or NA.
folds_stopped_by <- function(fit) {
  limits <- as.character(fit$held_out$stopped_by)
  limits[!is.na(limits)][1]
}

warn_if_stopped <- function(fit, settings) {
  limit <- folds_stopped_by(fit)
  if (!fit$status$exact) {
    warn_inexact(fit$status, settings)
  } else if (!is.na(limit)) {
    warn_boolspec(c(
      "The search of a fold stopped at its limit, so the model may have too few
       rules, or probabilities that are too flat.",
      i = "For an exact result, raise
           {.arg {if (limit == 'max_work') 'max_seconds' else limit}} in
           {.fn search_control}."
    ), class = "boolspec_inexact")
  }
}

# A reporter for the part of the work from `from` to `to`.
report_part <- function(report, from, to) {
  if (!is.null(report)) function(done) report(from + done * (to - from))
}

# The search of the thesis's learners, checked with the user's `control`.
agreement_settings <- function(top, bases, max_order, control) {
  settings <- search_settings(
    top, bases,
    min_order = 0, max_order = highest_order(max_order, bases),
    score = "agreement", min_support = 0, negations = FALSE, redundant = TRUE
  )
  check_class(control, "search_control", "search_control")
  check_engine(settings, control)
  settings
}
