# The two searches for large coefficients. Each asks a block of `track$size`
# queries for every relevant input, and gives terms, the likeliest first.

prefix_groups <- 32
most_prefixes <- 512

# For the uniform distribution: see src/query/buckets.h.
probe_buckets <- function(track, oracle) {
  width <- length(track$p)
  probe <- list(
    size = track$size, flipped = track$relevant,
    code = sample.int(track$size, width, replace = TRUE) - 1L,
    shifted = sample.int(2, width, replace = TRUE) - 1L
  )
  base <- .Call(ffi_query_coset, probe)
  block <- function(k) {
    input <- probe$flipped[k - 1]
    bits <- base
    bits[, input] <- !bits[, input]
    bits
  }
  blocks <- length(probe$flipped) + 1
  c(probe, list(answers = ask_blocks(oracle, blocks, probe$size, block)))
}

# One probe serves any number of models, with no more queries.
decode_buckets <- function(probe, term_sum, boost) {
  found <- .Call(ffi_query_decode, c(probe, term_sum, list(boost = boost)))
  at <- which(lengths(found$terms) > 0)
  found$terms[utils::head(at[order(-found$strength[at])], probe$size / 4)]
}

# For any product distribution: see src/query/prefix.h. It searches what the
# model leaves unexplained, and keeps the heaviest prefixes of each level.
search_prefixes <- function(track, oracle) {
  size <- track$size
  p <- track$p
  free <- draw_queries(p, size)
  # Each group's bytes are all ones or all zeros.
  is_true <- stats::runif(prefix_groups * length(p)) <
    rep(p, each = prefix_groups)
  bits <- matrix(as.raw(255 * is_true), prefix_groups)
  group <- rep(seq_len(prefix_groups), each = size / 8 / prefix_groups)
  bits <- bits[group, , drop = FALSE]
  beam <- list(integer())
  for (input in track$relevant) {
    bits[, input] <- free[, input]
    weights <- .Call(ffi_query_weigh, list(
      bits = bits, p = p, groups = prefix_groups, input = as.double(input),
      y = ask_oracle(oracle, bits) - term_totals(track, bits, size),
      terms = beam, coefficients = double(length(beam))
    ))
    best <- utils::head(order(-weights), min(size / 32, most_prefixes))
    beam <- c(beam, lapply(beam, c, input))[best]
  }
  beam
}
