# A tree is a Boolean function whose `nodes` are a flat table, children before
# parents and the root last. A node is either a function (`fun`) or a branch:
# the numbers of its `test`, `if_true` and `if_false` nodes, which are NA for a
# function. Equal subtrees have one `key` and are stored once, so the table
# stays small however many paths there are. `depth` counts the branches below.
#
# A tree that came from rpart has more: see bool-rpart.R.

most_tree_depth <- 4096L

#' Decision trees with any Boolean function at a node
#'
#' `bool_tree()` makes a universal decision tree (Bellare 1992, Definition 3.1):
#' a function that equals `if_true` where `test` is true, and `if_false`
#' elsewhere. `as_bool_tree()` makes one from a formula that is an OR of ANDs
#' (disjunctive normal form, DNF) or an AND of ORs (conjunctive normal form,
#' CNF), or from an rpart fit. [tree_weight()] bounds its spectral norm.
#'
#' @details
#' Nodes share the inputs that have the same name. To put [bool_comparison()] on
#' inputs of your choice, rename them with [bool_function()]. A tree may be
#' 4,096 tests deep. A subtree that is used many times is stored once.
#'
#' A DNF becomes the decision list of Theorem 6.2: each term is a test that
#' leads to `TRUE`, and the last term is a leaf. In a CNF's list, each clause
#' leads to `FALSE` where it fails.
#'
#' An rpart fit becomes a tree that is true for the second class. Each distinct
#' split is one input, named like `Age >= 55`. Spectra and norms take those
#' inputs to be independent, even two splits of one column. `predict()` takes
#' the fit's own kind of data and agrees with the fit, through surrogate splits
#' too; a level that a split never saw counts as missing. It also takes a column
#' for each input. Once the tree is part of another, surrogates are not used.
#'
#' @param test,if_true,if_false Each a one-sided formula, a [bool_function()], a
#'   tree, or a constant: `TRUE` or `FALSE`. Numeric values must be -1, which is
#'   true, or +1.
#' @param x For `as_bool_tree()`, a one-sided formula that is a DNF or CNF of
#'   inputs and their negations (or its `bool_function()`), a classification fit
#'   of two classes from [rpart::rpart()], or a tree. For `print()`, a tree or
#'   its summary.
#' @param object A tree.
#' @param n A whole number, or `Inf`: the most nodes to print. No more than
#'   10,000 are printed.
#' @param p Each input's chance of being true: see [spectral_norm()].
#' @param ... Must be empty for `summary()`; ignored by `print()`.
#' @return An object of class `bool_tree`, which is also a [bool_function()].
#'
#'   `summary()` gives a list with the tree's `weight` and a data frame `nodes`
#'   of its first 10,000 nodes in the printed order: `node`, `parent`, `branch`
#'   (the answer that leads to it), `depth`, `leaf`, `label`, the `norm` and
#'   `degree` of its function, and the `share` of the weight that comes from the
#'   leaves at or below it. A leaf's degree is not part of the weight, and is
#'   `NA` where `p` is not 0.5 and it would be slow to find.
#'
#'   `print()` returns `x` invisibly.
#' @inherit bool_function references
#' @export
#' @examples
#' tree <- bool_tree(
#'   ~ parity(a, b, c),
#'   if_true = ~ d & !e,
#'   if_false = bool_tree(bool_comparison(4), TRUE, ~ a | e)
#' )
#' tree
#' summary(tree)
#'
#' as_bool_tree(~ a & b | !a & c | d)
#' as_bool_tree(~ (a | b) & (!a | c))
#'
#' if (requireNamespace("rpart", quietly = TRUE)) {
#'   fit <- rpart::rpart(Kyphosis ~ ., rpart::kyphosis)
#'   tree <- as_bool_tree(fit)
#'   print(tree)
#'   predict(tree, head(rpart::kyphosis))
#' }
bool_tree <- function(test, if_true, if_false) {
  check_given(missing(test), "test")
  check_given(missing(if_true), "if_true")
  check_given(missing(if_false), "if_false")
  check_stack()
  # Forced here, so that nested calls take as little of R's stack as they can.
  parts <- list(test = test, if_true = if_true, if_false = if_false)
  join_trees(Map(as_subtree, parts, names(parts)))
}

#' @rdname bool_tree
#' @export
as_bool_tree <- function(x) {
  check_given(missing(x), "x")
  if (!inherits(x, c("formula", "bool_function", "rpart"))) {
    stop_argument(x, "a tree, a DNF or CNF formula or an rpart fit", "x")
  }
  f <- as_bool_function(x, "x")
  if (f$kind == "tree") {
    return(f)
  }
  form <- normal_form(f)
  if (is.null(form)) {
    stop_boolspec(c(
      "{.arg x} must be a DNF or a CNF: an OR of ANDs of inputs and their
       negations, such as {.code ~ a & !b | c}, or an AND of such ORs.",
      i = "Build other trees with {.fn bool_tree}."
    ))
  }
  check_depth(length(form$terms) - 1)
  decision_list(form, f$inputs)
}

