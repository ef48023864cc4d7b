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
    outcome_family(card$outcome)$heading, direction_text(card$outcome), ""
  )
  points <- whole_text(c(card$intercept, card$coefficients))
  cells <- pad_left(c("points", points))
  writeLines(c(cells[[1]], paste0(cells[[2]], "  (start)")))
  indent <- nchar(cells[[1]])
  for (block in scorecard_blocks(rules, max(line_width() - indent - 2, 20))) {
    print_text("", block$heading, exdent = 2)
    sizes <- lengths(block$lines)
    margin <- rep(strrep(" ", indent), sum(sizes))
    margin[cumsum(sizes) - sizes + 1] <- cells[block$rows + 2]
    writeLines(paste0(margin, "  ", unlist(block$lines)))
  }
  is_bin <- lengths(rules_columns(rules)) == 1
  print_text("", scorecard_notes(card, is_bin, event))
  print_legend(verdict_legend(rules))
  print_odds(card, event)
  invisible(x)
}

direction_text <- function(outcome) {
  if (is.null(outcome$positive)) {
    return("Higher totals mean more failures. For the reverse, swap the two
      columns of the outcome.")
  }
  sprintf(
    "Higher totals mean that %1$s is more likely, and %2$s less. For the
     reverse, fit the model with `positive = %1$s`.",
    quoted(setdiff(outcome$classes, outcome$positive)), quoted(outcome$positive)
  )
}

# Adding 0 takes the sign from -0.
whole_text <- function(x) {
  sprintf("%.0f", x + 0)
}

# Each block has a `heading`, its `rows`, and their `lines`. Rows that are ANDs
# on the same columns, as bins and the steps of a rule are, make a table.
scorecard_blocks <- function(rules, width) {
  columns <- rules_columns(rules)
  key <- match(columns, columns)
  key[rules$basis != "and"] <- 0L
  key[lengths(columns) > 1 & !key %in% key[duplicated(key)]] <- 0L
  blocks <- lapply(setdiff(key, 0L), function(first) {
    rows <- which(key == first)
    names <- encodeString(columns[[first]])
    heading <- paste(names, collapse = " & ")
    if (length(names) > 1) {
      heading <- paste("Combinations of", heading, "(add all that hold)")
    }
    list(
      heading = heading, rows = rows,
      lines = table_lines(rules_subset(rules, rows), width)
    )
  })
  rest <- which(key == 0L)
  c(blocks, if (length(rest) > 0) {
    list(list(
      heading = "Combinations", rows = rest,
      lines = rules_lines(rules_subset(rules, rest), width)
    ))
  })
}

# A longer one, such as a list of levels, is not spelt out again in each row,
# and does not widen the others.
widest_repeated_cell <- 30

# One cell for each column of each rule.
table_lines <- function(rules, width) {
  factors <- column_factors(rules)
  is_bin <- length(rules$columns$name) == 1
  cells <- vapply(split(rules$condition, factors$part_of), function(at) {
    cell_words(take(rules$conditions, at), rules$columns, is_bin)
  }, "")
  cells <- matrix(cells, length(rules$order), byrow = TRUE)
  is_repeat <- cells == rbind("", cells[-nrow(cells), , drop = FALSE])
  cells[is_repeat & text_width(cells) > widest_repeated_cell] <- "as above"
  for (j in seq_len(ncol(cells) - 1)) {
    sizes <- text_width(cells[, j])
    gaps <- max(sizes[sizes <= widest_repeated_cell], 0) - sizes
    cells[, j] <- paste0(cells[, j], strrep(" ", pmax(gaps, 0)))
  }
  lapply(apply(cells, 1, paste, collapse = " & "), function(line) {
    if (text_width(line) <= width) {
      return(line)
    }
    filled <- fill_lines(split_words(line), width - 2)
    paste0(ifelse(seq_along(filled) > 1, "  ", ""), filled)
  })
}

# The AND of some tests of one column: in words, or failing that as R code.
cell_words <- function(tests, columns, is_bin) {
  column <- lapply(columns, `[[`, tests$column[[1]])
  operator <- tests$operator
  words <- c(
    "is.na" = "missing", "!is.na" = "any value", true = "TRUE", false = "FALSE"
  )
  is_plain <- length(operator) == 1 ||
    all(operator %in% c(amount_operators, "!="))
  takes_missing <- tests$if_missing & operator != "is.na"
  if (!is_plain || any(takes_missing & length(column$special) > 0)) {
    return(paste(conditions_text(tests, columns), collapse = " & "))
  }
  text <- if (operator[[1]] %in% names(words)) {
    words[[operator[[1]]]]
  } else if (column$type %in% level_types) {
    level_words(tests, column, is_bin)
  } else {
    range_words(tests, column)
  }
  if (all(takes_missing)) paste0("(", text, ", or missing)") else text
}

level_words <- function(tests, column, is_bin) {
  labels <- unlist(tests$labels)
  if (tests$operator[[1]] != "!=") {
    return(toString(quoted(labels)))
  }
  if (!is_bin) {
    return(paste("any but", toString(quoted(labels))))
  }
  seen <- setdiff(column$levels, labels)
  toString(c(quoted(seen), paste0(if (length(seen) > 0) "or ", "any other")))
}

range_words <- function(tests, column) {
  codes <- if (any(tests$operator %in% amount_operators)) {
    codes_within(column$special, tests$operator, tests$threshold)
  }
  operator <- c(tests$operator, rep("!=", length(codes)))
  at <- c(tests$threshold, codes)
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
          if (!all(is_bin)) "every combination that holds"
        ),
        collapse = ", and of "
      ), ".")
    },
    if (any(c("<=", ">=") %in% card$rules$conditions$operator)) {
      "\"Up to\" and \"from\" include that value."
    },
    if (!all(card$rules$columns$has_missing)) {
      "A row has no total if it needs a value that is missing, in a column that
       had none missing in training."
    },
    sprintf(
      "A total of %s means odds of %s to 1 against %s, and each %s more doubles
       them.", scaling$points, scaling$odds, event, scaling$pdo
    ),
    error_text(card)
  )
}

