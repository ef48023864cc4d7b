# Sums over the rows where found rules are true.

# A matrix with a row for each rule: its sum of each column of `amounts`, among
# the rows where it is `true`, or else among the others.
rule_totals <- function(found, packed, amounts, true = TRUE) {
  rules <- seq_along(found$order)
  totals <- matrix(0, length(rules), ncol(amounts))
  for (at in split(rules, rules %/% ceiling(1e6 / packed$rows))) {
    literal <- take_runs(found$literal, found$order, at)
    holds <- .Call(ffi_rules_matrix, rules_request(
      packed, found$basis[at], found$order[at], literal, found$true_for[at]
    ))
    totals[at, ] <- crossprod(holds == true, amounts)
  }
  totals
}

# For each rule, the totals of its own target's values and of 1, by `weights`.
target_totals <- function(found, packed, input, weights, true = TRUE) {
  amounts <- do.call(cbind, c(searched_values(input), 1)) * weights
  totals <- rule_totals(found, packed, amounts, true)
  list(
    own = totals[cbind(seq_along(found$order), found$statistics$target)],
    all = totals[, ncol(totals)]
  )
}

# The search gave the means of the residuals; users read those of the outcome.
with_raw_means <- function(found, packed, input) {
  mean_where <- function(true) {
    totals <- target_totals(found, packed, input, row_shares(input), true)
    replace(totals$own / totals$all, totals$all == 0, NA)
  }
  found$statistics$mean_true <- mean_where(TRUE)
  found$statistics$mean_false <- mean_where(FALSE)
  found
}

# Adds `n_true` and `n_positive`. Without weights the shares tell them.
with_counts <- function(found, packed, input) {
  counts <- if (is.null(input$case_weights)) {
    counts_from_shares(found$statistics, case_count(input))
  } else {
    target_totals(found, packed, input, row_cases(input))
  }
  found$statistics$n_true <- counts$all
  found$statistics$n_positive <- only_for_classes(counts$own, input$outcome)
  found
}

counts_from_shares <- function(statistics, rows) {
  all <- round(statistics$support * rows)
  list(all = all, own = replace(round(all * statistics$mean_true), all == 0, 0))
}

# A result in format 1 has no counts, and weighted shares do not tell them.
old_counts <- function(support, mean_true, data) {
  rows <- if (is.null(data$weight)) data$rows else NA_real_
  counts_from_shares(list(support = support, mean_true = mean_true), rows)
}

only_for_classes <- function(counts, outcome) {
  if (outcome$type == "numeric") rep(NA_real_, length(counts)) else counts
}
