# The columns' effects (model-effects.R), each in a cell of a grid, all on one
# scale. A cell has a curve for amounts at the left, and a slot for each level,
# special code or missing value at the right.

# The least room for a cell, in lines of text.
least_cell <- c(width = 12, height = 8)
band_colour <- "#BFDBEC"

effects_panel <- function(model, n, call) {
  all <- model_columns(model)$column
  if (length(all) == 0) {
    return(message_panel(data.frame(), "The model uses no columns."))
  }
  recorded(model$trained_on, "columns' ranges", call)
  names <- utils::head(all, n)
  is_shared <- names %in% interacting_columns(model$rules)
  cells_panel(
    model_effects(model, names), paste0(ifelse(is_shared, "* ", ""), names),
    length(all), c(
      shape_words(outcome_family(model$outcome)$effect(model$link)),
      if (any(is_shared)) "* Also acts with other columns: this is its average."
    )
  )
}

shape_words <- function(effect) {
  paste0("Added to ", effect, ", compared with the average row.")
}

# `titles` has one for each column in the table, of `count` in all.
cells_panel <- function(table, titles, count, notes) {
  cells <- split(table, match(table$column, unique(table$column)))
  heights <- c(0, table$effect, table[["low"]], table[["high"]])
  classes <- unique(table[["class"]])
  list(data = table, draw = function(box, size) {
    box <- draw_heading(notes, box, size, col = muted_colour)
    box <- draw_class_key(classes, box, size)
    grid <- fit_cells(length(cells), box, size)
    line <- line_height(grid$size)
    if (grid$shown < count) {
      shown <- paste("Showing", grid$shown, "of", big_number(count), "columns")
      y <- box$bottom + line / 2
      draw_text(shown, box$left, y, grid$size, 0, col = muted_colour)
      box$bottom <- box$bottom + line
    }
    for (i in seq_len(grid$shown)) {
      row <- box_part(box, (i - 1) %/% grid$across + 1, grid$down, FALSE, line)
      cell <- box_part(row, (i - 1) %% grid$across + 1, grid$across, TRUE, line)
      draw_cell(cells[[i]], encodeString(titles[[i]]), heights, cell, grid$size)
    }
  })
}

draw_class_key <- function(classes, box, size) {
  if (length(classes) == 0) {
    return(box)
  }
  is_named <- length(classes) <= length(plot_colours)
  label <- if (is_named) quoted(classes) else "Each class"
  key <- data.frame(
    label,
    col = class_colours(length(label)), pch = NA, lty = 1
  )
  key <- place_key(key, box_width(box), size, 0)
  draw_key(key, box, size)
  box$top <- box$top - key_height(key, size)
  box
}

# Past the colours that can be told apart, all are alike.
class_colours <- function(count) {
  plot_colours[if (count <= length(plot_colours)) 1:count else rep(1, count)]
}

# The largest text `size` at which all cells fit, or else as many as fit at the
# least: how many are `shown`, `across` and `down`.
fit_cells <- function(cells, box, size) {
  for (size in smaller_sizes(size)) {
    line <- line_height(size)
    room <- c(box_width(box), box_height(box) - line) / line / least_cell
    most <- pmax(floor(room), 1)
    if (prod(most) >= cells) break
  }
  shown <- min(cells, prod(most))
  across <- seq_len(most[[1]])
  down <- ceiling(shown / across)
  best <- which.max(pmin(room[[1]] / across, room[[2]] / down))
  list(size = size, shown = shown, across = best, down = down[[best]])
}

draw_cell <- function(rows, title, heights, box, size) {
  line <- line_height(size)
  top <- box$top - 1.7 * line
  bottom <- min(box$bottom + 2.3 * line, top - line)
  # Labels that stand above each other need less room than side by side.
  ticks <- choose_ticks(heights, 1.5 * (top - bottom), size)
  is_crowded <- length(ticks$values) * line > top - bottom + line
  ticks$labels[is_crowded & ticks$values != 0] <- ""
  y <- new_axis(ticks, bottom, top)
  left <- box$left + ticks$widest + 0.6 * line
  title <- wrap_text(title, box_width(box), size, 1, 2)
  draw_text(title, box$left, box$top - line / 2, size, 0, 2)
  draw_strokes(left, y$at, box$right, y$at, guide_colour)
  draw_strokes(left, y$place(0), box$right, y$place(0))
  draw_text(y$labels, left - 0.3 * line, y$at, size, 1)

  class <- rows[["class"]] %||% 1
  totals <- split(rows, match(class, unique(class)))
  on_curve <- is.na(totals[[1]]$level)
  width <- box$right - left
  slots <- min(sum(!on_curve) * 4 * line, width / 2)
  if (!any(on_curve)) {
    slots <- width
  }
  area <- list(left = left, right = box$right - slots, bottom = bottom)
  if (any(on_curve)) {
    draw_curves(lapply(totals, \(x) x[on_curve, ]), area, y$place, size)
  }
  area[c("left", "right")] <- list(area$right, box$right)
  if (!all(on_curve)) {
    draw_slots(lapply(totals, \(x) x[!on_curve, ]), area, y$place, size)
  }
}

