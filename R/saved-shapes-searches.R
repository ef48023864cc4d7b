# The shapes of what searches find.

# A search result: see search-result.R.

a_statistic <- field("double", ~ length(rules$order), na = TRUE)

search_shape <- c(result_shape, list(
  data = record(list(
    rows = a_count, weight = a_total_weight, columns = a_count,
    conditions = a_count,
    outcome_mean = field(
      number_types, ~ total_count(outcome),
      ~ outcome$type == "numeric" || all(are_shares(.))
    )
  )),
  statistics = record(list(
    score = field("double", ~ length(rules$order)), gain = a_statistic,
    support = field("double", ~ length(score), ~ are_shares(.)),
    mean_true = a_statistic, mean_false = a_statistic,
    target = field(
      "integer", ~ length(score), ~ . >= 1L & . <= total_count(outcome)
    ),
    p_value = field(
      "double", ~ length(score), ~ . >= 0 & . <= 1,
      optional = TRUE
    ),
    n_true = field(
      "double", ~ length(score), ~ is.na(.) | (. >= 0 & . <= data$rows),
      na = TRUE, since = 2L,
      before = ~ old_counts(support, mean_true, data)$all
    ),
    n_positive = field(
      "double", ~ length(score), ~ is.na(.) | (. >= 0 & . <= data$rows),
      na = TRUE, since = 2L,
      before = ~ only_for_classes(
        old_counts(support, mean_true, data)$own, outcome
      )
    ),
    weakest = field(
      "character", ~ length(score),
      na = TRUE, since = 2L, before = ~ rep(NA_character_, length(score))
    )
  )),
  status = record(list(
    exact = a_flag, exact_order = field(number_types, 1, ~ . >= -1),
    bound = field(number_types, 1, na = TRUE),
    nodes = a_count, seconds = a_number,
    permutations_stopped = field(
      number_types, 1, ~ . >= 0,
      when = ~ !is.null(statistics$p_value)
    )
  )),
  settings = record(list(
    top = a_count, bases = field("character", holds = ~ length(.) > 0),
    min_order = a_count,
    max_order = field(number_types, 1, ~ c(
      . >= min_order, . <= most_tabled_order | !is_tabled(bases)
    )),
    score = a_string, min_support = a_share, negations = a_flag,
    redundant = a_flag, adjust = some_text,
    verdicts = field(
      "list",
      holds = ~ own_bases_suit(., bases, max_order),
      optional = ~ all(bases %in% named_bases)
    ),
    direction = field(
      "character", 1, ~ . %in% c("both", "higher", "lower"),
      since = 2L, before = ~"both"
    ),
    positive = field("character", 1, ~ . %in% outcome$classes, optional = TRUE),
    is_part = field("logical", 1, optional = TRUE),
    permutations = field(
      number_types, 1, ~ (. > 0) == !is.null(statistics$p_value),
      optional = ~ is.null(statistics$p_value)
    )
  )),
  notes = record(notes_shape),
  trace = record(optional = TRUE, list(
    conditions = field("character"),
    parent = field(
      "integer", ~ status$nodes, ~ is_child_first(., .),
      na = TRUE
    ),
    bit = field("integer", ~ length(parent), ~ . %in% 0:1),
    digit = field("integer", ~ length(parent), ~ . %in% seq_along(conditions)),
    basis = field("character", ~ length(parent), ~ . %in% rule_bases),
    target = field(
      "integer", ~ length(parent), ~ . %in% seq_len(total_count(outcome))
    ),
    bound = field("double", ~ length(parent)),
    bound_0 = field("double", ~ length(parent)),
    bound_1 = field("double", ~ length(parent)),
    found_0 = field("logical", ~ length(parent)),
    found_1 = field("logical", ~ length(parent))
  )),
  origin = record(optional = TRUE, list(
    outcome = nullable(some_code), roles = some_roles,
    scope = field("list", holds = ~ is_scope(.))
  )),
  trained_on = nullable(from = 2L, record(list(
    fingerprint = record(fingerprint_shape),
    with_incomplete = record(fingerprint_shape, optional = TRUE)
  )))
))

own_bases_suit <- function(verdicts, bases, max_order) {
  c(
    identical(names(verdicts), setdiff(bases, named_bases)),
    lengths(verdicts) >= max_order, vapply(verdicts, are_verdicts, NA)
  )
}

# Subgroups: see subgroups-find.R.

subgroups_shape <- search_shape
subgroups_shape$statistics$fields$p_value$optional <- FALSE
subgroups_shape$statistics$fields$mean_true$na <- FALSE
subgroups_shape$statistics$fields$mean_false$na <- FALSE
subgroups_shape$statistics$fields$n_true$na <- FALSE
subgroups_shape$statistics$fields$step <-
  field("integer", ~ length(score), ~ . >= 1L & . <= data$rows)
subgroups_shape$status$fields$permutations_stopped <- NULL
subgroups_shape$settings$fields$permutations <- NULL
subgroups_shape$settings$fields$alpha <- a_share

# Interactions: see interact-find.R.

interactions_shape <- c(result_shape, list(
  data = record(search_shape$data$fields[c("rows", "columns", "outcome_mean")]),
  settings = record(list(
    order = field(number_types, 1, ~ . %in% 2:3), clump = a_share,
    adjust = nullable(some_text), refitted = a_count
  )),
  statistics = record(list(
    statistic = field("double", ~ length(rules$order), ~ . >= 0),
    df = field("double", ~ length(statistic), ~ . >= 1),
    log_p = field("double", ~ length(statistic), ~ . <= 0),
    n = field("double", ~ length(statistic), ~ . >= 1),
    target = field(
      "integer", ~ length(statistic), ~ . >= 1L & . <= total_count(outcome)
    )
  )),
  cells = field("list", ~ length(rules$order), each = record(list(
    labels = field(
      "list", ~ settings$order, ~ c(lengths(.) > 1, nzchar(rlang::names2(.))),
      each = field("character")
    ),
    n = field("double", ~ prod(lengths(labels)), ~ is.finite(.) & . >= 0),
    mean = field("double", ~ length(n), ~ is.finite(.) | n == 0, na = TRUE)
  ))),
  status = record(list(
    finished = a_flag, tests = a_count, untested = a_count, seconds = a_number,
    doubtful = field("list", each = field("character"))
  ))
))
