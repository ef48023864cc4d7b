# Comparison and addition. Each is a formula on the bits of two numbers. Its
# `arithmetic` holds what the gates do not show: the `norm` at p = 0.5, and the
# `words` that go before each number in print.

#' @rdname bool_function
#' @export
bool_comparison <- function(n) {
  comparison_formula(arithmetic_inputs(n))
}

#' @rdname bool_function
#' @export
bool_addition <- function(n, bit) {
  inputs <- arithmetic_inputs(n)
  check_given(missing(bit), "bit")
  check_count(bit, 0, n / 2)
  addition_formula(inputs, bit)
}

arithmetic_inputs <- function(n) {
  check_given(missing(n), "n")
  check_count(n, 2, most_inputs)
  if (n %% 2 != 0) {
    stop_argument(n, "even (the bits of two numbers)", "n")
  }
  paste0(rep(c("x", "y"), each = n / 2), seq_len(n / 2))
}

comparison_formula <- function(inputs, by_position = TRUE) {
  half <- length(inputs) / 2
  new_bool_function(
    "formula", inputs,
    program = ripple_program(half, half, carry = FALSE),
    arithmetic = list(norm = half + 1, words = c("", " < ")),
    by_position = by_position
  )
}

addition_formula <- function(inputs, bit, by_position = TRUE) {
  half <- length(inputs) / 2
  program <- ripple_program(half, bit, carry = TRUE)
  if (bit < half) {
    wires <- c(2 * half + length(program$kind), half - bit, 2 * half - bit)
    program <- Map(c, program, new_program(gate_codes[["xor"]], 3, wires))
  }
  words <- c(sprintf("bit %d of ", bit), " + ")
  new_bool_function(
    "formula", inputs,
    program = program, arithmetic = list(norm = bit + 1, words = words),
    by_position = by_position
  )
}

# The `carry` out of the lowest `places` of x + y, or else whether x < y there.
# After a first gate that is false, each place has one gate for whether its two
# bits differ and one for the result so far.
ripple_program <- function(half, places, carry) {
  x <- half + 1 - seq_len(places)
  y <- x + half
  differ <- 2 * (half + seq_len(places))
  so_far <- differ - 1
  outcomes <- if (carry) rbind(so_far, x) else rbind(y, so_far)
  new_program(
    gate_codes[c("or", rep(c("xor", "if"), places))], c(0, rep(2:3, places)),
    rbind(x, y, differ, outcomes)
  )
}

arithmetic_text <- function(f) {
  is_first <- seq_along(f$inputs) <= length(f$inputs) / 2
  numbers <- c(
    names_text(f$inputs[is_first], 3), names_text(f$inputs[!is_first], 3)
  )
  text <- paste0(f$arithmetic$words, "(", numbers, ")", collapse = "")
  paste(text, "as binary numbers")
}

# Format 1 saved the two as kinds of their own, without gates.
upgrade_arithmetic <- function(f) {
  switch(f$kind,
    comparison = comparison_formula(f$inputs, f$by_position),
    addition = addition_formula(f$inputs, f$bit, f$by_position),
    f
  )
}
