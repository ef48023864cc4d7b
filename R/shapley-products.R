# Interaction indices of a sum of products, without a truth table. Products are
# a list of each one's `weight` and `order`, and then for their factors in turn
# the `input`, and the value where that is false (`off`) and true (`on`). No
# product has an input twice.
#
# Let each input be true with chance t. A set's index is the mean effect of its
# inputs together: at t = 1/2 for Banzhaf's, and over all t for Shapley's. In a
# product that is the set's own slopes times the mean of the other factors.
#
# Indices are a list with an element for each size of set: a matrix of `sets`,
# with ascending inputs in each row, and their `estimate`.

most_shares <- 2^24

products_indices <- function(products, largest, index) {
  order <- products$order
  sizes <- seq_len(min(largest, max(order, 1)))
  check_shares(sum(tabulate(order) * sets_up_to(max(order, 1), sizes)))
  owner <- term_owners(products)
  ascending <- order(owner, products$input)
  factors <- take(products[c("input", "off", "on")], ascending)
  kind <- product_kinds(products, owner)
  groups <- lapply(split(seq_along(order), list(kind, order), TRUE), \(at) {
    as_rows <- \(x) matrix(take_runs(x, order, at), length(at), byrow = TRUE)
    c(
      lapply(factors, as_rows),
      list(weight = products$weight[at], kind = kind[[at[[1]]]])
    )
  })
  lapply(sizes, function(size) {
    long <- Filter(function(group) ncol(group$input) >= size, groups)
    sum_shares(lapply(unname(long), group_shares, size, index), size)
  })
}

# For 1 to `count` inputs, how many sets of the `sizes` they have.
sets_up_to <- function(count, sizes) {
  Reduce(\(total, size) total + choose(seq_len(count), size), sizes, 0)
}

check_shares <- function(count) {
  if (is.na(count) || count > most_shares) {
    stop_boolspec(c(
      "The terms of {.arg f} hold more than {big_number(most_shares)} sets of
       inputs, which is the limit.",
      i = "Lower {.arg order}, or give a model in place of its spectrum."
    ), class = "boolspec_too_many")
  }
}

product_kinds <- function(products, owner) {
  always <- function(holds) tabulate(owner[!holds], length(products$order)) == 0
  off <- products$off
  on <- products$on
  kind <- ifelse(always(off == -on & abs(on) == 1), "parity", "other")
  replace(kind, always(off * on == 0 & off + on == 1), "and")
}

# All sets of `size` of the numbers to `count`, one a row.
all_sets <- function(count, size) {
  sets <- matrix(seq_len(count - size + 1))
  for (place in seq_len(size)[-1]) {
    last <- sets[, place - 1]
    more <- count - size + place - last
    sets <- cbind(
      sets[rep.int(seq_along(last), more), , drop = FALSE],
      sequence(more, last + 1L)
    )
  }
  sets
}

# A group is products of one kind and order, with a row of each matrix for each.
group_shares <- function(group, size, index) {
  sets <- all_sets(ncol(group$input), size)
  # A row for each product, and a column for each set.
  over_sets <- function(x, join) {
    Reduce(join, lapply(seq_len(size), \(i) x[, sets[, i], drop = FALSE]))
  }
  others <- switch(group$kind,
    and = and_means(group, over_sets, size, index),
    parity = parity_means(group, over_sets, size, index),
    other_means(group, over_sets, index)
  )
  list(
    sets = matrix(group$input[, sets], ncol = size),
    estimate = c(group$weight * over_sets(group$on - group$off, `*`) * others)
  )
}

and_means <- function(group, over_sets, size, index) {
  left <- ncol(group$on) - size
  if (index == "banzhaf") {
    return(2^-left)
  }
  true <- rowSums(group$on) - over_sets(group$on, `+`)
  1 / ((left + 1) * choose(left, true))
}

parity_means <- function(group, over_sets, size, index) {
  left <- ncol(group$on) - size
  mean <- if (index == "banzhaf") left == 0 else (left %% 2 == 0) / (left + 1)
  mean * (-1)^(rowSums(group$on < 0) - over_sets(group$on < 0, `+`))
}

other_means <- function(group, over_sets, index) {
  points <- index_points(index, ncol(group$on))
  total <- 0
  for (i in seq_along(points$at)) {
    means <- group$off + points$at[[i]] * (group$on - group$off)
    # Zeros are counted apart, since they cannot be divided out.
    is_zero <- means == 0
    means[is_zero] <- 1
    whole <- exp(rowSums(log(abs(means)))) * (-1)^rowSums(means < 0)
    total <- total + points$weight[[i]] * whole / over_sets(means, `*`) *
      (over_sets(is_zero, `+`) == rowSums(is_zero))
  }
  total
}

# The chances t at which to take a function of so many inputs.
index_points <- function(index, inputs) {
  if (index == "banzhaf") {
    return(list(at = 0.5, weight = 1))
  }
  gauss_points(max(ceiling(inputs / 2), 1))
}

# Adds up the shares of each set, and drops those that cancel.
sum_shares <- function(shares, size) {
  none <- matrix(0L, 0, size)
  sets <- do.call(rbind, c(list(none), lapply(shares, `[[`, "sets")))
  sorted <- do.call(order, asplit(sets, 2))
  sets <- sets[sorted, , drop = FALSE]
  parts <- as.double(pluck_each(shares, "estimate"))[sorted]
  before <- rbind(0L, sets)[seq_along(parts), , drop = FALSE]
  is_first <- rowSums(sets != before) > 0
  sums <- unname(rowsum(cbind(parts, abs(parts)), cumsum(is_first)))
  nonzero_sets(sets[is_first, , drop = FALSE], sums[, 1], sums[, 2])
}

# An index has gone through several sums of numbers of that `size`.
nonzero_sets <- function(sets, estimate, size) {
  kept <- abs(estimate) > 8 * rounding_noise(size)
  list(sets = sets[kept, , drop = FALSE], estimate = estimate[kept])
}

# The same from a truth table. The transform at p = t gives the mean effects of
# all sets at once.
table_indices <- function(values, largest, index) {
  width <- log2(length(values))
  sizes <- seq_len(min(largest, width))
  check_shares(sum(choose(width, sizes)))
  sets <- lapply(sizes, all_sets, count = width)
  counts <- choose(width, sizes)
  cells <- unlist(lapply(sets, function(x) rowSums(2^(x - 1)) + 1))
  points <- index_points(index, width)
  total <- 0
  for (i in seq_along(points$at)) {
    p <- points$at[[i]]
    total <- total +
      points$weight[[i]] / rep((-sqrt(p * (1 - p)))^sizes, counts) *
      product_spectrum(values, rep(p, width))[cells]
  }
  Map(
    nonzero_sets, sets, split_runs(total, counts),
    2^(sizes - 1) * max(-min(values), max(values))
  )
}
