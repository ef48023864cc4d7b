# The shapes of Boolean functions, and of what is computed from them.

# A spectrum: see spectrum-object.R.

spectrum_shape <- list(
  format_version = a_version,
  inputs = field("character"),
  p = field("double", ~ length(inputs), ~ . > 0 & . < 1),
  reader = nullable(
    record(rules_shape, holds = ~ length(.$order) == length(inputs))
  ),
  by_position = a_flag,
  dense = field("double", ~ 2^length(inputs), optional = TRUE),
  terms = record(when = ~ is.null(dense), list(
    estimate = field("double", holds = ~ is.finite(.)),
    order = field("integer", ~ length(estimate), ~ . %in% 0:length(inputs)),
    input = field(
      "integer", ~ sum(as.double(order)), ~ . >= 1L & . <= length(inputs)
    )
  )),
  noise = a_count,
  threshold = a_count,
  exact = a_flag,
  subject = a_string,
  notes = field("character"),
  thinned = field("logical", 1, since = 2L, before = ~ threshold > 0),
  estimated = field(
    "logical", 1,
    since = 2L, before = ~ any(startsWith(notes, "The table is incomplete"))
  ),
  dependent = field("character", since = 2L, before = ~ as.character(
    if (startsWith(subject, "a model of")) dependent_columns(reader)
  )),
  payoff = nullable(from = 2L, record(list(
    shift = field("double", 1, ~ . %in% c(0, 0.5)),
    times = field("double", 1, ~ abs(.) %in% c(0.5, 1)),
    words = field("character")
  )))
)

# Shapley values, with their attribute `about`: see shapley-values.R.

shapley_shape <- list(
  format_version = a_version,
  index = field("character", 1, ~ . %in% c("shapley", "banzhaf")),
  subject = a_string,
  notes = field("character"),
  ends = field("double", 2),
  term = field("character"),
  order = field(number_types, ~ length(term), ~ . >= 1),
  estimate = field(number_types, ~ length(term), ~ is.finite(.)),
  std.error = field(number_types, ~ length(term), ~ . >= 0, optional = TRUE)
)

# A Boolean function: see bool-function.R, and the files that it points to.

program_shape <- list(
  kind = field("integer", holds = ~ c(length(.) > 0, . %in% gate_codes)),
  arity = field(
    "integer", ~ length(kind),
    ~ . >= 0L & (kind != gate_codes[["if"]] | . == 3L) &
      (kind != gate_codes[["count"]] | . %% 2L == 1L)
  ),
  operand = field(
    "integer", ~ sum(as.double(arity)),
    ~ . != 0L & abs(.) < length(inputs) + rep(seq_along(arity), arity)
  )
)

# Any function but a tree, and so what a tree's nodes hold.
# upgrade_arithmetic() makes formulas of the last two.
leaf_kinds <- c("formula", "table", "box", "circuit", "comparison", "addition")

leaf_shape <- list(
  format_version = a_version,
  kind = field("character", 1, ~ . %in% leaf_kinds),
  inputs = field("character", holds = ~ c(
    !anyDuplicated(.),
    !kind %in% c("comparison", "addition") || length(.) %% 2 == 0
  )),
  is_logical = field(
    "logical", 1, ~ !is.na(.) || kind %in% c("box", "tree"),
    na = TRUE
  ),
  by_position = a_flag,
  program = record(program_shape, when = ~ kind == "formula"),
  arithmetic = record(
    list(
      norm = field(number_types, 1, ~ . >= 1 && . <= length(inputs) / 2 + 1),
      words = field("character", 2)
    ),
    optional = TRUE
  ),
  values = field(
    c("logical", "double"), ~ 2^length(inputs),
    when = ~ kind == "table"
  ),
  fun = field(c("closure", "builtin", "special"), when = ~ kind == "box"),
  asked = field("character", ~ length(inputs), when = ~ kind == "box"),
  id = field("character", 1, when = ~ kind == "box"),
  bit = field(
    "integer", 1, ~ . >= 0L && . <= length(inputs) / 2,
    when = ~ kind == "addition"
  ),
  reads = field(
    "integer",
    holds = ~ c(length(.) <= most_circuit_inputs, . %in% seq_along(inputs)),
    when = ~ kind == "circuit"
  ),
  parities = field(
    "integer",
    holds = ~ . >= 0L & . < 2^length(reads), when = ~ kind == "circuit"
  ),
  weights = field(
    "double", ~ length(parities), ~ is.finite(.),
    when = ~ kind == "circuit"
  ),
  size = field(
    number_types, 1, ~ . >= 1 && . <= 1 + length(parities) * length(reads),
    when = ~ kind == "circuit"
  ),
  threshold = field(
    number_types, 1, ~ . == sum(weights) %/% 2 + 1,
    when = ~ kind == "circuit"
  )
)
attr(leaf_shape, "upgrade") <- upgrade_arithmetic

