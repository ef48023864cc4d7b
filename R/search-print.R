# A search result as a person reads it.

#' @rdname basis_search
#' @export
print.basis_search <- function(x, ..., n = 20) {
  check_count(n, 1, allow_inf = TRUE)
  x <- open_saved(x)
  print_search(x, n, detail = FALSE)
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