new_tree <- function(nodes, inputs, by_position = FALSE, splits = NULL) {
  new_bool_function(
    "tree", inputs,
    nodes = nodes, splits = splits,
    by_position = by_position, class = "bool_tree"
  )
}

tree_functions <- function(tree) {
  tree$nodes$fun[is.na(tree$nodes$test)]
}

function_nodes <- function(functions) {
  none <- rep(NA_integer_, length(functions))
  key <- vapply(functions, function(f) {
    rlang::hash(unclass(f)[names(f) != "fun"])
  }, "")
  list(
    key = key, fun = functions, test = none, if_true = none, if_false = none,
    depth = integer(length(functions))
  )
}

constant_function <- function(value) {
  program <- new_program(gate_codes[[if (value) "and" else "or"]], 0, NULL)
  new_bool_function("formula", character(), program = program)
}

branch_key <- function(keys) {
  rlang::hash(paste(keys, collapse = ""))
}

node_keys <- function(functions, test, if_true, if_false) {
  key <- character(length(test))
  key[is.na(test)] <- function_nodes(functions[is.na(test)])$key
  for (i in which(!is.na(test))) {
    key[[i]] <- branch_key(key[c(test[[i]], if_true[[i]], if_false[[i]])])
  }
  key
}

as_subtree <- function(x, arg) {
  if (inherits(x, "bool_tree") && is.list(x) &&
        identical(x[["format_version"]], current_format)) {
    return(open_saved(x, subtree_shape))
  }
  f <- as_bool_function(x, arg)
  if (f$kind == "tree") {
    return(f)
  }
  if (f$kind == "table") {
    f$values <- as_truth(f$values, paste0("`", arg, "`"))
    f$is_logical <- TRUE
    if (length(f$inputs) == 0) {
      f <- constant_function(f$values)
    }
  }
  new_tree(function_nodes(list(own_function(f))), f$inputs, f$by_position)
}

# `parts` are the test and the two subtrees.
join_trees <- function(parts) {
  tables <- lapply(unname(parts), `[[`, "nodes")
  sizes <- vapply(tables, function(nodes) length(nodes$key), 1L)
  depth <- 1L + max(vapply(1:3, function(i) tables[[i]]$depth[sizes[[i]]], 1L))
  check_depth(depth)
  keys <- vapply(1:3, function(i) tables[[i]]$key[[sizes[[i]]]], "")
  nodes <- Reduce(merge_nodes, tables[order(-sizes)])
  at <- vapply(keys, match, 1L, nodes$key, USE.NAMES = FALSE)
  root <- list(branch_key(keys), list(NULL), at[[1]], at[[2]], at[[3]], depth)
  inputs <- lapply(parts, `[[`, "inputs")
  splits <- do.call(c, lapply(unname(parts), `[[`, "splits"))
  new_tree(
    Map(c, nodes, root), unique(unlist(inputs, use.names = FALSE)),
    all(vapply(parts, `[[`, NA, "by_position") | lengths(inputs) == 0),
    splits[!duplicated(names(splits))]
  )
}

merge_nodes <- function(nodes, more) {
  # This way round only the smaller table is hashed.
  twin <- match(nodes$key, more$key)
  found <- which(!is.na(twin))
  at <- rep(NA_integer_, length(more$key))
  at[twin[found]] <- found
  new <- which(is.na(at))
  if (length(new) == 0) {
    return(nodes)
  }
  at[new] <- length(nodes$key) + seq_along(new)
  more <- lapply(more, `[`, new)
  for (field in c("test", "if_true", "if_false")) {
    more[[field]] <- at[more[[field]]]
  }
  Map(c, nodes, more)
}

check_depth <- function(depth) {
  if (depth > most_tree_depth) {
    stop_boolspec(c(
      "The tree would be {big_number(depth)} tests deep, and the limit is
       {big_number(most_tree_depth)}.",
      i = "Put several tests in one node, or give the whole function to
           {.fn bool_function} as a formula, which may nest to any depth."
    ))
  }
}

# R evaluates calls that are written inside one another by recursion.
check_stack <- function() {
  stack <- Cstack_info()
  used <- c(
    stack[["current"]] / stack[["size"]],
    stack[["eval_depth"]] / getOption("expressions")
  )
  if (any(used > 0.75, na.rm = TRUE)) {
    text <- paste0(
      "The calls are nested too deep for the limit of R's stack. Build the ",
      "tree in a loop, from the leaves up, to a depth of at most ",
      big_number(most_tree_depth), "."
    )
    # The call and backtrace of stop_boolspec() would be as deep as the tree.
    shown <- quote(bool_tree())
    stop(errorCondition(text, class = "boolspec_error", call = shown))
  }
}