# A normal error passes this many times its mean size in 1 row of 700.
rare_error_ratio <- 4

# The bound takes every part at its worst at once, which on a long scorecard is
# far more than any row will meet.
error_text <- function(card) {
  points <- function(error) count_text(error, "point")
  rare <- ceiling(rare_error_ratio * card$usual_error)
  most <- ceiling(card$error)
  paste0(
    "Steps and rounding move a total from the model's own by about ",
    points(round(card$usual_error)), " on average",
    if (rare < most) {
      sprintf(
        ", and seldom by more than %s. Were they all to err the same way, they
         would move it", points(rare)
      )
    } else {
      ", and"
    },
    " by at most ", points(most), "."
  )
}

# Beyond odds of 2^10 to 1 either way, all chances print alike.
most_doublings <- 10

# The chances at round totals, over the range that the rows could add up to.
print_odds <- function(card, event) {
  columns <- rules_columns(card$rules)
  is_bin <- lengths(columns) == 1
  part <- ifelse(is_bin, match(columns, columns), seq_along(columns))
  ends <- lapply(split(card$coefficients, part), range, 0)
  ends <- Reduce(`+`, ends, rep(card$intercept, 2))
  line <- points_line(card$scaling)
  reach <- most_doublings * card$scaling$pdo
  ends <- round(pmin(pmax(ends, line$at_evens - reach), line$at_evens + reach))
  totals <- if (diff(ends) > 0) unique(round(pretty(ends, 5))) else ends[[1]]
  chances <- stats::plogis((line$at_evens - totals) / line$slope)
  print_text("", paste("The chance of", event))
  writeLines(paste0(
    pad_left(c("total", whole_text(totals))), "  ",
    pad_left(c("chance", percent_text(chances)))
  ))
}
