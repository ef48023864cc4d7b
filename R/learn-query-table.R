# The way out for a dense spectrum on few relevant inputs: ask their whole truth
# table, and transform it. That needs no refit, so it affords more terms than a
# search does.

most_tabled_inputs <- 20
most_tabled_rules <- 1e5
# From blocks of this size on, a search refits thousands of terms each round.
slow_block <- 2^13

# A table is asked once for a set of inputs: when the search has grown slow and
# its next round would cost more, or else at the last chance to pay for it.
is_table_due <- function(track, oracle) {
  width <- length(track$relevant)
  rows <- 2^width
  left <- queries_left(oracle)
  is_possible <- width > oracle$tabled && width <= most_tabled_inputs &&
    rows <= min(left, most_sample_cells / length(track$p))
  # A round's probe, and the growth of its sample.
  round <- track$size * (width + 5)
  is_possible &&
    (track$size >= slow_block && round >= rows || left - round < rows)
}

# The track with the fewest large terms, by doubling, that reach half of epsilon
# on its sample. NULL if no table is due, or if none do: then `f` is noisy, or
# has more inputs or terms.
tabled_track <- function(track, oracle, goal) {
  if (!is_table_due(track, oracle)) {
    return(NULL)
  }
  inputs <- track$relevant
  oracle$tabled <- length(inputs)
  p <- track$p[inputs]
  dense <- product_spectrum(ask_table(oracle, inputs, track$p), p)
  large <- which(abs(dense) > least_coefficient(track, oracle, goal))
  ranked <- union(1, large[order(-abs(dense[large]))])
  most <- min(length(ranked), most_tabled_rules)
  y <- track$sample$y
  queries <- new_queries(track$sample$bits, length(y), length(track$p))
  cells <- .Call(ffi_boolean_rows, c(queries, list(columns = inputs)))
  for (count in pmin(2^(0:ceiling(log2(most))), most)) {
    kept <- ranked[seq_len(count)]
    totals <- product_values(replace(dense, -kept, 0), p)[cells]
    if (measure_error(y, totals, oracle)$error <= goal$epsilon / 2) {
      terms <- terms_at(dense, kept)
      track$terms <- split_runs(inputs[terms$input], terms$order)
      track$coefficients <- terms$estimate *
        if (oracle$boost) log_odds_scale(y * totals) else 1
      track$is_tabled <- TRUE
      return(track)
    }
  }
  NULL
}

# The other inputs are drawn at random.
ask_table <- function(oracle, inputs, p) {
  rows <- 2^length(inputs)
  bits <- draw_queries(p, rows)
  bits[, inputs] <- grid_bits(length(inputs))
  ask_oracle(oracle, bits, rows)
}

# The best scale for the logistic loss, up to odds that the sample can show.
log_odds_scale <- function(margins) {
  loss <- function(scale) -mean(stats::plogis(scale * margins, log.p = TRUE))
  stats::optimize(loss, c(0, log(length(margins))))$minimum
}
