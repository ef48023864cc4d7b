# Some outcomes follow a plain law: a few rules, and beyond them only noise. The
# teacher is then the worse model, and its student spends rules on its errors.
# So the student goes on to study the outcome itself, at a price that chance
# cannot pay. What is left is a law if it beats the teacher's held-out
# predictions by more than it could have flattered itself, or if it is brief and
# the teacher has nothing to add to it.

# The features of such a law, or NULL. The `lesson` starts with the real `rows`
# of the problem, and the `plan` starts from the student's features.
plain_law <- function(problem, task, teacher, lesson, rows, plan) {
  if (lesson$grid$rows > lesson$grid$real) {
    lesson <- lesson_rows(lesson, rows, lesson$conditions)
  }
  rival <- c(
    fit_terms(lesson$observed, teacher$held_out$link[rows]),
    teacher[c("gain", "dispersion")],
    list(units = take(problem$input[c("groups", "counts")], rows))
  )
  laws <- study_laws(problem, task, lesson, plan, rival)
  laws <- Filter(function(law) is_law(law, rival, lesson, problem), laws)
  if (length(laws) > 0) laws[[which.min(pluck_each(laws, "cost"))]]$features
}

# Three fits, each with its `cost`: its loss and the price of its factors. One
# is a few rules without ramps, and one is free. Rules that help only together
# are not found one at a time at that price, so the last starts from the
# student's, at a price that still drops its patches. That is the slow one, and
# is left out where far fewer rules than those could pass.
study_laws <- function(problem, task, lesson, plan, rival) {
  grid <- lesson$grid
  cuts <- lapply(grid$uses, function(uses) {
    knot_cuts * (bitwAnd(uses, knot_cuts + knot_of_law) > 0)
  })
  chance <- chance_gain(sum(unlist(cuts), lengths(grid$codes), 1), 1) + 1
  price <- max(plan$price, chance * rival$dispersion)
  plan[c("price", "further_cost")] <- list(price, 1)
  fit <- function(uses, ...) {
    lesson$grid$uses <- uses
    plan[...names()] <- list(...)
    law <- grow_features(problem, task, lesson, lesson$observed, plan)
    factors <- law$features$order
    # Of two laws with the same factors, the one with fewer rules is plainer.
    c(law, cost = law$loss + price * (sum(factors) + length(factors) / 2))
  }
  uses <- Map(bitwOr, grid$uses, cuts)
  has_hope <-
    selection_nats(plan$start, problem) < 2 * rival$loss / rival$dispersion
  c(list(
    fit(
      cuts,
      start = new_features(), further_cost = 1 / 2,
      max_rules = min(plan$max_rules, brief_rules + 1)
    ),
    fit(uses, start = new_features())
  ), if (has_hope) list(fit(uses, price = price * pruning_share)))
}

is_law <- function(law, rival, lesson, problem) {
  if (length(law$features$order) == 0) {
    return(FALSE)
  }
  beats_teacher(law, rival, lesson, problem) || is_brief_law(law, rival, lesson)
}

# Rules for a few outliers would lead by far, so the lead must also be spread
# over many rows.
beats_teacher <- function(law, rival, lesson, problem) {
  needed <- selection_nats(law$features, problem)
  change <- response_means(lesson$observed, law$link) -
    response_means(lesson$observed, rival$link)
  (rival$loss - law$loss) / rival$dispersion > needed &&
    evidence_for(change, rival, rival$dispersion, rival$units) > needed / 3
}

# A few crisp rules that are each far beyond doubt were hardly a choice. They
# need only draw level with the teacher, if it has nothing to add to them.
is_brief_law <- function(law, rival, lesson) {
  rules <- length(law$features$order)
  nat <- rival$dispersion
  lead <- rival$loss - law$loss
  is_brief <- rules <= brief_rules && all(law$features$factors$from == 0) &&
    rival$gain + lead > brief_gain * rules * nat
  if (!is_brief || law$loss <= brief_allowance * rules * nat) {
    return(is_brief)
  }
  lead > 0 && loss_saved_by(rival$link, law, lesson) < most_added * nat
}

# What a `link` saves of a law's loss, as one more term.
loss_saved_by <- function(link, law, lesson) {
  pinned <- list(
    dense = cbind(lesson$pinned$dense, link - lesson$offset),
    sign = c(lesson$pinned$sign, 1L)
  )
  both <- fit_terms(
    lesson$observed, lesson$offset, pinned, law$features, lesson$grid
  )
  law$loss - both$loss
}

# The nats by which features may flatter themselves: as many as it takes to say
# which factors they have. Among screened columns the teacher has luck of its
# own to lose.
selection_nats <- function(features, problem) {
  choices <- factor_choices(features$factors, problem$grid)
  sum(1 + choices + log(length(problem$grid$knots))) / (1 + problem$is_screened)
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
