# A search result as a person reads it.

#' @rdname basis_search
#' @export
print.basis_search <- function(x, ..., n = 20) {
  check_count(n, 1, allow_inf = TRUE)
  x <- open_saved(x)
  print_search(x, n, detail = FALSE)
  invisible(x)
}

#' @rdname basis_search
#' @export
summary.basis_search <- function(object, ...) {
  check_dots_empty(...)
  object <- open_saved(object)
  structure(list(search = object), class = "summary.basis_search")
}

#' @rdname basis_search
#' @export
print.summary.basis_search <- function(x, ..., n = 20) {
  check_count(n, 1, allow_inf = TRUE)
  search <- open_saved(x$search)
  show <- if (is_subgroups(search)) print_subgroups else print_search
  show(search, n, detail = TRUE)
  print_text("", search_details(search), exdent = 2)
  print_notes(search$notes)
  invisible(x)
}

print_search <- function(search, n, detail) {
  print_text(search_heading(search))
  target <- search$statistics$target
  if (length(target) == 0 && !search$status$exact) {
    print_text("", "The search stopped before it found a rule.")
  } else if (length(target) == 0 && isTRUE(search$settings$is_part)) {
    print_text("", "No rule was chosen.")
  } else if (length(target) == 0) {
    print_text("", paste(
      "No rule was found. Try a lower min_support or min_order, or",
      "redundant = TRUE."
    ))
  } else {
    groups <- split(seq_along(target), target)
    classes <- length(groups)
    groups <- strongest_classes(groups, search$statistics$score, n)
    shown <- lapply(groups, utils::head, max(n %/% length(groups), 1))
    for (at in shown) {
      print_text("", class_heading(search, target[[at[[1]]]]))
      print_rule_table(
        rules_subset(search$rules, at), search_cells(search, at, detail),
        remarks = idle_remarks(search, at)
      )
    }
    left <- length(target) - sum(lengths(shown))
    print_text(if (left > 0) {
      sprintf(
        "... and %s%s: see tidy(), or print with `n = Inf`.",
        count_text(left, "more rule"),
        if (classes > length(shown)) {
          paste(", and", classes - length(shown), "more of the classes")
        } else {
          ""
        }
      )
    }, "")
    print_legend(c(
      search_legend(search, detail),
      verdict_legend(rules_subset(search$rules, unlist(shown)))
    ))
  }
  print_text("", search_coverage(search), permutation_caveat(search))
}

# A condition adds almost nothing if this share of the score, or less, goes
# with it. Trimming a few rows from a true rule gains about that much by chance.
idle_gain <- 0.03

# A list of every label is padded on purpose, so it gets no remarks.
has_idle_condition <- function(statistics, order, settings) {
  is_small <- statistics$gain <= idle_gain * abs(statistics$score)
  !settings$redundant & order > 1 & is_small %in% TRUE
}

idle_remarks <- function(search, at) {
  found <- take(search$statistics, at)
  is_idle <- has_idle_condition(found, search$rules$order[at], search$settings)
  weakest <- replace(found$weakest, is.na(found$weakest), "a condition")
  ifelse(is_idle, paste(weakest, "adds almost nothing"), "")
}

# A class has a heading and a table of its own, so it takes about the room of
# this many rules.
rules_a_class <- 2

# Of the `groups` of rules, those with the best scores that fit, in their order.
strongest_classes <- function(groups, score, n) {
  best <- vapply(groups, function(at) max(abs(score[at])), 0)
  room <- min(max(n / rules_a_class, min(n, 10)), length(groups))
  groups[sort(order(-best)[seq_len(room)])]
}

search_title <- function(search) {
  if (is_subgroups(search)) {
    return(subgroups_title(search))
  }
  direction <- search$settings$direction
  paste0(
    "Rules most correlated with ", encodeString(search$outcome$name),
    if (direction != "both") paste(", where it is", direction)
  )
}

search_heading <- function(search, title = search_title(search)) {
  outcome <- search$outcome
  mean <- search$data$outcome_mean
  rows <- rows_text(search$data)
  c(
    title,
    switch(outcome$type,
      binary = sprintf(
        "Positive class: %s (%s of %s)",
        quoted(outcome$positive), percent_text(mean), rows
      ),
      multiclass = sprintf(
        "%s of %d classes against the rest, in %s",
        if (is.null(search$settings$positive)) "Each" else "One",
        length(outcome$classes), rows
      ),
      numeric = sprintf("Mean: %s in %s", format(mean, digits = 4), rows)
    ),
    if (length(search$settings$adjust) > 0) {
      paste("Adjusted for", toString(search$settings$adjust))
    }
  )
}

