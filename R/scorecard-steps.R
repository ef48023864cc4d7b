# Cuts a column of amounts into steps, on which a sum of rules is nearly flat.
#
# Cuts are a table of where each is `at`, and whether that value `stays` in the
# step below. Steps are a table of the cuts' fields for their upper ends, and of
# the `low` and `high` that the sum reaches on them.

# How much a round width may exceed the one that was asked for.
width_slack <- 1.4
# Where a step is probed. Its ends would do but for a product of two ramps.
probe_places <- seq(0, 1, by = 1 / 8)

# `rules` are all on one column, and `total` gives their sum at any values. No
# step rises by much more than `height`.
amount_steps <- function(rules, total, height) {
  column <- lapply(rules$columns, `[[`, 1)
  cuts <- condition_cuts(rules$conditions, column)
  steps <- measure_steps(cuts, column, total)
  counts <- (steps$high - steps$low) / height
  inner <- unlist(lapply(which(counts > 1), function(i) {
    round_cuts(steps$at[c(i - 1, i)], counts[[i]], column)
  }))
  more <- list(at = inner, stays = rep(TRUE, length(inner)))
  measure_steps(bind_tables(cuts, more), column, total)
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
    low = apply(values, 1, min, na.rm = TRUE),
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
  first <- innermost(
    pmax(c(-Inf, steps$at[-count]), -reach), !c(FALSE, steps$stays[-count]),
    column
  )
  last <- -innermost(-pmin(steps$at, reach), steps$stays, column)
  first <- pmax(first, pmin(column$whole_from, last), na.rm = TRUE)
  probes <- outer(first, 1 - probe_places) + outer(last, probe_places)
  probes <- pmin(pmax(probes, first), last)
  probes[first > last, ] <- NA
  is_infinite <- is.infinite(first) | is.infinite(last)
  probes[is_infinite, ] <- ifelse(last == -Inf, -Inf, Inf)[is_infinite]
  if (is_whole_column(column)) round(probes) else probes
}

# The least value from `end` up, or above it unless it `is_included`.
innermost <- function(end, is_included, column) {
  nudge <- pmax(abs(end) * .Machine$double.eps, .Machine$double.xmin)
  above <- ifelse(is.infinite(end), end, end + nudge)
  if (!is_whole_column(column)) {
    return(ifelse(is_included, end, above))
  }
  # Beyond 2^53, adding 1 changes nothing.
  ifelse(is_included, ceiling(end), pmax(floor(end) + 1, floor(above)))
}
