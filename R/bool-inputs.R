# The inputs of a Boolean function: their names, and those that it reads.

most_inputs <- 1e6

input_names <- function(inputs) {
  if (is.numeric(inputs)) {
    check_count(inputs, 0, most_inputs)
    return(sprintf("x%d", seq_len(inputs)))
  }
  if (!is.character(inputs)) {
    stop_argument(inputs, "a count or a vector of names", "inputs")
  }
  wrong <- is.na(inputs) | !nzchar(inputs) | duplicated(inputs)
  if (any(wrong)) {
    stop_boolspec(
      "{.arg inputs} must be different names, and has a missing, empty or
       repeated one: {some_of(inputs[wrong])}."
    )
  }
  as.character(inputs)
}

with_inputs <- function(f, inputs) {
  names <- input_names(inputs)
  if (!f$kind %in% c("formula", "tree") || !is.null(f[["arithmetic"]])) {
    if (length(names) != length(f$inputs)) {
      stop_boolspec(
        "{.arg f} has {length(f$inputs)} input{?s}, but {.arg inputs} gives
         {length(names)}."
      )
    }
    f$inputs <- names
    f$by_position <- is.numeric(inputs)
    return(f)
  }
  absent <- setdiff(own_inputs(f), names)
  if (length(absent) == 0) {
    return(over_inputs(f, names))
  }
  if (is.character(inputs) || inputs != length(f$inputs)) {
    stop_boolspec(c(
      "{.arg inputs} lacks {some_of(absent)}, which {.arg f} uses.",
      i = if (is.numeric(inputs)) "A count stands for the names x1, x2, ..."
    ))
  }
  f
}

# The inputs that the function's definition mentions.
own_inputs <- function(f) {
  inputs <- f$inputs
  switch(f$kind,
    formula = inputs[seq_along(inputs) %in% abs(f$program$operand)],
    tree = intersect(inputs, unlist(lapply(tree_functions(f), own_inputs))),
    circuit = inputs[f$reads],
    inputs
  )
}

# The same function of other `inputs`, which include its own. Only formulas and
# trees can gain inputs or change their order.
over_inputs <- function(f, inputs) {
  if (f$kind == "formula") {
    to <- match(f$inputs, inputs)
    f$program$operand <- move_operands(f$program, to, length(inputs))
  } else if (f$kind == "circuit") {
    f$reads <- match(own_inputs(f), inputs)
  }
  f$inputs <- inputs
  f
}

own_function <- function(f) {
  over_inputs(f, own_inputs(f))
}
