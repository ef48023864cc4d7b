# The result of find_correlated() and find_subgroups().

# Users save it, so these fields keep their meaning:
#   rules       the rule set (rule-table.R)
#   statistics  for each rule: see search_packed(). A target is a position in
#               outcome$classes if there are more than two, else 1. Also
#               `n_true`, `n_positive` (NA for a quantity), `weakest` (as text,
#               or NA) and after permutations `p_value`.
#   status      see search_packed(); also `seconds`, and after permutations
#               `permutations_stopped`
#   settings    the arguments that define the search. `adjust` (its terms, as
#               text), `permutations` and `positive` (among more than two
#               classes) and `verdicts` (search-bases.R) are there only if they
#               were used, and `is_part` only after `[`.
#   outcome     see data-outcome.R
#   data        rows, weight (their total, or NULL without weights), columns
#               (those with conditions), conditions, and outcome_mean: the
#               mean, or each target's share
#   notes       see encode-notes.R
#   origin      see outcome_origin(); absent in format 1
#   trace       absent unless it was asked for: see saved_trace()
#   trained_on  a `fingerprint` (confirm-fingerprint.R), and if `adjust` dropped
#               rows another `with_incomplete` ones; NULL in format 1
new_basis_search <- function(found, encoder, input, settings) {
  found$statistics$weakest <- weakest_text(found, encoder, settings)
  if (!is.null(input$all_classes)) {
    settings$positive <- input$outcome$positive
    input[c("outcome", "y")] <- input$all_classes
    found$statistics$target[] <- match(settings$positive, input$outcome$classes)
  }
  search <- list(
    format_version = current_format,
    rules = plain_rules(
      found_rule_set(encoder, found),
      # Every label is asked for, even those that say the same.
      if (settings$redundant) Inf else settings$min_order
    ),
    statistics = found$statistics, status = found$status, settings = settings,
    outcome = input$outcome,
    data = c(input_size(input), list(
      columns = length(unique(encoder$conditions$column)),
      conditions = length(encoder$conditions$column),
      outcome_mean = outcome_means(input)
    )),
    notes = encoder$notes, origin = input$origin
  )
  search$trace <- saved_trace(found[["trace"]], encoder)
  search$trained_on <- list(fingerprint = new_fingerprint(search$rules, input))
  given <- input$with_incomplete
  if (!is.null(given) && given$rows > input$rows) {
    search$trained_on$with_incomplete <- new_fingerprint(search$rules, given)
  }
  class(search) <- "basis_search"
  search
}

# Only for the rules that print() remarks on.
weakest_text <- function(found, encoder, settings) {
  is_idle <- has_idle_condition(found$statistics, found$order, settings)
  if (!any(is_idle)) {
    return(rep(NA_character_, length(is_idle)))
  }
  literal <- replace(as.integer(found$weakest), !is_idle, NA)
  distinct <- unique(literal[is_idle])
  literals_text(distinct, encoder)[match(literal, distinct)]
}

# `literal` is as in new_rule_set().
literals_text <- function(literal, encoder) {
  count <- length(literal)
  singles <- new_rule_set(encoder, rep("and", count), rep(1L, count), literal)
  rules_text(plain_rules(singles))
}

# A condition adds almost nothing if this share of the score, or less, goes
# with it. Trimming a few rows from a true rule gains about that much by chance.
idle_gain <- 0.03

# A list of every label is padded on purpose, so it gets no remarks.
has_idle_condition <- function(statistics, order, settings) {
  is_small <- statistics$gain <= idle_gain * abs(statistics$score)
  !settings$redundant & order > 1 & is_small %in% TRUE
}

outcome_means <- function(input) {
  vapply(searched_values(input), weighted_average, 0, input)
}
