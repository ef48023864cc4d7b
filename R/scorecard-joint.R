# A rule on several columns, as a part of a scorecard (scorecard-rows.R).
#
# Each of its rows asks for the rule's plain conditions, and for each ramp to be
# past some level. Rows overlap and their points add up. So a product of ramps
# needs about as many as a single ramp, where a grid would need their square.
# All have the rule's sign, so a monotone model stays monotone.
#
# `corners` is a matrix of those levels: one row a row, one column a ramp.
# Errors are worked out as if the ramps were independent, and then multiplied by
# the `scale` that gives the rule its true mean.

# A new row is sought among this many, spread over all the levels.
scattered_corners <- 200
# After that, up to this many of the rows are placed afresh, in turn.
most_corner_moves <- 8
most_joint_rows <- 200
# The largest error is sought in no more cells than this.
most_error_cells <- 1e6

joint_part <- function(i, model, weights, height) {
  rule <- rules_subset(model$rules, i)
  at <- take_runs(model$rules$condition, model$rules$order, i)
  own <- take(model$rules$conditions[names(bin_tests(character()))], at)
  sloped <- unique(own$column[own$operator == "ramp"])
  is_stepped <- own$column %in% sloped & own$operator %in% amount_operators
  # A rule that is 0 in most rows can do with higher, and so rounder, steps.
  reach <- min(2^length(sloped) * model$means[[i]], 1)
  height <- height / (abs(weights[[i]]) * sqrt(reach))
  ramps <- lapply(stats::setNames(nm = sloped), function(j) {
    rule$condition <- rule$condition[is_stepped & own$column == j]
    rule$order <- length(rule$condition)
    ramp_levels(rules_subset(rule, 1), j, height, model)
  })
  add_corner(list(
    plain = take(own, !is_stepped), ramps = ramps,
    basis = if (length(ramps) > 0) "and" else rule$basis,
    true_for = rule$true_for[[1]],
    size = abs(weights[[i]]), sign = sign(weights[[i]]),
    mean = model$means[[i]],
    scale = model$means[[i]] / prod(pluck_each(ramps, "mean")),
    corners = matrix(0, 0, length(ramps)), grow = add_corner, rows = joint_rows
  ))
}

# `factor` is a rule's ramps and thresholds on column `j`. It has one peak, so
# it is past a level in one range. For each level this gives the `tests` of that
# range, and its `mass` and `sum` (scorecard-steps.R). `low` and `high` are for
# the values at each level alone, after those at none.
ramp_levels <- function(factor, j, height, model) {
  measured <- amount_steps(factor, 1, height, model)
  steps <- measured$steps
  middle <- steps$low + steps$high
  level <- match(middle, sort(unique(c(0, middle)))) - 1
  levels <- seq_len(max(level, 1))
  if_missing <- all(factor$conditions$if_missing)
  absent <- if_missing * max(1 - sum(steps$mass), 1 / most_range_rows)
  past <- outer(level, levels, `>=`)
  # Missing values that pass have the value 1, and are past every level.
  group <- c(0, level, max(levels))
  list(
    tests = lapply(levels, function(k) {
      in_column(span_tests(steps, which(past[, k]), if_missing), j)
    }),
    mass = pmax(colSums(past * steps$mass) + absent, .Machine$double.eps),
    sum = colSums(past * steps$sum) + absent,
    mean = max(sum(steps$sum) + absent, .Machine$double.eps),
    square = sum(steps$square) + absent,
    low = tapply(c(0, steps$low, 1), group, min),
    high = tapply(c(0, steps$high, if_missing), group, max),
    usual = c(measured$usual, list(level = level[measured$usual$step]))
  )
}

# The range of the steps `at`, which is empty if there are none.
span_tests <- function(steps, at, if_missing) {
  ends <- if (length(at) > 0) range(at) else 2:1
  lower <- take(steps, ends[[1]] - 1)
  upper <- take(steps, setdiff(ends[[2]], length(steps$at)))
  bin_tests(
    range_operators(lower, upper), c(lower$at, upper$at),
    if_missing = if_missing
  )
}

add_corner <- function(part) {
  count <- nrow(part$corners)
  if (count == most_joint_rows) {
    return(part)
  }
  sizes <- lengths(lapply(part$ramps, `[[`, "mass"), use.names = FALSE)
  # Multiples of unrelated irrational numbers spread evenly, and need no seed.
  turns <- 2^(seq_along(sizes) / (length(sizes) + 1))
  places <- outer(count * scattered_corners + seq_len(scattered_corners), turns)
  scattered <- 1 + floor(places %% 1 * rep(sizes, each = scattered_corners))
  part <- best_corner(part, part$corners, scattered)
  moves <- if (length(sizes) > 0) min(2 * count + 2, most_corner_moves) else 0
  for (move in seq_len(moves)) {
    # Each differs from the oldest row in the level of one ramp.
    near <- part$corners[rep(1, sum(sizes)), , drop = FALSE]
    near[cbind(seq_len(sum(sizes)), rep(seq_along(sizes), sizes))] <-
      sequence(sizes)
    part <- best_corner(part, part$corners[-1, , drop = FALSE], near)
  }
  part$drifts <- Map(corner_drift, part$ramps, seq_along(sizes), list(part))
  part
}

