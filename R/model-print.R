# A model's rules as a table that a person could apply by hand.

# Prints a table for each total, and gives its entries for the legend. `ratio`
# is NULL, or the heading of one more column, which holds exp(points).
print_model_rules <- function(model, n, ratio = NULL) {
  terms <- model_terms(model)
  totals <- seq_along(model$intercept)
  most <- if (length(model$support) <= n) n else max(n %/% length(totals), 1)
  shown <- lapply(totals, function(total) {
    reading_order(model, utils::head(terms[terms[, 2] == total, 1], most))
  })
  for (total in totals) {
    print_text("", if (length(totals) > 1) {
      paste("Class", quoted(model$outcome$classes[[total]]))
    })
    print_points(model, shown[[total]], total, ratio)
  }
  left <- nrow(terms) - sum(lengths(shown))
  print_text(if (left > 0) {
    sprintf(
      "... and %s, which the total needs too: see tidy(), or print with
       `n = Inf`.", count_text(left, "more rule")
    )
  })
  rules_legend(model, unlist(shown))
}

# Each of the rules `at` stands under the most important of its columns. There
# the rules on that column alone come first, from its low end up.
reading_order <- function(model, at) {
  rules <- model$rules
  ranks <- match(rules$columns$name, model_columns(model)$column)
  conditions <- rules$conditions
  starts <- pmin(conditions$threshold, conditions$to, na.rm = TRUE)
  starts[conditions$operator == "linear"] <- -Inf
  keys <- vapply(split_runs(rules$condition, rules$order)[at], function(own) {
    rank <- unique(ranks[conditions$column[own]])
    c(min(rank), length(rank), if (length(rank) == 1) min(starts[own]) else NA)
  }, double(3))
  at[order(keys[1, ], keys[2, ], keys[3, ])]
}

print_points <- function(model, at, total, ratio) {
  points <- model$coefficients[at, total]
  text <- points_text(model, at, total)
  cells <- list(points = text[-1], rows = percent_text(model$support[at]))
  if (length(at) > 0 && all(is.na(model$support))) {
    cells$rows <- NULL
  }
  if (!is.null(ratio)) {
    cells[[ratio]] <- sprintf("%#.3g", exp(points))
  }
  rules <- rules_subset(model$rules, at)
  remarks <- vapply(seq_along(at), function(i) {
    paste(collapse = "; ", c(
      if (model$kept[[at[[i]]]]) "kept",
      graded_reading(rules, i, text[[i + 1]])
    ))
  }, "")
  print_rule_table(
    rules, cells,
    first = c(text[[1]], rep("", length(cells) - 1), "(start)"),
    remarks = remarks
  )
}

# The intercept, and then the points of the rules `at`.
points_text <- function(model, at, total) {
  points <- model$coefficients[at, total]
  values <- c(model$intercept[[total]], points)
  linear <- which(model$rules$basis[at] == "linear")
  spread <- model$importance[at[linear], total]
  # Three digits of the largest, and up to two more for the sake of the least.
  sizes <- abs(if (length(at) > 0) replace(points, linear, spread) else values)
  scale <- max(min(10 * sizes[sizes > 0], max(sizes)), max(sizes) / 100)
  text <- decimal_text(values, 3, scale)
  # A slope's rounding is multiplied by its column, which may be a year or an
  # income. It gets the digits that make the product as exact as the rest.
  reach <- abs(points[linear] * model$means[at[linear]]) + spread
  more <- pmin(pmax(ceiling(log10(reach / scale)), 0, na.rm = TRUE), 12)
  text[linear + 1] <- sprintf("%.*g", as.integer(3 + more), points[linear])
  paste0(ifelse(values > 0, "+", ""), text)
}

# What rule `i` adds, in words, if it has a ramp or a linear term.
graded_reading <- function(rules, i, points) {
  basis <- rules$basis[[i]]
  if (!basis %in% graded_bases) {
    return(NULL)
  }
  own <- take(rules$conditions, take_runs(rules$condition, rules$order, i))
  main <- take(own, match(basis, own$operator))
  column <- take(rules$columns, main$column)
  is_alone <- sum(own$operator %in% graded_bases) == 1
  name <- columns_text(column)
  reading <- if (basis == "linear") {
    paste(c(points, "points per", unit_words(column), if (!is_alone) "of"))
  } else {
    ends <- amount_words(c(main$threshold, main$to), column)
    c("from 0 points at", ends[[1]], "to", points, "at", ends[[2]])
  }
  if (is_alone) {
    rest <- if (length(own$column) > 1) ", if the rest is true"
    return(paste0(join_words(reading), rest))
  }
  paste0(
    join_words(c(reading, if (basis == "ramp") "in", name)), ", times the rest"
  )
}

unit_words <- function(column) {
  switch(column$type,
    date = "day",
    time = "second",
    difftime = sub("s$", "", column$unit),
    "unit"
  )
}

amount_words <- function(x, column) {
  switch(column$type,
    date = ,
    time = format(typed_amounts(x, column$type, column$unit)),
    difftime = paste(number_text(x), column$unit),
    number_text(x)
  )
}

rules_legend <- function(model, shown) {
  rules <- rules_subset(model$rules, shown)
  has_ramps <- "ramp" %in% rules$conditions$operator
  c(
    rows = if (!all(is.na(model$support))) {
      paste0(
        "the share of rows where the rule is true",
        if (has_ramps) ", or a ramp's mean value"
      )
    },
    "ramp(x, from, to)" = if (has_ramps) {
      "0 at `from` and beyond it, 1 at `to` and beyond it, and a straight line
       between. It is 0 where x is missing."
    },
    verdict_legend(rules)
  )
}

# How to get a total from the table, as the end of a sentence.
adding_text <- function(rules) {
  if (!any(rules$basis %in% number_bases)) {
    "add to the start the points of every rule that is true."
  } else {
    "add to the start each rule's points times its value, with TRUE as 1 and
     FALSE as 0."
  }
}

# Pasted into R, a comparison with a missing value gives NA.
missing_rule_text <- function(rules) {
  tests <- rules$conditions
  has_missing <- rules$columns$has_missing
  is_open <- !tests$if_missing & tests$operator != "!is.na"
  if (any(is_open & has_missing[tests$column])) {
    paste0(
      "A rule that a missing value makes NA counts as 0",
      if (!all(has_missing)) ", if that column had missing values in training",
      "."
    )
  }
}
