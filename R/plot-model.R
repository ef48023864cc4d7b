#' @rdname plots
#' @export
plot.basis_model <- function(x, ..., type = "rules", n = 50, main = NULL) {
  check_dots_empty(...)
  makers <- list(
    rules = rules_panel, columns = importance_panel,
    effects = effects_panel,
    path = function(model, n) path_panel(model)
  )
  type <- check_choice(type, names(makers), multiple = TRUE)
  check_count(n, 1, most_plotted)
  x <- open_saved(x)
  panels <- lapply(makers[type], function(make) make(x, n))
  title <- paste("A model of", encodeString(x$outcome$name))
  draw_figure(panels, main, title)
}

#' @rdname plots
#' @export
plot.basis_scorecard <- function(x, ..., n = 50, main = NULL) {
  check_dots_empty(...)
  check_count(n, 1, most_plotted)
  x <- open_saved(x)
  all <- tidy(x)[-1, ]
  table <- table_rows(all, utils::head(seq_len(nrow(all)), n))
  start <- paste("Totals start at", whole_text(x$intercept))
  panel <- if (nrow(all) == 0) {
    message_panel(table, start)
  } else {
    rows_panel(
      table,
      label = table$rule, noun = "rows", count = nrow(all), note = start,
      strips = list(bar_strip(table$points, "Points"))
    )
  }
  title <- paste("Scorecard for", encodeString(x$outcome$name))
  draw_figure(list(panel), main, title)
}

rules_panel <- function(model, n) {
  all <- tidy(model)
  if (nrow(all) == 0) {
    return(message_panel(all, "The model has no rules, only an intercept."))
  }
  total <- model_terms(model)[, 2]
  at <- leading_rows(total, n)
  table <- table_rows(all, at)
  intercept <- short_number(model$intercept)
  classes <- if (model$outcome$type == "multiclass") {
    sprintf("%s (intercept %s)", quoted(model$outcome$classes), intercept)
  }
  rows_panel(
    table,
    label = table$rule, noun = "rules", count = nrow(all),
    group = classes[total[at]],
    strips = list(bar_strip(table$estimate, effect_title(model))),
    figures = if (!all(is.na(table$support))) {
      list(title = "Rows", text = percent_text(table$support))
    },
    note = if (is.null(classes)) {
      paste("Intercept", intercept)
    } else if (length(classes[-total]) > 0) {
      paste("No rules for", toString(classes[-total]))
    }
  )
}

effect_title <- function(model) {
  paste(
    adding_words(model$rules),
    outcome_family(model$outcome)$effect(model$link)
  )
}

adding_words <- function(rules) {
  if (has_products(rules)) {
    "Weight in"
  } else if (has_graded(rules)) {
    "Added, at a value of 1, to"
  } else {
    "Added to"
  }
}

importance_panel <- function(model, n) {
  all <- model_columns(model)
  if (nrow(all) == 0) {
    return(message_panel(all, "The model uses no columns."))
  }
  table <- utils::head(all, n)
  rows_panel(
    table,
    label = encodeString(table$column), noun = "columns", count = nrow(all),
    strips = list(bar_strip(table$importance, "Share of importance", TRUE))
  )
}

short_number <- function(x) {
  vapply(x, format, "", digits = 3)
}
