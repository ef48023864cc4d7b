# The rules on one column, as a part of a scorecard (scorecard-rows.R). Every
# value is in exactly one bin, and so is a missing one if training had any. Bins
# are a table of:
#   conditions  a list of tables (rule-table.R), whose AND is the bin
#   value       its whole points
#   low, high   what the sum of the rules reaches in it

column_part <- function(at, model, weights, height) {
  rules <- rules_subset(model$rules, at)
  column <- lapply(rules$columns, `[[`, 1)
  flat <- unordered_bins(rules, column, column_total(rules, weights[at]))
  rounding <- sum((flat$value - flat$low)^2) / max(length(flat$value), 1)
  part <- list(
    column = column, j = match(column$name, model$rules$columns$name),
    flat = flat, rounding = rounding, variance = rounding, grow = identity,
    rows = column_rows
  )
  if (!column$type %in% amount_types) {
    return(part)
  }
  part <- c(part, amount_steps(rules, weights[at], height, model))
  jumps <- take(rules$conditions, rules$conditions$operator != "ramp")
  piece <- step_of(part$steps$first, condition_cuts(jumps, column))
  part$costs <- bin_costs(part$steps, piece)
  part$least <- part$costs[, 1]
  part$grow <- add_bin
  for (i in seq_len(max(length(unique(piece)) - 1, 1))) {
    part <- add_bin(part)
  }
  part
}

# The squared error of one bin from step `j` up to step `i`, at [i, j]. No bin
# spans two `piece`s, so the model's own thresholds stay.
bin_costs <- function(steps, piece) {
  spans <- lapply(steps[c("mass", "sum", "square")], function(x) {
    outer(cumsum(x), cumsum(x) - x, `-`)
  })
  value <- round(spans$sum / spans$mass)
  costs <- pmax(spans$square - 2 * value * spans$sum + value^2 * spans$mass, 0)
  replace(costs, upper.tri(costs) | outer(piece, piece, `!=`), Inf)
}

# The best bins with one more allowed, by dynamic programming. For the steps up
# to each, `least` is their error, and `starts` has where their last bin begins:
# one vector for each number of bins, from the most down to two.
add_bin <- function(part) {
  count <- length(part$least)
  errors <- part$costs + rep(c(0, part$least[-count]), each = count)
  start <- max.col(-errors, "first")
  part$starts <- c(list(start), part$starts)
  part$least <- errors[cbind(seq_len(count), start)]
  part$variance <- part$rounding + part$least[[count]]
  from <- count + 1
  for (start in part$starts) {
    from <- c(start[from[[1]] - 1], from)
  }
  bin <- findInterval(seq_len(count), from)
  mass <- stats::ave(part$steps$mass, bin)
  part$value <- round(stats::ave(part$steps$sum, bin) / mass)
  drift <- usual_drift(part$value[part$usual$step] - part$usual$sum, part$usual)
  part$drifts <- stats::setNames(list(drift), part$j)
  part
}

# The lowest bin gets 0 points.
column_rows <- function(part) {
  bins <- part$flat
  if (!is.null(part$steps)) {
    bins <- bind_tables(amount_bins(part$steps, part$value, part$column), bins)
  }
  shift <- min(bins$value)
  shown <- rep(any(bins$value != shift), length(bins$value))
  list(
    conditions = lapply(bins$conditions[shown], in_column, part$j),
    basis = "and", points = bins$value[shown] - shift, shift = shift,
    error = range(bins$value - bins$low, bins$value - bins$high)
  )
}

in_column <- function(conditions, j) {
  conditions$column[] <- j
  conditions
}

# Those of all values but amounts.
unordered_bins <- function(rules, column, total) {
  bins <- flat_bins(list(), double())
  absent <- NA_real_
  if (column$type %in% level_types) {
    bins <- level_bins(rules, total)
    absent <- factor(NA, "")
  } else if (column$type == "logical") {
    tests <- lapply(c("false", "true"), bin_tests, 0)
    bins <- flat_bins(tests, total(c(FALSE, TRUE)))
    absent <- NA
  } else if (length(column$special) > 0) {
    tests <- lapply(column$special, bin_tests, operator = "==")
    bins <- flat_bins(tests, total(column$special))
  }
  if (column$has_missing) {
    tests <- list(bin_tests("is.na", if_missing = TRUE))
    bins <- bind_tables(bins, flat_bins(tests, total(absent)))
  }
  bins
}

# Their column is filled in later.
bin_tests <- function(operator, ...) {
  tests <- new_conditions(rep(1L, length(operator)), operator, ...)
  tests[names(tests) != "opposite"]
}

flat_bins <- function(conditions, sums) {
  list(conditions = conditions, value = round(sums), low = sums, high = sums)
}

# Joins the parts of each `group`, which run from 1 up.
gather_bins <- function(conditions, group, value, low, high) {
  list(
    conditions = conditions, value = value[match(seq_along(conditions), group)],
    low = unname(vapply(split(low, group), min, 0)),
    high = unname(vapply(split(high, group), max, 0))
  )
}

# The last bin takes the levels that no other names, and so the unseen ones.
level_bins <- function(rules, total) {
  named <- unique(as.character(unlist(rules$conditions$labels)))
  named <- named[order(match(named, rules$columns$levels[[1]]))]
  other <- new_names("other", named)
  sums <- total(new_factor(seq_len(length(named) + 1), c(named, other)))
  value <- round(sums)
  rest <- value[[length(value)]]
  group <- match(value, c(sort(setdiff(value, rest)), rest))
  sets <- unname(split(c(named, other), group))[-max(group)]
  listed <- unlist(sets)
  conditions <- c(
    lapply(sets, function(set) {
      bin_tests(if (length(set) == 1) "==" else "%in%", labels = list(set))
    }),
    list(if (length(listed) == 0) {
      bin_tests("!is.na")
    } else {
      bin_tests(rep("!=", length(listed)), labels = as.list(listed))
    })
  )
  gather_bins(conditions, group, value, sums, sums)
}

# `value` has the points of each step.
amount_bins <- function(steps, value, column) {
  group <- cumsum(c(TRUE, diff(value) != 0))
  ends <- take(steps, !duplicated(group, fromLast = TRUE))
  count <- max(group)
  conditions <- lapply(seq_len(count), function(i) {
    range_tests(take(ends, i - 1), take(ends, i[i < count]), column)
  })
  gather_bins(conditions, group, value, steps$low, steps$high)
}

# The comparisons with two cuts, either of which may be empty.
range_operators <- function(lower, upper) {
  c(c(">=", ">")[lower$stays + 1], c("<", "<=")[upper$stays + 1])
}

# The range between them, less the column's special codes.
range_tests <- function(lower, upper, column) {
  operator <- range_operators(lower, upper)
  at <- c(lower$at, upper$at)
  # A rule set has no `==` for dates and times, so one of those stays a range.
  if (length(at) == 2 && at[[1]] == at[[2]] && column$type == "number") {
    return(bin_tests("==", at[[1]]))
  }
  codes <- codes_within(column$special, operator, at)
  if (length(c(at, codes)) == 0) {
    return(bin_tests("!is.na"))
  }
  bin_tests(c(operator, rep("!=", length(codes))), c(at, codes))
}

# The codes that, as amounts, would pass all these comparisons.
codes_within <- function(codes, operator, threshold) {
  for (i in seq_along(operator)) {
    codes <- codes[get(operator[[i]], baseenv())(codes, threshold[[i]])]
  }
  codes
}
