# The exact search, as the sparse learner uses it: on what a fit leaves
# unexplained, to find rules whose conditions show nothing one at a time.

# Keeps the user's limits, which all the searches share, and the first `stop`.
new_searcher <- function(settings, limits) {
  list2env(list(settings = settings, limits = limits, stop = NULL))
}

# `packed` is as in encode-pack.R, and `fit` is from fit_terms(). Gives the best
# rules of one order, with the `gain` in nats that each promises.
search_residuals <- function(searcher, packed, fit, order, top) {
  rows <- seq_len(packed$rows)
  gradient <- fit$gradient[rows]
  weights <- damped_curvature(fit)[rows]
  y <- ifelse(weights > 0, gradient / weights, 0)
  squares <- sum(weights * (y - sum(gradient) / sum(weights))^2)
  if (!isTRUE(squares > 0)) {
    return(list(order = integer(), literal = integer(), gain = double()))
  }
  found <- run_search(searcher, packed, y, weights, list(
    top = top, min_order = order, max_order = order, score = "correlation"
  ))
  c(found, list(gain = found$statistics$score^2 * squares / 2))
}

damped_curvature <- function(fit) {
  fit$curvature + damping * abs(fit$gradient)
}

run_search <- function(searcher, packed, y, weights, settings) {
  defaults <- list(
    bases = searcher$settings$bases, min_support = 0, negations = TRUE,
    redundant = FALSE
  )
  settings <- utils::modifyList(defaults, settings)
  settings$verdicts <- searcher$settings$verdicts
  input <- list(y = y, weights = weights, outcome = list(type = "numeric"))
  limits <- searcher$limits
  # Single conditions go with any basis, and cost no more than reading the data.
  if (settings$max_order == 1) {
    settings$bases <- plain_basis(settings$bases)
    limits[c("max_nodes", "max_seconds")] <- Inf
  }
  started <- proc.time()[["elapsed"]]
  found <- search_packed(packed, input, settings, limits)
  if (settings$max_order > 1) {
    seconds <- proc.time()[["elapsed"]] - started
    searcher$limits$max_seconds <- max(limits$max_seconds - seconds, 0)
    searcher$limits$max_nodes <- max(limits$max_nodes - found$status$nodes, 1)
  }
  if (!found$status$exact && is.null(searcher$stop)) {
    searcher$stop <- list(
      by = found$status$stopped_by,
      order = max(
        settings$min_order, found$status$exact_order + 1,
        min(settings$max_order, 2)
      )
    )
  }
  found
}

# The basis of a rule of one condition.
plain_basis <- function(bases) {
  c(intersect(rule_bases, bases), "and")[[1]]
}

# The gain of the best single condition of each column that `packed` has.
column_gains <- function(searcher, packed, fit, count) {
  found <- search_residuals(searcher, packed, fit, 1, min(count, most_top))
  replace(double(count), packed$column[abs(found$literal)], found$gain)
}

# The most conditions that a search of this order covers in `work` nanoseconds.
# Each set of them may cost `more`.
affordable_conditions <- function(order, rows, work, more = 0) {
  sets <- work / (set_work(order, rows, is_weighted = TRUE) + more)
  floor((sets * factorial(order))^(1 / order)) + order
}

# About the nats that the best rule of a search gains by chance.
chance_gain <- function(conditions, order) {
  lchoose(conditions, order) + order * log(2)
}

# The conditions that are searched: each level and code, and the quartiles of
# each number. The student moves thresholds by itself. All but the outer
# quartiles of a number with many values are `is_main`.
searched_conditions <- function(grid) {
  each <- lapply(seq_along(grid$knots), column_conditions, grid)
  bins <- lapply(each, `[[`, "bins")
  features <- new_features(
    rep.int(seq_along(bins), lengths(bins)), c(list(), unlist(bins, FALSE))
  )
  list(
    factors = features$factors, is_main = pluck_each(each, "is_main"),
    rows = grid$real,
    bits = matrix(feature_bits(features, grid), ncol = length(features$order))
  )
}

