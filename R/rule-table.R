# The rule set: what every search result and model keeps as `rules`. Users save
# it, so the fields below keep their meaning for as long as the package lives.
#
# format_version  1L
# basis           for each rule: "and", "or", "xor" or "product" (which has a
#                 number for a value: see rule-product.R)
# order           for each rule: its number of conditions. With none, an AND is
#                 true, an OR or XOR is false, and a product is 1.
# condition       rows of `conditions`, rule after rule
# conditions      a table (a list of equally long vectors) of:
#   column        a row of `columns`
#   operator      the test of a value that is present: ">" or "<=" a threshold;
#                 "==", "!=" or "%in%" labels; "true" or "false" for a logical
#                 column; "is.na" (never passed) or "!is.na" (always passed)
#   threshold     on the column's stored scale; 0 for "true" and "false"; or NA
#   labels        a list: text, or NULL
#   if_missing    the answer where the value is missing
#   p             the chance that centres it in a product; may be absent if
#                 there are no products
# columns         a table of:
#   name          a column of the data, or the code of a formula's term
#   type          one of `column_types`
#   unit          a time zone, a difftime's units, or NA
#   has_missing   whether training values were missing
#   levels        a list: those seen in training, or NULL if none or too many
#   term          a list: NULL, or the `code` and `inputs` that compute it
#   position      absent, or its place among a Boolean function's inputs
# width           the number of those inputs, or of the training columns if they
#                 had no names; else NA

current_format <- 1L
rule_bases <- c("and", "or", "xor")
most_levels_kept <- 500L

# `literal` holds numbers of the encoder's conditions, negative where negated.
new_rule_set <- function(encoder, basis, order, literal) {
  distinct <- unique(as.integer(literal))
  conditions <- take(encoder$conditions, abs(distinct))
  negated <- which(distinct < 0L)
  conditions <- reverse_conditions(conditions, negated)
  # A negation is the exact complement on the training rows. Where those had no
  # missing values it prints as a plain comparison, which is false for them.
  conditions$if_missing[negated] <- !conditions$if_missing[negated] &
    encoder$columns$has_missing[conditions$column[negated]]
  conditions$opposite <- NULL

  rules <- drop_unused_columns(list(
    format_version = current_format, basis = basis, order = as.integer(order),
    condition = match(literal, distinct), conditions = conditions,
    columns = encoder$columns, width = encoder$width
  ))
  sizes <- lengths(rules$columns$levels)
  if (sum(sizes) > most_levels_kept) {
    by_size <- order(sizes)
    too_many <- by_size[cumsum(sizes[by_size]) > most_levels_kept]
    rules$columns$levels[too_many] <- list(NULL)
  }
  rules
}

rules_subset <- function(rules, which) {
  which <- seq_along(rules$order)[which]
  condition <- take_runs(rules$condition, rules$order, which)
  distinct <- unique(condition)
  rules$basis <- rules$basis[which]
  rules$order <- rules$order[which]
  rules$condition <- match(condition, distinct)
  rules$conditions <- take(rules$conditions, distinct)
  drop_unused_columns(rules)
}

drop_unused_columns <- function(rules) {
  column <- rules$conditions$column
  used <- which(tabulate(column, length(rules$columns$name)) > 0L)
  rules$conditions$column <- match(column, used)
  rules$columns <- take(rules$columns, used)
  rules
}

# The names of each rule's columns, once each.
rules_columns <- function(rules) {
  column <- rules$conditions$column[rules$condition]
  rule <- rep.int(seq_along(rules$order), rules$order)
  first <- !duplicated(rule * as.double(length(rules$columns$name)) + column)
  groups <- new_factor(rule[first], as.character(seq_along(rules$order)))
  unname(split(rules$columns$name[column[first]], groups))
}
