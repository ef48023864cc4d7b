# A program is a flat list of gates: each one's `kind` and `arity`, and all
# their `operand`s in turn. See src/boolean/program.h.

gate_codes <- c(and = 1L, or = 2L, xor = 3L, "if" = 4L, count = 5L)
most_formula_parts <- 5000000L

new_program <- function(kind, arity, operand) {
  list(
    kind = unname(kind), arity = as.integer(arity),
    operand = as.integer(operand)
  )
}

# Gives the `inputs`, in the order of their first use, and the `program`.
compile_formula <- function(formula, arg) {
  if (length(formula) != 2) {
    stop_boolspec(
      "{.arg {arg}} must be a one-sided formula, such as {.code ~ a & !b}."
    )
  }
  # `[[` on a formula would copy it, which recurses.
  request <- list(code = .subset2(formula, 2), most = most_formula_parts)
  parts <- .Call(ffi_boolean_formula, request)
  if (length(parts) == 1) {
    stop_formula(parts, arg)
  }
  is_gate <- parts$kind > 0
  inputs <- unique(parts$name[!is_gate])
  if ("." %in% inputs) {
    stop_boolspec(
      "{.arg {arg}} must name each input: there is no data for {.code .}."
    )
  }
  # Gates come outermost first, and must run in the opposite order.
  gates <- sum(is_gate)
  wire <- match(parts$name, inputs) * (1L - 2L * parts$negated)
  wire[is_gate] <- length(inputs) + rev(seq_len(gates))
  parent <- gates + 1L - parts$parent[-1]
  program <- if (gates == 0) {
    new_program(gate_codes[["and"]], 1, wire)
  } else {
    new_program(
      rev(parts$kind[is_gate]), tabulate(parent, gates),
      wire[-1][order(parent, method = "radix")]
    )
  }
  list(inputs = inputs, program = program)
}

stop_formula <- function(refusal, arg) {
  if (names(refusal) == "too_long") {
    stop_boolspec(c(
      "{.arg {arg}} has more than {big_number(most_formula_parts)} operators
       and names, which is the limit.",
      i = "Write it as an R function, for {.code bool_function(f, inputs)}."
    ))
  }
  stop_boolspec(c(
    "{.arg {arg}} can't hold {part_text(refusal$unknown)}.",
    i = "A Boolean formula has names, {.code TRUE}, {.code FALSE}, {.code !},
         {.code &}, {.code |}, {.code ==}, {.code !=}, {.fn xor}, {.fn parity}
         and {.fn ifelse}, with unnamed arguments.",
    i = "It may compare {.fn n_true} with numbers that are written out, as in
         {.code n_true(a, b, c) >= 2} or {.code n_true(a, b) %in% c(0, 2)}.",
    i = "For anything else, give {.fn bool_function} an R function and its
         {.arg inputs}."
  ))
}

# Deparsing a call would recurse.
part_text <- function(code) {
  if (is.call(code) && is.symbol(.subset2(code, 1))) {
    paste0("this use of `", as.character(.subset2(code, 1)), "`")
  } else {
    value_text(code)
  }
}

# The program with its inputs moved to the places `to` among `width` inputs,
# and with `before` other gates ahead of its own.
move_operands <- function(program, to, width, before = 0L) {
  wires <- c(to, width + before + seq_along(program$kind))
  as.integer(sign(program$operand)) * wires[abs(program$operand)]
}

# The whole tree as one program. `programs` has one for each node that is a
# function, and `columns` says where among `width` inputs it reads.
link_programs <- function(nodes, programs, columns, width) {
  is_branch <- !is.na(nodes$test)
  programs[is_branch] <- list(new_program(gate_codes[["if"]], 3, NULL))
  kinds <- lapply(programs, `[[`, "kind")
  last <- cumsum(lengths(kinds))
  operands <- lapply(seq_along(programs), function(i) {
    if (is_branch[[i]]) {
      width + last[c(nodes$test[[i]], nodes$if_true[[i]], nodes$if_false[[i]])]
    } else {
      before <- last[[i]] - length(kinds[[i]])
      move_operands(programs[[i]], columns[[i]], width, before)
    }
  })
  new_program(
    unlist(kinds), unlist(lapply(programs, `[[`, "arity")), unlist(operands)
  )
}
