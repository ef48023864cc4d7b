# Subgroups as a person reads them aloud.

#' @export
print.basis_subgroups <- function(x, ..., n = 20) {
  check_count(n, 1, allow_inf = TRUE)
  print_subgroups(open_saved(x), n, detail = FALSE)
  invisible(x)
}

print_subgroups <- function(subgroups, n, detail) {
  print_text(search_heading(subgroups))
  target <- subgroups$statistics$target
  shown <- leading_rows(target, n)
  for (at in split(shown, target[shown])) {
    heading <- class_heading(subgroups, target[[at[[1]]]])
    print_text(if (!is.null(heading)) c("", heading))
    for (i in at) {
      print_subgroup(subgroups, i, detail)
    }
    if (length(at) == sum(target == target[[at[[1]]]])) {
      print_text(rest_text(subgroups, at))
    }
  }
  left <- length(target) - length(shown)
  if (left > 0) {
    print_text("", sprintf(
      "... and %s: see tidy(), or print with `n = Inf`.",
      count_text(left, "more subgroup")
    ))
  }
  print_text("", subgroups_ending(subgroups), search_coverage(subgroups))
}

subgroups_title <- function(subgroups) {
  outcome <- subgroups$outcome
  sprintf(
    "Subgroups with a %s %s of %s", subgroups$settings$direction,
    if (outcome$type == "numeric") "mean" else "rate",
    encodeString(outcome$name)
  )
}

print_subgroup <- function(subgroups, i, detail) {
  found <- take(subgroups$statistics, i)
  label <- paste0(found$step, ". ")
  margin <- strrep(" ", nchar(label))
  width <- max(line_width() - nchar(label), 20)
  rule <- rules_lines(rules_subset(subgroups$rules, i), width)[[1]]
  figures <- c(
    taken_text(subgroups, found),
    if (detail) {
      sprintf(
        "score %s, gain %s, p_value %s", decimal_text(found$score, 3, 0.5),
        decimal_text(found$gain, 3, 0.5), p_value_text(subgroups, i)
      )
    }
  )
  lines <- c(rule, unlist(lapply(figures, function(text) {
    fill_lines(split_words(text), width)
  })))
  writeLines(c("", paste0(c(label, rep(margin, length(lines) - 1)), lines)))
}

# `found` has the statistics of one subgroup, or the like for the other rows.
taken_text <- function(subgroups, found) {
  outcome <- subgroups$outcome
  rows <- count_text(found$n_true, "row")
  weighted <- if (is.null(subgroups$data$weight)) "" else "weighted "
  if (outcome$type == "numeric") {
    return(sprintf(
      "%s (%s%s of all), with a %smean of %s", rows, weighted,
      spoken_percent(found$support), weighted,
      format(found$mean_true, digits = 4)
    ))
  }
  class <- outcome$positive %||% outcome$classes[[found$target]]
  overall <- subgroups$data$outcome_mean[[found$target]]
  sprintf(
    "%s of %s (%s%s), %s%s of all %s", big_number(found$n_positive), rows,
    weighted, spoken_percent(found$mean_true), weighted,
    spoken_percent(found$support * found$mean_true / overall),
    if (class %in% c("TRUE", "1")) {
      paste("with", encodeString(outcome$name), "=", class)
    } else {
      quoted(class)
    }
  )
}

# Whole percents, but for the shares that those would blur.
spoken_percent <- function(share) {
  is_plain <- (share >= 0.095 && share < 0.99) || share %in% 0:1
  if (is_plain) sprintf("%.0f%%", 100 * share) else percent_text(share)
}

# Whether each list is its first steps in their order, as `[` may not leave it.
is_from_the_top <- function(subgroups) {
  found <- subgroups$statistics
  all(found$step == stats::ave(found$step, found$target, FUN = seq_along))
}

# The rows that none of the subgroups `at`, of one target, takes.
rest_text <- function(subgroups, at) {
  if (!is_from_the_top(subgroups)) {
    return(NULL)
  }
  found <- take(subgroups$statistics, at)
  rate <- found$mean_false[[length(at)]]
  rows <- subgroups$data$rows - sum(found$n_true)
  c("", sprintf(
    "The other %s: a %s%s", count_text(rows, "row"),
    if (is.null(subgroups$data$weight)) "" else "weighted ",
    if (subgroups$outcome$type == "numeric") {
      paste("mean of", format(rate, digits = 4))
    } else {
      paste("rate of", spoken_percent(rate))
    }
  ))
}

subgroups_ending <- function(subgroups) {
  settings <- subgroups$settings
  step <- subgroups$statistics$step
  level <- sprintf("(alpha = %s)", format(settings$alpha))
  if (isTRUE(settings$is_part)) {
    return(paste(
      "These are part of a list. Their figures leave out the rows of the",
      "subgroups that came before them there."
    ))
  }
  if (length(step) == 0) {
    return(paste0("No subgroup was found that beats chance ", level, "."))
  }
  paste(
    "A row belongs to the first subgroup that fits.",
    if (max(step) > 1) {
      sprintf(
        "Each is %s than the rows left after it, though not always than the
         whole table.", settings$direction
      )
    },
    if (max(step) < settings$top) {
      paste0("No other was found that beats chance ", level, ".")
    } else {
      sprintf("The list ends at top = %d, and there may be more.", max(step))
    }
  )
}
