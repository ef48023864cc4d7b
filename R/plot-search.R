#' @rdname plots
#' @export
plot.basis_search <- function(x, ..., n = 50, main = NULL) {
  check_dots_empty(...)
  check_count(n, 1, most_plotted)
  x <- open_saved(x)
  draw_figure(list(search_panel(x, n)), main, search_title(x))
}

search_panel <- function(search, n) {
  all <- search_table(search)
  if (nrow(all) == 0) {
    return(message_panel(all, "No rule was found."))
  }
  target <- search$statistics$target
  at <- leading_rows(target, n)
  table <- table_rows(all, at)
  outcome <- search$outcome
  overall <- search$data$outcome_mean[target[at]]
  score <- search$settings$score
  rows_panel(
    table,
    label = table$rule, noun = "rules", count = nrow(all),
    group = if (outcome$type == "multiclass") {
      paste("Class", quoted(table$class))
    },
    strips = list(
      bar_strip(table$score, sub("^(.)", "\\U\\1", score, perl = TRUE)),
      means_strip(table, overall, outcome)
    ),
    figures = if (!is.null(table[["p_value"]])) {
      list(title = "p", text = p_value_text(search, at))
    },
    key = list(
      labels = if (is_subgroups(search)) {
        c("Rows taken", "Rows still left", "All rows")
      } else {
        c("Rule true", "Rule false", "All rows")
      },
      col = c("black", "black", muted_colour), pch = c(19, 21, 124)
    ),
    note = c(
      if (length(search$settings$adjust) > 0) {
        paste("Scores adjusted for", toString(search$settings$adjust))
      },
      if (!search$status$exact) "Not exact: the search stopped early."
    )
  )
}

# Black, since the two colours stand for the sign of the score.
means_strip <- function(table, overall, outcome) {
  list(
    values = cbind(table$mean_true, table$mean_false, overall),
    percent = outcome$type != "numeric",
    title = switch(outcome$type,
      binary = paste("Rate of", quoted(outcome$positive)),
      multiclass = "Rate of the class",
      numeric = paste("Mean of", encodeString(outcome$name))
    ),
    draw = function(at, y, room) {
      inside <- table$mean_true[at]
      outside <- table$mean_false[at]
      cex <- min(0.8 * room / line_height(), 1.1)
      half <- 0.35 * cex * line_height()
      draw_strokes(overall[at], y - half, overall[at], y + half)
      draw_strokes(inside, y, outside, y)
      graphics::points(
        c(outside, inside), c(y, y),
        pch = 21, cex = cex, col = "black",
        bg = rep(c("white", "black"), each = length(y))
      )
    }
  )
}

table_rows <- function(table, at) {
  list2DF(take(as.list(table), at))
}
