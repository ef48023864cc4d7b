# Fits the answers of a black box (surrogate-masks.R) with the sparse learner's
# student and solver. It needs no teacher, which is there to take out noise.
#
# 1. The student finds the ANDs that stand out, beside a term for each input.
# 2. A forest has thousands more, each too small to find. They lie among the
#    inputs that interact most, so the likeliest parities of those join a ridge
#    regression (surrogate-parities.R).
# 3. Kernel SHAP's regression on what is left corrects the inputs' own terms. So
#    if the rest is of no use, the Shapley values are those of Kernel SHAP.

# A rule's price, in variances of the errors, and what a further input adds.
surrogate_price <- 5
surrogate_further_cost <- 0.1
# The student goes on while the price falls to this share of the last.
price_fall <- 0.7
# An exact fit would lower the price for ever.
least_surrogate_price <- 1e-9
# Below this share of the answers' spread, a coefficient is a rounding error.
least_coefficient_share <- 1e-10
# The most ANDs, for each query and in all.
ands_a_query <- 0.15
most_ands <- 300
# An AND was chosen partly for its luck. It is halved where its t statistic is
# the root of this.
and_ridge <- 100
# Beyond so many inputs a pair, only those that the student picks get a term.
most_inputs_a_pair <- 0.75

# A grid (fit-grid.R) of the masks and then their opposites.
masks_grid <- function(x) {
  each <- function(value) rep(list(value), ncol(x))
  list(
    rows = 2L * nrow(x), real = 2L * nrow(x), tests_missing = FALSE,
    knots = each(0.5), uses = each(knot_cuts), codes = each(double()),
    monotone = integer(ncol(x)), places = each(raw(8 * nrow(x))),
    bins = lapply(seq_len(ncol(x)), function(j) as.raw(c(x[, j], !x[, j])))
  )
}

# ANDs or parities of runs of `input`.
input_features <- function(input, order, is_parity = FALSE) {
  bins <- rep(list(c(FALSE, TRUE, FALSE)), length(input))
  new_features(input, bins, order, rep(is_parity, length(order)))
}

# Gives the inputs that have `linear` terms, further `features` with the `ridge`
# of each, and the `candidates` for parities.
choose_terms <- function(answers, max_order) {
  x <- answers$x
  most <- min(floor(ands_a_query * length(answers$y)), most_ands)
  linear <- seq_len(ncol(x) * (ncol(x) <= most_inputs_a_pair * nrow(x)))
  found <- study_masks(answers, linear, max_order, most)
  features <- found$features
  singles <- features_subset(features, which(features$order == 1))
  variance <- (features$order > 1) * found$values^2 / 2^features$order
  strength <- group_sums(
    rep(variance, features$order), features$factors$column, ncol(x)
  )
  list(
    linear = sort(union(linear, c(singles$factors$column, found$leading))),
    features = features, ridge = and_ridge * found$variance / found$values^2,
    candidates = parity_candidates(strength, max_order)
  )
}

# The student's `features`, their `values`, the `variance` of its errors, and
# the two `leading` inputs.
study_masks <- function(answers, linear, max_order, max_rules) {
  x <- answers$x
  grid <- masks_grid(x)
  response <- scaled_quantity(c(answers$y), rep(1, grid$rows))$responses[[1]]
  dense <- rbind(x[, linear, drop = FALSE], !x[, linear, drop = FALSE]) + 0
  lesson <- list(
    grid = grid, conditions = searched_conditions(grid),
    offset = double(grid$rows),
    pinned = list(dense = dense, sign = integer(length(linear)))
  )
  settings <- list(bases = "and", max_order = max_order)
  limits <- control_for_c(search_control(), NULL)
  searcher <- new_searcher(settings, limits)
  problem <- list(settings = settings, searcher = searcher)
  odd <- drop(matrix(response$y, ncol = 2) %*% c(1, -1))
  task <- list(priority = abs(drop(crossprod(x - rowMeans(x), odd))))
  plan <- list(
    price = Inf, further_cost = surrogate_further_cost, max_rules = max_rules,
    start = new_features(), given = new_features()
  )
  repeat {
    fit <- fit_terms(response, lesson$offset, lesson$pinned, plan$start, grid)
    variance <- 2 * max(fit$loss, 0) / (grid$rows - length(fit$coefficients))
    price <- max(surrogate_price * variance, least_surrogate_price)
    if (price > price_fall * plan$price) {
      break
    }
    plan$price <- price
    plan$start <- grow_features(problem, task, lesson, response, plan)$features
  }
  values <- fit$coefficients[-seq_len(1 + length(linear))]
  list(
    features = features_subset(plan$start, which(values != 0)),
    values = values[values != 0], variance = variance,
    leading = utils::head(order(-task$priority), 2)
  )
}

# A sum is `features` with their `coefficients`, and an `intercept`.
fit_sum <- function(answers, terms) {
  terms <- with_parities(terms, length(answers$y))
  # Half way from equal weights to the kernel's.
  weights <- sqrt(kernel_weights(answers$x))
  weights[weights == 0] <- if (any(weights > 0)) max(weights) else 1
  scaled <- scaled_quantity(c(answers$y), rep(weights / mean(weights), 2))
  response <- scaled$responses[[1]]
  linear <- seq_along(terms$linear)
  features <- bind_features(
    input_features(terms$linear, rep(1L, length(linear))), terms$features
  )
  fit <- fit_terms(
    response, double(length(response$y)), no_terms, features,
    masks_grid(answers$x), c(double(length(linear)), terms$ridge)
  )
  change <- kernel_shap(answers$x, response$y - fit$link, terms$linear)
  values <- fit$coefficients[-1]
  values[linear] <- values[linear] + change
  values[abs(values) < least_coefficient_share] <- 0
  list(
    features = features, coefficients = scaled$unit * values,
    intercept = scaled$centre +
      scaled$unit * (fit$coefficients[[1]] - sum(change) / 2)
  )
}

# The Shapley values of the `inputs`, from `y` at the masks and their opposites.
kernel_shap <- function(x, y, inputs) {
  odd <- drop(matrix(y, ncol = 2) %*% c(0.5, -0.5))
  total <- -2 * mean(odd[rowSums(x) == 0])
  count <- length(inputs)
  if (count == 1) {
    return(total)
  }
  weights <- kernel_weights(x)
  share <- rowMeans(x[, inputs])
  z <- x[, inputs[-1], drop = FALSE] - share
  odd <- odd - total * (share - 0.5)
  fit <- fit_terms(
    new_response("gaussian", c(odd, -odd), rep(weights / mean(weights), 2)),
    double(length(y)), list(dense = rbind(z, -z), sign = integer(count - 1)),
    tolerance = exact_tolerance
  )
  slopes <- c(0, fit$coefficients[-1])
  slopes - mean(slopes) + total / count
}

# A sum's values at the masks and their opposites.
sum_values <- function(fitted, x) {
  grid <- masks_grid(x)
  values <- rep(fitted$intercept, grid$rows)
  for (i in seq_along(fitted$coefficients)) {
    holds <- feature_holds(features_subset(fitted$features, i), grid)
    values <- values + fitted$coefficients[[i]] * holds
  }
  matrix(values, ncol = 2)
}
