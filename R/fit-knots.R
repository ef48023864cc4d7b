# Knots: the numbers at which the sparse learner may put a threshold or the end
# of a ramp. They are spread over a column's rows, and each is the roundest
# number in its stretch, so that a person could have chosen it.

# What a knot may be used for, as in src/fit/feature.h.
knot_cuts <- 1L
knot_ends <- 2L
# For a threshold of a plain law alone: see fit-law.R.
knot_of_law <- 4L

# A column's values on the scale of its thresholds, with NA for its `codes`.
amounts_of <- function(predictors, j, codes) {
  x <- bare_numbers(predictor_column(predictors, j))
  if (length(codes) > 0) replace(x, x %in% codes, NA) else x
}

# The distinct values, where those that differ only by rounding are one: the
# `lowest`, `highest` and `weight` of each, and the `marked` gaps that must have
# a knot (src/encode/gaps.h).
distinct_values <- function(x, weights) {
  sorted <- order(x, na.last = NA, method = "radix")
  x <- x[sorted]
  is_last <- c(x[-1] != x[-length(x)], length(x) > 0)
  .Call(ffi_value_gaps, list(
    values = as.double(x[is_last]),
    weights = diff(c(0, cumsum(as.double(weights[sorted]))[is_last]))
  ))
}

# The `knots` of a column of that `type`, and whether each `splits` its values.
column_knots <- function(x, weights, type) {
  distinct <- distinct_values(x, weights)
  values <- distinct$highest
  count <- length(values)
  edges <- if (count < 2) {
    double()
  } else if (count <= knot_count + 1) {
    outer_edges(values)
  } else {
    values[spread_places(distinct$weight, distinct$marked)]
  }
  below <- edges[-length(edges)]
  list(
    knots = knots_between(below, edges[-1], type, distinct),
    splits = below >= values[1] & below < values[count]
  )
}

# The roundest number in each stretch that parts no values which count as one.
knots_between <- function(below, above, type, distinct) {
  knots <- thresholds_between(below, above, rep(type, length(below)))
  item <- pmax(findInterval(knots, distinct$lowest), 1)
  at <- which(knots >= distinct$lowest[item] & knots < distinct$highest[item])
  # The gap below it, unless that is outside the stretch.
  gap <- item[at] - (distinct$highest[item[at]] >= above[at])
  knots[at] <- thresholds_between(
    c(-Inf, distinct$highest)[gap + 1], c(distinct$lowest, Inf)[gap + 1],
    rep(type, length(at))
  )
  knots
}

# Few values get a knot in every gap. A ramp also needs one at each end, unless
# the first gap's is the lowest value itself, as it is for 1, 2, 3.
outer_edges <- function(values) {
  count <- length(values)
  first_gap <- values[[2]] - values[[1]]
  low <- if (count > 2 && first_gap != 1) values[[1]] - first_gap / 4
  high <- values[[count]] + (values[[count]] - values[[count - 1]]) / 2
  unique(c(low[is.finite(low)], values, high[is.finite(high)]))
}

# Which values bound the stretches, given the weight of each. The tails get
# extra ones, and a common value gets a knot on each side and no more. Each
# `marked` gap is a stretch of its own.
spread_places <- function(weights, marked) {
  shares <- weights / sum(weights)
  common <- which(shares > 1.5 / knot_count)
  reached <- cumsum(pmin(shares, 1 / knot_count))
  tail <- c(1 / 8, 1 / 2)
  steps <- c(0, tail, seq_len(knot_count - 1), knot_count - tail) / knot_count
  count <- length(weights)
  places <- findInterval(steps * reached[[count]], reached) + 1
  places <- c(places, marked, marked + 1)
  which(tabulate(c(places, count, common - 1, common, common + 1), count) > 0)
}

# For each of the `columns` of the input, its `knots` and their `uses`.
choose_knots <- function(input, encoder, columns, encoding, ramps) {
  predictors <- input$predictors
  weights <- input$weights %||% rep(1, input$rows)
  type <- predictors$type[columns]
  stretches <- lapply(columns, function(j) {
    if (predictors$type[[j]] != "nominal") {
      x <- amounts_of(predictors, j, encoder$columns$special[[j]])
      column_knots(x, weights, predictors$type[[j]])
    }
  })
  sizes <- lengths(lapply(stretches, `[[`, "knots"))
  splits <- as.logical(pluck_each(stretches, "splits"))
  knots <- as.double(pluck_each(stretches, "knots"))
  has_ramps <- ramps & sizes > 2 & !type %in% c("logical", level_types)
  is_free <- has_free_cuts(encoding, predictors$name[columns])
  # A ramp's width must be a number too.
  ends <- rep(has_ramps, sizes) & is.finite(2 * knots)
  uses <- rep(is_free, sizes) * (knot_cuts * splits + knot_ends * ends)
  is_kept <- is.finite(knots)
  owner <- rep.int(seq_along(sizes), sizes)
  sizes <- tabulate(owner[is_kept], length(sizes))
  table <- list(
    knots = split_runs(knots[is_kept], sizes),
    uses = split_runs(uses[is_kept], sizes)
  )
  for (i in which(!is_free & type != "nominal")) {
    given <- encoded_thresholds(encoder, columns[[i]], predictors)
    ends <- has_ramps[[i]] & is.finite(2 * given)
    table <- with_knots(table, i, given, knot_cuts + knot_ends * ends)
  }
  # With no knot it would pass for a factor, and its codes be gathered in sets.
  for (i in which(lengths(table$knots) == 0 & type != "nominal")) {
    table <- with_knots(table, i, 0, 0L)
  }
  table
}

# Where the user chose the thresholds, the other knots serve only the teacher.
has_free_cuts <- function(encoding, names) {
  encoding$numeric == "quantile" & !is.numeric(encoding$cuts) &
    !names %in% names(encoding$cuts)
}

encoded_thresholds <- function(encoder, j, predictors) {
  conditions <- take(encoder$conditions, encoder$conditions$column == j)
  at <- if (predictors$type[[j]] == "ordered") {
    sets <- Filter(length, conditions$labels)
    first <- match(vapply(sets, `[[`, "", 1), levels(predictors$values[[j]]))
    first[first > 1] - 1
  } else {
    conditions$threshold[conditions$operator %in% c(">", "true")]
  }
  # The teacher's own knots need room too.
  count <- min(length(at), most_knots - 3 * knot_count)
  at[round(seq(1, length(at), length.out = count))]
}

# Adds knots to column `i` of a table of `knots` and `uses`.
with_knots <- function(table, i, knots, use) {
  all <- sort(unique(c(table$knots[[i]], knots)))
  uses <- integer(length(all))
  uses[match(table$knots[[i]], all)] <- table$uses[[i]]
  at <- match(knots, all)
  uses[at] <- bitwOr(uses[at], use)
  table$knots[[i]] <- all
  table$uses[[i]] <- uses
  table
}
