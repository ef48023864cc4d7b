# Product distributions, and the dense transform under one. Coefficient s + 1
# belongs to the inputs that are the bits of s, the first input lowest.

most_dense_inputs <- 28

check_dense <- function(width, advice = NULL) {
  if (width > most_dense_inputs) {
    stop_boolspec(c(
      "A truth table or dense spectrum of {width} inputs would hold 2^{width}
       numbers, and the limit is {most_dense_inputs} inputs.",
      i = advice %||% "{.fn learn_km} finds a function's large coefficients from
        queries, and {.fn tree_weight} bounds a tree's spectral norm."
    ))
  }
}

# Gives one chance for each of `inputs`, without names.
check_p <- function(p, inputs) {
  if (!is.numeric(p)) {
    stop_argument(p, "a number between 0 and 1, or one an input", "p")
  }
  wrong <- is.na(p) | p <= 0 | p >= 1
  if (any(wrong)) {
    stop_argument(p[wrong][[1]], "above 0 and below 1", "p")
  }
  if (!is.null(names(p))) {
    absent <- setdiff(inputs, names(p))
    if (length(absent) > 0 || anyDuplicated(names(p))) {
      stop_boolspec(c(
        "Where {.arg p} has names, it must name each input once.",
        x = if (length(absent) > 0) "It lacks {some_of(absent)}."
      ))
    }
    p <- p[match(inputs, names(p))]
  } else if (!length(p) %in% c(1, length(inputs))) {
    stop_boolspec(c(
      "{.arg p} must be one number or one an input, and has {length(p)} for
       {length(inputs)} input{?s}.",
      i = if (length(inputs) > 0) "The inputs are {some_of(inputs)}."
    ))
  }
  rep_len(as.double(p), length(inputs))
}

is_uniform <- function(p) {
  all(p == 0.5)
}

# `p` has one chance an input. Logical `values` count as signs.
product_spectrum <- function(values, p, control = walsh_control(),
                             inverse = FALSE) {
  request <- list(x = values, p = as.double(p), inverse = inverse)
  .Call(ffi_walsh_product, c(request, control))
}

product_values <- function(coefficients, p) {
  product_spectrum(coefficients, p, inverse = TRUE)
}
