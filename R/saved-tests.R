# The tests in saved-shapes.R that take more than a line.

holds_only <- function(list, test) {
  vapply(list[lengths(list) > 0], test, NA)
}

is_text <- function(x) {
  is.character(x) && !anyNA(x)
}

is_frame_of <- function(x, names) {
  is.data.frame(x) && all(names %in% names(x)) &&
    all(vapply(x[names], is.numeric, NA))
}

has_ids <- function(x, rows) {
  is.data.frame(x) && "id" %in% names(x) && is.atomic(x[["id"]]) &&
    all(c(nrow(x), vapply(x, NROW, 0)) == rows)
}

units_suit <- function(unit, type) {
  c(
    unit[type == "difftime"] %in% names(unit_seconds),
    !is.na(unit[type == "time"])
  )
}

codes_suit <- function(special, type) {
  c(
    lengths(special) == 0 | type == "number",
    holds_only(special, function(codes) is.double(codes) && !anyNA(codes))
  )
}

operators_suit <- function(operator, type) {
  on_amounts <- operator %in% amount_operators |
    (type == "number" & operator %in% c("==", "!="))
  operator %in% c("is.na", "!is.na") | ifelse(
    type %in% level_types, operator %in% c("==", "!=", "%in%"),
    ifelse(type == "logical", operator %in% c("true", "false"), on_amounts)
  )
}

labels_suit <- function(labels, operator, type) {
  sizes <- lengths(labels)
  has_labels <- type %in% level_types & !operator %in% bare_operators
  c(
    (sizes > 0) == has_labels, sizes <= 1 | operator == "%in%",
    holds_only(labels, is_text)
  )
}

ends_suit <- function(from, to, operator) {
  ifelse(operator == "ramp", is.finite(to - from) & to != from, is.na(to))
}

bases_suit <- function(basis, order, condition, conditions) {
  rule <- rep.int(seq_along(order), order)
  has <- function(operator) {
    tabulate(rule[conditions$operator[condition] == operator], length(order)) >
      0L
  }
  centred <- condition[basis[rule] == "product"]
  p <- as.double(conditions[["p"]])[centred]
  c(
    nzchar(basis), p > 0 & p < 1,
    has("linear") == (basis == "linear"),
    (has("ramp") & !has("linear")) == (basis == "ramp")
  )
}

# A tabled rule is neither always true nor never.
verdicts_suit <- function(true_for, basis, order) {
  at <- which(is_tabled(basis))
  c(
    (lengths(true_for) > 0) == is_tabled(basis),
    lengths(true_for[at]) <= order[at], order[at] <= most_tabled_order,
    unlist(Map(are_counts, true_for[at], order[at]))
  )
}

are_counts <- function(true_for, order) {
  is.integer(true_for) && isTRUE(all(true_for >= 0L & true_for <= order)) &&
    !is.unsorted(true_for, strictly = TRUE)
}

own_bases_suit <- function(verdicts, bases, max_order) {
  c(
    identical(names(verdicts), setdiff(bases, named_bases)),
    lengths(verdicts) >= max_order, vapply(verdicts, are_verdicts, NA)
  )
}

are_verdicts <- function(verdicts) {
  rlang::is_bare_list(verdicts) &&
    all(unlist(Map(are_counts, verdicts, seq_along(verdicts))))
}

# Whether each branch, which is a node with a `test`, comes after its child.
is_child_first <- function(child, test) {
  branches <- which(!is.na(test))
  child[branches] >= 1L & child[branches] < branches
}

routes_lead_on <- function(routes) {
  vapply(seq_along(routes), function(i) {
    to <- c(pluck_each(routes[[i]]$splits, "to"), routes[[i]]$otherwise)
    all(to > i & to <= length(routes))
  }, NA)
}

# Whether the routes' own splits, and the tree's, cover its inputs.
routes_decide <- function(routes, inputs, splits) {
  own <- lapply(routes, function(route) utils::head(route$splits, 1))
  own <- unlist(own, recursive = FALSE)
  c(
    inputs %in% names(splits), inputs %in% pluck_each(own, "name"),
    seq_along(routes) %in% c(1L, pluck_each(own, "to"))
  )
}

# A sum of shares may pass 0 or 1 by rounding.
are_shares <- function(x) {
  x > -1e-9 & x < 1 + 1e-9
}

has_class_columns <- function(predictions, outcome) {
  names <- prediction_names(outcome$classes)
  is_frame_of(predictions, names[-1]) &&
    is.factor(predictions[["observed"]]) && is.factor(predictions[[names[[1]]]])
}
