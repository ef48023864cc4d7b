# A tree as an outline, with or without each node's part in the weight.

most_summary_nodes <- 10000

#' @rdname bool_tree
#' @export
print.bool_tree <- function(x, ..., n = 40) {
  x <- open_saved(x)
  check_count(n, 1, allow_inf = TRUE)
  outline <- tree_outline(x, min(n, most_summary_nodes))
  leaves <- leaf_count(x$nodes)
  inputs <- if (is.null(x[["splits"]])) {
    inputs_text(x$inputs)
  } else {
    count_text(length(x$inputs), "input")
  }
  print_text(
    paste(tree_heading(leaves), "on", inputs),
    sprintf("TRUE stands for the class %s.", quoted(as.character(x$positive))),
    exdent = 2
  )
  writeLines(outline_lines(outline, line_width()))
  print_text(unshown_text(leaves, nrow(outline)), coding_text)
  invisible(x)
}

#' @rdname bool_tree
#' @export
summary.bool_tree <- function(object, ..., p = 0.5) {
  check_dots_empty(...)
  object <- open_saved(object)
  nodes <- object$nodes
  p <- named_p(p, object)
  measures <- node_weights(nodes, p)
  weight <- measures$weight
  degree <- measures$degree
  for (i in which(is.na(nodes$test) & is.na(degree))) {
    if (is_quick(nodes$fun[[i]], p)) {
      degree[[i]] <- function_degree(nodes$fun[[i]], p, "A leaf")
    }
  }
  outline <- tree_outline(object, most_summary_nodes)
  at <- outline$at
  own <- ifelse(outline$leaf, at, nodes$test[at])
  below <- weight[nodes$if_true[at]] + weight[nodes$if_false[at]]
  share <- weight[at] / below[outline$parent]
  share[[1]] <- 1
  for (i in seq_along(share)[-1]) {
    share[[i]] <- share[[i]] * share[[outline$parent[[i]]]]
  }
  outline$at <- NULL
  structure(list(
    weight = weight[[length(weight)]], leaves = leaf_count(nodes), p = p,
    nodes = cbind(outline, norm = weight[own], degree = degree[own], share)
  ), class = "summary.bool_tree")
}

#' @rdname bool_tree
#' @export
print.summary.bool_tree <- function(x, ..., n = 40) {
  check_count(n, 1, allow_inf = TRUE)
  nodes <- utils::head(x$nodes, n)
  chances <- unique(x$p)
  print_text(
    paste(tree_heading(x$leaves), "on", count_text(length(x$p), "input")),
    paste0(
      "Weight: ", format(x$weight, digits = 4), ", an upper bound on the ",
      "spectral norm", if (length(chances) == 1) " at p = ",
      if (length(chances) == 1) format(chances) else " at the given p", "."
    ),
    ""
  )
  left <- paste0(aligned_lines(list(
    norm = sprintf("%.4g", nodes$norm), degree = sprintf("%.4g", nodes$degree),
    share = percent_text(nodes$share)
  )), "  ")
  lines <- outline_lines(nodes, line_width() - text_width(left[[1]]))
  writeLines(paste0(left, c("node", lines)))
  print_text(unshown_text(x$leaves, nrow(nodes)), "")
  print_legend(c(
    norm = "of the node's own function; for a test that is a tree, its weight.",
    degree = "how many times a test multiplies the weight below it.",
    share = "of the weight, from the leaves at or below the node."
  ))
  invisible(x)
}

leaf_count <- function(nodes) {
  utils::tail(leaf_counts(nodes), 1)
}

# The leaves at or below each node.
leaf_counts <- function(nodes) {
  leaves <- rep(1, length(nodes$test))
  for (i in which(!is.na(nodes$test))) {
    leaves[[i]] <- leaves[[nodes$if_true[[i]]]] + leaves[[nodes$if_false[[i]]]]
  }
  leaves
}

tree_heading <- function(leaves) {
  paste(
    "Decision tree with", big_number(leaves),
    if (leaves == 1) "leaf" else "leaves"
  )
}

unshown_text <- function(leaves, shown) {
  left <- 2 * leaves - 1 - shown
  if (left > 0) {
    paste0("... and ", count_text(left, "more node"), ".")
  }
}

# The first `most` nodes, each before its true and then its false subtree. `at`
# is a node's place in the tree's own table.
tree_outline <- function(tree, most) {
  nodes <- tree$nodes
  at <- parent <- depth <- integer()
  branch <- logical()
  # The branches whose false subtree is still to come.
  open <- integer()
  at[[1]] <- length(nodes$test)
  parent[[1]] <- branch[[1]] <- NA
  depth[[1]] <- 0L
  for (i in seq_len(most - 1)) {
    descends <- !is.na(nodes$test[[at[[i]]]])
    if (!descends && length(open) == 0) {
      break
    }
    from <- if (descends) i else open[[1]]
    open <- if (descends) c(i, open) else open[-1]
    children <- if (descends) nodes$if_true else nodes$if_false
    at[[i + 1]] <- children[[at[[from]]]]
    parent[[i + 1]] <- from
    branch[[i + 1]] <- descends
    depth[[i + 1]] <- depth[[from]] + 1L
  }
  leaf <- is.na(nodes$test[at])
  label <- node_labels(tree, ifelse(leaf, at, nodes$test[at]))
  data.frame(node = seq_along(at), parent, branch, depth, leaf, label, at)
}

node_labels <- function(tree, at) {
  # The name of an rpart split is already code.
  show <- function(names) {
    ifelse(names %in% names(tree[["splits"]]), names, name_text(names))
  }
  distinct <- unique(at)
  labels <- vapply(tree$nodes$fun[distinct], function(f) {
    if (is.null(f)) "(a tree)" else function_text(f, 80, show)
  }, "")
  labels[match(at, distinct)]
}

# One line a node. Past a depth of 12 a number takes the indent's place.
outline_lines <- function(outline, width) {
  depth <- outline$depth
  indent <- ifelse(
    depth > 12, formatC(sprintf("[%d] ", depth), width = 24),
    strrep("  ", depth)
  )
  answer <- ifelse(outline$branch, "yes: ", "no:  ")
  lines <- paste0(
    indent, replace(answer, depth == 0, ""), ifelse(outline$leaf, "", "if "),
    outline$label
  )
  long <- text_width(lines) > width
  lines[long] <- paste0(strtrim(lines[long], max(width - 3, 1)), "...")
  lines
}
