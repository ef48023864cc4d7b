#' @rdname plots
#' @export
plot.bool_tree <- function(x, ..., n = 50, main = NULL) {
  check_dots_empty(...)
  check_count(n, 1, most_plotted)
  x <- open_saved(x)
  nodes <- tree_levels(x, n)
  positive <- quoted(as.character(x[["positive"]]))
  note <- sprintf("TRUE stands for the class %s.", positive)
  panel <- list(data = nodes, draw = function(box) {
    draw_tree(nodes, draw_heading(note, box))
  })
  draw_figure(list(panel), main, tree_heading(nodes$leaves[[1]]))
}

# The nodes level by level, down to the children of the first `most` tests.
tree_levels <- function(tree, most) {
  nodes <- tree$nodes
  at <- length(nodes$test)
  parent <- NA_integer_
  depth <- 0L
  i <- 1L
  while (i <= length(at) && length(at) < 2 * most) {
    if (!is.na(nodes$test[[at[[i]]]])) {
      at <- c(at, nodes$if_true[[at[[i]]]], nodes$if_false[[at[[i]]]])
      parent <- c(parent, i, i)
      depth <- c(depth, rep(depth[[i]] + 1L, 2))
    }
    i <- i + 1L
  }
  node <- seq_along(at)
  leaf <- is.na(nodes$test[at])
  data.frame(
    node, parent,
    branch = replace(node %% 2 == 0, 1, NA), depth, leaf,
    label = node_labels(tree, ifelse(leaf, at, nodes$test[at])),
    leaves = leaf_counts(nodes)[at]
  )
}

draw_tree <- function(nodes, box) {
  nodes <- fit_tree(nodes, box)
  line <- line_height()
  # Spread out to fill the box, but only so far.
  x <- nodes$x * min(max(box_width(box) / diff(tree_edges(nodes)), 1), 2)
  x <- x + (box$left + box$right - sum(tree_edges(nodes, x))) / 2
  stretch <- min(max(box_height(box) / max(nodes$y + nodes$height), 1), 1.6)
  top <- box$top - stretch * nodes$y
  bottom <- top - nodes$height

  child <- nodes$node[-1]
  if (length(child) > 0) {
    from <- nodes$parent[child]
    fork <- top[child] + 1.2 * line
    draw_strokes(x[from], bottom[from], x[from], fork)
    draw_strokes(x[from], fork, x[child], fork)
    draw_strokes(x[child], fork, x[child], top[child])
    for (yes in c(TRUE, FALSE)) {
      at <- nodes$branch[child] == yes
      draw_text(
        if (yes) "yes" else "no", x[child[at]] + (0.2 - 0.4 * yes) * line,
        fork[at] - 0.55 * line, yes + 0,
        col = muted_colour
      )
    }
  }
  tints <- c("TRUE" = "#B3D5E8", "FALSE" = "#FAECCC")
  fill <- replace(tints[nodes$label], !nodes$label %in% names(tints), "grey92")
  graphics::rect(
    x - nodes$width / 2, bottom, x + nodes$width / 2, top,
    col = ifelse(nodes$leaf, fill, "white"), border = muted_colour,
    lty = 1 + nodes$folded
  )
  draw_text(nodes$lines, x, (top + bottom) / 2, col = "black")
}

tree_edges <- function(nodes, x = nodes$x) {
  range(x - nodes$slot / 2, x + nodes$slot / 2)
}

# Sets the largest text, and then the widest boxes, with which the tree fits.
# Failing that, its last tests are folded into boxes that count their leaves.
fit_tree <- function(nodes, box) {
  all <- nrow(nodes) %/% 2
  for (size in smaller_sizes()) {
    set_text_size(size)
    widths <- pmin(c(16, 11, 7) * line_height(), 0.4 * box_width(box))
    wrappings <- lapply(widths, wrap_text, text = nodes$label, most = 8)
    placed <- first_fitting(nodes, wrappings, all, box)
    if (!is.null(placed)) {
      return(placed)
    }
  }
  tests <- all
  while (is.null(placed) && tests > 0) {
    tests <- floor(0.9 * tests)
    placed <- first_fitting(nodes, wrappings, tests, box)
  }
  placed %||% place_tree(nodes, wrappings[[1]], 0)
}

first_fitting <- function(nodes, wrappings, tests, box) {
  for (lines in unique(wrappings)) {
    placed <- place_tree(nodes, lines, tests)
    extent <- c(diff(tree_edges(placed)), max(placed$y + placed$height))
    if (all(extent <= c(box_width(box), box_height(box)))) {
      return(placed)
    }
  }
}

# The nodes under the first `tests` tests, with each box's middle `x`, distance
# `y` from the top, `width` and `height`, and the `slot` that it keeps clear.
place_tree <- function(nodes, lines, tests) {
  line <- line_height()
  nodes <- nodes[seq_len(2 * tests + 1), ]
  nodes$lines <- lines[nodes$node]
  nodes$folded <- !nodes$leaf & !nodes$node %in% nodes$parent
  nodes$lines[nodes$folded] <- vapply(nodes$leaves[nodes$folded], function(n) {
    paste0(if (n < 1e6) big_number(n) else short_number(n), "\nleaves")
  }, "")
  nodes$width <- 0.8 * line + text_inches(nodes$lines)
  nodes$height <- (line_count(nodes$lines) + 0.5) * line
  nodes$slot <- pmax(nodes$width, 2 * text_inches("yes")) + line / 2
  nodes$x <- tree_places(nodes$parent, nodes$slot)
  levels <- as.vector(tapply(nodes$height, nodes$depth, max)) + 1.7 * line
  nodes$y <- (cumsum(levels) - levels)[nodes$depth + 1]
  nodes
}

# From the leaves up, two subtrees are pushed together until their outlines
# touch on some level, and their parent goes midway. An outline is a matrix: the
# left and right edges on each level, from the subtree's root.
tree_places <- function(parent, slot) {
  outlines <- lapply(slot, function(width) cbind(-width / 2, width / 2))
  x <- numeric(length(slot))
  for (first in rev(seq_len(length(slot) %/% 2)) * 2) {
    a <- outlines[[first]]
    b <- outlines[[first + 1]]
    both <- seq_len(min(nrow(a), nrow(b)))
    half <- max(a[both, 2] - b[both, 1]) / 2
    x[first + 0:1] <- c(-half, half)
    a <- a - half
    b <- b + half
    outlines[[parent[[first]]]] <- rbind(
      outlines[[parent[[first]]]], cbind(a[both, 1], b[both, 2]),
      a[-both, , drop = FALSE], b[-both, , drop = FALSE]
    )
  }
  for (i in seq_along(x)[-1]) {
    x[[i]] <- x[[i]] + x[[parent[[i]]]]
  }
  x
}
