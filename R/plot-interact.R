#' @rdname basis_interactions
#' @export
plot.basis_interactions <- function(x, ..., n = 4, main = NULL) {
  check_dots_empty(...)
  check_count(n, 1, most_plotted_sets)
  x <- open_saved(x)
  at <- seq_len(min(length(x$cells), n))
  panel <- if (length(at) == 0) {
    message_panel(cells_table(x, at), "No set is listed.")
  } else {
    list(data = cells_table(x, at), draw = function(box) {
      draw_sets(x, at, box)
    })
  }
  draw_figure(list(panel), main, interactions_title(x))
}

most_plotted_sets <- 36

cells_table <- function(result, at) {
  cells <- result$cells[at]
  set <- rep(at, lengths(lapply(cells, `[[`, "n")))
  levels <- lapply(cells, function(one) {
    do.call(Map, c(list(c, USE.NAMES = FALSE), unname(cell_levels(one))))
  })
  list2DF(list(
    set = set, columns = list_column(set_columns(result)[set]),
    levels = list_column(as.list(unlist(levels, recursive = FALSE))),
    n = as.double(pluck_each(cells, "n")),
    mean = as.double(pluck_each(cells, "mean"))
  ))
}

draw_sets <- function(result, at, box) {
  subjects <- unique(vapply(at, cell_subject, "", result = result))
  subject <- if (length(subjects) == 1) subjects else "Rate of a class"
  note <- paste(subject, "in each cell, above its number of rows")
  box <- draw_heading(note, box)
  # A triple's table is about twice as wide.
  shape <- box_width(box) / box_height(box) / (result$settings$order - 1)
  down <- min(max(round(sqrt(length(at) / shape)), 1), length(at))
  across <- ceiling(length(at) / down)
  down <- ceiling(length(at) / across)
  lines <- box_height(box) / down / line_height(1)
  set_text_size(min(text_size(), max(floor(lines / 12), least_text_size)))
  gap <- line_height()
  for (i in at) {
    strip <- box_part(box, (i - 1) %/% across + 1, down, FALSE, gap / 2)
    own <- box_part(strip, (i - 1) %% across + 1, across, TRUE, gap)
    heading <- sprintf(
      "%d. p = %s%s", i, log_p_text(result$statistics$log_p[[i]]),
      if (length(subjects) > 1) paste(".", cell_subject(result, i)) else ""
    )
    draw_cells(result, i, draw_heading(heading, own, graphics::par("col"), 2))
  }
}

# The first column runs down, and the others across.
draw_cells <- function(result, i, box) {
  cells <- result$cells[[i]]
  line <- line_height()
  down <- cells$labels[[1]]
  across <- rev(cells$labels[-1])
  count <- length(cells$n) / length(down)
  margin <- min(max(text_inches(wrap_text(down))), box_width(box) / 4)
  left <- box$left + margin + 1.5 * line
  bottom <- box$bottom + (1.2 + length(across)) * line
  width <- max(box$right - left, line) / count
  height <- max(box$top - bottom, line) / length(down)
  x <- left + (seq_len(count) - 0.5) * width
  y <- box$top - (seq_along(down) - 0.5) * height
  write <- function(text, room, ...) draw_text(wrap_text(text, room), ...)
  names <- names(cells$labels)
  write(
    paste(rev(names[-1]), collapse = " within "), box$right - left, mean(x),
    box$bottom + line / 2
  )
  write(names[[1]], box$top - bottom, box$left + line / 2, mean(y), srt = 90)
  if (width > line && height > line) {
    inner <- length(across[[1]])
    write(rep_len(across[[1]], count), width, x, bottom - 0.6 * line)
    for (outer in across[-1]) {
      middles <- colMeans(matrix(x, inner))
      write(outer, inner * width, middles, bottom - 1.6 * line)
    }
    write(down, 1.01 * margin, left - line / 4, y, align = 1)
  }
  x <- rep(x, length(down))
  y <- rep(y, each = count)
  overall <- result$data$outcome_mean[[result$statistics$target[[i]]]]
  graphics::rect(
    x - width / 2, y - height / 2, x + width / 2, y + height / 2,
    col = cell_colours(cells, overall), border = guide_colour
  )
  text <- cell_text(cells$mean, result)
  draw_cell_text(cells, text, x, y, width, height)
}

# In the largest size that fits, if any does.
draw_cell_text <- function(cells, text, x, y, width, height) {
  rows <- sprintf("%.0f", cells$n)
  need <- c(max(text_inches(c(text, rows))), 2 * line_height())
  cex <- smaller_sizes() / text_size()
  cex <- cex[cex < min(c(width, height) / need)]
  if (length(cex) > 0) {
    half <- cex[[1]] * line_height() / 2
    draw_text(text, x, y + half, cex = cex[[1]])
    draw_text(rows, x, y - half, cex = cex[[1]], col = "grey25")
  }
}

# A cell of this many rows gets half of its colour, so that noise stays pale.
half_colour_rows <- 10

cell_colours <- function(cells, overall) {
  lead <- (cells$mean - overall) * cells$n / (cells$n + half_colour_rows)
  lead[cells$n == 0] <- 0
  # Never the full colour, on which black text is hard to read.
  depth <- 0.5 + 0.35 * lead / max(abs(lead), .Machine$double.xmin)
  blend <- grDevices::colorRamp(append(plot_colours[1:2], "white", 1))
  grDevices::rgb(blend(depth), maxColorValue = 255)
}
