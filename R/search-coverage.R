# What a search covered, as its print() tells it.

search_coverage <- function(search) {
  status <- search$status
  cap <- search$settings$max_order
  if (status$exact) {
    return(sprintf(
      "Exact: the search covered all %s of %s.",
      covered_text(search, cap), order_text(cap)
    ))
  }
  order <- status$exact_order
  paste(c(
    sprintf(
      "Not exact: the search for rules of %s stopped early.", order_text(cap)
    ),
    if (order >= search$settings$min_order) {
      sprintf(
        "It covered the %s of %s (exact_order).",
        covered_text(search, order), order_text(order)
      )
    },
    sprintf(
      "No rule left unexamined scores above %s (bound).",
      format(status$bound, digits = 3)
    )
  ), collapse = " ")
}

permutation_caveat <- function(search) {
  stopped <- search$status$permutations_stopped
  if (isTRUE(stopped > 0)) {
    sprintf(
      paste(
        "The search was stopped in %s of %s. Its bound was used there, so the",
        "p-values are valid but may be too large."
      ),
      big_number(stopped),
      count_text(search$settings$permutations, "permutation")
    )
  } else if (!is.null(stopped) && !search$status$exact) {
    "The p-values are valid all the same: they allow for the whole search."
  }
}

order_text <- function(order) {
  if (is.finite(order)) {
    paste("up to", count_text(order, "condition"))
  } else {
    "any number of conditions"
  }
}

# Counted in logarithms, since 1,100 conditions have more sets than a double.
covered_text <- function(search, max_order) {
  settings <- search$settings
  count <- search$data$conditions
  orders <- 0:min(max_order, count)
  orders <- orders[orders >= settings$min_order]
  xor <- "xor" %in% settings$bases
  others <- sum(c("and", "or") %in% settings$bases)
  forms <- if (settings$negations && others > 0) {
    orders * log(2) + log1p(xor / 2^orders)
  } else {
    log(xor + others)
  }
  forms <- ifelse(orders > 1, forms, log(orders == 0 | xor + others > 0))
  if (any(is_tabled(settings$bases))) {
    forms <- log(exp(forms) + vapply(orders, tabled_forms, 0, settings))
  }
  logs <- lchoose(count, orders) + forms
  most <- max(logs, 0)
  total <- most + log(sum(exp(logs - most)))
  if (total < log(1e12)) {
    return(count_text(round(exp(total)), "possible rule"))
  }
  power <- floor(total / log(10))
  sprintf("%.1fe%d possible rules", exp(total - power * log(10)), power)
}

# How many rules the tabled verdicts make of one set of conditions, if a rule
# and its opposite count as one.
tabled_forms <- function(order, settings) {
  settings$direction <- "both"
  verdicts <- searched_verdicts(settings)
  own <- as.integer(verdicts$table[verdicts$order == order])
  either <- function(tables) pmin(tables, opposite_tables(tables, order))
  if (!settings$negations) {
    return(length(unique(either(own))))
  }
  mirrored <- either(mirrored_tables(own, order))
  forms <- 2^order / (1 + (mirrored == either(own)))
  parity <- verdict_table(known_bases$xor$true_for(order))
  forms[mirrored == either(parity)] <- 1
  sum(forms[!duplicated(pmin(mirrored, either(own)))])
}
