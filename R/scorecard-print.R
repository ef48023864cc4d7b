# A scorecard as a page for people who do not read R.

#' @rdname as_scorecard
#' @export
print.basis_scorecard <- function(x, ...) {
  card <- open_saved(x)
  rules <- card$rules
  event <- card$outcome$positive
  event <- if (is.null(event)) "a success" else quoted(event)
  print_text(
    paste("Scorecard for", encodeString(card$outcome$name)),
    outcome_family(card$outcome)$heading, ""
  )
  points <- whole_text(c(card$intercept, card$coefficients))
  cells <- pad_left(c("points", points))
  blank <- strrep(" ", text_width(cells[[1]]))
  writeLines(c(cells[[1]], paste0(cells[[2]], "  (start)")))
  columns <- rules_columns(rules)
  is_bin <- lengths(columns) == 1
  lines <- scorecard_lines(rules, is_bin, line_width() - nchar(blank) - 2)
  headings <- rep("Combinations: add each one that is true", length(is_bin))
  headings[is_bin] <- encodeString(as.character(columns[is_bin]))
  for (i in seq_along(lines)) {
    if (i == 1 || headings[[i]] != headings[[i - 1]]) {
      print_text("", headings[[i]])
    }
    margin <- c(cells[[i + 2]], rep(blank, length(lines[[i]]) - 1))
    writeLines(paste0(margin, "  ", lines[[i]]))
  }
  print_text("", scorecard_notes(card, is_bin, event))
  print_legend(parity_legend(rules))
  print_odds(card, event)
  invisible(x)
}

# Adding 0 takes the sign from -0.
whole_text <- function(x) {
  sprintf("%.0f", x + 0)
}

scorecard_lines <- function(rules, is_bin, width) {
  width <- max(width, 20)
  lines <- rules_lines(rules, width)
  own <- split_runs(rules$condition, rules$order)
  lines[is_bin] <- lapply(own[is_bin], function(at) {
    tests <- take(rules$conditions, at)
    words <- bin_words(tests, lapply(rules$columns, `[[`, tests$column[[1]]))
    filled <- fill_lines(split_words(words), width - 2)
    paste0(ifelse(seq_along(filled) > 1, "  ", ""), filled)
  })
  lines
}

bin_words <- function(tests, column) {
  words <- c(
    "is.na" = "missing", "!is.na" = "any value", true = "TRUE", false = "FALSE"
  )
  if (tests$operator[[1]] %in% names(words)) {
    return(words[[tests$operator[[1]]]])
  }
  if (!column$type %in% level_types) {
    return(range_words(tests, column))
  }
  labels <- unlist(tests$labels)
  if (tests$operator[[1]] != "!=") {
    return(toString(quoted(labels)))
  }
  seen <- setdiff(column$levels, labels)
  toString(c(quoted(seen), paste0(if (length(seen) > 0) "or ", "any other")))
}

range_words <- function(tests, column) {
  operator <- tests$operator
  at <- tests$threshold
  values <- if (column$type == "time") {
    format(.POSIXct(at, column$unit), "%Y-%m-%d %H:%M:%OS %Z", digits = 6)
  } else {
    amount_words(at, column)
  }
  if (operator[[1]] == "==") {
    return(paste(if (at %in% column$special) "code" else "exactly", values))
  }
  words <- if (column$type %in% c("date", "time")) {
    c(">" = "after", ">=" = "from", "<" = "before", "<=" = "up to")
  } else {
    c(">" = "over", ">=" = "from", "<" = "under", "<=" = "up to")
  }
  is_code <- operator == "!="
  toString(c(
    if (all(is_code)) "any value", paste(words[operator], values)[!is_code],
    if (any(is_code)) {
      paste("but not", paste(values[is_code], collapse = " or "))
    }
  ))
}

scorecard_notes <- function(card, is_bin, event) {
  scaling <- lapply(card$scaling, number_text)
  c(
    if (length(is_bin) > 0) {
      paste0("For a row's total, add to the start the points of ", paste(
        c(
          if (any(is_bin)) "one bin of each column",
          if (!all(is_bin)) "every combination that is true"
        ),
        collapse = ", and of "
      ), ".")
    },
    if ("<=" %in% rules_subset(card$rules, is_bin)$conditions$operator) {
      "\"Up to\" includes that value."
    },
    if (!all(card$rules$columns$has_missing)) {
      "A row has no total if it needs a value that is missing, in a column that
       had none missing in training."
    },
    sprintf(
      "A total of %s means odds of %s to 1 against %s, and each %s more doubles
       them.", scaling$points, scaling$odds, event, scaling$pdo
    ),
    sprintf(
      "Steps and rounding move a total by at most %s from the model's own.",
      count_text(ceiling(card$error), "point")
    )
  )
}

# The chances at round totals, over the range that the rows could add up to.
print_odds <- function(card, event) {
  names <- as.character(lapply(rules_columns(card$rules), quoted))
  ends <- lapply(split(card$coefficients, names), range, 0)
  ends <- Reduce(`+`, ends, rep(card$intercept, 2))
  totals <- if (diff(ends) > 0) unique(round(pretty(ends, 5))) else ends[[1]]
  line <- points_line(card$scaling)
  chances <- stats::plogis((line$at_evens - totals) / line$slope)
  print_text("", paste("The chance of", event))
  writeLines(paste0(
    pad_left(c("total", whole_text(totals))), "  ",
    pad_left(c("chance", percent_text(chances)))
  ))
}
