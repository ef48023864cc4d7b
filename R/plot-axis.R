# Axes, and the frame of a chart that has two.

# Round `values` that cover the data, as many as have room in `inches` with
# their `labels` side by side, and the width of the `widest`.
choose_ticks <- function(data, inches, size, percent = FALSE) {
  limits <- range(data, finite = TRUE)
  if (diff(limits) <= 1e-12 * max(abs(limits))) {
    limits <- range(0, limits, if (all(limits == 0)) 1)
  }
  for (count in 5:1) {
    values <- pretty(limits, count)
    labels <- tick_text(values, percent)
    widest <- max(text_inches(labels, size))
    room <- inches %/% (widest + line_height(size) / 3)
    if (length(values) <= room) {
      return(list(values = values, labels = labels, widest = widest))
    }
  }
  labels[-c(if (room > 1) 1, length(labels))] <- ""
  list(values = values, labels = labels, widest = widest)
}

# Ticks set between two places. `place` is a function from values to inches.
new_axis <- function(ticks, from, to) {
  limits <- range(ticks$values)
  place <- function(x) from + (to - from) * (x - limits[[1]]) / diff(limits)
  c(ticks, list(at = place(ticks$values), place = place))
}

tick_text <- function(ticks, percent) {
  text <- format(
    if (percent) 100 * ticks else ticks,
    digits = 12, trim = TRUE, big.mark = ",", decimal.mark = ".", scientific = 3
  )
  paste0(replace(text, ticks == 0, "0"), if (percent) "%")
}

# The height that an axis takes below a chart, with a title of so many lines.
axis_height <- function(lines, size) {
  (1.6 + lines) * line_height(size)
}

# `title` is lines of text.
draw_x_axis <- function(axis, y, title, size, ends = range(axis$at)) {
  line <- line_height(size)
  draw_strokes(ends[[1]], y, ends[[2]], y)
  draw_strokes(axis$at, y, axis$at, y - 0.25 * line)
  draw_text(axis$labels, axis$at, y - 0.85 * line, size)
  draw_lines(title, mean(ends), y - axis_height(length(title) / 2, size), size)
}

draw_y_axis <- function(axis, x, title, size) {
  line <- line_height(size)
  ends <- range(axis$at)
  draw_strokes(x, ends[[1]], x, ends[[2]])
  draw_strokes(x, axis$at, x - 0.25 * line, axis$at)
  draw_text(axis$labels, x - 0.45 * line, axis$at, size, 1)
  x <- x - axis$widest
  across <- x - (rev(seq_along(title)) + 0.4) * line
  draw_text(title, across, mean(ends), size, upright = TRUE)
}

# `lwd` is relative to the figure's own.
draw_strokes <- function(x0, y0, x1, y1, col = muted_colour, lty = 1, lwd = 1) {
  lwd <- lwd * graphics::par("lwd")
  graphics::segments(x0, y0, x1, y1, col = col, lty = lty, lwd = lwd)
}

# Draws a square chart with the same scale both ways and its diagonal, at the
# top of the box. Gives the functions that place `x` and `y`, and the box that
# is left `below`, of which `spare` inches are kept free.
draw_square <- function(values, titles, box, size, percent = FALSE, spare = 0) {
  line <- line_height(size)
  top <- box$top - line / 2
  tallest <- top - box$bottom - spare - axis_height(1, size)
  reach <- min(box_width(box) - 5 * line, tallest)
  ticks <- choose_ticks(values, reach + line, size, percent)
  # The axis at the left, and half a label past the right end.
  beside <- 1.9 * line + ticks$widest * c(1, 1.5)
  side <- min(box_width(box) - beside[[2]], tallest)
  left <- box$left + beside[[1]] + (box_width(box) - beside[[2]] - side) / 2
  bottom <- top - side
  x <- new_axis(ticks, left, left + side)
  y <- new_axis(ticks, bottom, top)
  draw_strokes(x$at, bottom, x$at, top, guide_colour)
  draw_strokes(left, y$at, left + side, y$at, guide_colour)
  draw_strokes(left, bottom, left + side, top, lty = 2)
  titles <- lapply(titles, wrap_text, side + 2 * line, size, 1)
  draw_x_axis(x, bottom, titles[[1]], size)
  draw_y_axis(y, left, titles[[2]], size)
  box$top <- bottom - axis_height(1, size)
  list(x = x$place, y = y$place, below = box)
}

# As draw_square(), but it fills the box, with a scale for `x` and one for `y`.
# `percent` is for the latter, and `is_whole` labels only whole numbers of `x`.
draw_frame <- function(x, y, titles, box, size, spare, percent = FALSE,
                       is_whole = FALSE) {
  line <- line_height(size)
  top <- box$top - line / 2
  bottom <- box$bottom + spare + axis_height(1, size)
  up <- choose_ticks(y, top - bottom + line, size, percent)
  left <- box$left + 1.9 * line + up$widest
  across <- choose_ticks(x, box$right - left - line, size)
  if (is_whole) {
    whole <- across$values %% 1 == 0
    across$labels <- ifelse(whole, sub("[.]0+$", "", across$labels), "")
  }
  x <- new_axis(across, left, box$right - across$widest / 2)
  y <- new_axis(up, bottom, top)
  draw_strokes(left, y$at, max(x$at), y$at, guide_colour)
  draw_x_axis(x, bottom, titles[[1]], size)
  draw_y_axis(y, left, titles[[2]], size)
  box$top <- bottom - axis_height(1, size)
  list(x = x$place, y = y$place, below = box)
}
