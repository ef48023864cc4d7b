# The student of one response: a few rules that imitate the teacher
# (src/fit/student.h). The teacher's answers have little noise, so few rules
# carry them, and none is chosen for the luck of a few rows.

# The nats that a rule of one condition must save. Rules are priced by both what
# the teacher explains and what it leaves: the former alone would hide a small
# effect beside a huge one, and the latter a weak effect in much noise.
rule_price <- function(teacher, task) {
  fit <- teacher$held_out
  is_cox <- is_family(task$response, "cox")
  left <- if (is_cox) sum(fit$curvature) / 2 else fit$loss
  max(
    price_share * sqrt(teacher$gain * max(left, 0) / teacher$share),
    least_price * teacher$dispersion, least_price_share * teacher$gain
  )
}

# A teacher of noise is right on some held-out rows by chance. So the first nats
# of evidence earn no rule, and a little more earns only a few.
earned_rules <- function(teacher) {
  max(0, ceiling(rules_a_nat * (teacher$evidence - chance_evidence)))
}

# No coefficient of a sound rule is larger.
largest_coefficient <- 28

# Keeps a coefficient finite where a rule makes no mistake. Any more, and it
# would pay to split a large coefficient between two copies of a rule.
ridge_for <- function(price) {
  4 * price / largest_coefficient^2
}

# What the student works on: the `grid`, its searched `conditions`, the `offset`
# and the `pinned` terms; the `observed` response, which gives made-up rows no
# weight; and the `taught` one.
new_lesson <- function(problem, task, teacher) {
  grid <- problem$grid
  source <- row_sources(grid)
  link <- teacher$link
  real <- seq_len(grid$real)
  observed <- response_rows(as_counts(task$response, link[real]), source)
  taught <- observed
  taught$y <- response_means(observed, link)
  if (is_family(task$response, "cox")) {
    # A row of higher risk has its event sooner, and so meets less hazard.
    taught$weight <- taught$weight * exp(link[source] - link)
  }
  copies <- grid$rows / grid$real - 1
  made_up <- (copies > 0) * made_up_weight * sqrt(length(grid$knots))
  share <- grid$real / (grid$real + made_up)
  taught$weight <- taught$weight *
    rep(c(share, (1 - share) / max(copies, 1)), grid$real * c(1, copies))
  observed$weight[-real] <- 0
  list(
    grid = grid, conditions = problem$conditions,
    offset = problem$offset[source], observed = observed, taught = taught,
    pinned = pinned_rows(problem$pinned, source)
  )
}

pinned_rows <- function(pinned, rows) {
  pinned$dense <- pinned$dense[rows, , drop = FALSE]
  pinned
}

# The lesson on some real rows.
lesson_rows <- function(lesson, rows, conditions = NULL) {
  grid <- grid_subset(lesson$grid, rows)
  list(
    grid = grid, conditions = conditions %||% searched_conditions(grid),
    offset = lesson$offset[rows], pinned = pinned_rows(lesson$pinned, rows),
    observed = response_rows(lesson$observed, rows),
    taught = response_rows(lesson$taught, rows)
  )
}

# Studies the `response` by a `plan`: a `price`, a `further_cost`, `max_rules`,
# the features to `start` from and others that are `given`. The exact search
# adds to those, from the errors at the start and then from those that are left.
# Gives the last fit, with its `features`.
grow_features <- function(problem, task, lesson, response, plan) {
  bases <- problem$settings$bases
  request <- c(lesson[c("grid", "offset")], lesson$pinned, plan, list(
    response = response, ridge = ridge_for(plan$price),
    max_order = problem$settings$max_order,
    has_products = any(c("and", "or") %in% bases),
    has_parities = "xor" %in% bases
  ))
  fit <- fit_terms(
    response, lesson$offset, lesson$pinned, plan$start, lesson$grid,
    request$ridge
  )
  for (is_first in c(TRUE, FALSE)) {
    found <- search_features(
      problem$searcher, lesson$conditions, fit, task$priority
    )
    if (is_first || any(found$gain > plan$price * (1 + plan$further_cost))) {
      request$given <- bind_features(plan$given, found$features)
      fit <- .Call(ffi_fit_student, request)
      request$start <- fit$features
    }
  }
  fit
}

# Gives the `features`, and the `response` and `ridge` that their coefficients
# are to be fitted with, on all the rows of the grid.
train_student <- function(problem, task, teacher, price, max_rules) {
  lesson <- new_lesson(problem, task, teacher)
  # With no price at all, rounding errors would buy rules.
  price <- max(price, .Machine$double.eps^0.5 * teacher$gain)
  plan <- list(
    price = price, further_cost = further_cost,
    max_rules = min(max_rules, earned_rules(teacher)), start = new_features(),
    given = teacher$found
  )
  student <- list(
    features = new_features(), response = lesson$taught,
    ridge = ridge_for(price)
  )
  # Among screened columns, some rule always looks like a law.
  if (max_rules == 0 || (plan$max_rules == 0 && problem$is_screened)) {
    return(student)
  }
  rows <- practice_rows(problem)
  practice <- lesson
  if (length(rows) < problem$grid$real) {
    practice <- lesson_rows(lesson, rows)
    plan$price <- price * length(rows) / problem$grid$real
  }
  if (plan$max_rules > 0) {
    grown <- grow_features(problem, task, practice, practice$taught, plan)
    plan$start <- grown$features
  }
  # A law has a test of its own to pass.
  plan$max_rules <- max_rules
  law <- plain_law(problem, task, teacher, practice, rows, plan)
  most <- length((law %||% plan$start)$order)
  law <- simpler_features(law, exact_cover(problem, task, teacher, most))
  if (is.null(law)) {
    return(replace(student, "features", list(plan$start)))
  }
  list(
    features = law, response = lesson$observed,
    ridge = law_ridge * teacher$dispersion
  )
}

# Of two lists of features, either of which may be NULL.
simpler_features <- function(a, b) {
  if (is.null(a) || (!is.null(b) && sum(b$order) < sum(a$order))) b else a
}

practice_rows <- function(problem) {
  held <- problem$held
  if (length(held) <= most_practice_rows) {
    return(held)
  }
  sort(held[sample.int(length(held), most_practice_rows)])
}
