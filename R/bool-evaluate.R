# Evaluates Boolean functions on packed queries: `bits` holds, for each of
# `width` inputs in turn, a set of `count` members. Values are doubles: -1 for
# true, +1 for false, and numbers as they are.

most_batch_rows <- 2^16
most_batch_cells <- 2^22

truth_values <- function(f) {
  truth_table(f)$values
}

truth_table <- function(f) {
  check_dense(length(f$inputs))
  if (f$kind == "table") {
    return(list(values = as_signs(f$values), is_logical = f$is_logical))
  }
  values <- query_grid(f)
  is_logical <- attr(values, "is_logical")
  attr(values, "is_logical") <- NULL
  list(values = values, is_logical = is_logical)
}

# Every row of a truth table, as queries.
grid_bits <- function(width) {
  .Call(ffi_boolean_grid, list(width = as.double(width)))
}

query_grid <- function(f) {
  width <- length(f$inputs)
  query_bits(f, grid_bits(width), 2^width)
}

# The result has the attribute `is_logical`.
query_bits <- function(f, bits, count) {
  queries <- new_queries(bits, count, length(f$inputs))
  columns <- seq_along(f$inputs)
  values <- if (f$kind == "tree") {
    set_signs(tree_set(f, queries), count)
  } else if (f$kind == "formula") {
    set_signs(.Call(ffi_boolean_run, c(queries, f$program)), count)
  } else {
    lookup_answers(f, queries, columns)
  }
  is_logical <- f$kind != "box" && f$is_logical || is.logical(values)
  if (is.logical(values)) {
    values <- as_signs(values)
  }
  attr(values, "is_logical") <- is_logical
  values
}

new_queries <- function(bits, count, width) {
  list(bits = bits, count = as.double(count), width = as.double(width))
}

as_signs <- function(values) {
  if (!is.logical(values)) {
    return(values)
  }
  set_signs(.Call(ffi_boolean_pack, values), length(values))
}

set_signs <- function(set, count) {
  .Call(ffi_boolean_signs, new_queries(set, count, 1))
}

# The answers, logical or numeric, of a function that has no program.
lookup_answers <- function(f, queries, columns) {
  if (f$kind == "box") {
    return(ask_box(f, queries, columns))
  }
  values <- f$values
  if (f$kind == "circuit") {
    values <- circuit_table(f)
    columns <- columns[f$reads]
  }
  values[.Call(ffi_boolean_rows, c(queries, list(columns = columns)))]
}

# A node that has no program is answered first, and becomes one more input.
tree_set <- function(tree, queries) {
  functions <- tree$nodes$fun
  names <- lapply(functions, `[[`, "inputs")
  columns <- split_runs(match(unlist(names), tree$inputs), lengths(names))
  programs <- lapply(functions, `[[`, "program")
  opaque <- which(is.na(tree$nodes$test) & lengths(programs) == 0)
  if (length(opaque) > 0) {
    sets <- lapply(opaque, function(i) {
      answers <- lookup_answers(functions[[i]], queries, columns[[i]])
      .Call(ffi_boolean_pack, as_truth(answers, "A node of the tree"))
    })
    programs[opaque] <- list(new_program(gate_codes[["and"]], 1, 1))
    columns[opaque] <- queries$width + seq_along(opaque)
    queries$bits <- c(queries$bits, unlist(sets))
    queries$width <- queries$width + length(opaque)
  }
  program <- link_programs(tree$nodes, programs, columns, queries$width)
  .Call(ffi_boolean_run, c(queries, program))
}

# Logical values, from those or from -1 and +1. `subject` opens the error.
as_truth <- function(values, subject) {
  if (is.logical(values)) {
    return(values)
  }
  if (any(abs(values) != 1)) {
    stop_boolspec(c(
      "{subject} must be Boolean, and has the value
       {format(values[abs(values) != 1][[1]])}.",
      i = "Give logical values, or -1 for true and +1 for false."
    ))
  }
  values < 0
}

# Nearly equal sizes of at most `most`, so that no single query is left over.
batch_sizes <- function(count, most) {
  diff(round(seq(0, count, length.out = ceiling(count / most) + 1)))
}

ask_box <- function(box, queries, columns) {
  count <- queries$count
  most <- min(most_batch_rows, ceiling(most_batch_cells / length(columns)))
  answers <- logical()
  first <- 0
  for (rows in batch_sizes(count, most)) {
    batch <- list(columns = columns, first = first, rows = rows)
    x <- .Call(ffi_boolean_unpack, c(queries, batch))
    dimnames(x) <- list(NULL, box$asked)
    answer <- box_answer(box$fun, x)
    if (first == 0) {
      answers <- vector(typeof(answer), count)
    } else if (typeof(answer) != typeof(answers)) {
      stop_boolspec(
        "The black box gave logical values for some queries and numbers for
         others. It must keep to one type."
      )
    }
    answers[(first + 1):(first + rows)] <- answer
    first <- first + rows
  }
  answers
}

box_answer <- function(fun, x) {
  # In a box's code, `x[, 1:5]` of one row would not be a matrix.
  if (nrow(x) == 1) {
    return(box_answer(fun, rbind(x, x))[[1]])
  }
  answer <- withCallingHandlers(fun(x), error = function(error) {
    stop_boolspec(c(
      "The black box failed on a logical matrix of {nrow(x)} quer{?y/ies}.",
      x = "{conditionMessage(error)}"
    ))
  })
  if (!is.logical(answer) && !is.numeric(answer)) {
    stop_boolspec(
      "The black box must return a logical or numeric vector, not an object of
       class {.cls {class(answer)[[1]]}}."
    )
  }
  if (length(answer) != nrow(x)) {
    stop_boolspec(c(
      "The black box's answer has the wrong length: {length(answer)} value{?s}
       for {nrow(x)} quer{?y/ies}.",
      i = "It gets a matrix, and must return one value for each row."
    ))
  }
  answer <- if (is.logical(answer)) as.logical(answer) else as.double(answer)
  if (!all_finite(answer)) {
    row <- which.min(is.finite(answer))
    stop_boolspec(c(
      "The black box answered {format(answer[[row]])}, and no answer may be
       missing or infinite.",
      i = paste(
        "In that query", if (any(x[row, ])) {
          "the true inputs were {some_of(colnames(x)[x[row, ]])}."
        } else {
          "every input was false."
        }
      )
    ))
  }
  answer
}
