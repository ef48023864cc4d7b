# Boolean functions as text.

#' @rdname bool_function
#' @export
print.bool_function <- function(x, ...) {
  x <- open_saved(x)
  is_numeric <- isFALSE(x$is_logical)
  print_text(
    paste(
      if (is_numeric) "Numeric function of" else "Boolean function of",
      inputs_text(x$inputs)
    ),
    function_text(x, 400),
    if (x$kind == "table") "The first input changes fastest.",
    if (!is_numeric) coding_text,
    exdent = 2
  )
  invisible(x)
}

coding_text <- "In spectra TRUE counts as -1 and FALSE as +1."

inputs_text <- function(inputs) {
  paste0(
    count_text(length(inputs), "input"), if (length(inputs) > 0) ": ",
    names_text(inputs, 8)
  )
}

# The first few names and the last.
names_text <- function(names, most, show = name_text) {
  if (length(names) <= most) {
    return(toString(show(names)))
  }
  first <- show(names[seq_len(most - 2)])
  toString(c(first, "...", show(names[[length(names)]])))
}

# About `most` characters of a formula or a table, or a description.
function_text <- function(f, most, show = name_text) {
  inputs <- f$inputs
  if (!is.null(f[["arithmetic"]])) {
    return(arithmetic_text(f))
  }
  switch(f$kind,
    formula = formula_text(f, most, show),
    table = paste0(
      "truth table of (", names_text(inputs, 3), "): ",
      names_text(f$values, max(most %/% 25, 4), function(values) {
        vapply(values, format, "", digits = 4)
      })
    ),
    box = sprintf("black box of (%s)", names_text(inputs, 3)),
    circuit = sprintf("threshold circuit of (%s)", names_text(inputs, 3))
  )
}

# Written from the left with a list of what is `pending`, text and wires, so
# that neither depth nor length matters.
formula_text <- function(f, most, show) {
  program <- f$program
  width <- length(f$inputs)
  before <- cumsum(program$arity) - program$arity
  pending <- list(width + length(program$kind))
  text <- ""
  while (length(pending) > 0) {
    item <- pending[[1]]
    pending <- pending[-1]
    if (is.character(item)) {
      text <- paste0(text, item)
    } else if (text_width(text) > most) {
      return(paste0(text, "..."))
    } else if (item <= width) {
      text <- paste0(text, if (item < 0) "!", show(f$inputs[[abs(item)]]))
    } else if (grepl("[^ ]{40}[(]$", text)) {
      # Any more opening brackets would leave the line no place to break.
      text <- paste0(text, "...")
    } else {
      gate <- item - width
      wires <- program$operand[before[[gate]] + seq_len(program$arity[[gate]])]
      pieces <- if (program$kind[[gate]] == gate_codes[["count"]]) {
        count_pieces(program, wires, width, most)
      } else {
        gate_pieces(program, gate, utils::head(wires, most), width)
      }
      pending <- c(pieces, pending)
    }
  }
  text
}

gate_pieces <- function(program, gate, wires, width) {
  kind <- names(gate_codes)[[program$kind[[gate]]]]
  if (length(wires) == 0) {
    return(list(format(kind == "and")))
  }
  joint <- switch(kind,
    and = " & ",
    or = " | ",
    ", "
  )
  pieces <- lapply(wires, function(wire) {
    is_looser <- kind == "and" && wire > width &&
      program$kind[[wire - width]] == gate_codes[["or"]] &&
      program$arity[[wire - width]] > 1
    if (is_looser) list(joint, "(", wire, ")") else list(joint, wire)
  })
  pieces <- do.call(c, pieces)[-1]
  switch(kind,
    xor = c("parity(", pieces, ")"),
    "if" = c("ifelse(", pieces, ")"),
    pieces
  )
}

# The gate's last wires are constants: an AND of nothing where it is true.
count_pieces <- function(program, wires, width, most) {
  tests <- length(wires) %/% 2
  is_true <- utils::tail(wires, tests + 1) %in%
    (width + which(program$kind == gate_codes[["and"]]))
  pieces <- lapply(wires[seq_len(min(tests, most))], \(wire) list(", ", wire))
  c(
    list("n_true("), do.call(c, pieces)[-1],
    paste(")", verdict_text(which(is_true) - 1L, tests))
  )
}
