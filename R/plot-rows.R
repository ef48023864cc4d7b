# The chart with a row for each rule, column or term: its text at the left, then
# one or two strips with an axis each. A chart is a list of:
#   label    each row's text, best first within its group
#   strips   see bar_strip()
#   noun     what the rows are, in the plural
#   count    how many there would be with none left out
#   group    NULL, or each row's heading
#   figures  NULL, or a `title` and each row's `text`, for a column at the right
#   key      NULL, or see place_key()
#   note     NULL, or lines for the top

rows_panel <- function(data, ...) {
  chart <- list(...)
  list(data = data, draw = function(box, size) draw_rows(chart, box, size))
}

# A strip has a matrix of the `values` that its axis covers for each row, and a
# function to `draw` the rows `at`, at heights `y` with `room` for each.
bar_strip <- function(values, title, percent = FALSE) {
  list(
    values = cbind(0, values), title = title, percent = percent,
    draw = function(at, place, y, room, ends) {
      graphics::rect(
        place(0), y - 0.34 * room, place(values[at]), y + 0.34 * room,
        col = plot_colours[1 + (values[at] < 0)], border = NA
      )
      draw_strokes(place(0), ends[[1]], place(0), ends[[2]])
    }
  )
}

# The first `n` rows, shared equally among the groups.
leading_rows <- function(group, n) {
  rank <- stats::ave(seq_along(group), group, FUN = seq_along)
  sort(utils::head(order(rank), n))
}

draw_rows <- function(chart, box, size) {
  line <- line_height(size)
  box <- draw_heading(chart$note, box, size, col = muted_colour)
  figures <- chart$figures
  strips <- box
  if (!is.null(figures)) {
    strips$right <- box$right - max(text_inches(unlist(figures), size)) - line
  }
  above <- if (is.null(figures)) 0 else line
  if (!is.null(chart$key)) {
    key <- place_key(chart$key, box_width(strips), size, 1)
    draw_key(key, box, size)
    above <- key_height(key, size)
  }
  box$top <- strips$top <- box$top - above
  count <- length(chart$strips)
  most_width <- min(
    box_width(strips) * if (count == 1) 0.6 else 0.45,
    max(label_inches(chart$label, size), label_inches(chart$group, size, 2))
  )
  titles <- lapply(chart$strips, function(strip) {
    width <- (box_width(strips) - most_width) / count - 0.7 * line
    wrap_text(strip$title, width, size, 3)
  })
  below <- axis_height(max(lengths(titles)), size)
  rows <- fit_rows(chart, most_width, box_height(box) - below, size)

  y <- box$top - rows$middle
  strips$left <- box$left + rows$width + line / 2
  strips$bottom <- box$top - rows$height
  draw_row_labels(chart, rows, box, y)
  for (i in seq_len(count)) {
    part <- box_part(strips, i, count, TRUE, line / 2)
    draw_strip(chart$strips[[i]], titles[[i]], rows, y, part, size)
  }
  if (!is.null(figures)) {
    draw_text(figures$title, box$right, box$top + line / 2, size, 1)
    draw_text(figures$text[rows$at], box$right, y, rows$size, 1)
  }
  if (length(rows$at) < chart$count) {
    shown <- sprintf(
      "Showing %d of %s %s", length(rows$at), big_number(chart$count),
      chart$noun
    )
    shown <- wrap_text(shown, box_width(box), rows$size, 1)
    y <- strips$bottom - below - line_height(rows$size) / 2
    draw_text(shown, box$left, y, rows$size, 0, col = muted_colour)
  }
}

draw_row_labels <- function(chart, rows, box, y) {
  for (i in seq_along(y)) {
    draw_lines(rows$lines[[i]], box$left, y[[i]], rows$size, 0)
  }
  if (any(lengths(rows$lines) > 1)) {
    edges <- box$top - rows$start
    draw_strokes(box$left, edges, box$right, edges, guide_colour, lwd = 0.5)
  }
  for (i in which(rows$opens)) {
    heading <- wrap_text(
      chart$group[[rows$at[[i]]]], rows$width, rows$size, 1, 2
    )
    middle <- box$top - rows$start[[i]] + 0.6 * line_height(rows$size)
    draw_text(heading, box$left, middle, rows$size, 0, font = 2)
  }
}

draw_strip <- function(strip, title, rows, y, box, size) {
  values <- strip$values[rows$at, ]
  ticks <- choose_ticks(values, box_width(box), size, strip$percent)
  # The labels at the ends stay within the strip.
  inset <- min(ticks$widest, box_width(box)) / 2
  axis <- new_axis(ticks, box$left + inset, box$right - inset)
  draw_strokes(axis$at, box$bottom, axis$at, box$top, guide_colour)
  draw_strokes(min(axis$at), y, max(axis$at), y, guide_colour, lwd = 0.5)
  strip$draw(rows$at, axis$place, y, rows$room, c(box$bottom, box$top))
  draw_x_axis(axis, box$bottom, title, size)
}

# The largest text at which all rows fit, or else as many rows as fit at the
# least. Gives the rows `at`, their `lines`, and see space_rows().
fit_rows <- function(chart, width, height, size) {
  count <- length(chart$label)
  group <- chart$group %||% character(count)
  sizes <- smaller_sizes(size)
  for (size in sizes) {
    line <- line_height(size)
    most <- min(count, max(height %/% line, 1))
    if (most < count && size > min(sizes)) {
      next
    }
    at <- leading_rows(group, most)
    lines <- vector("list", count)
    lines[at] <- lapply(chart$label[at], wrap_text, width, size, 5)
    # A row fewer at a time, with a line kept for saying so.
    for (shown in most:(if (size > min(sizes)) most else 1)) {
      at <- leading_rows(group, shown)
      room <- height - line * (shown < chart$count)
      rows <- space_rows(lengths(lines[at]), group[at], room, size)
      if (rows$fits) break
    }
    if (rows$fits) break
  }
  widths <- c(
    text_inches(unlist(lines[at]), size), label_inches(group[at], size, 2)
  )
  c(rows, list(at = at, lines = lines[at], width = min(max(widths), width)))
}

# Distances are down from the top: to each row's `start` and `middle`, and the
# `height` of all. Rows spread out to fill the room, but only so far.
space_rows <- function(lines, group, room, size) {
  line <- line_height(size)
  opens <- nzchar(group) & !duplicated(group)
  heading <- 1.4 * line * opens
  least <- line * (lines + ifelse(lines > 1, 0.4, 0.05))
  spare <- (room - sum(heading, least)) / length(lines)
  gap <- min(max(spare, 0), 1.3 * line)
  own <- least + gap
  end <- cumsum(heading + own)
  list(
    size = size, fits = spare >= 0, opens = opens, start = end - own,
    middle = end - own / 2, height = max(end),
    room = min(line + gap, 1.8 * line)
  )
}
