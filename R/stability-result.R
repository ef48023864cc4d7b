# The result of column_stability(). Users save it, so these keep their meaning:
#   outcome, link  the model's
#   times          the number of refits
#   rows, weight   see input_size()
#   unit           what was drawn: "rows" or "groups"
#   columns        a table of `column`, `share`, `importance` and `in_model`
#   effects        NULL, or a data frame: see effect_rows(); `effect` is the
#                  model's own, and `low` and `high` are the refits' band

band_shares <- c(0.05, 0.95)
most_banded_columns <- 50

# A refit is NULL where it had nothing to learn from.
new_stability <- function(model, refits, input) {
  tables <- lapply(Filter(length, refits), model_columns)
  used <- as.character(pluck_each(tables, "column"))
  names <- union(model_columns(model)$column, used)
  at <- match(used, names)
  shares <- as.double(pluck_each(tables, "importance"))
  columns <- list(
    column = names, share = tabulate(at, length(names)) / length(refits),
    importance = group_sums(shares, at, length(names)) / length(refits),
    in_model = names %in% model$rules$columns$name
  )
  columns <- take(columns, order(-signif(columns$importance, 10)))
  banded <- utils::head(columns$column, most_banded_columns)
  structure(class = "basis_stability", c(
    list(
      format_version = current_format, outcome = model$outcome,
      link = model$link, times = length(refits),
      unit = if (is.null(input$groups)) "rows" else "groups"
    ),
    input_size(input),
    list(
      columns = columns,
      effects = do.call(rbind, lapply(banded, banded_effect, model, refits))
    )
  ))
}

# The first model that uses the column says where to show it.
banded_effect <- function(name, model, refits) {
  source <- Find(\(x) name %in% x$rules$columns$name, c(list(model), refits))
  j <- match(name, source$rules$columns$name)
  points <- effect_points(source, j)
  own <- column_effect(model, name, points$x)
  each <- lapply(refits, function(refit) {
    if (is.null(refit)) 0 * own else effect_like(refit, model, name, points$x)
  })
  band <- apply(
    matrix(unlist(each), length(own)), 1, stats::quantile, band_shares,
    na.rm = TRUE, names = FALSE
  )
  source$outcome <- model$outcome
  effect_rows(
    source, j, points,
    effect = own, low = band[1, ], high = band[2, ]
  )
}

# A refit's effect on the model's totals: NA for those that it lacks, as when a
# resample has no row of a class.
effect_like <- function(refit, model, name, x) {
  effect <- column_effect(refit, name, x)
  totals <- function(outcome) {
    if (outcome$type == "multiclass") outcome$classes else outcome$type
  }
  if (!identical(refit$outcome$positive, model$outcome$positive)) {
    effect <- -effect
  }
  effect[, match(totals(model$outcome), totals(refit$outcome)), drop = FALSE]
}

#' @rdname column_stability
#' @export
tidy.basis_stability <- function(x, ...) {
  refuse_newdata(...)
  list2DF(open_saved(x)$columns[c("column", "share", "importance")])
}

#' @rdname column_stability
#' @export
print.basis_stability <- function(x, ..., n = 30) {
  check_count(n, 1, allow_inf = TRUE)
  stability <- open_saved(x)
  count <- length(stability$columns$column)
  print_text(
    sprintf(
      "Stability of a model of %s: %s on resampled %s, from %s",
      encodeString(stability$outcome$name),
      count_text(stability$times, "refit"), stability$unit, rows_text(stability)
    ), ""
  )
  if (count == 0) {
    print_text("Neither the model nor any refit uses a column.")
    return(invisible(x))
  }
  shown <- take(stability$columns, seq_len(min(n, count)))
  cells <- lapply(shown[c("share", "importance")], percent_text)
  writeLines(paste0(
    aligned_lines(cells), "  ", c("column", encodeString(shown$column)),
    c("", ifelse(shown$in_model, "", " (not in model)"))
  ))
  print_text(
    if (count > n) paste("And", big_number(count - n), "more: see tidy()."), ""
  )
  print_legend(c(
    share = "of the refits that use the column",
    importance = "its share of what moves the link, on average over all refits"
  ))
  invisible(x)
}

#' @rdname column_stability
#' @export
plot.basis_stability <- function(x, ..., n = 50, main = NULL) {
  check_dots_empty(...)
  check_count(n, 1, most_plotted)
  x <- open_saved(x)
  title <- paste("Stability of a model of", encodeString(x$outcome$name))
  draw_figure(list(stability_panel(x, n)), main, title)
}

stability_panel <- function(stability, n) {
  table <- stability$effects
  if (is.null(table)) {
    return(message_panel(data.frame(), "No refit uses a column."))
  }
  names <- utils::head(unique(table$column), n)
  columns <- stability$columns
  share <- columns$share[match(names, columns$column)]
  effect <- outcome_family(stability$outcome)$effect(stability$link)
  cells_panel(
    table[table$column %in% names, ], sprintf("%.0f%% %s", 100 * share, names),
    length(columns$column), c(shape_words(effect), sprintf(
      "Bands hold 90%% of %s. Titles give the share that use the column.",
      count_text(stability$times, "refit")
    ))
  )
}
