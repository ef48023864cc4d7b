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
  family <- outcome_family(model$outcome)
  ratio <- if (detail && model$link$name != "vote") family$ratio
  legend <- print_model_rules(model, n, names(ratio))
  offset <- model$outcome$offset
  adding <- paste(c(
    adding_text(model$rules), missing_rule_text(model$rules),
    if (!is.null(offset)) sprintf("Then add the offset, %s.", offset$name)
  ), collapse = " ")
  print_text("", family$instructions(adding, model$link))
  print_legend(c(legend, if (length(model$support) > 0) ratio_legend(ratio)))
  if (!is.null(model[["check"]])) {
    print_text(check_text(model))
  } else if (is_surrogate(model$learner)) {
    print_text(surrogate_text(model$surrogate))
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
    outcome_family(outcome)$heading
  )
}

ratio_legend <- function(ratio) {
  meaning <- "the %s, with the other rules held fixed. It has no confidence
    interval: the same data chose the rules, so the usual one would be too
    narrow."
  stats::setNames(sprintf(meaning, ratio), names(ratio))
}

print_fit <- function(fit) {
  measures <- rbind(
    "On the training rows" = fit$training, "In validation" = fit$validation,
    "Long model, held out" = fit$teacher, "With no rules" = fit$baseline
  )
  if (is.null(measures)) {
    return()
  }
  names <- colnames(measures)
  cells <- lapply(names, function(name) measure_text(measures[, name], name))
  lines <- aligned_lines(stats::setNames(cells, measure_labels(names)))
  writeLines(c("", paste0(format(c("Fit", rownames(measures))), "  ", lines)))
  meanings <- measure_meanings(names)
  print_legend(stats::setNames(meanings, measure_labels(names(meanings))))
  print_legend(c("Long model" = if (!is.null(fit$teacher)) {
    "the larger model that these rules were fitted to imitate, on rows that it
     had not seen. To measure these rules, use cross_validate()."
  }))
  print_text(
    "The training rows shaped the model, so expect it to do worse on new ones."
  )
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