draw_curves <- function(totals, area, up, size) {
  values <- totals[[1]]$value
  place <- draw_amount_axis(values, totals[[1]]$type[[1]], area, size)
  across <- place(values)
  colours <- class_colours(length(totals))
  for (k in seq_along(totals)) {
    rows <- totals[[k]]
    if (!is.null(rows[["low"]])) {
      is_alone <- length(totals) == 1
      graphics::polygon(
        c(across, rev(across)), up(c(rows$low, rev(rows$high))),
        col = if (is_alone) band_colour else NA, lty = 3,
        border = if (is_alone) NA else colours[[k]]
      )
    }
    graphics::lines(
      across, up(rows$effect),
      col = colours[[k]], lwd = 2 * graphics::par("lwd")
    )
  }
}

# Gives the function that places values. Labels that would touch are left out.
draw_amount_axis <- function(values, type, area, size) {
  line <- line_height(size)
  ends <- c(area$left, area$right - line / 2)
  place <- new_axis(list(values = values), ends[[1]], ends[[2]])$place
  as_given <- switch(type,
    date = .Date,
    time = function(x) .POSIXct(x, "UTC"),
    identity
  )
  ticks <- pretty(as_given(range(values)), 4)
  labels <- attr(ticks, "labels") %||% tick_text(ticks, FALSE)
  at <- place(as.double(ticks))
  is_inside <- at >= ends[[1]] - 1e-9 & at <= ends[[2]] + 1e-9
  draw_strokes(ends[[1]], area$bottom, ends[[2]], area$bottom)
  halves <- text_inches(labels, size) / 2
  free <- area$left - line
  for (i in which(is_inside)) {
    draw_strokes(at[[i]], area$bottom, at[[i]], area$bottom - line / 4)
    middle <- min(at[[i]], area$right - line / 4 - halves[[i]])
    if (middle - halves[[i]] >= free) {
      draw_text(labels[[i]], middle, area$bottom - line, size)
      free <- middle + halves[[i]] + line / 2
    }
  }
  place
}

# Levels with the same effect share a slot. If there are still too many, those
# with the largest effects are drawn, and the last slot counts the others.
draw_slots <- function(totals, area, up, size) {
  line <- line_height(size)
  figures <- intersect(c("effect", "low", "high"), names(totals[[1]]))
  all <- unname(do.call(cbind, lapply(totals, \(x) as.matrix(x[figures]))))
  widest <- max(label_inches(encodeString(totals[[1]]$level), size))
  most <- max(box_width(area) %/% min(widest + line / 2, 3.5 * line), 2)
  key <- seq_len(nrow(all))
  if (nrow(all) > most) {
    key <- apply(signif(all, 8), 1, toString)
  }
  at <- which(!duplicated(key))
  labels <- split(encodeString(totals[[1]]$level), match(key, key))
  labels <- vapply(labels, toString, "")
  if (length(at) > most) {
    sizes <- rowSums(abs(all[at, , drop = FALSE]))
    chosen <- sort(order(-sizes)[seq_len(most - 1)])
    at <- at[chosen]
    labels <- c(labels[chosen], paste0("+", sum(!key %in% key[at])))
  }
  step <- box_width(area) / length(labels)
  middles <- area$left + step * (seq_along(labels) - 0.5)
  for (i in seq_along(labels)) {
    lines <- wrap_text(labels[[i]], step - line / 4, size, 2)
    below <- area$bottom - (length(lines) + 1) * line / 2
    draw_lines(lines, middles[[i]], below, size)
  }
  colours <- class_colours(length(totals))
  for (k in seq_along(totals)) {
    rows <- totals[[k]][at, ]
    x <- middles[seq_along(at)] + step * ((k - 0.5) / length(totals) - 0.5) / 2
    low <- up(rows[["low"]] %||% 0)
    high <- up(rows[["high"]] %||% rows$effect)
    draw_strokes(x, low, x, high, colours[[k]], lwd = 1.5)
    draw_points(x, up(rows$effect), size, colours[[k]], 19)
  }
}
