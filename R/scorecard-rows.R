# From a model's rules, in exact points, to the rows of a scorecard. They come
# in parts: the bins of a column, or the steps of a rule on several. No row of
# data is in two rows of one part. A part has:
#   conditions  for each row, a table of them
#   basis       that of its rows
#   points      for each row
#   shift       what it leaves to the intercept
#   error       the least and the most that it then adds to the exact total
#   rounding    about the variance of the error from taking whole points
#   stepping    the same, from taking steps

# The steps may blur a total by a standard deviation of this share of `pdo`,
# which keeps the mean error within a quarter; and of no more than this share of
# the total's own, or a weak model would rank its rows worse.
blur_of_pdo <- 0.22
blur_of_spread <- 1 / 7

# `slope` is the points for one unit of the model's total.
scorecard_parts <- function(model, slope, pdo) {
  rules <- model$rules
  weights <- slope * model$coefficients[, 1]
  names <- rules_columns(rules)
  alone <- lengths(names) == 1
  ranks <- match(unlist(names[alone]), model_columns(model)$column)
  groups <- c(
    unname(split(which(alone), ranks)), reading_order(model, which(!alone))
  )
  make <- function(at, height) {
    part <- if (alone[[at[[1]]]]) column_part else joint_part
    part(at, model, weights, height)
  }
  spread <- abs(slope) * sqrt(sum(model$column_spread^2))
  blur <- min(blur_of_pdo * pdo, blur_of_spread * spread)
  # From steps that are surely too high, down to those of a single point.
  height <- max(8 * blur, 1)
  parts <- lapply(groups, make, height)
  while (sum(pluck_each(parts, "stepping")) > blur^2 && height > 1) {
    height <- height / 1.25
    sloped <- pluck_each(parts, "stepping") > 0
    parts[sloped] <- lapply(groups[sloped], make, height)
  }
  parts
}

# For values that are spread evenly along steps of these `rises`, each of
# which holds `counts` different ones.
step_variance <- function(rises, counts = Inf) {
  variances <- rises^2 / 12 * (1 + 2 / pmax(counts - 1, 1))
  if (sum(rises) > 0) stats::weighted.mean(variances, rises) else 0
}

# About how many values each of a column's bins holds.
bin_counts <- function(bins, column) {
  widths <- vapply(bins$conditions, function(x) diff(x$threshold[1:2]), 0)
  replace(widths, is.na(widths) | !is_whole_column(column), Inf)
}

# The lowest bin gets 0 points.
column_part <- function(at, model, weights, height) {
  rules <- model$rules
  own <- rules_subset(rules, at)
  bins <- column_bins(own, weights[at], height, round)
  error <- range(bins$value - bins$low, bins$value - bins$high)
  shift <- min(bins$value)
  shown <- rep(any(bins$value != shift), length(bins$value))
  j <- match(own$columns$name, rules$columns$name)
  list(
    conditions = lapply(bins$conditions[shown], in_column, j), basis = "and",
    points = bins$value[shown] - shift, shift = shift, error = error,
    rounding = mean((bins$value - (bins$low + bins$high) / 2)^2),
    stepping = step_variance(
      bins$high - bins$low, bin_counts(bins, own$columns)
    )
  )
}

in_column <- function(conditions, j) {
  conditions$column[] <- j
  conditions
}

joint_part <- function(i, model, weights, height) {
  rules <- model$rules
  weight <- weights[[i]]
  steps <- rule_steps(rules, i, height / abs(weight))
  points <- round(weight * steps$value)
  ramps <- sum(rules_subset(rules, i)$conditions$operator == "ramp")
  is_ramp <- ramps > 0
  missed <- weight * steps$value - points
  share <- model$means[[i]]
  # The intercept makes up for what rounding takes from the average row.
  shift <- if (is_ramp) 0 else missed * share
  list(
    conditions = steps$conditions[points != 0],
    basis = if (is_ramp) "and" else rules$basis[[i]],
    points = points[points != 0], shift = shift,
    error = shift + range(0, points - weight * cbind(steps$low, steps$high)),
    rounding = sum(missed^2) / max(length(missed), 1) * share * (1 - share),
    # Such a rule is 0 in many rows, and its mean says about how many. A rise
    # over two ramps is two errors, which partly cancel.
    stepping = min(3^ramps * share, 1) / max(ramps, 1) *
      step_variance(abs(weight) * (steps$high - steps$low))
  )
}

# Rule `i` as bins (scorecard-bins.R), but for those where it is 0: its other
# conditions, crossed with the steps of each column that has a ramp.
rule_steps <- function(rules, i, height) {
  at <- take_runs(rules$condition, rules$order, i)
  own <- take(rules$conditions[names(bin_tests(character()))], at)
  sloped <- unique(own$column[own$operator == "ramp"])
  steps <- list(
    conditions = list(take(own, !own$column %in% sloped)),
    value = 1, low = 1, high = 1
  )
  for (j in rev(sloped)) {
    factor <- rules_subset(rules, i)
    factor$condition <- factor$condition[own$column == j]
    factor$order <- length(factor$condition)
    factor <- rules_subset(factor, 1)
    crossed <- lapply(seq_along(steps$value), function(k) {
      finest <- height / steps$high[[k]]
      cross_bins(column_bins(factor, 1, finest), j, take(steps, k))
    })
    steps <- Reduce(bind_tables, crossed, take(steps, 0))
  }
  steps
}

cross_bins <- function(bins, j, step) {
  bins <- take(bins, bins$high > 0)
  list(
    conditions = lapply(bins$conditions, function(tests) {
      # Beside other columns, a threshold's own text leaves out the codes.
      is_idle <- tests$operator == "!=" &
        any(tests$operator %in% amount_operators)
      bind_tables(in_column(take(tests, !is_idle), j), step$conditions[[1]])
    }),
    value = bins$value * step$value, low = bins$low * step$low,
    high = bins$high * step$high
  )
}

# The parts' rows, as a rule set on the columns of `rules`.
parts_rules <- function(parts, rules) {
  rows <- unlist(lapply(parts, `[[`, "conditions"), recursive = FALSE)
  sizes <- lengths(lapply(parts, `[[`, "points"))
  order <- lengths(lapply(rows, `[[`, "column"))
  rules$conditions <- do.call(Map, c(list(c, bin_tests(character())), rows))
  basis <- rep(as.character(pluck_each(parts, "basis")), sizes)
  new_rule_set(rules, basis, order, seq_len(sum(order)))
}
