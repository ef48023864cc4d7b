#' @rdname shapley_values
#' @export
plot.shapley_values <- function(x, ..., n = 10, main = NULL) {
  check_dots_empty(...)
  check_count(n, 1, most_plotted)
  values <- open_shapley(x)
  table <- table_rows(tidy(x), largest_rows(values, n))
  panel <- if (nrow(table) == 0) {
    message_panel(table, "There are no inputs.")
  } else {
    shapley_panel(table, values)
  }
  draw_figure(list(panel), main, shapley_title(values))
}

shapley_panel <- function(table, values) {
  strip <- bar_strip(table$estimate, "Mean change in the value")
  has_errors <- any(table[["std.error"]] > 0)
  if (has_errors) {
    strip <- with_whiskers(strip, table$estimate, 2 * table$std.error)
  }
  groups <- paste("Interactions of", table$order)
  rows_panel(
    table,
    label = encodeString(table$term), noun = "terms",
    count = length(values$term), strips = list(strip),
    group = if (any(table$order > 1)) {
      replace(groups, table$order == 1, "Inputs")
    },
    note = c(
      ends_text(values), if (has_errors) "Lines reach two standard errors."
    )
  )
}

with_whiskers <- function(strip, centre, reach) {
  draw_bars <- strip$draw
  low <- centre - reach
  high <- centre + reach
  strip$values <- cbind(strip$values, low, high)
  strip$draw <- function(at, y, room) {
    draw_bars(at, y, room)
    draw_strokes(low[at], y, high[at], y, "black")
  }
  strip
}
