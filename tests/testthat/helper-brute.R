# The reference for the search: score every label, sort, and filter. It shares
# no code with the package.
#
# `bits` is a logical matrix of conditions, `column` the column number of each,
# and `plain_negation` whether each one's negation prints without looking like
# one. A literal is a condition's number, negative when negated. Ties are
# recognised exactly while `y` and `weights` are small integers or dyadic
# fractions.
brute_search <- function(bits, column = seq_len(ncol(bits)),
                         plain_negation = logical(ncol(bits)), y,
                         weights = rep(1, nrow(bits)), top = 10,
                         bases = c("and", "or", "xor"), min_order = 1,
                         max_order = 3, score = "correlation", min_support = 0,
                         negations = TRUE, redundant = FALSE,
                         direction = "both") {
  used <- weights > 0
  problem <- list(
    bits = bits[used, , drop = FALSE], y = y[used], weights = weights[used],
    column = column, plain_negation = plain_negation,
    bases = intersect(c("and", "or", "xor"), as.character(bases)),
    given = as.list(bases), score = score,
    min_support = min_support, negations = negations,
    direction = c(higher = 1, both = 0, lower = -1)[[direction]]
  )

  # Built in the tie order, which the stable sort by key then keeps.
  blocks <- list(brute_rules(problem, "and", 0)[0, ])
  for (size in 0:min(max_order, ncol(bits))) {
    own <- c(problem$bases, if (size == 0) "and")
    for (basis in if (size < 2) utils::head(own, 1) else own) {
      blocks <- c(blocks, list(brute_rules(problem, basis, size)))
    }
    blocks <- c(blocks, list(brute_tabled(problem, size)))
  }
  rules <- do.call(rbind, blocks)
  rules <- rules[rules$order >= min_order, ]
  rules <- rules[order(-rules$key), ]

  if (!redundant) {
    rules <- brute_drop_redundant(problem, rules, top)
  }
  shown <- c("basis", "order", "literal", "score", "support", "gain", "name")
  rules <- rules[seq_len(min(top, nrow(rules))), shown]
  rownames(rules) <- NULL
  rules
}

# The listed rules of one basis and order, in the tie order.
brute_rules <- function(problem, basis, size) {
  literals <- brute_literals(problem, basis, size)
  own <- brute_scores(problem, basis, literals)
  total <- sum(problem$weights)
  least <- problem$min_support * total * (1 - 1e-12)
  keep <- pmin(own$weight, total - own$weight) >= least &
    if (problem$direction == 0) {
      brute_is_listed_form(problem, basis, literals, own$weight)
    } else {
      problem$direction * own$centred > 0
    }
  literals <- literals[keep, , drop = FALSE]
  own <- own[keep, ]

  subrules <- lapply(seq_len(size), function(dropped) {
    brute_scores(problem, basis, literals[, -dropped, drop = FALSE])
  })
  best <- function(field) {
    if (size == 0) {
      return(NA_real_)
    }
    do.call(pmax, lapply(subrules, function(sub) abs(sub[[field]])))
  }

  rules <- data.frame(
    basis = rep(basis, nrow(own)),
    name = rep(basis, nrow(own)),
    order = rep(size, nrow(own)),
    score = own$score,
    support = own$weight / total,
    gain = abs(own$score) - best("score"),
    key = own$key,
    needs_all = size < 2 | own$key > best("key")
  )
  rules$literal <- lapply(seq_len(nrow(own)), function(i) literals[i, ])
  rules
}

