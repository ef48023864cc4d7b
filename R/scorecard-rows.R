# From a model's rules, in exact points, to the rows of a scorecard. They come
# in parts: the bins of a column (scorecard-bins.R), or the steps of a rule on
# several (scorecard-joint.R). A part has:
#   variance    about the mean square of its error on the training rows
#   drifts      by the number of each column that it cuts: see usual_drift()
#   grow        a function that gives the part with one more row, if it can
#   rows        a function that gives, from the part:
#     conditions  for each row, a table of them
#     basis       that of its rows, with their `true_for` if it is tabled
#     points      for each row
#     shift       what it leaves to the intercept
#     error       the least and the most that it then adds to the exact total

# Steps and rounding may blur a total by a standard deviation of this share of
# `pdo`, which keeps the mean error within a quarter; and of no more than this
# share of the total's own, or a weak model would rank its rows worse.
blur_of_pdo <- 0.23
blur_of_spread <- 1 / 8
# The small steps that rows are made from take up about this share of the
# variance. Less would give cuts that are not as round.
small_steps_share <- 1 / 2

# `slope` is the points for one unit of the model's total.
scorecard_parts <- function(model, slope, pdo) {
  rules <- model$rules
  weights <- slope * model$coefficients[, 1]
  names <- rules_columns(rules)
  alone <- lengths(names) == 1
  ranks <- match(unlist(names[alone]), model_columns(model)$column)
  spread <- abs(slope) * sqrt(sum(model$column_spread^2))
  allowed <- min(blur_of_pdo * pdo, blur_of_spread * spread)^2
  ramps <- sum(rules$conditions$operator[rules$condition] == "ramp")
  # An even slope has a variance of a twelfth of its height squared.
  height <- max(sqrt(12 * small_steps_share * allowed / max(ramps, 1)), 1)
  columns <- unname(split(which(alone), ranks))
  joint <- reading_order(model, which(!alone))
  repeat {
    parts <- grow_parts(allowed = allowed, c(
      lapply(columns, column_part, model, weights, height),
      lapply(joint, joint_part, model, weights, height)
    ))
    if (parts_variance(parts) <= allowed || height == 1) break
    # Parts that err together can run out of cuts.
    height <- max(height / 3, 1)
  }
  lapply(parts, function(part) {
    c(part$rows(part), list(variance = part$variance, drifts = part$drifts))
  })
}

# Gives one row after another to the part where it removes most error.
grow_parts <- function(parts, allowed) {
  grown <- lapply(parts, function(part) part$grow(part))
  repeat {
    gains <- pluck_each(parts, "variance") - pluck_each(grown, "variance")
    if (!any(gains > 0) || parts_variance(parts) <= allowed) {
      return(parts)
    }
    i <- which.max(gains)
    parts[[i]] <- grown[[i]]
    grown[[i]] <- parts[[i]]$grow(parts[[i]])
  }
}

# That of a total's error. Parts that cut one column at the same places err
# together. That they might cancel is not counted on.
parts_variance <- function(parts) {
  drifts <- do.call(c, lapply(parts, `[[`, "drifts"))
  by_column <- split(as.list(drifts), as.character(names(drifts)))
  shared <- vapply(by_column, function(own) {
    sum(Reduce(`+`, own)^2) - sum(unlist(own, use.names = FALSE)^2)
  }, 0)
  sum(pluck_each(parts, "variance"), max(sum(shared), 0))
}

# The parts' rows, as `rules` on the columns of the model's, and their `points`.
parts_rows <- function(parts, rules) {
  rows <- unlist(lapply(parts, `[[`, "conditions"), recursive = FALSE)
  points <- lapply(parts, `[[`, "points")
  order <- lengths(lapply(rows, `[[`, "column"))
  rules$conditions <- stack_tables(c(list(bin_tests(character())), rows))
  basis <- rep(as.character(pluck_each(parts, "basis")), lengths(points))
  true_for <- rep(lapply(parts, `[[`, "true_for"), lengths(points))
  rules <- new_rule_set(rules, basis, order, seq_len(sum(order)), true_for)
  # Two rules may have a step in common.
  is_bin <- lengths(rules_columns(rules)) == 1
  text <- rules_text(rules)
  first <- ifelse(is_bin, seq_along(text), match(text, text))
  points <- group_sums(as.double(unlist(points)), first, length(text))
  shown <- is_bin | points != 0
  list(rules = rules_subset(rules, shown), points = points[shown])
}
