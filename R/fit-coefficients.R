# The coefficients of the students' rules, and of the terms that the user keeps.

# Kept terms are fitted to the outcome as closely as glm() would.
exact_tolerance <- 1e-20

# The kept terms as fit_terms() takes them. They are centred and scaled, since a
# date is nearly the intercept.
pinned_terms <- function(kept, input) {
  shares <- row_shares(input)
  centre <- drop(crossprod(kept$values, shares))
  dense <- sweep(kept$values, 2, centre)
  scale <- vapply(seq_along(centre), function(j) {
    root_mean_square(dense[, j], shares)
  }, 0)
  list(
    dense = sweep(dense, 2, scale, `/`), sign = as.integer(kept$sign),
    centre = centre, scale = scale
  )
}

# Gives the `rules`, with the kept ones first, their `coefficients` and the
# `intercept`. Without `students` there are only the kept rules.
fit_coefficients <- function(problem, students, kept) {
  pinned <- problem$pinned
  count <- length(pinned$sign)
  learned <- fit_learned(problem, students)
  # The teacher shrinks what it learns. The intercept and the kept terms are
  # fitted to the outcome itself, given the rules.
  fits <- fit_totals(learned$links, function(k, others) {
    fit_terms(
      problem$responses[[k]], problem$offset + learned$links[, k] + others,
      pinned,
      tolerance = exact_tolerance
    )
  }, sweeps = if (count > 0) 200 else 20)
  own <- matrix(pluck_each(fits, "coefficients"), count + 1)
  slopes <- own[-1, , drop = FALSE] / pinned$scale
  intercept <- own[1, ] - colSums(slopes * pinned$centre) + learned$intercept
  rules <- kept$rules
  list(
    rules = if (is.null(students)) rules else bind_rules(rules, learned$rules),
    intercept = problem$centre + problem$unit * intercept,
    coefficients = problem$unit * rbind(slopes, learned$coefficients)
  )
}

# Calls `fit(k, others)` for each total. With more than two classes, each is a
# logistic model given the `others`, so they take turns until none moves.
# `links` is where they start.
fit_totals <- function(links, fit, sweeps) {
  count <- ncol(links)
  if (count == 1) {
    return(list(fit(1, 0)))
  }
  fits <- vector("list", count)
  for (sweep in seq_len(sweeps)) {
    moved <- 0
    later <- log_sums_after(links)
    earlier <- -Inf
    for (k in seq_len(count)) {
      others <- -log_add(earlier, later[, k])
      fits[[k]] <- fit(k, others)
      link <- fits[[k]]$link - others
      moved <- max(moved, sum(fits[[k]]$curvature * (link - links[, k])^2))
      links[, k] <- link
      earlier <- log_add(earlier, link)
    }
    if (moved < 1e-6 / sweeps) {
      break
    }
  }
  fits
}

log_add <- function(a, b) {
  larger <- pmax(a, b)
  larger + log1p(exp(pmin(a, b) - larger))
}

# For each column, the log of the sum of exp() of the columns after it.
log_sums_after <- function(links) {
  sums <- matrix(-Inf, nrow(links), ncol(links))
  for (k in rev(seq_len(ncol(links) - 1))) {
    sums[, k] <- log_add(sums[, k + 1], links[, k + 1])
  }
  sums
}

# Gives the students' `rules`, once each, with their `coefficients` and the
# `intercept` that their forms ask for, and the `links` of those on the real
# rows.
fit_learned <- function(problem, students) {
  count <- length(problem$responses)
  if (is.null(students)) {
    return(list(links = matrix(0, problem$input$rows, count), intercept = 0))
  }
  grid <- problem$grid
  source <- row_sources(grid)
  pinned <- pinned_rows(problem$pinned, source)
  offset <- problem$offset[source]
  responses <- as_one_outcome(lapply(students, `[[`, "response"), problem)
  start <- vapply(responses, function(x) log(pmax(x$y, 1e-6)), offset)
  fits <- fit_totals(matrix(start, ncol = count), function(k, others) {
    student <- students[[k]]
    fit_terms(
      responses[[k]], offset + others, pinned, student$features, grid,
      student$ridge
    )
  }, sweeps = 10)
  features <- lapply(students, `[[`, "features")
  unlearned <- seq_len(1 + length(pinned$sign))
  values <- lapply(fits, function(fit) fit$coefficients[-unlearned])
  learned <- learned_rules(features, values, problem)
  measured <- measure_rules(learned$rules, learned$coefficients, problem$input)
  learned$intercept <- -drop(crossprod(measured$means, learned$coefficients))
  learned$links <- sweep(measured$sums, 2, learned$intercept, `+`)
  learned
}

# Each class was taught against the rest. Together they need the same weights,
# and chances that add up to 1.
as_one_outcome <- function(responses, problem) {
  if (length(responses) == 1) {
    return(responses)
  }
  weights <- vapply(responses, `[[`, responses[[1]]$weight, "weight")
  total <- pmax(Reduce(`+`, lapply(responses, `[[`, "y")), 1e-10)
  weight <- weights[, which.min(colSums(weights > 0))]
  lapply(responses, function(x) new_response("binomial", x$y / total, weight))
}

# `features` and `values` have an element for each total.
learned_rules <- function(features, values, problem) {
  total <- rep.int(seq_along(values), lengths(values))
  written <- features_as_rules(Reduce(bind_features, features), problem)
  values <- unlist(values) * ifelse(written$is_flipped, -1, 1)
  by_total <- values * outer(total, seq_along(features), `==`)
  merge_equal_rules(written$rules, by_total)
}
