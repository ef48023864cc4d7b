# How learn_sparse() gets from a problem to a short sum of rules.
#
# 1. A long model: many cheap rules, strongly shrunk. That predicts best.
#    Validation chooses the shrinkage.
# 2. A short model, fitted to what the long ones predict. Those targets have
#    little noise, so few rules carry nearly all of it. Validation chooses the
#    penalty on rules.
# 3. Where the data has no noise, a cover (learn-sparse-cover.R) may say the
#    same more plainly.

sparse_folds <- 4
shrinkages <- 2^(6:-6)

# Validation asks for this little shrinkage only when there is hardly any noise.
is_noiseless <- function(shrinkage) shrinkage <= 1 / 8

# The share of the observed outcome in the short model's targets.
observed_share <- 0.25

# The weight that each fold holds out. With many rows, two folds tell enough.
held_out_weights <- function(input, weights) {
  fold <- input_folds(input, sparse_folds)
  lapply(seq_len(if (input$rows > 5000) 2 else max(fold)), function(k) {
    (fold == k) * weights
  })
}

long_penalties <- function(shrinkage) {
  sparse_penalties(shrinkage, 0.02 * shrinkage, 0.6 * shrinkage)
}

short_penalties <- function(penalty, shrinkage) {
  sparse_penalties(min(1, shrinkage / 4), penalty, 2 * penalty)
}

# From where few rules pay down to `last`, halving.
penalty_ladder <- function(last) {
  last * 2^(max(0, ceiling(log2(12 / last))):0)
}

held_out_null_loss <- function(problem, folds) {
  null_loss(problem) * sum(vapply(folds, sum, 0))
}

# The held-out loss that so many rules must save to be worth reading. On small
# data chance alone saves some, most of all between no rules and a few.
rules_price <- function(problem, folds, rules, best_loss) {
  loss <- held_out_null_loss(problem, folds)
  # A quantity's loss is in units of its variance, not of its noise.
  unit <- if (problem$is_logistic) 1 else min(1, 10 * best_loss / loss)
  unit * (max(3e-4 * loss, 0.1) * rules + 2 * pmin(rules, 1))
}

# `sums` has each fold's, and last the one from all the rows.
fit_long <- function(problem, folds, report) {
  paths <- lapply(seq_along(folds), function(k) {
    problem <- with_progress(problem, report, k - 1, folds)
    sparse_path(problem, long_penalties(shrinkages), folds[[k]])
  })
  stage <- which.min(total_loss(paths))
  problem <- with_progress(problem, report, length(folds), folds)
  whole <- sparse_path(problem, long_penalties(shrinkages[seq_len(stage)]))
  paths <- c(paths, list(whole))
  c(lowest_stop(paths), list(
    shrinkage = shrinkages[[stage]], sums = lapply(paths, stage_sum, stage)
  ))
}

# The folds' rules go into the model too, so a stop in any path counts.
lowest_stop <- function(paths) {
  orders <- vapply(paths, function(path) {
    if (path$stopped_by == "none") Inf else path$stopped_order
  }, 0)
  paths[[which.min(orders)]][c("stopped_by", "stopped_order")]
}

# Fits the mean prediction of the `sums`, down the `ladder` from no rules.
# Rules that help only together are missed that way, and an exact law is often
# made of such. So without noise it also goes up the ladder from the last sum's
# rules, and takes the better fit at each of the `wanted` stages.
condense <- function(problem, sums, shrinkage, ladder, held_out = NULL,
                     wanted = seq_along(ladder)) {
  means <- Reduce(`+`, lapply(sums, sum_means, problem)) / length(sums)
  target <- means + observed_share * (problem$observed - means)
  last <- sums[[length(sums)]]
  terms <- unname(which(as.matrix(last$coefficients) != 0, arr.ind = TRUE))
  others <- lapply(sums[-length(sums)], `[[`, "rules")
  given <- join_rules(c(list(found_subset(last$rules, terms[, 1])), others))
  fit <- function(ladder, start) {
    penalties <- short_penalties(ladder, shrinkage)
    sparse_path(problem, penalties, held_out, target, given, start)
  }

  path <- fit(ladder, integer())
  if (is_noiseless(shrinkage)) {
    lead_in <- min(ladder) / c(4, 2)
    stages <- rev(wanted)
    upward <- fit(c(lead_in, ladder[stages]), terms[, 2])
    at <- length(lead_in) + seq_along(stages)
    is_better <- upward$objective[at] < path$objective[stages]
    for (field in c("fits", "loss")) {
      path[[field]][stages[is_better]] <- upward[[field]][at[is_better]]
    }
  }
  path
}

tune_penalty <- function(problem, folds, long, report) {
  ladder <- penalty_ladder(min(1, long$shrinkage) / 16)
  paths <- lapply(seq_along(folds), function(k) {
    problem <- with_progress(problem, report, k - 1, folds)
    condense(problem, long$sums[k], long$shrinkage, ladder, folds[[k]])
  })
  sizes <- Reduce(`+`, lapply(paths, stage_sizes)) / length(paths)
  loss <- total_loss(paths)
  cost <- loss + rules_price(problem, folds, sizes, min(loss))
  # A small saving may be chance, so it earns only one rule a unit of loss.
  saved <- max(loss[[1]], held_out_null_loss(problem, folds)) - min(loss)
  stage <- max(1, which(sizes[seq_len(which.min(cost))] <= saved))
  list(
    penalty = ladder[[stage]], cost = cost[[stage]],
    fold_sums = lapply(paths, stage_sum, stage)
  )
}

# Returns the `sum`, its `penalty` and `shrinkage`, the `folds` and, if the
# penalty was tuned, their `fold_sums`; and what stopped a search, if anything.
fit_sparse <- function(problem, input, penalty, report) {
  folds <- held_out_weights(input, problem$weights)
  # The long paths share the user's limits on searching.
  for (limit in c("max_nodes", "max_seconds")) {
    problem$control[[limit]] <- problem$control[[limit]] / (length(folds) + 1)
  }
  long <- fit_long(problem, folds, report_part(report, 0, 0.5))

  report <- report_part(report, 0.5, 1)
  fit <- if (is.null(penalty)) {
    tune_penalty(problem, folds, long, report)
  } else {
    list(penalty = penalty)
  }
  problem <- with_progress(problem, report, length(folds), folds)
  may_cover <- is.null(penalty) && is_noiseless(long$shrinkage) &&
    long$stopped_by == "none"
  cover <- if (may_cover) {
    plainer_cover(problem, folds, rev(long$sums)[[1]], fit$cost)
  }
  if (is.null(cover$fit)) {
    ladder <- penalty_ladder(max(fit$penalty, 1e-4))
    last <- length(ladder)
    path <- condense(problem, long$sums, long$shrinkage, ladder, NULL, last)
    fit$sum <- stage_sum(path, last)
  }
  c(
    cover$fit %||% fit, lowest_stop(c(list(long), cover$stops)),
    list(shrinkage = long$shrinkage, folds = folds)
  )
}

# Moves the progress bar to where `done` paths are finished, of one for each
# fold and one for all the rows. The searches of the next path hold it there.
with_progress <- function(problem, report, done, folds) {
  if (!is.null(report)) {
    share <- done / (length(folds) + 1)
    report(share)
    problem$control$report <- function(...) report(share)
  }
  problem
}
