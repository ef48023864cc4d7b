# A logical matrix without names: one row a row, one column a rule.
rules_evaluate <- function(rules, newdata, call = parent.frame()) {
  .Call(ffi_rules_matrix, newdata_request(rules, newdata, call))
}

# Like rules_evaluate(), but numbers: 0 or 1, or the value of a product.
rules_values <- function(rules, newdata, call = parent.frame()) {
  request <- newdata_request(rules, newdata, call)
  values <- .Call(ffi_rules_matrix, request) + 0
  if (has_products(rules)) {
    add <- product_adder(rules, request$packed)
    for (i in which(rules$basis == "product")) {
      values[, i] <- add(i, 1)
    }
  }
  values
}

# For each row and each column of `weights` (which has one row a rule), the sum
# of the rules' values times their weights.
rules_sum <- function(rules, newdata, weights, call = parent.frame()) {
  request <- newdata_request(rules, newdata, call)
  require_sound(is.numeric(weights), "weights", call)
  request$weights <- weights <- as.matrix(weights) + 0
  if (!has_products(rules)) {
    return(.Call(ffi_rules_sum, request))
  }
  at <- which(rules$basis == "product")
  request$weights[at, ] <- 0
  sums <- .Call(ffi_rules_sum, request)
  add <- product_adder(rules, request$packed)
  for (k in seq_len(ncol(sums))) {
    sums[, k] <- sums[, k] + add(at, weights[at, k])
  }
  sums
}

# The bit sets of rules as the search gives them. A negation here is always the
# exact complement.
rules_bits <- function(packed, basis, order, literal) {
  .Call(ffi_rules_bits, rules_request(packed, basis, order, literal))
}

newdata_request <- function(rules, newdata, call) {
  predictors <- read_newdata(rules, newdata, call)
  # R compares time differences in seconds, whatever their units.
  conditions <- rules$conditions
  at <- which(rules$columns$type[conditions$column] == "difftime")
  conditions$threshold[at] <- conditions$threshold[at] *
    unit_seconds[rules$columns$unit[conditions$column[at]]]
  packed <- pack_conditions(conditions, predictors)
  # A product holds its place as an AND, and its value is computed apart.
  basis <- replace(rules$basis, rules$basis == "product", "and")
  rules_request(packed, basis, rules$order, rules$condition)
}

rules_request <- function(packed, basis, order, literal) {
  list(
    packed = packed, basis = match(basis, rule_bases),
    order = as.integer(order), literal = as.integer(literal)
  )
}
