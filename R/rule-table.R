# The rule set: what every search result and model keeps as `rules`. Users save
# it, so the fields below keep their meaning for as long as the package lives.
#
# format_version  see saved-open.R
# basis           for each rule: one of those in rule-basis.R, or the name of a
#                 tabled one. It is "linear" if a condition is, and else "ramp"
#                 if a condition is.
# order           for each rule: its number of conditions
# condition       rows of `conditions`, rule after rule
# true_for        a list, for each rule: how many true conditions make it true
#                 if it is tabled; NULL where its basis gives the verdict
# conditions      a table (a list of equally long vectors) of:
#   column        a row of `columns`
#   operator      the test of a value that is present: ">" or "<=" a threshold
#                 (or ">=" or "<", where the user wrote that);
#                 "==", "!=" or "%in%" labels; "==" or "!=" a number's
#                 threshold; "true" or "false" for a logical column; "is.na"
#                 (never passed) or "!is.na" (always passed). "ramp" gives a
#                 number from 0 at `threshold` to 1 at `to`, and "linear" the
#                 value itself, or NA.
#   threshold     on the column's stored scale; 0 for "true" and "false"; or NA
#   to            where a ramp is 1; NA for other operators
#   labels        a list: text, or NULL
#   if_missing    the answer where the value is missing
#   p             the chance that centres it in a product; may be absent if
#                 there are no products
# columns         a table of:
#   name          a column of the data, or the code of a formula's term
#   type          one of `column_types`
#   unit          a time zone, a difftime's units, a variant's allele, or NA
#   has_missing   whether training values were missing
#   levels        a list: those seen in training, or NULL if none or too many
#   term          a list: NULL, or what computes it (data-terms.R)
#   special       a list: NULL, or a number's codes that are not amounts, and
#                 that `amount_operators` take for missing
#   whole_from    the lowest training value if all were whole numbers, else NA
#   position      absent, or its place among a Boolean function's inputs
# width           the number of those inputs, or of the training columns if they
#                 had no names; else NA

# These compare with nothing.
bare_operators <- c("is.na", "!is.na", "linear")
most_levels_kept <- 500L

# `literal` holds numbers of the encoder's conditions, negative where negated.
new_rule_set <- function(encoder, basis, order, literal, true_for = NULL) {
  distinct <- unique(as.integer(literal))
  conditions <- take(encoder$conditions, abs(distinct))
  negated <- which(distinct < 0L)
  conditions <- reverse_conditions(conditions, negated)
  # A negation is the exact complement on the training rows. Where those had no
  # missing values it prints as a plain comparison, which is false for them.
  conditions$if_missing[negated] <- !conditions$if_missing[negated] &
    has_gaps(conditions, encoder$columns)[negated]
  conditions$opposite <- NULL

  forget_long_levels(drop_unused_columns(list(
    format_version = current_format, basis = basis, order = as.integer(order),
    condition = match(literal, distinct), conditions = conditions,
    columns = encoder$columns, width = encoder$width,
    true_for = true_for %||% vector("list", length(order))
  )))
}

found_rule_set <- function(encoder, found) {
  new_rule_set(encoder, found$basis, found$order, found$literal, found$true_for)
}

forget_long_levels <- function(rules) {
  sizes <- lengths(rules$columns$levels)
  if (sum(sizes) > most_levels_kept) {
    by_size <- order(sizes)
    too_many <- by_size[cumsum(sizes[by_size]) > most_levels_kept]
    # New data would take one of two spellings for the other.
    alike <- lapply(rules$columns$levels[too_many], look_alikes)
    tested <- unlist(rules$conditions$labels)
    is_needed <- vapply(alike, function(own) any(own %in% tested), NA)
    rules$columns$levels[too_many[!is_needed]] <- list(NULL)
  }
  rules
}

new_columns <- function(predictors, has_missing, levels,
                        special = vector("list", length(levels)),
                        whole_from = rep(NA_real_, length(levels))) {
  list(
    name = predictors$name, type = predictors$type, unit = predictors$unit,
    has_missing = has_missing | predictors$name %in% fold_facts()$gaps,
    levels = levels, term = predictors$term, special = special,
    whole_from = whole_from
  )
}

rules_subset <- function(rules, which) {
  which <- seq_along(rules$order)[which]
  condition <- take_runs(rules$condition, rules$order, which)
  distinct <- unique(condition)
  rules$basis <- rules$basis[which]
  rules$order <- rules$order[which]
  rules$true_for <- rules$true_for[which]
  rules$condition <- match(condition, distinct)
  rules$conditions <- take(rules$conditions, distinct)
  drop_unused_columns(rules)
}

# The rules of `a`, then those of `b`. Both come from one table, so columns of
# one name are the same. Neither may have products.
bind_rules <- function(a, b) {
  new <- !b$columns$name %in% a$columns$name
  a$columns <- bind_tables(a$columns, take(b$columns, new))
  b$conditions$column <-
    match(b$columns$name, a$columns$name)[b$conditions$column]
  b$condition <- b$condition + length(a$conditions$column)
  a$conditions <- bind_tables(a$conditions, b$conditions)
  each_rule <- c("basis", "order", "condition", "true_for")
  a[each_rule] <- bind_tables(a[each_rule], b)
  forget_long_levels(a)
}

# Each condition as a rule of its own. `tables` is a rule set or an encoder.
single_rules <- function(tables) {
  operator <- tables$conditions$operator
  basis <- replace(operator, !operator %in% graded_bases, "and")
  new_rule_set(tables, basis, rep(1L, length(basis)), seq_along(basis))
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
  factors <- column_factors(rules)
  groups <- new_factor(factors$rule, as.character(seq_along(rules$order)))
  unname(split(rules$columns$name[factors$column], groups))
}

# A rule's conditions on one column make one factor. Gives the `rule` and
# `column` of each, and which each element of `rules$condition` is `part_of`.
column_factors <- function(rules) {
  rule <- rule_owners(rules)
  column <- rules$conditions$column[rules$condition]
  key <- rule * as.double(length(rules$columns$name)) + column
  first <- !duplicated(key)
  list(
    rule = rule[first], column = column[first], part_of = match(key, key[first])
  )
}
