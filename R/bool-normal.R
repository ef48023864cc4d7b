# Formulas in disjunctive or conjunctive normal form, and their decision lists.

# The `terms`, each its inputs by number, negative where negated; and the `gate`
# that joins a term's inputs: "and" in a DNF, "or" in a CNF. NULL for neither.
normal_form <- function(f) {
  if (f$kind == "formula") {
    normal_terms(f, "and", "or") %||% normal_terms(f, "or", "and")
  }
}

normal_terms <- function(f, gate, outer) {
  program <- f$program
  width <- length(f$inputs)
  root <- length(program$kind)
  reads_gate <- rep(seq_len(root), program$arity)[abs(program$operand) > width]
  is_term <- program$kind == gate_codes[[gate]] & !seq_len(root) %in% reads_gate
  is_list <- program$kind[[root]] == gate_codes[[outer]] && all(is_term[-root])
  if (!is_term[[root]] && !is_list) {
    return(NULL)
  }
  operands <- split_runs(program$operand, program$arity)
  wires <- if (is_list) operands[[root]] else width + root
  terms <- lapply(wires, function(wire) {
    if (wire > width) operands[[wire - width]] else wire
  })
  list(terms = terms, gate = gate)
}

# One term as a function of its own inputs.
term_function <- function(term, inputs, gate = "and") {
  own <- unique(abs(term))
  operand <- sign(term) * match(abs(term), own)
  kind <- gate_codes[[if (length(term) == 1) "and" else gate]]
  program <- new_program(kind, length(term), operand)
  new_bool_function("formula", inputs[own], program = program)
}

# The tree of Bellare's Theorem 6.2, made at once and not a test at a time. A
# true term settles a DNF, and a false one a CNF.
decision_list <- function(form, inputs) {
  count <- length(form$terms)
  settles <- form$gate == "and"
  if (count == 0) {
    return(new_tree(function_nodes(list(constant_function(!settles))), inputs))
  }
  functions <- lapply(form$terms, term_function, inputs, form$gate)
  if (count == 1) {
    return(new_tree(function_nodes(functions), inputs))
  }
  nodes <- function_nodes(c(functions, list(constant_function(settles))))
  settled <- count + 1L
  depth <- seq_len(count - 1)
  test <- count - depth
  sides <- if (settles) 1:2 else 2:1
  key_above <- function(rest, term) {
    branch_key(c(nodes$key[[term]], c(nodes$key[[settled]], rest)[sides]))
  }
  keys <- Reduce(key_above, test, nodes$key[[count]], accumulate = TRUE)
  children <- list(rep(settled, count - 1), c(count, settled + depth)[depth])
  branches <- c(
    list(keys[-1], vector("list", count - 1), test), children[sides],
    list(depth)
  )
  new_tree(Map(c, nodes, branches), inputs)
}
