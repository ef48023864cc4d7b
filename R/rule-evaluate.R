# The values of rules: on a user's new data, which is checked, or on training
# predictors. C works a rule at a time and reads the columns in place, so that
# little but the result takes memory.

# For rules that are true or false, a logical matrix without names: one row a
# row, one column a rule. `missing` is as in predict().
rules_evaluate <- function(rules, newdata, missing = "false") {
  predictors <- read_newdata(rules, newdata)
  request <- values_request(rules, predictors, in_seconds = TRUE)
  with_undecided(.Call(ffi_rules_matrix, request), rules, predictors, missing)
}

# Like rules_evaluate(), but numbers, and for any rules.
rules_values <- function(rules, newdata, missing = "false") {
  new_rules_values(rules, read_newdata(rules, newdata), missing)
}

# `predictors` is from read_newdata().
new_rules_values <- function(rules, predictors, missing = "false") {
  request <- values_request(rules, predictors, in_seconds = TRUE)
  with_undecided(request_values(request, rules), rules, predictors, missing)
}

# `predictors` has the rules' columns as they were in training, among others.
rules_values_on <- function(rules, predictors) {
  predictors <- select_predictors(predictors, rules$columns$name)
  request_values(values_request(rules, predictors), rules)
}

request_values <- function(request, rules) {
  values <- .Call(ffi_rules_values, request)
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
rules_sum <- function(rules, newdata, weights, missing = "false") {
  predictors <- read_newdata(rules, newdata)
  require_sound(is.numeric(weights), "weights")
  request <- values_request(rules, predictors, in_seconds = TRUE)
  sums <- request_sums(request, rules, weights)
  if (missing == "unknown") {
    sums[unlist(undecided_rows(rules, predictors)), ] <- NA
  }
  sums
}

request_sums <- function(request, rules, weights) {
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
rules_bits <- function(packed, basis, order, literal, true_for = NULL) {
  .Call(ffi_rules_bits, rules_request(packed, basis, order, literal, true_for))
}

# New data has its time differences `in_seconds`, as R compares them.
values_request <- function(rules, predictors, in_seconds = FALSE) {
  conditions <- rules$conditions
  # To C a linear term is a ramp from 0 to 1 that does not level off.
  is_linear <- conditions$operator == "linear"
  conditions$threshold[is_linear] <- 0
  conditions$to[is_linear] <- 1
  at <- which(in_seconds & rules$columns$type[conditions$column] == "difftime")
  seconds <- unit_seconds[rules$columns$unit[conditions$column[at]]]
  conditions$threshold[at] <- conditions$threshold[at] * seconds
  conditions$to[at] <- conditions$to[at] * seconds
  special <- rules$columns$special
  packed <- pack_conditions(conditions, predictors, special)
  # A rule with a number for a value starts as the AND of its yes/no conditions.
  basis <- replace(rules$basis, rules$basis %in% number_bases, "and")
  request <-
    rules_request(packed, basis, rules$order, rules$condition, rules$true_for)
  if (has_graded(rules)) {
    request$graded <- conditions_request(conditions, predictors, special)
  }
  request
}

rules_request <- function(packed, basis, order, literal, true_for = NULL) {
  list(
    packed = packed, basis = basis_codes(basis, true_for),
    order = as.integer(order), literal = as.integer(literal)
  )
}

has_graded <- function(rules) {
  any(rules$basis %in% graded_bases)
}
