# A scan for interactions as a person reads it.

#' @rdname basis_interactions
#' @export
print.basis_interactions <- function(x, ..., n = 10) {
  check_count(n, 1, allow_inf = TRUE)
  x <- open_saved(x)
  print_interactions(x, n)
  invisible(x)
}

#' @rdname basis_interactions
#' @export
summary.basis_interactions <- function(object, ...) {
  check_dots_empty(...)
  object <- open_saved(object)
  structure(list(result = object), class = "summary.basis_interactions")
}

# More tables than this would not fit on a page.
summarised_sets <- 3

#' @rdname basis_interactions
#' @export
print.summary.basis_interactions <- function(x, ..., n = 10) {
  check_count(n, 1, allow_inf = TRUE)
  result <- open_saved(x$result)
  print_interactions(result, n)
  for (i in seq_len(min(length(result$cells), n, summarised_sets))) {
    cells <- result$cells[[i]]
    print_text("", sprintf("%d. %s (rows):", i, cell_subject(result, i)))
    text <- sprintf("%s (%.0f)", cell_text(cells$mean, result), cells$n)
    labels <- lapply(rev(cells$labels), encodeString)
    table <- aperm(array(text, lengths(labels), labels))
    print(noquote(table), right = TRUE)
  }
  invisible(x)
}

set_noun <- function(result) {
  c("pair", "triple")[[result$settings$order - 1]]
}

interactions_title <- function(result) {
  sprintf(
    "%s that act on %s beyond their main effects",
    c("Pairs", "Triples")[[result$settings$order - 1]],
    encodeString(result$outcome$name)
  )
}

cell_subject <- function(result, i) {
  outcome <- result$outcome
  class <- outcome$positive %||% outcome$classes[result$statistics$target[i]]
  if (outcome$type == "numeric") {
    paste("Mean of", encodeString(outcome$name))
  } else {
    paste("Rate of", quoted(class))
  }
}

cell_text <- function(means, result) {
  if (result$outcome$type == "numeric") {
    decimal_text(means)
  } else {
    percent_text(means)
  }
}

print_interactions <- function(result, n) {
  heading <- search_heading(result, interactions_title(result))
  if (result$outcome$type == "multiclass") {
    heading[[2]] <- sprintf(
      "%d classes in %s", length(result$outcome$classes), rows_text(result$data)
    )
  }
  print_text(heading, "")
  count <- length(result$cells)
  at <- seq_len(min(count, n))
  if (count == 0) {
    print_text(sprintf("No %s is listed.", set_noun(result)))
  } else {
    rules <- rules_subset(result$rules, at)
    print_rule_table(
      rules, interaction_cells(result, at),
      remarks = set_remarks(result, rules, at)
    )
    print_text(if (count > n) {
      sprintf(
        "... and %s: see tidy(), or print with `n = Inf`.",
        count_text(count - n, paste("more", set_noun(result)))
      )
    }, "")
    print_legend(c(interaction_legend(result), verdict_legend(rules)))
  }
  print_text("", scan_coverage(result), doubtful_text(result))
}

interaction_cells <- function(result, at) {
  found <- take(result$statistics, at)
  list(
    " " = as.character(at), statistic = sprintf("%.1f", found$statistic),
    df = sprintf("%.0f", found$df), p_value = log_p_text(found$log_p),
    p_adjusted = log_p_text(pmin(found$log_p + log(result$status$tests), 0))
  )
}

# From its logarithm, so that none prints as 0.
log_p_text <- function(log_p) {
  power <- floor(log_p / log(10) - log10(0.995))
  ifelse(
    power >= -3, sprintf("%.3f", exp(log_p)),
    sprintf("%.1fe%.0f", exp(log_p - power * log(10)), power)
  )
}

# What a rule does not show: its class, and a column that it does without.
set_remarks <- function(result, rules, at) {
  idle <- Map(setdiff, set_columns(result)[at], rules_columns(rules))
  idle <- vapply(idle, function(names) toString(name_text(names)), "")
  class <- if (result$outcome$type == "multiclass") {
    paste("for", quoted(result$outcome$classes[result$statistics$target[at]]))
  }
  trimws(paste(class, ifelse(nzchar(idle), paste("with", idle), "")))
}

interaction_legend <- function(result) {
  terms <- letters[seq_len(result$settings$order)]
  c(
    statistic = sprintf(
      "%s from y ~ %s to y ~ %s",
      if (result$outcome$type == "numeric") "F," else "the drop in deviance",
      paste(terms, collapse = " + "), paste(terms, collapse = " * ")
    ),
    p_adjusted = "p_value times the number of tests; look for one below 0.05",
    rule = "where the outcome is higher than the main effects predict"
  )
}

scan_coverage <- function(result) {
  status <- result$status
  settings <- result$settings
  tested <- sprintf(
    "%s of %s", count_text(status$tests, set_noun(result)),
    count_text(result$data$columns, "column")
  )
  paste(c(
    if (!status$finished) {
      sprintf("Not exact: the scan stopped after testing %s.", tested)
    } else if (is.null(settings$adjust)) {
      sprintf("Exact: the scan tested %s.", tested)
    } else {
      sprintf("The scan tested %s.", tested)
    },
    if (status$untested > 0) {
      sprintf("Too thin to test: %s more.", big_number(status$untested))
    },
    if (!is.null(settings$adjust)) {
      sprintf(
        "This is a screen: the best %s were refitted with the covariates.",
        big_number(settings$refitted)
      )
    },
    if (settings$clump < 1) {
      sprintf(
        "Those linked to a better one (r^2 above %s) are skipped.",
        number_text(settings$clump)
      )
    }
  ), collapse = " ")
}

doubtful_text <- function(result) {
  sets <- result$status$doubtful
  if (length(sets) > 0) {
    shown <- utils::head(sets, summarised_sets)
    names <- vapply(shown, \(set) paste(name_text(set), collapse = ":"), "")
    left <- length(sets) - length(shown)
    sprintf(
      "Left out, since a second test does not confirm their significance: %s.",
      toString(c(names, if (left > 0) paste("and", left, "more")))
    )
  }
}
