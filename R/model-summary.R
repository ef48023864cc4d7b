# The page around a model's rules (model-print.R): its heading, how to apply
# it, and in a summary its fit and columns.

#' @rdname basis_model
#' @export
print.basis_model <- function(x, ..., n = 50) {
  check_count(n, 1, allow_inf = TRUE)
  x <- open_saved(x)
  print_model(x, n, detail = FALSE)
  invisible(x)
}

#' @rdname basis_model
#' @export
summary.basis_model <- function(object, ...) {
  check_dots_empty(...)
  object <- open_saved(object)
  structure(
    list(model = object, columns = model_columns(object)),
    class = "summary.basis_model"
  )
}

#' @rdname basis_model
#' @export
print.summary.basis_model <- function(x, ..., n = 50) {
  check_count(n, 1, allow_inf = TRUE)
  model <- open_saved(x$model)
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
  print_text(model_heading(model))
  ratio <- if (detail && model$link$name == "logit") "odds"
  legend <- print_model_rules(model, n, ratio)
  print_text("", model_instructions(model))
  print_legend(c(
    legend,
    odds = if (!is.null(ratio) && length(model$support) > 0) {
      "the odds ratio, with the other rules held fixed. It has no confidence
       interval: the same data chose the rules, so the usual one would be too
       narrow."
    }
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

model_instructions <- function(model) {
  outcome <- model$outcome
  scale <- model$link$scale
  total <- paste0(if (scale != 1) sprintf("%.3g*", scale), "total")
  adding <- adding_text(model$rules)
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
