# Axes and keys. "Ticks" are values, named by their labels.

# Round values that cover the data, about as many as have room in `inches`.
axis_ticks <- function(data, inches, percent = FALSE) {
  limits <- range(data, finite = TRUE)
  if (diff(limits) <= 1e-12 * max(abs(limits))) {
    limits <- range(0, limits, if (all(limits == 0)) 1)
  }
  count <- min(max(inches %/% (4 * line_height()), 1), 5)
  as_ticks(pretty(limits, count), percent)
}

as_ticks <- function(at, percent = FALSE) {
  text <- format(
    if (percent) 100 * at else at,
    digits = 12, trim = TRUE, big.mark = ",", decimal.mark = ".", scientific = 3
  )
  stats::setNames(at, paste0(replace(text, at == 0, "0"), if (percent) "%"))
}

draw_axis <- function(side, ticks) {
  graphics::axis(
    side, ticks, names(ticks),
    col = muted_colour, lwd = graphics::par("lwd"), gap.axis = 0.5
  )
}

# Text that hangs so many `lines` below the plot region.
draw_below <- function(text, x, lines = 1.8, cex = 1) {
  y <- graphics::par("usr")[[3]] - graphics::yinch(lines * line_height())
  graphics::text(x, y, text, adj = c(0.5, 1), cex = cex)
}

# Fills the box with a chart's two axes, and leaves the coordinates as theirs.
draw_frame <- function(box, x, y, titles, square = FALSE, xlim = range(x)) {
  line <- line_height()
  beside <- max(text_inches(names(y))) / line + 0.7
  past <- max(text_inches(names(x))) / line / 2
  box <- inset(box, line * c(beside + 1.2, past, 2.7, 0.5))
  if (square) {
    spare <- box_width(box) - box_height(box)
    box <- inset(box, pmax(c(spare / 2, spare / 2, -spare, 0), 0))
  }
  use_box(box, xlim, range(y))
  graphics::abline(h = y, v = if (square) x, col = guide_colour, xpd = FALSE)
  draw_axis(1, x)
  draw_axis(2, y)
  draw_below(wrap_text(titles[[1]], box_width(box) + 2 * line), mean(xlim))
  title <- wrap_text(titles[[2]], box_height(box) + line)
  graphics::mtext(title, 2, beside, las = 0, cex = graphics::par("cex"))
}

# A legend at the top of the box, in as many columns as fit. Gives the rest of
# the box. `...` is the symbols, as legend() takes them.
draw_key <- function(labels, box, where = "top", ...) {
  symbol <- line_height() * if (is.null(list(...)$lwd)) 2 else 3.3
  labels <- wrap_text(labels, box_width(box) - symbol)
  across <- box_width(box) %/% (max(text_inches(labels)) + symbol)
  use_box(box)
  key <- graphics::legend(
    where,
    legend = labels, ncol = min(max(across, 1), length(labels)), bty = "n",
    pt.bg = "white", x.intersp = 0.6, ...
  )
  inset(box, c(0, 0, 0, key$rect$h - line_height() / 3))
}

# `lwd` is relative to the figure's own.
draw_strokes <- function(x0, y0, x1, y1, col = muted_colour, lty = 1, lwd = 1) {
  lwd <- lwd * graphics::par("lwd")
  graphics::segments(x0, y0, x1, y1, col = col, lty = lty, lwd = lwd)
}
