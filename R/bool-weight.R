# The weight of a tree: Bellare's bound on its spectral norm.

most_quick_inputs <- 20
most_quick_biased <- 12

#' @rdname spectral_norm
#' @export
tree_weight <- function(tree, ..., p = 0.5) {
  check_given(missing(tree), "tree")
  check_dots_empty(...)
  f <- as_bool_function(tree, "tree")
  root_weight(weighed_tree(f), named_p(p, f))
}

weighed_tree <- function(f) {
  form <- normal_form(f)
  if (is.null(form)) {
    as_subtree(f, "tree")
  } else {
    decision_list(form, f$inputs)
  }
}

root_weight <- function(tree, p) {
  utils::tail(node_weights(tree$nodes, p)$weight, 1)
}

# An upper bound on the norm from the function's structure, or NULL. A black box
# is never asked.
norm_bound <- function(f, p) {
  p <- stats::setNames(rep_len(p, length(f$inputs)), f$inputs)
  if (f$kind != "tree") {
    own <- own_function(f)
    norm <- closed_form(own, unname(p[own$inputs]))$norm
    if (!is.null(norm) || is.null(normal_form(f))) {
      return(if (isTRUE(norm < Inf)) norm)
    }
  }
  tree <- weighed_tree(f)
  quick <- vapply(tree_functions(tree), is_quick, NA, p)
  weight <- if (all(quick)) root_weight(tree, p)
  if (isTRUE(weight < Inf)) weight
}

# Whether the degree of a node is cheap enough to find without being asked.
is_quick <- function(f, p) {
  own <- unname(p[f$inputs])
  most <- if (is_uniform(own)) most_quick_inputs else most_quick_biased
  f$kind != "box" &&
    (length(own) <= most || !is.null(closed_form(f, own)$largest))
}

# Each node's `weight` and `degree`. Only tests and their parts need a degree;
# the others have NA.
#
# For a branch, 2 degree - 1 bounds how much multiplying by it can raise a norm.
# That obeys the same recursion as the weight, by the proof of Theorem 3.7, and
# equals the weight under the uniform distribution.
node_weights <- function(nodes, p) {
  branches <- which(!is.na(nodes$test))
  tested <- seq_along(nodes$test) %in% nodes$test
  for (i in rev(branches)) {
    if (tested[[i]]) {
      tested[c(nodes$if_true[[i]], nodes$if_false[[i]])] <- TRUE
    }
  }
  weight <- degree <- rep(NA_real_, length(tested))
  subject <- "A node of the tree"
  for (i in which(is.na(nodes$test))) {
    f <- nodes$fun[[i]]
    own <- p[f$inputs]
    weight[[i]] <- function_norm(f, own, subject)
    if (is_uniform(own)) {
      degree[[i]] <- (weight[[i]] + 1) / 2
    } else if (tested[[i]]) {
      degree[[i]] <- function_degree(f, own, subject)
    }
  }
  for (i in branches) {
    children <- c(nodes$if_true[[i]], nodes$if_false[[i]])
    test <- degree[[nodes$test[[i]]]]
    weight[[i]] <- test * sum(weight[children])
    degree[[i]] <- (test * sum(2 * degree[children] - 1) + 1) / 2
  }
  list(weight = weight, degree = degree)
}
