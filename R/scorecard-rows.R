# From a model's rules, in exact points, to the rows of a scorecard. They come
# in parts: the bins of a column, or the steps of a rule on several. No row of
# data is in two rows of one part. A part has:
#   conditions  for each row, a table of them
#   basis       that of its rows
#   points      for each row
#   shift       what it leaves to the intercept
#   error       the least and the most that it then adds to the exact total
#   variance    about that of the error from taking whole points

# The steps may blur a total by a standard deviation of this share of `pdo`,
# which keeps the mean error well within a quarter; and of no more than this
# share of the total's own, or a weak model would rank its rows worse.
blur_of_pdo <- 1 / 5
blur_of_spread <- 1 / 8

# `slope` is the points for one unit of the model's total.
scorecard_parts <- function(model, slope, pdo) {
  rules <- model$rules
  weights <- slope * model$coefficients[, 1]
  names <- rules_columns(rules)
  alone <- lengths(names) == 1
  ranks <- match(unlist(names[alone]), model_columns(model)$column)
  groups <- unname(split(which(alone), ranks))
  joint <- reading_order(model, which(!alone))
  spread <- abs(slope) * sqrt(sum(model$column_spread^2))
  blur <- min(blur_of_pdo * pdo, blur_of_spread * spread)
  height <- step_height(model, weights, c(groups, joint), alone, blur)
  c(
    lapply(groups, column_part, rules, weights, height),
    lapply(joint, joint_part, model, weights, height)
  )
}

# The greatest height whose errors, each even over its step, come to `blur`.
step_height <- function(model, weights, parts, alone, blur) {
  ramps <- abs(weights) * (model$rules$basis == "ramp")
  rises <- vapply(parts, function(at) sum(ramps[at]), 0)
  # A rule on several columns is 0 in many rows: its mean says about how many.
  shares <- ifelse(alone, 1, pmin(3 * model$means, 1))
  shares <- vapply(parts, function(at) max(shares[at]), 0)
  excess <- function(height) sum(shares * pmin(rises, height)^2) / 12 - blur^2
  if (excess(Inf) <= 0) {
    return(Inf)
  }
  # Steps of less than a point would be rounded away.
  max(stats::uniroot(excess, c(0, max(rises)))$root, 1)
}

# The lowest bin gets 0 points.
column_part <- function(at, rules, weights, height) {
  own <- rules_subset(rules, at)
  bins <- column_bins(own, weights[at], height, round)
  error <- range(bins$value - bins$low, bins$value - bins$high)
  shift <- min(bins$value)
  shown <- rep(any(bins$value != shift), length(bins$value))
  j <- match(own$columns$name, rules$columns$name)
  list(
    conditions = lapply(bins$conditions[shown], in_column, j), basis = "and",
    points = bins$value[shown] - shift, shift = shift, error = error,
    variance = mean((bins$value - (bins$low + bins$high) / 2)^2)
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
  is_ramp <- rules$basis[[i]] == "ramp"
  missed <- weight * steps$value - points
  share <- model$means[[i]]
  # The intercept makes up for what rounding takes from the average row.
  shift <- if (is_ramp) 0 else missed * share
  list(
    conditions = steps$conditions[points != 0],
    basis = if (is_ramp) "and" else rules$basis[[i]],
    points = points[points != 0], shift = shift,
    error = shift + range(0, points - weight * cbind(steps$low, steps$high)),
    variance = sum(missed^2) / max(length(missed), 1) * share * (1 - share)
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
      finest <- height / sqrt(length(sloped)) / steps$high[[k]]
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