a_child <- field(
  "integer", ~ length(test),
  ~ c(is_child_first(., test), is.na(.) == is.na(test)),
  na = TRUE
)

nodes_shape <- list(
  test = field(
    "integer",
    holds = ~ c(length(.) > 0, is_child_first(., .)), na = TRUE
  ),
  if_true = a_child,
  if_false = a_child,
  depth = field("integer", ~ length(test), ~ . >= 0L & . <= most_tree_depth),
  fun = field(
    "list", ~ length(test),
    ~ c((lengths(.) > 0) == is.na(test), pluck_each(., "inputs") %in% inputs),
    each = record(leaf_shape, optional = TRUE)
  ),
  # A function's key covers its format.
  key = field(
    "character", ~ length(test),
    since = 2L, before = ~ node_keys(fun, test, if_true, if_false)
  )
)

split_shape <- list(
  code = field(c("symbol", "language")),
  levels = some_text,
  threshold = field("double", 1, when = ~ is.null(levels))
)

route_shape <- list(
  value = a_flag,
  splits = field("list", each = record(c(split_shape, list(
    name = a_string,
    others = field("character", when = ~ !is.null(levels)),
    to = field("integer", 2, ~ . >= 1L)
  )))),
  # Format 1 left the name out where it was NULL, so its loss can't be seen.
  otherwise = nullable(field("integer", 1, ~ . >= 1L), from = 2L)
)

function_shape <- c(leaf_shape, list(
  nodes = record(nodes_shape, when = ~ kind == "tree"),
  splits = field(
    "list",
    each = record(split_shape), when = ~ kind == "tree", optional = TRUE,
    named = 1L
  ),
  routes = field(
    "list",
    holds = ~ c(routes_lead_on(.), routes_decide(., inputs, splits)),
    each = record(route_shape), optional = TRUE
  ),
  positive = field(
    "character", 1, ~ !is.null(routes),
    optional = ~ is.null(routes)
  )
))
function_shape$kind$holds <- ~ . %in% c(leaf_kinds, "tree")
attr(function_shape, "upgrade") <- upgrade_arithmetic

# For a tree that becomes part of another: opening all of its functions at each
# step would make a tall tree slow to build. The whole is opened when used.
subtree_shape <- function_shape
subtree_shape$nodes$fields$fun <- field("list", ~ length(test))

# Whether each branch, which is a node with a `test`, comes after its child.
is_child_first <- function(child, test) {
  branches <- which(!is.na(test))
  child[branches] >= 1L & child[branches] < branches
}

routes_lead_on <- function(routes) {
  vapply(seq_along(routes), function(i) {
    to <- c(pluck_each(routes[[i]]$splits, "to"), routes[[i]]$otherwise)
    all(to > i & to <= length(routes))
  }, NA)
}

# Whether the routes' own splits, and the tree's, cover its inputs.
routes_decide <- function(routes, inputs, splits) {
  own <- lapply(routes, function(route) utils::head(route$splits, 1))
  own <- unlist(own, recursive = FALSE)
  c(
    inputs %in% names(splits), inputs %in% pluck_each(own, "name"),
    seq_along(routes) %in% c(1L, pluck_each(own, "to"))
  )
}
