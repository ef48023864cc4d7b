# When two classes follow an exact law, such as "a player has three in a row",
# fitting residuals can reach no mistakes by a long way round, and then has no
# reason to change. Covering finds the law directly: take the rule that is true
# for the most rows of one class and for none of the other, and repeat on the
# rows that are left.

# Gives a `fit`, if the long model makes no mistake, there is a cover, and its
# cost in validation is at most `cost`; and the `stops` of all its searches.
plainer_cover <- function(problem, folds, long_sum, cost) {
  is_positive <- problem$observed[, 1] == 1
  if (!problem$is_logistic || ncol(problem$observed) > 1 ||
        any((sum_totals(long_sum, problem$packed) > 0) != is_positive)) {
    return(NULL)
  }
  cover <- shortest_cover(problem, is_positive)
  stops <- cover$stops
  if (is.null(cover$rules)) {
    return(list(stops = stops))
  }
  paths <- list()
  for (held_out in folds) {
    used <- problem$weights > held_out
    part <- find_cover(problem, cover$side, used, problem$max_rules)
    stops <- c(stops, part$stops)
    path <- fit_cover(problem, part$rules %||% no_rules, held_out)
    paths <- c(paths, list(path))
  }
  loss <- total_loss(paths)
  size <- length(cover$rules$order)
  fit <- if (loss + rules_price(problem, folds, size, loss) <= cost) {
    list(
      sum = stage_sum(fit_cover(problem, cover$rules), 1),
      penalty = cover_penalty, fold_sums = lapply(paths, stage_sum, 1)
    )
  }
  list(fit = fit, stops = stops)
}

# The positive class's cover, unless the other class has a shorter one.
shortest_cover <- function(problem, is_positive) {
  first <- find_cover(problem, is_positive, TRUE, problem$max_rules)
  size <- length(first$rules$order)
  most <- if (size > 0) size - 1 else problem$max_rules
  second <- find_cover(problem, !is_positive, TRUE, most)
  best <- if (is.null(second$rules)) first else second
  best$stops <- c(first$stops, second$stops)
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

# Gives at most `most` `rules` that cover `side` among the `used` rows (NULL if
# it finds none), and the `stops` of its searches, for lowest_stop().
find_cover <- function(problem, side, used, most) {
  left <- side & used
  others <- !side & used
  rules <- no_rules
  stops <- list()
  while (any(left)) {
    found <- purest_rule(problem, left, others)
    if (!found$status$exact) {
      stops <- c(stops, list(search_stop(found$status)))
    }
    if (length(found$order) == 0) {
      break
    }
    rule <- found_rules(found)
    one <- list(rules = rule, intercept = 0, coefficients = 1)
    holds <- sum_totals(one, problem$packed)[, 1] == 1
    holds <- if (found$statistics$score > 0) holds else !holds
    # Later rules cover no more than this one.
    if (any(holds & others) ||
          sum(holds & left) * (most - length(rules$order)) < sum(left)) {
      break
    }
    rules <- join_rules(list(rules, rule))
    left <- left & !holds
  }
  is_cover <- !any(left) && length(rules$order) > 0
  list(side = side, rules = if (is_cover) rules, stops = stops)
}

search_stop <- function(status) {
  list(
    stopped_by = status$stopped_by,
    stopped_order = max(2, status$exact_order + 1)
  )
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
  search_packed(problem$packed, input, settings, problem$control)
}
