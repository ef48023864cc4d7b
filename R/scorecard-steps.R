# Cuts a column of amounts into small steps, on which a sum of rules is nearly
# flat. The rows of a scorecard are chosen from their ends.
#
# Cuts are a table of where each is `at`, and whether that value `stays` in the
# step below. Steps are a table of the cuts' fields for their upper ends, and:
#   first        the least value in it
#   low, high    what the sum reaches on it
#   mass         about what share of the training rows it holds
#   sum, square  that share times the mean there of the sum, and of its square

# Even a low ramp has a choice of cuts, and a steep one does not take for ever.
least_ramp_steps <- 6
most_ramp_steps <- 400
# This share of the rows is taken to lie evenly in all steps. So a range that
# was rare in training still gets its bins.
even_share <- 0.1
# Values that stand in for a column's own, between its quantiles.
stand_in_count <- 400
# How much a round width may exceed the one that was asked for.
width_slack <- 1.4
# Where a step is probed. Its ends would do but for a product of two ramps.
probe_places <- seq(0, 1, by = 1 / 8)

# `rules` are all on one column. Gives their weighted sum at any of its values.
column_total <- function(rules, weights) {
  name <- rules$columns$name
  function(x) {
    table <- as_table(list2DF(stats::setNames(list(x), name)), "x")
    predictors <- new_predictors(table, name)
    # A matrix product may round equal rows differently, which makes a slope.
    colSums(t(rules_values_on(rules, predictors)) * weights)
  }
}

# The `steps` of that sum, each of which rises by about `height`, and the
# column's `usual` values: see stand_ins().
amount_steps <- function(rules, weights, height, model) {
  column <- lapply(rules$columns, `[[`, 1)
  total <- column_total(rules, weights)
  cuts <- condition_cuts(rules$conditions, column)
  steps <- measure_steps(cuts, column, total)
  rises <- steps$high - steps$low
  height <- min(height, sum(rises) / least_ramp_steps)
  counts <- rises / max(height, sum(rises) / most_ramp_steps)
  inner <- unlist(lapply(which(counts > 1), function(i) {
    round_cuts(steps$at[c(i - 1, i)], counts[[i]], column)
  }))
  more <- list(at = inner, stays = rep(TRUE, length(inner)))
  steps <- measure_steps(bind_tables(cuts, more), column, total)
  usual <- stand_ins(model, column, steps, total)
  list(steps = c(steps, step_moments(steps, usual)), usual = usual)
}

# For some values that are spread as the column's amounts were in training:
# their `step` and their `sum`. Amounts were `present` in that share of rows.
stand_ins <- function(model, column, steps, total) {
  j <- match(column$name, model$rules$columns$name)
  quantiles <- model$trained_on$quantiles[, j]
  if (is.null(quantiles) || anyNA(quantiles)) {
    return(list(step = integer(), sum = double(), present = 1))
  }
  places <- stats::ppoints(stand_in_count)
  values <- stats::approx(quantile_shares, quantiles, places, rule = 2)$y
  # No line leads to an infinite quantile, such as log(0).
  nearest <- max.col(-abs(outer(places, quantile_shares, `-`)), "first")
  values <- ifelse(is.finite(values), values, quantiles[nearest])
  if (is_whole_column(column)) {
    values <- round(values)
  }
  values <- values[!values %in% column$special]
  list(
    step = step_of(values, steps), sum = total(values),
    present = model$trained_on$present[[j]]
  )
}

step_moments <- function(steps, usual) {
  count <- length(steps$at)
  middle <- (steps$low + steps$high) / 2
  even <- cbind(1, middle, middle^2 + (steps$high - steps$low)^2 / 12)
  holds <- outer(usual$step, seq_len(count), `==`)
  seen <- crossprod(holds, outer(usual$sum, 0:2, `^`))
  moments <- even_share * even / count +
    (1 - even_share) * seen / stand_in_count
  moments <- unname(moments) * usual$present / sum(moments[, 1])
  list(mass = moments[, 1], sum = moments[, 2], square = moments[, 3])
}

# A part's mean `errors` at the `usual` values, centred, and scaled so that the
# products of two such vectors add up to their covariance.
usual_drift <- function(errors, usual) {
  (errors - mean(errors)) * sqrt(usual$present / length(errors))
}