column_conditions <- function(i, grid) {
  bin <- seq_len(bin_count(grid, i))
  knots <- length(grid$knots[[i]])
  sizes <- as.integer(grid$bins[[i]][seq_len(grid$real)]) + 1L
  sizes <- tabulate(sizes, length(bin))
  below <- cumsum(sizes)[seq_len(knots)] / sum(sizes[seq_len(knots + 1)])
  cuts <- which(bitwAnd(grid$uses[[i]], knot_cuts) > 0 & below > 0 & below < 1)
  is_main <- rep(TRUE, length(cuts))
  if (length(cuts) > 3) {
    nearest <- function(share) which.min(abs(below[cuts] - share))
    quartiles <- cuts[c(nearest(0.25), nearest(0.5), nearest(0.75))]
    cuts <- unique(quartiles)
    is_main <- cuts == quartiles[[2]]
  }
  last <- length(bin) - !grid$tests_missing
  codes <- which(sizes > 0 & sizes < grid$real & bin > knots + 1 & bin <= last)
  if (length(codes) == 2 && sum(sizes[codes]) == grid$real) {
    codes <- codes[[2]]
  }
  above <- lapply(cuts, function(k) bin > k & bin <= knots + 1)
  others <- c(middle_bins(above, grid$has_middle[i]), lapply(codes, `==`, bin))
  list(bins = c(above, others), is_main = c(is_main, rep(TRUE, length(others))))
}

# A variant's heterozygotes lie between its two thresholds.
middle_bins <- function(above, has_middle) {
  if (isTRUE(has_middle) && length(above) == 2) list(above[[1]] & !above[[2]])
}

packed_conditions <- function(conditions, at = seq_along(conditions$is_main)) {
  list(
    rows = conditions$rows, column = conditions$factors$column[at],
    bits = c(conditions$bits[, at]), plain_negation = rep(TRUE, length(at))
  )
}

found_features <- function(found, conditions, at) {
  factors <- take(conditions$factors, at[abs(found$literal)])
  negated <- (found$literal < 0) != rep(found$basis == "or", found$order)
  factors$bins[negated] <- lapply(factors$bins[negated], `!`)
  is_parity <- found$basis %in% "xor"
  table <- vapply(found$true_for, verdict_table, 0L)
  new_features(factors$column, factors$bins, found$order, is_parity, table)
}

# Which conditions a search of this order takes. It may cost about as much as
# the rest of the learner, so on a wide table it takes those of the columns of
# highest `priority`. One that `is_thorough` takes every main condition first,
# where that can be done at `more` work for each set.
affordable_places <- function(conditions, priority, order,
                              is_thorough = FALSE, more = 0) {
  rows <- conditions$rows
  ranked <- order(-priority[conditions$factors$column], !conditions$is_main)
  work <- least_search_work +
    rows * as.double(length(priority)) * work_a_cell[[1 + (order > 2)]]
  count <- affordable_conditions(order, rows, work)
  main <- ranked[conditions$is_main[ranked]]
  most <- affordable_conditions(order, rows, thorough_work, more)
  if (is_thorough && length(main) <= most) {
    ranked <- union(main, ranked)
    count <- max(count, length(main))
  }
  sort(utils::head(ranked, count))
}

# The best `features` of each order from 2, with their `gain` and what `chance`
# would give.
search_features <- function(searcher, conditions, fit, priority,
                            is_thorough = FALSE) {
  result <- list(features = new_features(), gain = double(), chance = double())
  highest <- min(searcher$settings$max_order, length(conditions$is_main))
  for (order in seq_len(highest)[-1]) {
    more <- tabled_work(order, searcher$settings)
    at <- affordable_places(conditions, priority, order, is_thorough, more)
    found <- search_residuals(
      searcher, packed_conditions(conditions, at), fit, order, searched_rules
    )
    if (length(found$order) > 0) {
      result$features <-
        bind_features(result$features, found_features(found, conditions, at))
      result$gain <- c(result$gain, found$gain)
      chance <- rep(chance_gain(length(at), order), length(found$gain))
      result$chance <- c(result$chance, chance)
    }
  }
  result
}
