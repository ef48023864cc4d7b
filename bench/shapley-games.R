# The black boxes of bench/shapley.R, and their exact Shapley values. Each is a
# sum of conjunctions: `signs` has a row for each, with 1 where an input must be
# true and -1 where it must be false, and `weights` has their values. The
# methods see only its `predict`, `row` and `background`.

exact_shapley <- function(game) {
  true <- rowSums(game$signs > 0)
  false <- rowSums(game$signs < 0)
  # A true input completes its conjunction if it comes after the other true
  # ones and before all the false ones.
  share <- game$weights / choose(true + false, true)
  drop(
    crossprod(game$signs > 0, share / pmax(true, 1)) -
      crossprod(game$signs < 0, share / pmax(false, 1))
  )
}

# Of one to four inputs each, of which a share are negated.
conjunction_game <- function(inputs, negated, count = 200) {
  signs <- t(replicate(count, {
    at <- sample(inputs, sample(4, 1))
    replace(integer(inputs), at, 1L - 2L * (runif(length(at)) < negated))
  }))
  weights <- rnorm(count)
  box <- function(x) {
    met <- tcrossprod(signs, 2 * x - 1) == rowSums(signs != 0)
    drop(crossprod(met, weights))
  }
  row <- matrix(1, 1, inputs, dimnames = list(NULL, paste0("x", 1:inputs)))
  list(
    signs = signs, weights = weights, predict = box, row = row,
    background = 0 * row
  )
}

# A tree is a table of nodes, the root first: the `column` (NA at a leaf), the
# `cut`, the nodes `low` and `high`, and a leaf's `value`.
forest_trees <- function(fit) {
  lapply(seq_len(fit$num.trees), function(k) {
    nodes <- ranger::treeInfo(fit, k)
    list(
      column = nodes$splitvarID + 1, cut = nodes$splitval,
      low = nodes$leftChild + 1, high = nodes$rightChild + 1,
      value = nodes$prediction / fit$num.trees, is_low = `<=`
    )
  })
}

boosted_trees <- function(fit) {
  lapply(fit$trees, function(nodes) {
    list(
      column = replace(nodes[[1]] + 1, nodes[[1]] < 0, NA), cut = nodes[[2]],
      low = nodes[[3]] + 1, high = nodes[[4]] + 1, value = nodes[[2]],
      is_low = `<`
    )
  })
}

# Interventional TreeSHAP's walk: the leaves that some mix of `row` and `other`
# reaches, each as its value and then its signs.
reached_leaves <- function(tree, row, other, node = 1, signs = 0 * row) {
  j <- tree$column[[node]]
  if (is.na(j)) {
    return(c(tree$value[[node]], signs))
  }
  is_low <- tree$is_low(c(row[[j]], other[[j]]), tree$cut[[node]])
  to <- c(tree$high[[node]], tree$low[[node]])[1 + is_low]
  if (to[[1]] == to[[2]] || signs[[j]] != 0) {
    return(reached_leaves(tree, row, other, to[[1 + (signs[[j]] < 0)]], signs))
  }
  c(
    reached_leaves(tree, row, other, to[[1]], replace(signs, j, 1)),
    reached_leaves(tree, row, other, to[[2]], replace(signs, j, -1))
  )
}

fit_trees <- function(kind, x, y) {
  if (kind == "forest") {
    fit <- ranger::ranger(x = x, y = y, num.trees = 100, num.threads = 1)
    return(list(trees = forest_trees(fit), predict = function(rows) {
      predict(fit, rows, num.threads = 1)$predictions
    }))
  }
  fit <- gbm::gbm.fit(
    x, y,
    distribution = "gaussian", n.trees = 100, interaction.depth = 12,
    shrinkage = 0.1, n.minobsinnode = 5, verbose = FALSE
  )
  list(trees = boosted_trees(fit), predict = function(rows) {
    predict(fit, rows, n.trees = 100)
  })
}

# One row of `x`, against a background of `size` others.
tree_game <- function(model, x, size) {
  at <- sample(nrow(x), size + 1)
  values <- unname(as.matrix(x[at, ]))
  leaves <- lapply(seq_len(size) + 1, function(i) {
    lapply(model$trees, reached_leaves, values[1, ], values[i, ])
  })
  leaves <- matrix(unlist(leaves), ncol = ncol(x) + 1, byrow = TRUE)
  list(
    signs = leaves[, -1], weights = leaves[, 1] / size,
    predict = model$predict, row = x[at[[1]], ], background = x[at[-1], ]
  )
}

# As numbers, with at most 1,500 complete rows and no constant column.
read_table <- function(name, package, outcome, left_out = NULL) {
  table <- get(data(list = name, package = package, envir = environment()))
  table <- na.omit(as.data.frame(data.matrix(as.data.frame(table))))
  table <- table[sample(nrow(table), min(nrow(table), 1500)), ]
  x <- table[setdiff(names(table), c(outcome, left_out))]
  list(x = Filter(function(column) var(column) > 0, x), y = table[[outcome]])
}