# Every label of one basis and order, one a row, in the tie order.
brute_literals <- function(problem, basis, size) {
  if (size == 0) {
    return(matrix(0L, 1, 0))
  }
  choices <- rep(list(if (problem$negations) c(1L, -1L) else 1L), size)
  if (basis == "xor") {
    # Any negation only flips a parity, so the last stands for them all.
    choices[-size] <- 1L
  }
  signs <- unname(as.matrix(expand.grid(choices)))
  sets <- t(utils::combn(ncol(problem$bits), size))
  pairs <- expand.grid(set = seq_len(nrow(sets)), sign = seq_len(nrow(signs)))
  sets <- sets[pairs$set, , drop = FALSE]
  signs <- signs[pairs$sign, , drop = FALSE]

  ties <- cbind(matrix(problem$column[sets], ncol = size), sets, signs < 0)
  (sets * signs)[do.call(order, as.data.frame(ties)), , drop = FALSE]
}

# Where each rule is true: one row a rule, one column a row of the data. A
# tabled `basis` is its verdicts at each count, as in "0110".
brute_truth <- function(bits, basis, literals) {
  signs <- matrix(0, nrow(literals), ncol(bits))
  signs[cbind(c(row(literals)), c(abs(literals)))] <- sign(literals)
  true_literals <- signs %*% t(bits) + rowSums(literals < 0)
  switch(basis,
    and = true_literals == ncol(literals),
    or = true_literals > 0,
    xor = true_literals %% 2 == 1,
    array(brute_verdicts(basis)[true_literals + 1], dim(true_literals))
  )
}

# Each rule's true weight, its score, and a key that grows with the absolute
# score. A key is at most one division of exact sums, so ties stay ties.
brute_scores <- function(problem, basis, literals) {
  w <- problem$weights
  y <- problem$y
  sums <- brute_truth(problem$bits, basis, literals) %*% cbind(w, w * y)
  weight <- sums[, 1]
  total <- sum(w)
  centred <- total * sums[, 2] - weight * sum(w * y)

  if (problem$score == "correlation") {
    rule_spread <- pmax(0, weight * (total - weight))
    y_spread <- total * sum(w * y^2) - sum(w * y)^2
    key <- centred^2 / rule_spread
    score <- sign(centred) * sqrt(key / y_spread)
    constant <- rule_spread == 0 | y_spread == 0
    key[constant] <- 0
    score[constant] <- 0
  } else {
    score <- switch(problem$score,
      covariance = 2 * centred / total^2,
      agreement = (2 * sums[, 2] - sum(w * y)) / total
    )
    key <- abs(score)
  }
  data.frame(weight, score, key, centred, row.names = NULL)
}

# FALSE for a rule whose opposite is searched too and is listed in its place.
brute_is_listed_form <- function(problem, basis, literals, weight) {
  size <- ncol(literals)
  if (!problem$negations || size == 0) {
    return(TRUE)
  }
  if (basis == "xor" || size == 1) {
    opposite <- literals
    opposite[, size] <- -opposite[, size]
    earlier <- literals[, size] > 0
  } else if (all(c("and", "or") %in% problem$bases)) {
    opposite <- -literals
    earlier <- basis == "and"
  } else {
    return(TRUE)
  }

  printed <- function(x) rowSums(x < 0 & !problem$plain_negation[c(abs(x))])
  more_negations <- printed(literals) - printed(opposite)
  more_support <- 2 * weight - sum(problem$weights)
  more_negations < 0 |
    more_negations == 0 & (more_support < 0 | more_support == 0 & earlier)
}

# Goes down the ranking until `top` rules are listed.
brute_drop_redundant <- function(problem, rules, top) {
  listed <- integer()
  column_sets <- character()
  splits <- character()
  for (i in which(rules$needs_all)) {
    if (length(listed) >= top) {
      break
    }
    literal <- rules$literal[[i]]
    column_set <- toString(sort(unique(problem$column[abs(literal)])))
    if (column_set %in% column_sets) {
      next
    }
    truth <- brute_truth(problem$bits, rules$basis[i], t(literal))
    # The rows on the first row's side: the same for a rule and its complement.
    split <- toString(which(truth == truth[1]))
    if (split %in% splits) {
      next
    }
    listed <- c(listed, i)
    column_sets <- c(column_sets, column_set)
    splits <- c(splits, split)
  }
  rules[listed, ]
}
