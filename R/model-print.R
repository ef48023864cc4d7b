# A model's rules as a table that a person could apply by hand.

# Prints a table for each total, and gives its entries for the legend. `ratio`
# is NULL, or the heading of one more column, which holds exp(points).
print_model_rules <- function(model, n, ratio = NULL) {
  terms <- model_terms(model)
  totals <- seq_along(model$intercept)
  shown <- lapply(totals, function(total) {
    utils::head(terms[terms[, 2] == total, 1], max(n %/% length(totals), 1))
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
  c(
    rows = if (!all(is.na(model$support))) {
      "the share of rows where the rule is true"
    },
    parity_legend(rules_subset(model$rules, unlist(shown)))
  )
}

print_points <- function(model, at, total, ratio) {
  points <- model$coefficients[at, total]
  values <- c(model$intercept[[total]], points)
  # Three digits of the largest, and up to two more for the sake of the least.
  sizes <- abs(if (length(at) > 0) points else values)
  scale <- max(min(10 * sizes, max(sizes)), max(sizes) / 100)
  text <- paste0(ifelse(values > 0, "+", ""), decimal_text(values, 3, scale))
  cells <- list(points = text[-1], rows = percent_text(model$support[at]))
  if (length(at) > 0 && all(is.na(model$support))) {
    cells$rows <- NULL
  }
  if (!is.null(ratio)) {
    cells[[ratio]] <- sprintf("%#.3g", exp(points))
  }
  print_rule_table(
    rules_subset(model$rules, at), cells,
    first = c(text[[1]], rep("", length(cells) - 1), "(start)")
  )
}

# How to get a total from the table, as the end of a sentence.
adding_text <- function(rules) {
  if (has_products(rules)) {
    "add to the start each rule's points times its value, with TRUE as 1 and
     FALSE as 0."
  } else {
    "add to the start the points of every rule that is true."
  }
}
