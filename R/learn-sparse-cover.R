# When two classes follow an exact law, such as "a player has three in a row",
# fitting residuals can reach no mistakes by a long way round, and then has no
# reason to change. Covering finds the law directly: take the rule that is true
# for the most rows of one class and for none of the other, and repeat on the
# rows that are left.

# A fit from a cover, if the long model makes no mistake, there is a cover, and
# its cost in validation is at most `cost`. Else NULL.
plainer_cover <- function(problem, folds, long_sum, cost) {
  is_positive <- problem$observed[, 1] == 1
  if (!problem$is_logistic || ncol(problem$observed) > 1 ||
        any((sum_totals(long_sum, problem$packed) > 0) != is_positive)) {
    return(NULL)
  }
  cover <- shortest_cover(problem, is_positive)
  if (is.null(cover)) {
    return(NULL)
  }
  paths <- lapply(folds, function(held_out) {
    used <- problem$weights > held_out
    rules <- find_cover(problem, cover$side, used, problem$max_rules)
    fit_cover(problem, rules %||% no_rules, held_out)
  })
  loss <- total_loss(paths)
  size <- length(cover$rules$order)
  if (loss + rules_price(problem, folds, size, loss) <= cost) {
    list(
      sum = stage_sum(fit_cover(problem, cover$rules), 1),
      penalty = cover_penalty, fold_sums = lapply(paths, stage_sum, 1)
    )
  }
}

shortest_cover <- function(problem, is_positive) {
  most <- problem$max_rules
  best <- NULL
  for (side in list(is_positive, !is_positive)) {
    rules <- find_cover(problem, side, TRUE, most)
    if (!is.null(rules)) {
      best <- list(side = side, rules = rules)
      most <- length(rules$order) - 1
    }
  }
  best
}

cover_penalty <- 1

# So little shrinkage that a second rule for the same rows never pays.
fit_cover <- function(problem, rules, held_out = NULL) {
  sparse_path(
    problem, sparse_penalties(0.004, cover_penalty, 0.1), held_out,
    given = rules, start = rep(1L, length(rules$order))
  )
}

# At most `most` rules that cover `side` among the `used` rows, or NULL.
find_cover <- function(problem, side, used, most) {
  left <- side & used
  others <- !side & used
  rules <- no_rules
  while (any(left)) {
    found <- purest_rule(problem, left, others)
    if (length(found$order) == 0) {
      return(NULL)
    }
    rule <- found_rules(found)
    one <- list(rules = rule, intercept = 0, coefficients = 1)
    holds <- sum_totals(one, problem$packed)[, 1] == 1
    holds <- if (found$statistics$score > 0) holds else !holds
    # Later rules cover no more than this one.
    if (any(holds & others) ||
          sum(holds & left) * (most - length(rules$order)) < sum(left)) {
      return(NULL)
    }
    rules <- join_rules(list(rules, rule))
    left <- left & !holds
  }
  if (length(rules$order) > 0) rules
}

# Each of the `others` outweighs all that is `left`.
purest_rule <- function(problem, left, others) {
  bases <- rule_bases[problem$bases]
  if (length(bases) > 1) {
    bases <- setdiff(bases, "xor")
  }
  settings <- list(
    top = 1, bases = bases, min_order = 1, max_order = problem$max_order,
    score = "agreement", min_support = 0, negations = TRUE, redundant = TRUE
  )
  input <- list(
    y = 2 * left - 1, weights = left + others * (sum(left) + 1),
    outcome = list(type = "numeric")
  )
  found <- search_packed(problem$packed, input, settings, problem$control)
  if (!found$status$exact) {
    # For fit_sparse(), which reports it whether or not a cover comes out.
    rlang::signal("", "boolspec_cover_stopped", stop = list(
      stopped_by = found$status$stopped_by,
      stopped_order = max(2, found$status$exact_order + 1)
    ))
  }
  found
}
