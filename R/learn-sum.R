# The learners on data work on "found" rules, as the search gives them (`basis`,
# `order`, `literal` and `true_for`), with their `support`. A "sum" of rules is
# a list of such `rules`, an `intercept` for each total, and a matrix of
# `coefficients` (see model-object.R).

found_rules <- function(found) {
  fields <- c("basis", "order", "literal", "true_for")
  c(found[fields], found$statistics["support"])
}

found_subset <- function(rules, at) {
  literal <- take_runs(rules$literal, rules$order, at)
  fields <- c("basis", "order", "support", "true_for")
  c(take(rules[fields], at), list(literal = literal))
}

no_rules <- list(
  basis = character(), order = integer(), support = double(),
  literal = integer(), true_for = list()
)

join_rules <- function(parts) {
  do.call(Map, c(list(c), lapply(parts, `[`, names(no_rules))))
}

# Joins sums of one total each into one sum, in which each rule comes once.
bind_sums <- function(sums) {
  rules <- join_rules(lapply(sums, `[[`, "rules"))
  literals <- split_runs(rules$literal, rules$order)
  codes <- basis_codes(rules$basis, rules$true_for)
  key <- paste(codes, vapply(literals, toString, ""))
  first <- which(!duplicated(key))
  values <- lapply(sums, `[[`, "coefficients")
  coefficients <- matrix(0, length(first), length(sums))
  at <- cbind(match(key, key[first]), rep(seq_along(sums), lengths(values)))
  coefficients[at] <- unlist(values)
  list(
    rules = found_subset(rules, first),
    intercept = vapply(sums, `[[`, 0, "intercept"), coefficients = coefficients
  )
}

# A matrix: one row for each packed row, one column a total.
sum_totals <- function(rule_sum, packed) {
  rules <- rule_sum$rules
  intercept <- rule_sum$intercept
  totals <- matrix(intercept, packed$rows, length(intercept), TRUE)
  if (length(rules$order) == 0) {
    return(totals)
  }
  request <- rules_request(
    packed, rules$basis, rules$order, rules$literal, rules$true_for
  )
  request$weights <- as.matrix(rule_sum$coefficients)
  totals + .Call(ffi_rules_sum, request)
}

# A sum of one total, from what a learner in C gives.
sum_from_c <- function(fit, verdicts) {
  fit <- with_named_bases(fit, verdicts)
  list(
    rules = fit[names(no_rules)], intercept = fit$intercept,
    coefficients = fit$coefficients
  )
}

# A sum that was fitted to (y - centre) / unit, on the scale of y.
unscaled_sum <- function(rule_sum, centre, unit) {
  rule_sum$intercept <- centre + unit * rule_sum$intercept
  rule_sum$coefficients <- unit * rule_sum$coefficients
  rule_sum
}
