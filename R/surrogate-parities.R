# The parities that stand for a black box's many small interactions. Candidates
# are a list of some `inputs`, and for each order from 2 a `table`: its `sets`
# (rows of places among those inputs) and the `prior` size of each, in
# proportion to the variance that is expected of it.

# So many inputs make 19,600 sets of three.
most_interacting <- 50
# Each is taken to interact by at least this share of the mean.
least_interaction <- 0.02
# For orders 2 and 3: the most parities in a fit, for each query and in all; and
# their expected variance, as a multiple of the errors'.
parities_a_query <- c(0.15, 0.5)
most_parities <- c(300, 1000)
parity_variance <- c(5, 1)
# In judging a parity, the prior counts this many times what the errors show.
prior_trust <- 2

# A set is as likely as the product of its inputs' `strength`.
parity_candidates <- function(strength, max_order) {
  inputs <- sort(utils::head(order(-strength), most_interacting))
  logs <- log(strength[inputs] / mean(strength) + least_interaction)
  highest <- min(max_order, length(inputs), 3) * any(strength > 0)
  list(inputs = inputs, tables = lapply(seq_len(highest)[-1], function(size) {
    sets <- all_sets(length(inputs), size)
    list(sets = sets, prior = exp(rowSums(matrix(logs[sets], ncol = size))))
  }))
}

# The best sets `at` for so many queries, and the `ridge` of their coefficients.
chosen_parities <- function(table, queries) {
  k <- ncol(table$sets) - 1
  count <- min(parities_a_query[[k]] * queries, most_parities[[k]])
  at <- utils::head(order(-table$prior), count)
  variance <- parity_variance[[k]] * proportions(table$prior[at])
  list(at = at, ridge = 1 / variance)
}

# Adds the best of the candidates to the `features` and their `ridge`.
with_parities <- function(terms, queries) {
  for (table in terms$candidates$tables) {
    chosen <- chosen_parities(table, queries)
    sets <- table$sets[chosen$at, , drop = FALSE]
    terms$features <- bind_features(terms$features, input_features(
      terms$candidates$inputs[c(t(sets))], rep(ncol(sets), nrow(sets)), TRUE
    ))
    # A parity of 0 and 1 has twice the coefficient of one of -1 and +1.
    terms$ridge <- c(terms$ridge, chosen$ridge / 4)
  }
  terms
}

# Favours the parities that go with the `errors` of a fit to so many `queries`,
# at the masks `x` and their opposites.
revised_candidates <- function(candidates, x, errors, queries) {
  signs <- 2 * x[, candidates$inputs, drop = FALSE] - 1
  errors <- errors / max(abs(errors), .Machine$double.xmin)
  candidates$tables <- lapply(candidates$tables, function(table) {
    own <- errors[, 1] + (-1)^ncol(table$sets) * errors[, 2]
    squares <- parity_sums(signs, own, table$sets)^2
    # The fit has taken up most of what its own parities would show.
    chosen <- chosen_parities(table, queries)
    squares[chosen$at] <- squares[chosen$at] * (1 + queries / 2 / chosen$ridge)
    scale <- max(mean(squares), .Machine$double.xmin)
    table$prior <- table$prior * (prior_trust + squares / scale)
    table
  })
  candidates
}

# For each set, the sum of `y` times the product of its `signs`.
parity_sums <- function(signs, y, sets) {
  if (ncol(sets) == 2) {
    return(crossprod(signs * y, signs)[sets])
  }
  unlist(lapply(unique(sets[, 1]), function(i) {
    parity_sums(signs, y * signs[, i], sets[sets[, 1] == i, -1, drop = FALSE])
  }))
}
