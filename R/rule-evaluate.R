# A logical matrix without names: one row a row, one column a rule.
rules_evaluate <- function(rules, newdata, call = parent.frame()) {
  .Call(ffi_rules_matrix, newdata_request(rules, newdata, call))
}

# For each row and each column of `weights` (which has one row a rule), the sum
# of the weights of the true rules.
rules_sum <- function(rules, newdata, weights, call = parent.frame()) {
  request <- newdata_request(rules, newdata, call)
  require_sound(is.numeric(weights), "weights", call)
  request$weights <- as.matrix(weights) + 0
  .Call(ffi_rules_sum, request)
}

# The bit sets of rules as the search gives them. A negation here is always the
# exact complement.
rules_bits <- function(packed, basis, order, literal) {
  .Call(ffi_rules_bits, rules_request(packed, basis, order, literal))
}

newdata_request <- function(rules, newdata, call) {
  check_rules(rules, call)
  predictors <- read_newdata(rules, newdata, call)
  # R compares time differences in seconds, whatever their units.
  conditions <- rules$conditions
  at <- which(rules$columns$type[conditions$column] == "difftime")
  conditions$threshold[at] <- conditions$threshold[at] *
    unit_seconds[rules$columns$unit[conditions$column[at]]]
  packed <- pack_conditions(conditions, predictors)
  rules_request(packed, rules$basis, rules$order, rules$condition)
}

rules_request <- function(packed, basis, order, literal) {
  list(
    packed = packed, basis = match(basis, rule_bases),
    order = as.integer(order), literal = as.integer(literal)
  )
}
