# The shapes of what several saved classes hold.

# Rules: see rule-table.R.

columns_shape <- list(
  name = field("character", holds = ~ nzchar(.)),
  type = field("character", ~ length(name), ~ . %in% column_types),
  unit = field("character", ~ length(name), ~ units_suit(., type), na = TRUE),
  has_missing = field("logical", ~ length(name)),
  levels = field("list", ~ length(name), ~ holds_only(., is_text)),
  term = field("list", ~ length(name), ~ holds_only(., is_term)),
  position = field(
    "integer", ~ length(name), ~ . >= 1L & . <= width,
    optional = TRUE
  ),
  special = field(
    "list", ~ length(name), ~ codes_suit(., type),
    since = 2L, before = ~ vector("list", length(name))
  ),
  whole_from = field(
    "double", ~ length(name),
    na = TRUE, since = 2L, before = ~ rep(NA_real_, length(name))
  )
)

conditions_shape <- list(
  column = field("integer", holds = ~ . >= 1L & . <= length(columns$name)),
  operator = field(
    "character", ~ length(column), ~ operators_suit(., columns$type[column])
  ),
  labels = field(
    "list", ~ length(column), ~ labels_suit(., operator, columns$type[column])
  ),
  threshold = field(
    "double", ~ length(column),
    ~ !is.na(.) | lengths(labels) > 0 | operator %in% bare_operators,
    na = TRUE
  ),
  if_missing = field("logical", ~ length(column)),
  p = field("double", ~ length(column), na = TRUE, optional = TRUE),
  to = field(
    "double", ~ length(column), ~ ends_suit(threshold, ., operator),
    na = TRUE, since = 2L, before = ~ rep(NA_real_, length(column))
  )
)

tables_shape <- list(
  format_version = a_version,
  width = field("integer", 1, ~ is.na(.) || . >= 0L, na = TRUE),
  columns = record(columns_shape),
  conditions = record(conditions_shape)
)

rules_shape <- c(tables_shape, list(
  condition = field(
    "integer",
    holds = ~ . >= 1L & . <= length(conditions$column)
  ),
  order = field(
    "integer",
    holds = ~ c(. >= 0L, sum(as.double(.)) == length(condition))
  ),
  basis = field(
    "character", ~ length(order), ~ bases_suit(., order, condition, conditions)
  ),
  true_for = field(
    "list", ~ length(order), ~ verdicts_suit(., basis, order),
    since = 2L, before = ~ vector("list", length(order))
  )
))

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

# What results have in common: see data-outcome.R and encode-notes.R.

outcome_shape <- list(
  name = a_string,
  type = field("character", 1, ~ . %in% names(suited_families)),
  levels = field(
    "character",
    holds = ~ !anyDuplicated(.), when = ~ type %in% c("binary", "multiclass")
  ),
  classes = field(
    "character",
    holds = ~ c(
      . %in% levels, !anyDuplicated(.), length(.) >= 2,
      (length(.) == 2) == (type == "binary")
    ),
    when = ~ type %in% c("binary", "multiclass")
  ),
  positive = field("character", 1, ~ . %in% classes, when = ~ type == "binary"),
  from_text = field("logical", 1, ~., optional = TRUE),
  is_ordered = field("logical", 1, ~., optional = TRUE),
  offset = record(holds = ~ is_term(.), optional = TRUE, list(
    name = a_string, code = field(code_types), inputs = field("character")
  ))
)

# The first fields of a search, a model and their like.
result_shape <- list(
  format_version = a_version,
  rules = record(rules_shape),
  outcome = record(outcome_shape)
)

notes_shape <- list(
  unused = field(
    "list",
    each = record(list(count = a_count, names = field("character")))
  ),
  alike = record(list(
    count = a_count, values = field("list", each = field("character"))
  ))
)

fingerprint_shape <- list(
  name = field("character"),
  key = field("double", ~ length(name), ~ abs(.) <= 3)
)

some_code <- field(code_types, optional = TRUE)

some_roles <- field(
  "list",
  holds = ~ rlang::names2(.) %in% role_names,
  each = record(list(code = some_code, in_data = a_flag))
)
