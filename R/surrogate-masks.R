# What learn_surrogate() asks. A mask is a row of a logical matrix, and comes
# with its opposite: only the difference within a pair bears on Shapley values.
# Answers are a list of the masks `x`, and `y`, with a column for the answers to
# them and one for those to their opposites.

# Four masks are asked this often, to see whether the black box is noisy.
most_probes <- 4

ask_masks <- function(oracle, x) {
  sets <- lapply(seq_len(ncol(x)), \(j) .Call(ffi_boolean_pack, x[, j]))
  ask_oracle(oracle, unlist(sets), nrow(x))
}

ask_pairs <- function(oracle, x) {
  list(x = x, y = matrix(ask_masks(oracle, rbind(x, !x)), ncol = 2))
}

answers_rows <- function(answers, at) {
  lapply(answers, function(x) x[at, , drop = FALSE])
}

# With at most `spare` queries. Noise may vanish at the ends or between them, so
# it tries both.
is_noisy <- function(oracle, width, spare) {
  probes <- min(spare %/% 4, most_probes)
  if (probes < 2) {
    return(FALSE)
  }
  x <- rbind(FALSE, seq_len(width) %% 2 == 0)[rep(1:2, probes), , drop = FALSE]
  y <- ask_pairs(oracle, x)$y
  # A matrix product may round a row by its place in the batch, in floats too.
  max(abs(y - y[rep(1:2, probes), ])) >
    1e-6 * diff(range(y)) + 1e-12 * max(abs(y))
}

# Every number of true inputs gets an equal share of the pairs, or for a box
# without noise all that it has, if those are fewer. That is about the share
# that least varies Kernel SHAP's regression. The empty mask comes first.
draw_masks <- function(width, pairs, has_noise) {
  sizes <- 0:(width %/% 2)
  half <- ifelse(2 * sizes == width, 0.5, 1)
  most <- if (has_noise) Inf else choose(width, sizes) * half
  shares <- function(level) pmax(pmin(level * half, most), sizes == 0)
  surplus <- function(level) sum(shares(level)) - pairs
  level <- stats::uniroot(surplus, c(0, 2 * pairs), tol = 1e-9)$root
  counts <- diff(c(0, round(cumsum(shares(level)))))
  at <- counts > 0
  do.call(rbind, Map(sized_masks, sizes[at], counts[at], width))
}

# No pair comes twice until all have come.
sized_masks <- function(size, count, width) {
  # Of two opposites of one size, it takes that without the last input.
  free <- width - (2 * size == width)
  sets <- if (size == 0) {
    matrix(0L, count, 0)
  } else if (choose(free, size) <= 4 * count) {
    all <- all_sets(free, size)
    all[rep_len(sample.int(nrow(all)), count), , drop = FALSE]
  } else {
    distinct_sets(free, size, count)
  }
  x <- matrix(FALSE, count, width)
  x[cbind(c(row(sets)), c(sets))] <- TRUE
  x
}

distinct_sets <- function(width, size, count) {
  sets <- list()
  while (length(sets) < count) {
    sets <- unique(c(sets, lapply(seq_len(count - length(sets)), function(i) {
      which(tabulate(sample.int(width, size), width) > 0)
    })))
  }
  do.call(rbind, sets)
}

# Each size of mask has the weight that Shapley's kernel gives it, shared among
# the pairs that were drawn. The ends are a constraint, and have none.
kernel_weights <- function(x) {
  size <- rowSums(x)
  weights <- ifelse(2 * size == ncol(x), 0.5, 1) / (size * (ncol(x) - size))
  ifelse(size == 0, 0, weights / tabulate(size + 1)[size + 1])
}
