# A model as a person reads it, and could apply it by hand.

#' @rdname basis_model
#' @export
print.basis_model <- function(x, ..., n = 30) {
  check_count(n, 1, allow_inf = TRUE)
  check_model(x, environment())
  print_model(x, n, detail = FALSE)
  invisible(x)
}

#' @rdname basis_model
#' @export
summary.basis_model <- function(object, ...) {
  check_dots_empty(...)
  check_model(object, environment())
  structure(
    list(model = object, columns = model_columns(object)),
    class = "summary.basis_model"
  )
}

#' @rdname basis_model
#' @export
print.summary.basis_model <- function(x, ..., n = 30) {
  check_count(n, 1, allow_inf = TRUE)
  model <- x$model
  print_model(model, n, detail = TRUE)
  print_fit(model$fit)
  details <- c(columns_summary(x$columns), settings_summary(model))
  print_text("", details, exdent = 2)
  if (!is.null(model$notes)) {
    print_notes(model$notes)
  }
  invisible(x)
}

print_model <- function(model, n, detail) {
  outcome <- model$outcome
  print_text(model_heading(model))
  terms <- model_terms(model)
  totals <- seq_along(model$intercept)
  shown <- lapply(totals, function(total) {
    utils::head(terms[terms[, 2] == total, 1], max(n %/% length(totals), 1))
  })
  has_odds <- detail && model$link$name == "logit"
  for (total in totals) {
    print_text("", if (length(totals) > 1) {
      paste("Class", quoted(outcome$classes[[total]]))
    })
    print_points(model, shown[[total]], total, has_odds)
  }
  left <- nrow(terms) - sum(lengths(shown))
  print_text(if (left > 0) {
    sprintf(
      "... and %s, which the total needs too: see tidy(), or print with
       `n = Inf`.", count_text(left, "more rule")
    )
  }, "", model_instructions(model))
  print_legend(c(
    rows = if (!all(is.na(model$support))) {
      "the share of rows where the rule is true"
    },
    odds = if (has_odds && nrow(terms) > 0) {
      "the odds ratio, with the other rules held fixed. It has no confidence
       interval: the same data chose the rules, so the usual one would be too
       narrow."
    },
    parity_legend(rules_subset(model$rules, unlist(shown)))
  ))
  if (!is.null(model[["check"]])) {
    print_text(check_text(model))
  } else if (!model$exact) {
    print_text("Not exact: a search stopped early, so better rules may exist.")
  }
}

model_heading <- function(model) {
  outcome <- model$outcome
  c(
    sprintf(
      "A model of %s with %s, from %s()%s", encodeString(outcome$name),
      count_text(length(model$support), "rule"), model$learner,
      if (is.null(model$fit)) "" else paste(" on", rows_text(model$fit))
    ),
    if (outcome$type == "binary") {
      paste("Positive class:", quoted(outcome$positive))
    }
  )
}

print_points <- function(model, at, total, has_odds) {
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
  if (has_odds) {
    cells$odds <- sprintf("%#.3g", exp(points))
  }
  print_rule_table(
    rules_subset(model$rules, at), cells,
    first = c(text[[1]], rep("", length(cells) - 1), "(start)")
  )
}

model_instructions <- function(model) {
  outcome <- model$outcome
  scale <- model$link$scale
  total <- paste0(if (scale != 1) sprintf("%.3g*", scale), "total")
  adding <- if (has_products(model$rules)) {
    "add to the start each rule's points times its value, with TRUE as 1 and
     FALSE as 0."
  } else {
    "add to the start the points of every rule that is true."
  }
  switch(outcome$type,
    numeric = paste("To predict,", adding),
    binary = c(
      paste("For a row's total,", adding),
      sprintf(
        "Predict %s if the total is above 0, and otherwise %s.",
        quoted(outcome$positive),
        quoted(setdiff(outcome$classes, outcome$positive))
      ),
      sprintf(
        "The probability of %s is 1/(1+exp(-%s)).",
        quoted(outcome$positive), total
      )
    ),
    multiclass = c(
      paste("For each class's total,", adding),
      "Predict the class with the highest total.",
      sprintf("The probabilities are in proportion to exp(%s).", total)
    )
  )
}

measure_labels <- c(
  accuracy = "accuracy", brier = "Brier score",
  rmse = "root mean squared error"
)

print_fit <- function(fit) {
  measures <- rbind(
    "On the training rows" = fit$training, "In validation" = fit$validation,
    "With no rules" = fit$baseline
  )
  if (is.null(measures)) {
    return()
  }
  cells <- lapply(colnames(measures), function(name) {
    as_text <- if (name == "accuracy") percent_text else decimal_text
    pad_left(c(measure_labels[[name]], as_text(measures[, name])))
  })
  labels <- format(c("Fit", rownames(measures)))
  writeLines(c("", do.call(paste, c(list(labels), cells, sep = "  "))))
  print_text(paste(
    if ("brier" %in% colnames(measures)) {
      "The Brier score is the squared error of the probabilities: 0 is best."
    },
    "These rows shaped the model, so expect it to do worse on new ones."
  ))
}

columns_summary <- function(columns) {
  shown <- utils::head(columns, 10)
  if (nrow(shown) > 0) {
    left <- nrow(columns) - nrow(shown)
    shares <- percent_text(shown$importance)
    paste0(
      "Important columns: ",
      toString(sprintf("%s (%s)", name_text(shown$column), shares)),
      if (left > 0) paste(" and", left, "more"), "."
    )
  }
}

settings_summary <- function(model) {
  settings <- c(model$settings, queries = model$queries)
  if (length(settings) > 0) {
    values <- vapply(settings, deparse1, "", control = NULL)
    long <- lengths(settings) > 8
    values[long] <- sprintf("(%d values)", lengths(settings)[long])
    paste0("Settings: ", toString(paste0(names(settings), "=", values)), ".")
  }
}
