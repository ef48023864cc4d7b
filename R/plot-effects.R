# The columns' effects (model-effects.R), each in a cell of a grid, all on one
# scale. A cell has a curve for amounts at the left, and a slot for each level,
# special code or missing value at the right.

# The least room for a cell, in lines of text.
least_cell <- c(width = 12, height = 8)
band_colour <- "#BFDBEC"

effects_panel <- function(model, n) {
  all <- model_columns(model)$column
  if (length(all) == 0) {
    return(message_panel(data.frame(), "The model uses no columns."))
  }
  check_recorded(model$trained_on, "columns' ranges")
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
  list(data = table, draw = function(box) {
    box <- draw_class_key(classes, draw_heading(notes, box))
    grid <- fit_cells(length(cells), box)
    line <- line_height()
    if (grid$shown < count) {
      foot <- replace(box, "top", box$bottom + line)
      draw_heading(showing_note(grid$shown, count, "columns"), foot)
      box$bottom <- foot$top
    }
    for (i in seq_len(grid$shown)) {
      row <- box_part(box, (i - 1) %/% grid$across + 1, grid$down, FALSE, line)
      cell <- box_part(row, (i - 1) %% grid$across + 1, grid$across, TRUE, line)
      draw_cell(cells[[i]], encodeString(titles[[i]]), heights, use_box(cell))
    }
  })
}

draw_class_key <- function(classes, box) {
  if (length(classes) == 0) {
    return(box)
  }
  is_named <- length(classes) <= length(plot_colours)
  labels <- if (is_named) quoted(classes) else "Each class"
  draw_key(
    labels, box, "topleft",
    col = class_colours(length(labels)), lwd = 2 * graphics::par("lwd")
  )
}

# Past the colours that can be told apart, all are alike.
class_colours <- function(count) {
  plot_colours[if (count <= length(plot_colours)) 1:count else rep(1, count)]
}

# Sets the largest text at which all cells fit, or else keeps as many as fit at
# the least: how many are `shown`, `across` and `down`.
fit_cells <- function(cells, box) {
  for (size in smaller_sizes()) {
    set_text_size(size)
    line <- line_height()
    room <- c(box_width(box), box_height(box) - line) / line / least_cell
    most <- pmax(floor(room), 1)
    if (prod(most) >= cells) break
  }
  shown <- min(cells, prod(most))
  across <- seq_len(most[[1]])
  down <- ceiling(shown / across)
  best <- which.max(pmin(room[[1]] / across, room[[2]] / down))
  list(shown = shown, across = best, down = down[[best]])
}

draw_cell <- function(rows, title, heights, box) {
  line <- line_height()
  title <- wrap_text(title, box_width(box), 1, 2)
  draw_text(title, box$left, box$top - line / 2, 0, font = 2)
  box <- inset(box, line * c(0, 0, 2.3, 1.7))
  # Labels that stand above each other need less room than side by side.
  ticks <- axis_ticks(heights, 2 * box_height(box))
  box$left <- box$left + max(text_inches(names(ticks))) + 0.6 * line
  use_box(box, y = range(ticks))
  graphics::axis(2, ticks, names(ticks), tick = FALSE, gap.axis = 0.5)
  colours <- ifelse(ticks == 0, muted_colour, guide_colour)
  draw_strokes(box$left, ticks, box$right, ticks, colours)

  class <- rows[["class"]] %||% 1
  totals <- split(rows, match(class, unique(class)))
  on_curve <- is.na(totals[[1]]$level)
  slots <- box_width(box)
  if (any(on_curve)) {
    slots <- min(sum(!on_curve) * 4 * line, slots / 2)
    area <- inset(box, c(0, slots + line / 2, 0, 0))
    draw_curves(lapply(totals, \(x) x[on_curve, ]), area, range(ticks))
  }
  if (!all(on_curve)) {
    box$left <- box$right - slots
    use_box(box, y = range(ticks))
    draw_slots(lapply(totals, \(x) x[!on_curve, ]), box)
  }
}

draw_curves <- function(totals, area, heights) {
  values <- totals[[1]]$value
  # A date may have one value in nearly all rows, and an axis needs a length.
  ends <- range(values) + c(-1, 1) * (min(values) == max(values))
  use_box(area, ends, heights)
  draw_amount_axis(ends, totals[[1]]$type[[1]])
  colours <- class_colours(length(totals))
  for (k in seq_along(totals)) {
    rows <- totals[[k]]
    if (!is.null(rows[["low"]])) {
      is_alone <- length(totals) == 1
      graphics::polygon(
        c(values, rev(values)), c(rows$low, rev(rows$high)),
        col = if (is_alone) band_colour else NA, lty = 3,
        border = if (is_alone) NA else colours[[k]]
      )
    }
    graphics::lines(
      values, rows$effect,
      col = colours[[k]], lwd = 2 * graphics::par("lwd")
    )
  }
}

# A label that would reach past the curve's room is left out.
draw_amount_axis <- function(ends, type) {
  as_given <- switch(type,
    date = .Date,
    time = function(x) .POSIXct(x, "UTC"),
    identity
  )
  at <- pretty(as_given(ends), 4)
  ticks <- as_ticks(as.double(at))
  names(ticks) <- attr(at, "labels") %||% names(ticks)
  reach <- graphics::xinch(text_inches(names(ticks)) / 2 - 0.7 * line_height())
  names(ticks)[ticks + reach > ends[[2]]] <- ""
  foot <- graphics::par("usr")[[3]]
  draw_strokes(ends[[1]], foot, ends[[2]], foot)
  draw_axis(1, ticks[ticks >= ends[[1]] & ticks <= ends[[2]]])
}

# Levels with the same effect share a slot. If there are still too many, those
# with the largest effects are drawn, and the last slot counts the others.
draw_slots <- function(totals, area) {
  line <- line_height()
  figures <- intersect(c("effect", "low", "high"), names(totals[[1]]))
  all <- unname(do.call(cbind, lapply(totals, \(x) as.matrix(x[figures]))))
  widest <- max(text_inches(wrap_text(encodeString(totals[[1]]$level))))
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
  room <- step - line / 4
  cex <- whole_word_scale(labels, room)
  draw_below(wrap_text(labels, room / cex, 2), middles, 0.6, cex)
  colours <- class_colours(length(totals))
  for (k in seq_along(totals)) {
    rows <- totals[[k]][at, ]
    x <- middles[seq_along(at)] + step * ((k - 0.5) / length(totals) - 0.5) / 2
    low <- rows[["low"]] %||% 0
    high <- rows[["high"]] %||% rows$effect
    draw_strokes(x, low, x, high, colours[[k]], lwd = 1.5)
    graphics::points(x, rows$effect, col = colours[[k]], pch = 19)
  }
}
