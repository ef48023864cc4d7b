# Asking a function. Queries are a raw matrix with one bit set a column. The
# oracle is an environment that counts them and keeps to `limit`. It also keeps
# the inputs found `relevant`, which so outlast a round that is cut short, and
# how many of them were last `tabled`.

most_query_cells <- 2^26

new_oracle <- function(f, limit, boost) {
  oracle <- list(f = f, limit = limit, used = 0, tabled = 0, boost = boost)
  list2env(oracle, parent = emptyenv())
}

queries_left <- function(oracle) {
  oracle$limit - oracle$used
}

draw_queries <- function(p, count) {
  .Call(ffi_query_draw, list(p = p, count = as.double(count)))
}

# The answers: +1 for true and -1 for false, so that a sum of terms is already a
# model's link, or numbers in the oracle's `unit`. Past the limit, the learner
# leaves its loop.
ask_oracle <- function(oracle, bits, count = 8 * nrow(bits)) {
  if (count > queries_left(oracle)) {
    rlang::abort("No queries are left.", class = "boolspec_spent")
  }
  oracle$used <- oracle$used + count
  values <- without_reseeding(
    query_bits(oracle$f, as.vector(bits), count)
  )
  is_logical <- attr(values, "is_logical")
  values <- as.vector(values)
  if (oracle$boost && !is_logical) {
    is_logical <- is.logical(as_truth(values, "`f`"))
  }
  if (is.null(oracle$unit)) {
    oracle$is_logical <- is_logical
    largest <- max(abs(values))
    oracle$unit <- if (largest > 0) 2^floor(log2(largest)) else 1
  } else if (is_logical != oracle$is_logical) {
    stop_boolspec(
      "{.arg f} gave logical values for some queries and numbers for others. It
       must keep to one type."
    )
  }
  if (is_logical) -values else values / oracle$unit
}

# A box that calls set.seed() would make every later draw the same, and no query
# fresh. The extra draw keeps a noisy box from repeating its noise.
without_reseeding <- function(code) {
  state <- random_state()
  force(code)
  if (!identical(state, random_state())) {
    set_random_state(state)
    stats::runif(1)
  }
  code
}

# The answers to `count` blocks of `size` queries, which `block` makes from
# their numbers. They are asked in as few batches as memory allows.
ask_blocks <- function(oracle, count, size, block) {
  at_once <- max(most_query_cells %/% (size * length(oracle$f$inputs)), 1)
  answers <- lapply(batches(count, at_once), function(batch) {
    ask_oracle(oracle, do.call(rbind, lapply(batch, block)))
  })
  unlist(answers, use.names = FALSE)
}

# Random queries with their answers, grown to at least `count`.
grow_sample <- function(sample, oracle, p, count) {
  more <- 64 * ceiling((count - length(sample$y)) / 64)
  if (more <= 0) {
    return(sample)
  }
  bits <- draw_queries(p, more)
  y <- ask_oracle(oracle, bits)
  list(bits = rbind(sample$bits, bits), y = c(sample$y, y))
}

# Adds to the `known` inputs others that the function depends on. Where drawing
# the unknown ones again changes an answer, bisection finds one that matters.
find_relevant <- function(known, sample, oracle, p) {
  while (length(known) < length(p)) {
    other <- draw_queries(p, length(sample$y))
    other[, known] <- sample$bits[, known]
    rows <- utils::head(which(ask_oracle(oracle, other) != sample$y), 128)
    found <- setdiff(bisect_changes(sample, other, rows, oracle, p), known)
    if (length(found) == 0) {
      break
    }
    known <- sort(c(known, found))
    oracle$relevant <- sort(union(oracle$relevant, known))
  }
  known
}

bisect_changes <- function(sample, other, rows, oracle, p) {
  # A box answers a lone query twice, and the count of queries must show that.
  rows <- rep(rows, if (length(rows) == 1) 2 else 1)
  low <- integer(length(rows))
  high <- low + length(p)
  while (any(high - low > 1)) {
    cut <- (low + high) %/% 2L
    bits <- .Call(ffi_query_splice, list(
      bits = sample$bits, other = other, p = p, rows = rows, cut = cut
    ))
    same <- ask_oracle(oracle, bits, length(rows)) == sample$y[rows]
    low[same] <- cut[same]
    high[!same] <- cut[!same]
  }
  # Only a function that contradicts itself can end at 0.
  high[high > 0]
}
