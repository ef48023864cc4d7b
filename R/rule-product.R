# Rules of the "product" basis, which have a number for a value: the product,
# over their conditions, of (p - x) / sqrt(p (1 - p)), where x is 1 if the
# condition is true and else 0.

# A rule set over logical `inputs`. `terms` is a list of their numbers, and `p`
# has one chance an input, for the "product" basis only.
input_rule_set <- function(inputs, terms, basis, p = NULL) {
  literal <- as.integer(unlist(terms))
  used <- sort(unique(literal))
  each <- function(value) rep(value, length(used))
  conditions <- list(
    column = seq_along(used), operator = each("true"), threshold = each(0),
    labels = each(list(NULL)), if_missing = each(FALSE), to = each(NA_real_)
  )
  conditions$p <- unname(p[used])
  list(
    format_version = current_format, basis = rep(basis, length(terms)),
    order = lengths(terms), condition = match(literal, used),
    conditions = conditions,
    columns = list(
      name = inputs[used], type = each("logical"), unit = each(NA_character_),
      whole_from = each(NA_real_),
      has_missing = each(FALSE), levels = each(list(NULL)),
      term = each(list(NULL)), special = each(list(NULL)), position = used
    ),
    width = length(inputs), true_for = vector("list", length(terms))
  )
}

# A sum of basis functions (`terms`, `coefficients` and `p`) on `count` rows.
# `bits` has a set for each element of `p`.
term_totals <- function(term_sum, bits, count) {
  if (all(lengths(term_sum$terms) == 0)) {
    return(rep(sum(term_sum$coefficients), count))
  }
  request <- c(term_sum[c("terms", "coefficients", "p")], list(bits = bits))
  .Call(ffi_term_totals, request)[seq_len(count)]
}

# A function that sums the rules `at`, all products, with their `weights`.
product_adder <- function(rules, packed) {
  p <- rules$conditions$p
  count <- length(p)
  bits <- rules_bits(packed, rep("and", count), rep(1, count), seq_len(count))
  terms <- split_runs(rules$condition, rules$order)
  function(at, weights) {
    term_sum <- list(terms = terms[at], coefficients = weights, p = p)
    term_totals(term_sum, bits, packed$rows)
  }
}

# `text` is the conditions' own.
factors_text <- function(text, p, is_name) {
  text[!is_name] <- sprintf("(%s)", text[!is_name])
  spread <- sprintf("%.15g", sqrt(p * (1 - p)))
  long <- nchar(spread) > 8
  spread[long] <- sprintf("sqrt(%.15g)", (p * (1 - p))[long])
  sprintf("(%s - %s)/%s", number_text(p), text, spread)
}

has_products <- function(rules) {
  any(rules$basis == "product")
}
