# The test of chance in find_subgroups(). It must hold far out in the tail, as
# its p-value is multiplied by millions of rules. A normal tail is much too
# light there, and permutations of the whole search would take too long.
#
# Evidence is a table with, for each row that is tested:
#   row      its place in the input
#   y        the outcome, turned so that higher is what is sought
#   counts   its number of cases
#   weights  the weight of one case; absent if that tells nothing beyond `y`
#   groups   absent without groups

new_evidence <- function(input, y) {
  tested <- without_copies(input) %||% input
  row <- match(tested$kept, input$kept)
  y <- y[row]
  weights <- scaled_weights(tested)
  are_class_weights <- input$outcome$type != "numeric" &&
    all(weights == weights[match(y, y)])
  Filter(length, list(
    row = row, y = y, counts = row_cases(tested),
    weights = if (!are_class_weights) weights,
    groups = if (anyDuplicated(tested$groups)) tested$groups
  ))
}

# The log of the chance that, of the input's rows `among`, those `inside` have
# so high an outcome. The weighted test can be misled by weights that depend on
# the outcome, and the plain one by a design that the weights undo.
log_chance <- function(evidence, inside, among) {
  rows <- take(evidence, among[evidence$row])
  inside <- inside[rows$row]
  if (all(inside) || !any(inside) || min(rows$y) == max(rows$y)) {
    return(0)
  }
  plain <- if (is.null(rows$groups) && has_two_values(rows$y)) {
    events <- rows$counts * (rows$y == max(rows$y))
    fisher_tail(rows, sum(rows$counts[inside]), sum(events[inside]))
  } else {
    contrast_tail(rows, inside, 1)
  }
  if (is.null(rows$weights)) {
    return(plain)
  }
  max(plain, contrast_tail(rows, inside, rows$weights))
}

# A function of a `share` of the rows `among`, and of a correlation: the least
# that log_chance() could be for such a rule, whatever its groups and weights.
hoped_chance <- function(y, cases, weights, among) {
  rows <- list(y = y[among], counts = cases[among])
  total <- sum(rows$counts)
  outcomes <- standard_outcomes(rows$y, (weights %||% cases)[among])
  is_exact <- has_two_values(rows$y) && identical(weights %||% cases, cases)
  rate <- sum(rows$counts[rows$y == max(rows$y)]) / total
  function(share, score) {
    # Neither side's mean can pass the most extreme outcome.
    lead <- min(
      score * sqrt(share * (1 - share)), share * max(outcomes$y),
      (share - 1) * min(outcomes$y)
    )
    if (is_exact) {
      events <- total * (share * rate + lead * sqrt(rate * (1 - rate)))
      return(fisher_tail(rows, round(total * share), round(events)))
    }
    factors <- list(value = 1:0 - share, mass = total * c(share, 1 - share))
    chernoff_tail(outcomes$grid, factors, total * lead)
  }
}

has_two_values <- function(y) {
  all(y == min(y) | y == max(y))
}

# Fisher's exact test, on one side: of `size` cases, `events` or more are high.
fisher_tail <- function(rows, size, events) {
  high <- sum(rows$counts[rows$y == max(rows$y)])
  stats::phyper(
    events - 1, high, sum(rows$counts) - high, size,
    lower.tail = FALSE, log.p = TRUE
  )
}

# A bound for the contrast of inside and outside, were each outcome drawn from
# those of all the rows. So it knows their skew and their outliers.
contrast_tail <- function(rows, inside, weights) {
  mass <- rows$counts * weights
  outcomes <- standard_outcomes(rows$y, mass)
  contrast <- weights * (inside - sum(mass[inside]) / sum(mass))
  factors <- independent_factors(contrast, rows$counts, rows$groups)
  chernoff_tail(
    outcomes$grid, on_grid(factors$value, factors$mass),
    sum(rows$counts * contrast * outcomes$y)
  )
}

# `y` with a mean of 0 and a variance of 1, and its distribution on a `grid`.
standard_outcomes <- function(y, mass) {
  share <- mass / sum(mass)
  # The squares of huge outcomes would overflow.
  y <- y / max(abs(y))
  y <- y - sum(share * y)
  y <- y / sqrt(sum(share * y^2))
  list(y = y, grid = on_grid(y, share))
}

# Chernoff's bound on the log of the chance that a sum of independent standard
# outcomes, times their factors, reaches `observed`.
chernoff_tail <- function(outcomes, factors, observed) {
  # Any tilt gives a bound. This one is best for a normal outcome.
  normal <- observed / sum(factors$mass * factors$value^2)
  if (!is.finite(normal) || normal <= 0) {
    return(0)
  }
  log_bound <- function(log_tilt) {
    tilts <- exp(log_tilt) * factors$value
    sum(factors$mass * cumulants(outcomes, tilts)) - exp(log_tilt) * observed
  }
  min(0, stats::optimize(log_bound, log(normal) + tilt_range)$objective)
}

# The logs of the least and the most that the normal tilt is multiplied by.
tilt_range <- c(-20, 5)

# What each independent outcome is multiplied by (`value`), and how many have
# that factor (`mass`). By Hoelder's inequality, the rows of a group can do no
# worse than to move as one, whatever their dependence.
independent_factors <- function(contrast, counts, groups) {
  if (is.null(groups)) {
    return(list(value = contrast, mass = counts))
  }
  sides <- rowsum(counts * cbind(pmax(contrast, 0), pmax(-contrast, 0)), groups)
  size <- rowSums(sides)
  list(value = c(size, -size), mass = c(sides / pmax(size, 1e-300)))
}

# The log of the mean of exp(tilt * value), for each tilt.
cumulants <- function(outcomes, tilts) {
  value <- outcomes$value
  peak <- pmax(tilts * min(value), tilts * max(value))
  # Through expm1(), since huge counts multiply the error of a tiny tilt.
  powers <- outer(tilts, value) - peak
  below_one <- drop(expm1(powers) %*% outcomes$mass)
  peak + ifelse(
    below_one > -0.5, log1p(pmax(below_one, -0.5)),
    log(drop(exp(powers) %*% outcomes$mass))
  )
}

# A grid has this many points by rank, and as many evenly spaced.
grid_points <- 48

# Shares the mass of each value between the two nearest of a few points. That
# keeps the mean and only adds spread, so a bound stays one.
on_grid <- function(value, mass) {
  value <- value[mass > 0]
  mass <- mass[mass > 0]
  grid <- sort(unique(value))
  if (length(grid) == 1) {
    return(list(value = grid, mass = sum(mass)))
  }
  if (length(grid) > 2 * grid_points) {
    grid <- sort(unique(c(
      grid[round(seq(1, length(grid), length.out = grid_points))],
      seq(min(grid), max(grid), length.out = grid_points)
    )))
  }
  below <- findInterval(value, grid, all.inside = TRUE)
  part <- (value - grid[below]) / (grid[below + 1] - grid[below])
  sums <- rowsum(c(mass * (1 - part), mass * part), c(below, below + 1))
  used <- sums > 0
  list(value = grid[as.integer(rownames(sums))][used], mass = sums[used])
}
