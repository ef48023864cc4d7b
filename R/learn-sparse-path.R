# The sparse learner's problem, and its fits down a path of penalties (in C:
# src/learn/sparse.h). Losses and costs are in nats.

# `observed` has one column a total: 0/1 for classes. A quantity is scaled to
# the spread that makes its loss comparable, which `centre` and `unit` undo.
sparse_problem <- function(packed, input, settings, limits) {
  weights <- input$weights %||% rep(1, input$rows)
  problem <- list(
    packed = packed, weights = weights,
    is_logistic = input$outcome$type != "numeric",
    bases = rule_bases %in% settings$bases, max_order = settings$max_order,
    max_rules = settings$max_rules, least_side = min(5, 0.02 * sum(weights)),
    control = limits, centre = 0, unit = 1
  )
  if (problem$is_logistic) {
    problem$observed <- outer(input$y, search_targets(input$outcome), `==`) + 0
  } else {
    problem$centre <- outcome_means(input)
    problem$unit <- null_measures(null_totals(input), input)[["rmse"]] / 2
    problem$observed <- matrix((input$y - problem$centre) / problem$unit)
  }
  problem
}

# One column for each stage of a path. An XOR's conditions cost much more, so
# that it is taken only where it is clearly better.
sparse_penalties <- function(ridge, cost, condition_cost) {
  rbind(ridge, cost, condition_cost, 2 * condition_cost + 1.5)
}

# Fits `target` with the weight that is not `held_out`. With `given` rules it
# chooses among them and their neighbours, and does not search; the first few
# start in the totals that `start` names. Returns a list of:
#   fits       for each stage, a list with one sum for each total
#   loss       for each stage, on what was held out
#   objective  for each stage, what it minimised
#   stopped_by, stopped_order   of a search that met a limit
sparse_path <- function(problem, penalties, held_out = NULL,
                        target = problem$observed, given = no_rules,
                        start = integer()) {
  problem$weights <- problem$weights - (held_out %||% 0)
  .Call(ffi_sparse_path, c(problem, list(
    penalties = penalties, held_out = held_out, target = target, start = start,
    given = rules_request(NULL, given$basis, given$order, given$literal)
  )))
}

# One stage of a path as a sum of rules (learn-sum.R).
stage_sum <- function(path, stage) {
  sums <- lapply(path$fits[[stage]], sum_from_c)
  if (length(sums) == 1) sums[[1]] else bind_sums(sums)
}

stage_sizes <- function(path) {
  vapply(path$fits, function(fit) sum(lengths(lapply(fit, `[[`, "order"))), 0)
}

# What a sum predicts for each target.
sum_means <- function(sum, problem) {
  totals <- sum_totals(sum, problem$packed)
  if (!problem$is_logistic) {
    totals
  } else if (ncol(totals) == 1) {
    stats::plogis(totals)
  } else {
    exp(log_probabilities(totals, list(type = "multiclass"), 1))
  }
}

# The loss of the intercept alone, for each unit of weight.
null_loss <- function(problem) {
  if (!problem$is_logistic) {
    return(0.5)
  }
  shares <- colSums(problem$observed * problem$weights) / sum(problem$weights)
  shares <- c(shares, if (length(shares) == 1) 1 - shares)
  -sum(shares * log(pmax(shares, 1e-300)))
}

total_loss <- function(paths) {
  Reduce(`+`, lapply(paths, `[[`, "loss"))
}
