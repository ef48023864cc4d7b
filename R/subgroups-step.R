# The steps of find_subgroups() for one target. A job is a list of:
#   request     for the search, of that target alone and with all the rows
#   evidence    see subgroups-chance.R
#   y, cases    each row's outcome as in the evidence, and its number of cases
#   weights, whole_unit  see data-input.R
#   choices     how many conditions there were to choose from
#   orders      the highest order
#   lists       how many targets share `alpha`
#   alpha
#   search      see subgroup_searcher()

# A list of the subgroups, each as best_conjunction() gives it.
peel_subgroups <- function(job, top) {
  left <- rep(TRUE, length(job$y))
  subgroups <- list()
  while (length(subgroups) < top && min(job$y[left]) < max(job$y[left])) {
    subgroup <- next_subgroup(job, left)
    if (is.null(subgroup)) {
      break
    }
    subgroups <- c(subgroups, list(subgroup))
    left <- left & !subgroup$takes
  }
  subgroups
}

# The longest best rule that beats chance, as a whole and in each condition.
next_subgroup <- function(job, left) {
  order <- job$orders
  while (order > 0) {
    tried <- rules_by_size(job, left, order)
    if (length(tried) == 0) {
      return(NULL)
    }
    last <- tried[[length(tried)]]
    if (last$p_value > job$alpha) {
      order <- max(pluck_each(tried, "order")) - 1
    } else if (length(tried) > 1 && last$order < order) {
      # A smaller rule of its own order may have been passed over.
      order <- last$order
    } else if (needs_each_condition(job, last, left)) {
      return(last)
    } else {
      order <- last$order - 1
    }
  }
  NULL
}

# With a rare or skewed outcome, a few lucky rows can have a higher correlation
# than a real cause. So after a rule that chance explains comes the best of
# those at least twice as large, while any could still beat chance.
rules_by_size <- function(job, left, order) {
  support <- least_support(job$whole_unit * sum(job$cases[left]))
  tried <- list()
  while (support <= 0.5) {
    rule <- best_conjunction(job, left, order, support)
    if (is.null(rule)) {
      break
    }
    tried <- c(tried, list(rule))
    if (rule$p_value <= job$alpha) {
      break
    }
    share <- rule$statistics$support
    support <- hopeful_support(
      job, left, rule, 2 * max(support, min(share, 1 - share))
    )
  }
  tried
}

# Supports are tried in steps of this ratio.
support_step <- 1.1

# No rule that is still to come scores above `rule`. This is the least support,
# `from` or more, at which its score would beat chance; or Inf. Skipping the
# others spares most searches of a list's last step.
hopeful_support <- function(job, left, rule, from) {
  chance <- hoped_chance(job$y, job$cases, job$weights, left)
  score <- abs(rule$statistics$score)
  support <- from
  while (support <= 0.5) {
    above <- min(support * support_step, 0.5)
    least <- min(chance(above, score), chance(1 - above, score))
    if (adjusted_p(job, least, rule$order) <= job$alpha) {
      return(support)
    }
    support <- support * support_step
  }
  Inf
}

# NULL, or the rule as search_packed() gives it, with the rows that it `takes`
# of those `left`, and its `p_value`.
best_conjunction <- function(job, left, order, support) {
  request <- job$request
  request$weights <- (request$weights %||% 1) * as.double(left)
  request$settings[c("max_order", "min_support")] <- list(order, support)
  rule <- job$search(request)
  if (length(rule$order) == 0) {
    return(NULL)
  }
  rule$takes <- left & rule_holds(request$packed, "and", rule$literal)
  chance <- log_chance(job$evidence, rule$takes, left)
  rule$p_value <- adjusted_p(job, chance, rule$order)
  rule
}

# Bonferroni's: each order has an equal part of `alpha`, which its rules share.
# It covers every rule at once, and so any way of picking among them.
adjusted_p <- function(job, log_p, order) {
  rules <- lchoose(job$choices, order) + order * log(2)
  min(1, exp(log_p + rules + log(job$orders * job$lists)))
}

# Among the rows that meet its other conditions, each must pick better than the
# best of all conditions and their negations would by chance.
needs_each_condition <- function(job, rule, left) {
  rule$order == 1 || all(vapply(seq_len(rule$order), function(i) {
    others <- left & rule_holds(job$request$packed, "and", rule$literal[-i])
    log_chance(job$evidence, rule$takes, others) <=
      log(job$alpha / (2 * job$choices))
  }, NA))
}

# Once a search has run out of time the result is not exact anyway, and many
# more may follow. They get this share of the limit.
hurried_share <- 0.1

# `run(request)` searches, and `status()` sums up the searches so far.
subgroup_searcher <- function(control) {
  statuses <- list()
  run <- function(request) {
    if ("max_seconds" %in% pluck_each(statuses, "stopped_by")) {
      request$control$max_seconds <- hurried_share * request$control$max_seconds
    }
    found <- join_targets(search_anywhere(request, control), request)
    statuses[[length(statuses) + 1]] <<- found$status
    found
  }
  status <- function() {
    stopped <- Filter(function(one) !one$exact, statuses)
    whole <- c(stopped, statuses)[[1]]
    whole$nodes <- sum(pluck_each(statuses, "nodes"))
    whole$bound <- max(whole$bound, pluck_each(stopped, "bound"))
    whole$exact_order <-
      min(whole$exact_order, pluck_each(stopped, "exact_order"))
    whole$seconds_left <- sum(pluck_each(statuses, "seconds_left"))
    whole
  }
  list(run = run, status = status)
}
