#' @rdname search_trace
#' @param x The result of `search_trace()`, or some of its rows.
#' @param ... Must be empty.
#' @param n A whole number up to 1,000: how many of the first steps to draw.
#'   With more than two classes, they share it.
#' @param main A string for the title, `""` for none, or `NULL` for the default.
#' @export
plot.basis_trace <- function(x, ..., n = 1000, main = NULL) {
  check_dots_empty(...)
  check_count(n, 1, most_plotted)
  check_trace(x)
  at <- leading_rows(x[["class"]] %||% rep(1, nrow(x)), n)
  trees <- trace_trees(table_rows(x, at))
  note <- if (length(at) < nrow(x)) {
    all <- count_text(nrow(x), "step")
    sprintf("As it stood after %s of its %s.", big_number(length(at)), all)
  }
  panel <- if (length(trees) == 0) {
    message_panel(data.frame(), "The search took no step.")
  } else {
    nodes <- place_forest(trees)
    shown <- c("class", "basis", "label", "bound", "node", "found")
    list(
      data = nodes[intersect(shown, names(nodes))],
      draw = function(box) draw_trace(nodes, note, box)
    )
  }
  draw_figure(list(panel), main, "The best-first search")
}

# The user may have taken rows or columns out, or sorted them.
check_trace <- function(x) {
  numbers <- c("node", "parent", "bound", "digit", "bound_0", "bound_1")
  sound <- is_frame_of(x, numbers) &&
    all(c("basis", "label", "found_0", "found_1") %in% names(x)) &&
    isFALSE(is.unsorted(x$node, strictly = TRUE)) &&
    all(x$parent < x$node, na.rm = TRUE)
  if (!sound) {
    stop_boolspec(
      "{.arg x} must have all the columns of {.fn search_trace}, and its rows in
       their order."
    )
  }
}

# For each root, its label and then the two that each step makes, with the row
# of each one's `parent`: the order that tree_places() takes.
trace_trees <- function(steps) {
  above <- match(steps$parent, steps$node)
  root <- seq_along(above)
  while (!all(is.na(above[root]))) {
    root <- pmin(root, above[root], na.rm = TRUE)
  }
  lapply(unname(split(steps, root)), function(steps) {
    from <- rep(seq_len(nrow(steps)), each = 2)
    label <- c(
      steps$label[[1]], set_digit(steps$label[from], steps$digit[from], 0:1)
    )
    tree <- data.frame(
      basis = steps$basis[[1]], label,
      bound = c(steps$bound[[1]], rbind(steps$bound_0, steps$bound_1)),
      node = steps$node[match(label, steps$label)],
      found = c(FALSE, rbind(steps$found_0, steps$found_1)),
      parent = c(NA, match(steps$label, label)[from]),
      depth = nchar(gsub("*", "", label, fixed = TRUE))
    )
    tree$class <- steps[["class"]][1]
    tree$depth <- tree$depth - tree$depth[[1]]
    tree
  })
}

# The trees side by side in one table. `x` counts slots, one for each label.
place_forest <- function(trees) {
  left <- before <- 0
  for (i in seq_along(trees)) {
    x <- tree_places(trees[[i]]$parent, rep(1, nrow(trees[[i]])))
    trees[[i]]$x <- left + x - min(x) + 0.5
    trees[[i]]$parent <- trees[[i]]$parent + before
    left <- max(trees[[i]]$x) + 0.5
    before <- before + length(x)
  }
  nodes <- do.call(rbind, trees)
  # Each tree's name has the room of the tree.
  ends <- vapply(trees, function(tree) range(tree$x), double(2))
  nodes$room <- rep(ends[2, ] - ends[1, ] + 1, vapply(trees, nrow, 1L))
  nodes$kind <- 1 + is.na(nodes$node) + nodes$found
  nodes
}

trace_kinds <- list(
  label = c("Split", "Left unsplit", "Rule found"),
  col = c("black", "grey65", "#0072B2"), fill = c("white", "grey92", "#B3D5E8")
)

draw_trace <- function(nodes, note, box) {
  line <- line_height()
  box <- draw_key(
    trace_kinds$label, draw_heading(note, box),
    col = trace_kinds$col, pch = c(1, 16, 16)
  )
  slot <- box_width(box) / (max(nodes$x) + 0.5)
  nodes$x <- box$left + slot * nodes$x
  roots <- nodes[is.na(nodes$parent), ]
  if (!is.null(roots[["class"]])) {
    box <- draw_root_names(roots$class, roots, slot, box)
  }
  box <- draw_root_names(toupper(roots$basis), roots, slot, box)
  box$top <- box$top - line / 3
  level <- box_height(box) / (max(nodes$depth) + 1)
  style <- box_style(nodes, slot, level)
  # Spread out to fill the figure, but only so far.
  level <- min(level, 6 * line)
  height <- style$height %||% 0
  nodes$y <- box$top - height / 2 - level * nodes$depth
  from <- nodes$parent
  draw_strokes(
    nodes$x[from], nodes$y[from] - height / 2, nodes$x, nodes$y + height / 2,
    c(muted_colour, "grey75", trace_kinds$col[[3]])[nodes$kind]
  )
  if (is.null(style)) {
    dot <- min(max(slot / line, 0.25), level / line, 1)
    nodes <- nodes[order(nodes$found), ]
    graphics::points(
      nodes$x, nodes$y,
      cex = ifelse(nodes$found, max(dot, 0.8), dot), bg = "white",
      col = trace_kinds$col[nodes$kind], pch = c(21, 16, 16)[nodes$kind]
    )
  } else {
    draw_trace_boxes(nodes, style)
  }
}

# The largest text, on two lines or else one, with which each box fits its
# `slot` and `level`. NULL if there is none.
box_style <- function(nodes, slot, level) {
  bounds <- decimal_text(nodes$bound, scale = 0.99 * max(nodes$bound))
  steps <- ifelse(is.na(nodes$node), "", paste0(nodes$node, ": "))
  labels <- paste0(steps, nodes$label)
  layouts <- list(paste0(labels, "\n", bounds), paste(labels, " ", bounds))
  for (size in smaller_sizes()) {
    line <- line_height(size)
    cex <- size / text_size()
    for (text in layouts) {
      width <- max(text_inches(text, cex = cex)) + 0.5 * line
      height <- (line_count(text[[1]]) + 0.3) * line
      if (width + 0.2 * line <= slot && height + 0.6 * line <= level) {
        return(list(text = text, cex = cex, width = width, height = height))
      }
    }
  }
}

draw_trace_boxes <- function(nodes, style) {
  top <- nodes$y + style$height / 2
  graphics::rect(
    nodes$x - style$width / 2, top - style$height, nodes$x + style$width / 2,
    top,
    col = trace_kinds$fill[nodes$kind], border = trace_kinds$col[nodes$kind]
  )
  draw_text(style$text, nodes$x, nodes$y, cex = style$cex)
}

# Writes a line at the top of the box, and gives the rest of it. A name is left
# out where it would run into the one before.
draw_root_names <- function(names, roots, slot, box) {
  widths <- pmax(slot * roots$room, text_inches("AND"))
  names <- unlist(Map(wrap_text, names, widths))
  half <- text_inches(names) / 2
  x <- pmin(pmax(roots$x, box$left + half), box$right - half)
  line <- line_height()
  free <- -Inf
  for (i in seq_along(names)) {
    if (x[[i]] - half[[i]] > free) {
      draw_text(names[[i]], x[[i]], box$top - line / 2)
      free <- x[[i]] + half[[i]] + line / 4
    }
  }
  replace(box, "top", box$top - line)
}