# The mean error along the `j`th ramp.
corner_drift <- function(ramp, j, part) {
  others <- part$ramps[-j]
  points <- part$points *
    corner_products(others, part$corners[, -j, drop = FALSE], "mass")
  errors <- drop(outer(ramp$usual$level, part$corners[, j], `>=`) %*% points) -
    part$size * prod(pluck_each(others, "mean")) * ramp$usual$sum
  usual_drift(part$sign * part$scale * errors, ramp$usual)
}

# The part with the rows `kept` and the best of the `candidates`. For each of
# those, all the points are fitted by least squares and rounded.
best_corner <- function(part, kept, candidates) {
  gram <- corner_overlaps(part$ramps, kept, kept)
  cross <- corner_overlaps(part$ramps, kept, candidates)
  inverse <- if (nrow(kept) > 0) solve(gram, tol = 0) else gram
  aims <- part$size * corner_products(part$ramps, kept, "sum")
  aim <- part$size * corner_products(part$ramps, candidates, "sum")
  mass <- corner_products(part$ramps, candidates, "mass")
  shared <- inverse %*% cross
  novelty <- mass - colSums(cross * shared)
  own <- (aim - colSums(shared * aims)) / novelty
  others <- round(drop(inverse %*% aims) - shared * rep(own, each = nrow(kept)))
  own <- round(own)
  errors <- part$size^2 * prod(pluck_each(part$ramps, "square")) +
    colSums(others * (gram %*% others - 2 * aims)) +
    own * (own * mass + 2 * colSums(others * cross) - 2 * aim)
  is_new <- novelty > sqrt(.Machine$double.eps) * mass
  usable <- which(is_new & own >= 0 & colSums(others < 0) == 0)
  best <- usable[which.min(errors[usable])]
  if (length(best) > 0) {
    part$corners <- rbind(kept, candidates[best, , drop = FALSE])
    part$points <- c(others[, best], own[[best]])
    part$variance <- part$scale * max(errors[[best]], 0)
  }
  part
}

# For each corner, the product over the ramps of a `field` at its level.
corner_products <- function(ramps, corners, field) {
  products <- rep(1, nrow(corners))
  for (j in seq_along(ramps)) {
    products <- products * ramps[[j]][[field]][corners[, j]]
  }
  products
}

# The mass that each corner of `a` shares with each of `b`.
corner_overlaps <- function(ramps, a, b) {
  products <- matrix(1, nrow(a), nrow(b))
  for (j in seq_along(ramps)) {
    level <- pmax.int(a[, j], rep(b[, j], each = nrow(a)))
    products <- products * ramps[[j]]$mass[level]
  }
  products
}

joint_rows <- function(part) {
  corners <- part$corners
  # The intercept makes up for what the rows miss on average.
  shift <- part$size * part$mean -
    part$scale * sum(part$points * corner_products(part$ramps, corners, "mass"))
  sorted <- do.call(order, c(asplit(corners, 2), list(part$points)))
  list(
    conditions = lapply(sorted, function(k) {
      tests <- Map(function(x, at) x$tests[[at]], part$ramps, corners[k, ])
      tests <- Reduce(bind_tables, tests, part$plain)
      take(tests, order(tests$column))
    }),
    basis = part$basis, true_for = part$true_for,
    points = part$sign * part$points[sorted], shift = part$sign * shift,
    error = range(part$sign * (shift + joint_error(part)))
  )
}

# The least and the most by which the rows' points exceed the rule's. They are
# constant in each cell of the grid that the corners' levels make.
joint_error <- function(part) {
  edges <- lapply(asplit(part$corners, 2), function(x) sort(unique(c(0, x))))
  if (prod(lengths(edges)) > most_error_cells) {
    return(c(-part$size, sum(part$points)))
  }
  grid <- function(each) c(Reduce(outer, each, 1))
  ends <- Map(function(field, end) {
    grid(Map(function(ramp, at) {
      tapply(ramp[[field]], findInterval(seq_along(ramp$low) - 1, at), end)
    }, part$ramps, edges))
  }, c("low", "high"), c(min, max))
  points <- 0
  for (k in seq_along(part$points)) {
    holds <- grid(Map(`>=`, edges, part$corners[k, ]))
    points <- points + part$points[[k]] * holds
  }
  range(0, points - part$size * ends$low, points - part$size * ends$high)
}
