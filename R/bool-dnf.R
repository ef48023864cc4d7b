# Formulas in disjunctive normal form, and their decision lists.

# Each term's inputs by number, negative where negated. NULL if `f` is no DNF.
dnf_terms <- function(f) {
  if (f$kind != "formula") {
    return(NULL)
  }
  program <- f$program
  width <- length(f$inputs)
  root <- length(program$kind)
  operands <- split_runs(program$operand, program$arity)
  is_term <- program$kind == gate_codes[["and"]] &
    vapply(operands, function(wires) all(wires <= width), NA)
  if (is_term[[root]]) {
    return(operands[root])
  }
  if (program$kind[[root]] != gate_codes[["or"]] || !all(is_term[-root])) {
    return(NULL)
  }
  lapply(operands[[root]], function(wire) {
    if (wire > width) operands[[wire - width]] else wire
  })
}

# One term as a function of its own inputs.
and_function <- function(term, inputs) {
  own <- unique(abs(term))
  operand <- sign(term) * match(abs(term), own)
  program <- new_program(gate_codes[["and"]], length(term), operand)
  new_bool_function("formula", inputs[own], program = program)
}

# The tree of Bellare's Theorem 6.2, made at once and not a test at a time.
decision_list <- function(terms, inputs) {
  count <- length(terms)
  if (count == 0) {
    return(new_tree(function_nodes(list(constant_function(FALSE))), inputs))
  }
  functions <- lapply(terms, and_function, inputs)
  if (count == 1) {
    return(new_tree(function_nodes(functions), inputs))
  }
  nodes <- function_nodes(c(functions, list(constant_function(TRUE))))
  true <- count + 1L
  depth <- seq_len(count - 1)
  test <- count - depth
  keys <- Reduce(
    function(rest, term) branch_key(c(nodes$key[c(term, true)], rest)),
    test, nodes$key[[count]],
    accumulate = TRUE
  )
  branches <- list(
    keys[-1], vector("list", count - 1), test, rep(true, count - 1),
    c(count, true + depth)[depth], depth
  )
  new_tree(Map(c, nodes, branches), inputs)
}
