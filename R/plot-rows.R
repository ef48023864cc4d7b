# The chart with a row for each rule, column or term: its text at the left, then
# one or two strips with an axis each. A chart is a list of:
#   label    each row's text, best first within its group
#   strips   see bar_strip()
#   noun     what the rows are, in the plural
#   count    how many there would be with none left out
#   group    NULL, or each row's heading
#   figures  NULL, or a `title` and each row's `text`, for a column at the right
#   key      NULL, or the `labels` and symbols for draw_key()
#   note     NULL, or lines for the top

rows_panel <- function(data, ...) {
  chart <- list(...)
  list(data = data, draw = function(box) draw_rows(chart, box))
}

# A strip has a matrix of the `values` that its axis covers for each row, and a
# function to `draw` the rows `at`, at heights `y` with `room` for each.
bar_strip <- function(values, title, percent = FALSE) {
  list(
    values = cbind(0, values), title = title, percent = percent,
    draw = function(at, y, room) {
      graphics::rect(
        0, y - 0.34 * room, values[at], y + 0.34 * room,
        col = plot_colours[1 + (values[at] < 0)], border = NA
      )
      graphics::abline(v = 0, col = muted_colour, xpd = FALSE)
    }
  )
}

# The first `n` rows, shared equally among the groups.
leading_rows <- function(group, n) {
  rank <- stats::ave(seq_along(group), group, FUN = seq_along)
  sort(utils::head(order(rank), n))
}

draw_rows <- function(chart, box) {
  size <- text_size()
  line <- line_height()
  box <- strips <- draw_heading(chart$note, box)
  if (!is.null(chart$figures)) {
    draw_text(chart$figures$title, box$right, box$top - line / 2, 1)
    beside <- max(text_inches(unlist(chart$figures))) + line
    strips <- inset(box, c(0, beside, 0, line))
  }
  if (!is.null(chart$key)) {
    above <- replace(strips, "top", box$top)
    strips <- do.call(draw_key, c(chart$key, list(above, "topright")))
  }
  count <- length(chart$strips)
  width <- min(
    box_width(strips) * if (count == 1) 0.6 else 0.45,
    max(
      text_inches(wrap_text(chart$label)),
      text_inches(wrap_text(unique(chart$group)), 2)
    )
  )
  titles <- vapply(chart$strips, `[[`, "", "title")
  titles <- wrap_text(titles, (box_width(strips) - width) / count - line, 3)
  below <- (max(line_count(titles)) + 1.7) * line
  rows <- fit_rows(chart, width, box_height(strips) - below)
  rows$y <- strips$top - rows$middle
  strips$left <- box$left + rows$width + line / 2
  strips$bottom <- strips$top - max(rows$end)
  draw_row_text(chart, rows, box, strips$bottom - below)
  set_text_size(size)
  for (i in seq_len(count)) {
    part <- box_part(strips, i, count, TRUE, line / 2)
    draw_strip(chart$strips[[i]], titles[[i]], rows, part)
  }
}

draw_row_text <- function(chart, rows, box, foot) {
  tops <- rows$y + rows$end - rows$middle
  draw_text(rows$text, box$left, rows$y, 0)
  draw_text(rows$heading, box$left, tops + 0.6 * line_height(), 0, font = 2)
  draw_text(chart$figures$text[rows$at] %||% "", box$right, rows$y, 1)
  if (any(line_count(rows$text) > 1)) {
    draw_strokes(box$left, tops, box$right, tops, guide_colour, lwd = 0.5)
  }
  box$top <- foot
  draw_heading(showing_note(length(rows$at), chart$count, chart$noun), box)
}

showing_note <- function(shown, count, noun) {
  if (shown < count) paste("Showing", shown, "of", big_number(count), noun)
}

draw_strip <- function(strip, title, rows, box) {
  ticks <- axis_ticks(strip$values[rows$at, ], box_width(box), strip$percent)
  # The labels at the ends stay within the strip.
  past <- min(max(text_inches(names(ticks))) / 2, box_width(box) / 2.1)
  use_box(inset(box, c(past, past, 0, 0)), range(ticks))
  graphics::abline(h = rows$y, v = ticks, col = guide_colour, xpd = FALSE)
  strip$draw(rows$at, rows$y, rows$room)
  draw_axis(1, ticks)
  draw_below(title, mean(range(ticks)))
}

# Sets the largest text at which all rows fit, or else keeps as many as fit at
# the least, with a line for saying so. Gives the rows `at`, their `text` and
# `heading`, and the distances from the top to their `middle` and `end`.
fit_rows <- function(chart, width, height) {
  group <- chart$group %||% character(length(chart$label))
  spare <- function() {
    height - sum(need[kept]) - 1.2 * line * (length(kept) < chart$count)
  }
  for (size in smaller_sizes()) {
    set_text_size(size)
    line <- line_height()
    at <- leading_rows(group, max(height %/% line, 1))
    if (length(at) < length(group) && size > least_text_size) next
    text <- wrap_text(chart$label[at], width, 5)
    own <- line * (line_count(text) + ifelse(line_count(text) > 1, 0.4, 0.05))
    opens <- nzchar(group[at]) & !duplicated(group[at])
    need <- own + 1.4 * line * opens
    kept <- seq_along(at)
    if (spare() >= 0) break
  }
  while (spare() < 0 && length(kept) > 1) {
    kept <- leading_rows(group[at], length(kept) - 1)
  }
  # Rows spread out to fill the room, but only so far.
  gap <- min(max(spare() / length(kept), 0), 1.3 * line)
  end <- cumsum(need[kept] + gap)
  heading <- wrap_text(ifelse(opens, group[at], "")[kept], width, 1, 2)
  list(
    at = at[kept], text = text[kept], heading = heading, end = end,
    middle = end - (own[kept] + gap) / 2, room = min(line + gap, 1.8 * line),
    width = max(text_inches(text[kept]), text_inches(heading, 2))
  )
}
