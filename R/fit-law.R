# Some outcomes follow a plain law: a few rules, and beyond them only noise. The
# teacher is then the worse model, and its student spends rules on its errors.
# So the student goes on to study the outcome itself, at a price that chance
# cannot pay. What is left is a law if it beats the teacher's held-out
# predictions by more than it could have flattered itself.

# The features of such a law, or NULL. The `lesson` starts with the real `rows`
# of the problem, and the `plan` starts from the student's features.
plain_law <- function(problem, task, teacher, lesson, rows, plan) {
  if (lesson$grid$rows > lesson$grid$real) {
    lesson <- lesson_rows(lesson, rows, lesson$conditions)
  }
  spread <- teacher$dispersion
  laws <- study_laws(problem, task, lesson, plan, spread)
  to_beat <- fit_terms(lesson$observed, teacher$held_out$link[rows])$loss
  is_law <- vapply(laws, function(law) {
    lead <- (to_beat - law$loss) / spread
    gain <- teacher$gain / spread + lead
    length(law$features$order) > 0 &&
      lead > flattery(law$features, gain, law$loss / spread, problem)
  }, NA)
  laws <- laws[is_law]
  if (length(laws) > 0) laws[[which.min(pluck_each(laws, "cost"))]]$features
}

# Three fits, each with its `cost`: its loss and the price of its factors. One
# is a few rules without ramps, and one is free. Rules that help only together
# are not found one at a time at that price, so the last starts from the
# student's, at a price that still drops its patches.
study_laws <- function(problem, task, lesson, plan, spread) {
  grid <- lesson$grid
  cuts <- lapply(grid$uses, function(uses) {
    knot_cuts * (bitwAnd(uses, knot_cuts + knot_of_law) > 0)
  })
  chance <- chance_gain(sum(unlist(cuts), lengths(grid$codes), 1), 1) + 1
  price <- max(plan$price, chance * spread)
  plan[c("price", "further_cost")] <- list(price, 1)
  fit <- function(uses, ...) {
    lesson$grid$uses <- uses
    plan[...names()] <- list(...)
    law <- study(problem, task, lesson, lesson$observed, plan)
    factors <- law$features$order
    # Of two laws with the same factors, the one with fewer rules is plainer.
    c(law, cost = law$loss + price * (sum(factors) + length(factors) / 2))
  }
  uses <- Map(bitwOr, grid$uses, cuts)
  list(
    fit(
      cuts,
      start = new_features(), further_cost = 1 / 2,
      max_rules = min(plan$max_rules, brief_rules + 1)
    ),
    fit(uses, start = new_features()), fit(uses, price = price / 3)
  )
}

# The nats by which features may flatter themselves: in general, as many as it
# takes to say which factors they have. A few crisp rules that are each far
# beyond doubt were hardly a choice, and if they leave no `loss` nothing is
# better. Among screened columns the teacher has more luck of its own to lose.
flattery <- function(features, gain, loss, problem) {
  rules <- length(features$order)
  choices <- factor_choices(features$factors, problem$grid)
  is_brief <- rules <= brief_rules && all(features$factors$from == 0) &&
    gain > brief_gain * rules
  if (!is_brief) {
    columns <- length(problem$grid$knots)
    sum(1 + choices + log(columns)) / (1 + problem$is_screened)
  } else if (loss > rules * brief_allowance) {
    sum(1 + choices / 2) - brief_allowance
  } else {
    -Inf
  }
}

# The log of the number of ways to choose each factor on its column.
factor_choices <- function(factors, grid) {
  knots <- lengths(grid$knots)[factors$column]
  levels <- lengths(grid$codes)[factors$column]
  members <- vapply(factors$bins, sum, 0L)
  fewer <- pmin(members, lengths(factors$bins) - members, levels %/% 2)
  ifelse(
    knots > 0, log(pmax(knots - 1, 1)) * (1 + (factors$from > 0)),
    lchoose(levels, fewer)
  )
}
