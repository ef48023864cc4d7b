# A track is one attempt to learn a function in one basis. It is a sum of terms
# (`terms`, the constant first, `coefficients` and `p`) with:
#   sample    random queries under `p`, to which the coefficients are fitted
#   relevant  the inputs that are known to matter
#   size      the queries in a block. Doubling it halves the squared size of
#             the coefficients that can be found.
#   norm      a bound on the spectral norm, or Inf
#   loss      on the sample
#   spent     the queries that it has used
#   is_tabled whether its terms come from a truth table, and are never refitted

# A refit's time grows with the square of the terms.
most_query_rules <- 10000
most_block <- 2^18
most_sample_cells <- 2^30
most_probe <- 2^25
# Keeps the last refit of a spent budget as quick as a round's.
most_simple_terms <- 1000

new_track <- function(p, norm = Inf, spent = 0) {
  track <- list(
    terms = list(integer()), coefficients = 0, p = p, sample = NULL,
    relevant = integer(), norm = norm, loss = Inf, spent = spent,
    is_tabled = FALSE
  )
  c(track, size = least_size(track))
}

least_size <- function(track) {
  if (is_uniform(track$p)) 64 else 64 * prefix_groups
}

# Finds more terms and refits. A round that gains little doubles the size.
advance_track <- function(track, oracle, goal) {
  used <- oracle$used
  track <- with_sample(track, oracle, goal, 0)
  track$relevant <- find_relevant(track$relevant, track$sample, oracle, track$p)
  blocks <- length(track$relevant) + 1
  room <- min(
    most_block, most_sample_cells / length(track$p),
    min(most_probe, 0.75 * queries_left(oracle)) / blocks
  )
  track$size <- max(min(track$size, 2^floor(log2(room))), least_size(track))
  track <- add_terms(track, list(), oracle, goal)
  before <- track$loss
  if (is_uniform(track$p)) {
    track <- mine_probe(track, probe_buckets(track, oracle), oracle, goal)
  } else {
    track <- add_terms(track, search_prefixes(track, oracle), oracle, goal)
  }
  if (track$loss >= 0.6 * before) {
    track$size <- 2 * track$size
  }
  track$spent <- track$spent + oracle$used - used
  track
}

# Each refit changes the residuals or the boosting weights, so the same answers
# may show new terms.
mine_probe <- function(track, probe, oracle, goal) {
  repeat {
    before <- track$loss
    term_sum <- track[c("terms", "coefficients")]
    terms <- decode_buckets(probe, term_sum, oracle$boost)
    track <- add_terms(track, terms, oracle, goal)
    is_done <- if (oracle$boost) {
      sample_error(track) <= 0.5 * goal$epsilon
    } else {
      track$loss <= 0.01 * goal$epsilon * stats::var(track$sample$y)
    }
    if (is_done || track$loss >= 0.95 * before) {
      return(track)
    }
  }
}

sample_error <- function(track) {
  y <- track$sample$y
  mean(term_totals(track, track$sample$bits, length(y)) * y <= 0)
}

# The sample must outnumber the terms, show what a block can find, and hold
# some of the last few errors. It leaves queries for the rest of the work.
with_sample <- function(track, oracle, goal, terms) {
  wanted <- max(32 * terms, 4 * track$size, 20 / goal$epsilon)
  room <- min(
    4 * most_block, most_sample_cells / length(track$p),
    max(oracle$limit / 8, 64),
    length(track$sample$y) + 64 * (queries_left(oracle) %/% 64)
  )
  track$sample <- grow_sample(track$sample, oracle, track$p, min(wanted, room))
  track
}

add_terms <- function(track, terms, oracle, goal) {
  terms <- utils::head(unique(c(track$terms, terms)), most_query_rules + 1)
  track <- with_sample(track, oracle, goal, length(terms))
  start <- c(track$coefficients, double(length(terms) - length(track$terms)))
  fit <- .Call(ffi_query_refit, c(track$sample, list(
    p = track$p, terms = terms, coefficients = start, boost = oracle$boost,
    least = least_coefficient(track, oracle, goal)
  )))
  kept <- fit$coefficients != 0 | lengths(terms) == 0
  track$terms <- terms[kept]
  track$coefficients <- fit$coefficients[kept]
  track$loss <- fit$loss
  track
}

# For when no search can be paid for. The queries that are left join the sample,
# and the terms of one input, then of two, are fitted as far as it can bear.
add_simple_terms <- function(track, oracle, goal) {
  width <- length(track$p)
  size <- min(
    length(track$sample$y) + 64 * (queries_left(oracle) %/% 64),
    4 * most_block, most_sample_cells / width
  )
  track$sample <- grow_sample(track$sample, oracle, track$p, size)
  room <- min(length(track$sample$y) / 2, most_simple_terms)
  inputs <- if (width <= room) seq_len(width) else oracle$relevant
  terms <- as.list(inputs)
  paired <- if (choose(width, 2) <= room / 2) inputs else oracle$relevant
  if (length(paired) > 1 && choose(length(paired), 2) <= room / 2) {
    terms <- c(terms, utils::combn(paired, 2, simplify = FALSE))
  }
  add_terms(track, utils::head(terms, room), oracle, goal)
}

# The squares of all coefficients below t add up to at most t times the norm.
# The norm is taken to be small until larger blocks are needed, and never to be
# less than the model's own.
least_coefficient <- function(track, oracle, goal) {
  variance <- if (oracle$is_logical) 1 else stats::var(track$sample$y)
  stated <- max(track$norm / oracle$unit, sum(abs(track$coefficients[-1])))
  norm <- min(stated, sqrt(track$size * variance))
  if (variance > 0) goal$epsilon * variance / (2 * norm) else 0
}
