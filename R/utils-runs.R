# Rules, terms and gates keep their members in one vector: `values` holds run
# after run, and `sizes` says how long each is.

# A list with one element a run, the empty ones too.
split_runs <- function(values, sizes) {
  runs <- seq_along(sizes)
  unname(split(values, new_factor(rep.int(runs, sizes), as.character(runs))))
}

# The values of the runs `at`, in that order.
take_runs <- function(values, sizes, at) {
  first <- cumsum(sizes) - sizes + 1L
  values[sequence(sizes[at], first[at])]
}

# The numbers from 1 to `count`, as a list of runs of at most `size`.
batches <- function(count, size) {
  unname(split(seq_len(count), (seq_len(count) - 1) %/% size))
}

# The sum of `x` in each of the groups 1 to `count`.
group_sums <- function(x, group, count) {
  sums <- numeric(count)
  sums[unique(group)] <- rowsum(x, group, reorder = FALSE)
  sums
}
