# Checks of a Boolean function that may have been saved.

check_function <- function(f, call) {
  check_format(f, call)
  inputs <- f[["inputs"]]
  require_sound(
    is.character(inputs) && !anyNA(inputs) && !anyDuplicated(inputs),
    "inputs", call
  )
  require_sound(rlang::is_string(f[["kind"]]), "kind", call)
  require_sound(rlang::is_bool(f[["by_position"]]), "by_position", call)
  half <- length(inputs) / 2
  switch(f$kind,
    formula = check_program(f[["program"]], length(inputs), call),
    table = require_sound(is_table_of(f[["values"]], inputs), "values", call),
    box = require_sound(
      is.function(f[["fun"]]) && length(f[["asked"]]) == length(inputs),
      "fun", call
    ),
    comparison = require_sound(half %% 1 == 0, "inputs", call),
    addition = require_sound(
      half %% 1 == 0 && isTRUE(f[["bit"]] %in% 0:half), "bit", call
    ),
    tree = check_tree(f, call),
    circuit = check_circuit(f, call),
    require_sound(FALSE, "kind", call)
  )
  f
}

is_table_of <- function(values, inputs) {
  (is.logical(values) || is.double(values)) &&
    length(values) == 2^length(inputs) && !anyNA(values)
}

check_tree <- function(tree, call) {
  check_nodes(tree[["nodes"]], call)
  functions <- tree_functions(tree)
  for (f in functions) {
    require_sound(is.list(f) && !identical(f[["kind"]], "tree"), "fun", call)
    check_function(f, call)
  }
  read <- unlist(lapply(functions, `[[`, "inputs"))
  require_sound(read %in% tree$inputs, "inputs", call)
}

check_nodes <- function(nodes, call) {
  check_fields(nodes, c(
    key = "character", fun = "list", test = "integer", if_true = "integer",
    if_false = "integer", depth = "integer"
  ), call)
  branches <- which(!is.na(nodes$test))
  children <- c(
    nodes$test[branches], nodes$if_true[branches], nodes$if_false[branches]
  )
  require_sound(
    c(length(nodes$key) > 0, children >= 1, children < branches),
    "nodes", call
  )
}

check_circuit <- function(circuit, call) {
  check_fields(circuit, c(parities = "integer", weights = "double"), call)
  reads <- circuit[["reads"]]
  require_sound(
    is.integer(reads) && length(reads) <= most_circuit_inputs &&
      all(reads %in% seq_along(circuit$inputs)), "reads", call
  )
  require_sound(c(
    circuit$parities >= 0, circuit$parities < 2^length(reads),
    is.finite(circuit$weights)
  ), "parities", call)
}