class_heading <- function(search, target) {
  if (search$outcome$type == "multiclass") {
    sprintf(
      "Class %s (%s of rows)", quoted(search$outcome$classes[[target]]),
      percent_text(search$data$outcome_mean[[target]])
    )
  }
}

search_cells <- function(search, at, detail) {
  found <- take(search$statistics, at)
  has_classes <- search$outcome$type != "numeric"
  is_unitless <- has_classes || search$settings$score %in% correlations
  scale <- if (is_unitless) 0.5 else max(abs(found$score))
  means <- c(found$mean_true, found$mean_false)
  means <- if (has_classes) percent_text(means) else decimal_text(means, 4)
  c(
    list(
      " " = as.character(at), score = decimal_text(found$score, 3, scale)
    ),
    if (!is.null(found$p_value)) list(p_value = p_value_text(search, at)),
    if (detail) list(gain = decimal_text(found$gain, 3, scale)),
    list(
      rows = percent_text(found$support), "if true" = means[seq_along(at)],
      "if false" = means[-seq_along(at)]
    ),
    if (detail && has_classes) {
      list(right = percent_text(rule_accuracy(search)[at]))
    }
  )
}

p_value_text <- function(search, at) {
  p_value <- search$statistics$p_value[at]
  if (is_subgroups(search)) {
    return(ifelse(p_value < 0.001, "<0.001", sprintf("%.3f", p_value)))
  }
  digits <- ceiling(log10(search$settings$permutations + 1))
  sprintf("%.*f", as.integer(max(digits, 2)), p_value)
}

search_legend <- function(search, detail) {
  outcome <- search$outcome
  has_classes <- outcome$type != "numeric"
  subject <- switch(outcome$type,
    binary = quoted(outcome$positive),
    multiclass = "the class",
    numeric = encodeString(outcome$name)
  )
  c(
    score = paste0(
      "the rule's ", search$settings$score,
      if (search$settings$score == "partial") " correlation",
      " with ", subject,
      if (length(search$settings$adjust) > 0) " after adjusting",
      if (search$settings$score == "correlation") ", from -1 to 1"
    ),
    p_value = if (!is.null(search$statistics$p_value)) {
      paste(
        "how often the best rule of the whole search scores as high by chance,",
        "from", count_text(search$settings$permutations, "permutation")
      )
    },
    gain = if (detail) "how much of the score is lost by dropping a condition",
    rows = "the share of rows where the rule is true",
    "if true, if false" = paste(
      if (has_classes) "the rate of" else "the mean of", subject,
      "in those rows, and in the others"
    ),
    right = if (detail && has_classes) {
      "the accuracy of the rule or its opposite, whichever is higher"
    }
  )
}

verdict_legend <- function(rules) {
  c(
    "parity()" = if (any(rules$basis == "xor" & rules$order > 1)) {
      "true where an odd number of its conditions are"
    },
    "n_true()" = if (any(is_tabled(rules$basis))) {
      "how many of its conditions are true"
    }
  )
}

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

search_details <- function(search) {
  settings <- search$settings
  uses <- unlist(rules_columns(search$rules))
  names <- unique(uses)
  counts <- tabulate(match(uses, names), length(names))
  first <- utils::head(order(-counts), 10)
  c(
    sprintf(
      "Searched %s from %s, joined by %s, %s negations (%s, %.2f seconds).",
      count_text(search$data$conditions, "condition"),
      count_text(search$data$columns, "column"),
      toString(ifelse(
        is_tabled(settings$bases), quoted(settings$bases),
        toupper(settings$bases)
      )),
      if (settings$negations) "with" else "without",
      count_text(search$status$nodes, "node"), search$status$seconds
    ),
    if (settings$min_support > 0) {
      sprintf(
        "Each rule has at least %s of the rows on either side.",
        percent_text(settings$min_support)
      )
    },
    if (!settings$redundant && !is_subgroups(search)) {
      "Rules that add nothing to a better one are left out."
    },
    if (length(first) > 0) {
      paste0(
        "Columns in the most rules: ",
        toString(sprintf("%s (%d)", name_text(names[first]), counts[first])),
        "."
      )
    },
    if (is_subgroups(search)) {
      "Each p_value allows for the whole search. Check the rates on new data."
    } else if (is.null(settings$permutations)) {
      "The best of many rules scores well by chance alone: check on new data."
    } else {
      paste(
        "A small p_value shows association, not interaction: see gain for what",
        "a rule adds to its parts."
      )
    }
  )
}