# Which of the steps between these cuts each of `x` is in.
step_of <- function(x, cuts) {
  1 + findInterval(x, sort(cuts$at[cuts$stays]), left.open = TRUE) +
    findInterval(x, sort(cuts$at[!cuts$stays]))
}

condition_cuts <- function(conditions, column) {
  operator <- conditions$operator
  at <- conditions$threshold
  is_point <- operator %in% c("==", "!=") & !at %in% column$special
  ends <- conditions$to[operator == "ramp"]
  above <- c(at[operator %in% c(">", "<=", "ramp") | is_point], ends)
  # Nothing lies below the lowest whole number, so it needs no bin there.
  is_lowest <- (at <= column$whole_from) %in% TRUE
  below <- at[operator %in% c(">=", "<") | (is_point & !is_lowest)]
  list(
    at = c(above, below),
    stays = rep(c(TRUE, FALSE), c(length(above), length(below)))
  )
}

is_whole_column <- function(column) {
  !is.na(column$whole_from) || column$type == "date"
}

# Round values between the two `ends`, which make about `count` steps or more.
round_cuts <- function(ends, count, column) {
  unit <- if (identical(column$unit, "")) "UTC" else column$unit
  is_dated <- column$type %in% c("date", "time")
  # pretty() fails near the ends of the range of doubles.
  scale <- if (is_dated) 1 else 10^floor(log10(max(abs(ends))))
  typed <- ends / scale
  if (is_dated) {
    typed <- typed_amounts(ends, column$type, unit)
  }
  is_whole <- is_whole_column(column)
  widest <- max(diff(ends) / count * width_slack, if (is_whole) 1)
  for (more in 1.5^(-1:5)) {
    at <- as.double(pretty(typed, ceiling(count * more))) * scale
    at <- as.double(sprintf(if (is_whole) "%.0f" else "%.15g", at))
    at <- unique(at[at > ends[[1]] & at < ends[[2]]])
    if (max(diff(c(ends[[1]], at, ends[[2]]))) <= widest) break
  }
  # A sliver at either end would cost a row, and gain little.
  at[pmin(at - ends[[1]], ends[[2]] - at) >= widest / 4]
}

measure_steps <- function(cuts, column, total) {
  cuts <- bind_tables(cuts, list(at = Inf, stays = TRUE))
  cuts <- take(cuts, !duplicated(list2DF(cuts)))
  steps <- take(cuts, order(cuts$at, cuts$stays))
  probes <- step_probes(steps, column)
  values <- array(total(c(probes)), dim(probes))
  values[is.na(probes) | probes %in% column$special] <- NA
  # A step that holds no value joins the next.
  held <- rowSums(!is.na(values)) > 0
  values <- values[held, , drop = FALSE]
  c(take(steps, held), list(
    first = probes[held, 1], low = apply(values, 1, min, na.rm = TRUE),
    high = apply(values, 1, max, na.rm = TRUE)
  ))
}

# A matrix with a row for each step: values from its first to its last, or NA.
step_probes <- function(steps, column) {
  count <- length(steps$at)
  marks <- c(1, steps$at, column$special)
  # The sum is flat beyond the outermost cuts.
  reach <- ceiling(4 * max(abs(marks[is.finite(marks)])))
  reach <- min(reach, .Machine$double.xmax)
  first <- least_value_from(
    pmax(c(-Inf, steps$at[-count]), -reach), !c(FALSE, steps$stays[-count]),
    column
  )
  last <- -least_value_from(-pmin(steps$at, reach), steps$stays, column)
  first <- pmax(first, pmin(column$whole_from, last), na.rm = TRUE)
  probes <- outer(first, 1 - probe_places) + outer(last, probe_places)
  probes <- pmin(pmax(probes, first), last)
  probes[first > last, ] <- NA
  is_infinite <- is.infinite(first) | is.infinite(last)
  probes[is_infinite, ] <- ifelse(last == -Inf, -Inf, Inf)[is_infinite]
  if (is_whole_column(column)) round(probes) else probes
}

# The least value from `end` up, or above it unless it `is_included`.
least_value_from <- function(end, is_included, column) {
  nudge <- pmax(abs(end) * .Machine$double.eps, .Machine$double.xmin)
  above <- ifelse(is.infinite(end), end, end + nudge)
  if (!is_whole_column(column)) {
    return(ifelse(is_included, end, above))
  }
  # Beyond 2^53, adding 1 changes nothing.
  ifelse(is_included, ceiling(end), pmax(floor(end) + 1, floor(above)))
}
