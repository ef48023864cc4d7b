# The shape of each class that users save; field() in saved-open.R explains the
# notation. What the fields mean is told where each class is made.

numbers <- c("integer", "double")
code_types <- c("symbol", "language")
a_number <- field(numbers, 1, ~ is.finite(.))
a_limit <- field(numbers, 1, ~ . >= 0)
a_share <- field(numbers, 1, ~ . >= 0 && . <= 1)
a_count <- field(numbers, 1, ~ is.finite(.) && . >= 0)
a_flag <- field("logical", 1)
a_string <- field("character", 1)
a_version <- field(numbers, 1, ~ is.finite(.) && . >= 1 && . == trunc(.))
some_text <- field("character", optional = TRUE)
a_total_weight <- nullable(field(numbers, 1, ~ . > 0), from = 2L)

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

# An encoder: see encode-fit.R.

encoder_shape <- c(tables_shape, list(notes = record(notes_shape)))
encoder_shape$conditions$fields$opposite <-
  field("list", ~ length(column), ~ holds_only(., is_text))

# A search result: see search-find.R.

a_statistic <- field("double", ~ length(rules$order), na = TRUE)

search_shape <- list(
  format_version = a_version,
  rules = record(rules_shape),
  outcome = record(outcome_shape),
  data = record(list(
    rows = a_count, weight = a_total_weight, columns = a_count,
    conditions = a_count,
    outcome_mean = field(
      numbers, ~ total_count(outcome),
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
    exact = a_flag, exact_order = field(numbers, 1, ~ . >= -1),
    bound = field(numbers, 1, na = TRUE), nodes = a_count, seconds = a_number,
    permutations_stopped = field(
      numbers, 1, ~ . >= 0,
      when = ~ !is.null(statistics$p_value)
    )
  )),
  settings = record(list(
    top = a_count, bases = field("character", holds = ~ length(.) > 0),
    min_order = a_count,
    max_order = field(numbers, 1, ~ c(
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
      numbers, 1, ~ (. > 0) == !is.null(statistics$p_value),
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
)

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

interactions_shape <- list(
  format_version = a_version,
  rules = record(rules_shape),
  outcome = record(outcome_shape),
  data = record(search_shape$data$fields[c("rows", "columns", "outcome_mean")]),
  settings = record(list(
    order = field(numbers, 1, ~ . %in% 2:3), clump = a_share,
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
)

# A model: see model-object.R.

some_measures <- field(
  "double",
  holds = ~ !is.null(names(.)), na = TRUE, optional = TRUE
)

origin_shape <- list(
  outcome = nullable(some_code),
  columns = nullable(field("character", holds = ~ nzchar(.))),
  computed = nullable(field("list", each = some_code)),
  right = field(code_types, when = ~ is.null(columns)),
  width = a_count,
  offsets = nullable(field("list", each = some_code)),
  arguments = field("list"),
  scope = field("list", holds = ~ is_scope(.)),
  roles = some_roles,
  code = field("list", each = some_code)
)

model_shape <- list(
  format_version = a_version,
  rules = record(rules_shape),
  outcome = record(outcome_shape),
  link = record(list(
    name = field("character", 1, ~ . %in% outcome_family(outcome)$links),
    scale = field(numbers, 1, ~ is.finite(.) && . > 0)
  )),
  intercept = field(numbers, ~ total_count(outcome), ~ is.finite(.)),
  coefficients = field(
    numbers, ~ c(length(rules$order), length(intercept)), ~ is.finite(.)
  ),
  support = field(
    "double", ~ length(rules$order),
    ~ rules$basis %in% unbounded_bases | (. >= 0 & . <= 1),
    na = TRUE
  ),
  importance = field(numbers, ~ dim(coefficients), ~ is.finite(.) & . >= 0),
  learner = a_string,
  settings = field("list"),
  exact = a_flag,
  fit = nullable(record(list(
    rows = a_count, weight = a_total_weight, training = some_measures,
    baseline = some_measures, validation = some_measures,
    teacher = some_measures,
    deviance = field("double", 1, na = TRUE, optional = TRUE),
    mean_offset = field(
      "double", 1, ~ . == 0 || !is.null(outcome$offset),
      optional = ~ is.null(outcome$offset)
    )
  ))),
  hazard = record(when = ~ !outcome_family(outcome)$has_intercept, list(
    centre = a_number, time = field("double", holds = ~ !is.unsorted(.)),
    cumulative = field("double", ~ length(time), ~ !is.unsorted(c(0, .)))
  )),
  origin = record(
    origin_shape,
    holds = ~ length(.$offsets) == 0 || !is.null(outcome$offset),
    optional = TRUE
  ),
  notes = nullable(record(notes_shape)),
  queries = nullable(field(
    numbers, 1, ~ . >= 0 && !is.null(rules$columns$position)
  )),
  surrogate = record(when = ~ is_surrogate(learner), list(
    r_squared = field("double", 1, ~ . <= 1), held_out = a_count,
    std_error = field("double", 2, ~ . >= 0)
  )),
  check = record(optional = ~ is.null(queries) || is_surrogate(learner), list(
    error = a_limit, bound = a_limit, queries = a_count, epsilon = a_share,
    delta = a_share
  )),
  inputs = field(c(numbers, "character"), optional = TRUE),
  kept = field(
    "logical", ~ length(support),
    since = 2L, before = ~ logical(length(support))
  ),
  means = field(
    "double", ~ length(support),
    ~ is.finite(.) & (rules$basis == "linear" | are_shares(.)),
    since = 2L, before = ~ replace(support, is.na(support), 0)
  ),
  factor_means = field(
    "double", ~ count_factor_means(rules), ~ is.finite(.),
    since = 2L, before = ~ double(count_factor_means(rules))
  ),
  column_spread = field(
    "double", ~ length(rules$columns$name), ~ is.finite(.) & . >= 0,
    since = 2L, before = ~ shared_importance(rules, importance)
  ),
  trained_on = nullable(from = 2L, record(list(
    fingerprint = record(fingerprint_shape),
    mean_true = field("double", ~ dim(coefficients), na = TRUE),
    low = field("double", ~ length(column_spread), na = TRUE),
    high = field("double", ~ length(low), na = TRUE),
    is_whole = field("logical", ~ length(low)),
    present = field("double", ~ length(low), ~ are_shares(.)),
    quantiles = field(
      "double", ~ c(length(quantile_shares), length(low)),
      na = TRUE
    )
  ))),
  path = record(optional = TRUE, list(
    rules = field("integer", holds = ~ . >= 0L & . <= length(kept)),
    score = field("double", ~ length(rules), na = TRUE),
    measure = field("character", 1, ~ . %in% names(measure_words)),
    teacher = field("double", 1, na = TRUE)
  ))
)

# A scorecard: see scorecard-object.R.

scorecard_shape <- list(
  format_version = a_version,
  rules = record(rules_shape, holds = ~ !.$basis %in% number_bases),
  outcome = record(outcome_shape, holds = ~ .$type %in% scored_outcomes),
  intercept = field(numbers, 1, ~ is.finite(.) && . == trunc(.)),
  coefficients = field(
    numbers, ~ length(rules$order), ~ is.finite(.) & . == trunc(.)
  ),
  scaling = record(list(
    points = field(numbers, 1, ~ abs(.) <= most_points),
    odds = field(numbers, 1, ~ is.finite(.) && . > 0),
    pdo = field(numbers, 1, ~ . > 0 && . <= most_points)
  )),
  error = a_count,
  usual_error = a_count
)

# The stability of a model: see stability-result.R.

stability_shape <- c(model_shape[c("format_version", "outcome", "link")], list(
  times = a_count,
  unit = field("character", 1, ~ . %in% c("rows", "groups")),
  rows = a_count,
  weight = a_total_weight,
  columns = record(list(
    column = field("character"),
    share = field("double", ~ length(column), ~ are_shares(.)),
    importance = field("double", ~ length(column), ~ are_shares(.)),
    in_model = field("logical", ~ length(column))
  )),
  effects = field("list", optional = ~ length(columns$column) == 0, holds = ~ c(
    is_frame_of(., c("value", "effect", "low", "high")),
    c("column", "type", "level") %in% names(.), .$column %in% columns$column
  ))
))

# A validation: see validate-result.R.

validation_shape <- list(
  format_version = a_version,
  outcome = record(outcome_shape),
  pooled = field("double", holds = ~ !is.null(names(.)), na = TRUE),
  folds = field("list", holds = ~ is_frame_of(., c(
    "repetition", "fold", "rows", names(pooled), "rules", "seconds"
  ))),
  predictions = field("list", holds = ~ c(
    is_frame_of(., c("repetition", "fold", "row", "weight")),
    !outcome_family(outcome)$has_classes || has_class_columns(., outcome)
  )),
  baseline = nullable(field("double", ~ length(pooled), na = TRUE), from = 2L),
  exact = field("logical"),
  learner = nullable(a_string),
  rows = a_count,
  weight = a_total_weight
)

# Genotypes: see genotypes-object.R.

genotypes_shape <- list(
  format_version = a_version,
  size = field("integer", 2, ~ . >= 0L),
  calls = field("raw", ~ c(ceiling(size[[1]] / 4), size[[2]])),
  people = field("list", holds = ~ has_ids(., size[[1]])),
  variants = record(holds = ~ has_ids(., size[[2]]), list(
    id = field("character", holds = ~ nzchar(.)),
    allele1 = field("character", ~ length(id), na = TRUE),
    allele2 = field("character", ~ length(id), na = TRUE)
  ))
)

# A spectrum: see spectrum-object.R.

spectrum_shape <- list(
  format_version = a_version,
  inputs = field("character"),
  p = field("double", ~ length(inputs), ~ . > 0 & . < 1),
  reader = nullable(
    record(rules_shape, holds = ~ length(.$order) == length(inputs))
  ),
  by_position = a_flag,
  dense = field("double", ~ 2^length(inputs), optional = TRUE),
  terms = record(when = ~ is.null(dense), list(
    estimate = field("double", holds = ~ is.finite(.)),
    order = field("integer", ~ length(estimate), ~ . %in% 0:length(inputs)),
    input = field(
      "integer", ~ sum(as.double(order)), ~ . >= 1L & . <= length(inputs)
    )
  )),
  noise = a_count,
  threshold = a_count,
  exact = a_flag,
  subject = a_string,
  notes = field("character"),
  thinned = field("logical", 1, since = 2L, before = ~ threshold > 0),
  estimated = field(
    "logical", 1,
    since = 2L, before = ~ any(startsWith(notes, "The table is incomplete"))
  ),
  dependent = field("character", since = 2L, before = ~ as.character(
    if (startsWith(subject, "a model of")) dependent_columns(reader)
  )),
  payoff = nullable(from = 2L, record(list(
    shift = field("double", 1, ~ . %in% c(0, 0.5)),
    times = field("double", 1, ~ abs(.) %in% c(0.5, 1)),
    words = field("character")
  )))
)

# Shapley values, with their attribute `about`: see shapley-values.R.

shapley_shape <- list(
  format_version = a_version,
  index = field("character", 1, ~ . %in% c("shapley", "banzhaf")),
  subject = a_string,
  notes = field("character"),
  ends = field("double", 2),
  term = field("character"),
  order = field(numbers, ~ length(term), ~ . >= 1),
  estimate = field(numbers, ~ length(term), ~ is.finite(.)),
  std.error = field(numbers, ~ length(term), ~ . >= 0, optional = TRUE)
)

# A Boolean function: see bool-function.R, and the files that it points to.

program_shape <- list(
  kind = field("integer", holds = ~ c(length(.) > 0, . %in% gate_codes)),
  arity = field(
    "integer", ~ length(kind),
    ~ . >= 0L & (kind != gate_codes[["if"]] | . == 3L) &
      (kind != gate_codes[["count"]] | . %% 2L == 1L)
  ),
  operand = field(
    "integer", ~ sum(as.double(arity)),
    ~ . != 0L & abs(.) < length(inputs) + rep(seq_along(arity), arity)
  )
)

# Any function but a tree, and so what a tree's nodes hold.
# upgrade_arithmetic() makes formulas of the last two.
leaf_kinds <- c("formula", "table", "box", "circuit", "comparison", "addition")

leaf_shape <- list(
  format_version = a_version,
  kind = field("character", 1, ~ . %in% leaf_kinds),
  inputs = field("character", holds = ~ c(
    !anyDuplicated(.),
    !kind %in% c("comparison", "addition") || length(.) %% 2 == 0
  )),
  is_logical = field(
    "logical", 1, ~ !is.na(.) || kind %in% c("box", "tree"),
    na = TRUE
  ),
  by_position = a_flag,
  program = record(program_shape, when = ~ kind == "formula"),
  arithmetic = record(
    list(
      norm = field(numbers, 1, ~ . >= 1 && . <= length(inputs) / 2 + 1),
      words = field("character", 2)
    ),
    optional = TRUE
  ),
  values = field(
    c("logical", "double"), ~ 2^length(inputs),
    when = ~ kind == "table"
  ),
  fun = field(c("closure", "builtin", "special"), when = ~ kind == "box"),
  asked = field("character", ~ length(inputs), when = ~ kind == "box"),
  id = field("character", 1, when = ~ kind == "box"),
  bit = field(
    "integer", 1, ~ . >= 0L && . <= length(inputs) / 2,
    when = ~ kind == "addition"
  ),
  reads = field(
    "integer",
    holds = ~ c(length(.) <= most_circuit_inputs, . %in% seq_along(inputs)),
    when = ~ kind == "circuit"
  ),
  parities = field(
    "integer",
    holds = ~ . >= 0L & . < 2^length(reads), when = ~ kind == "circuit"
  ),
  weights = field(
    "double", ~ length(parities), ~ is.finite(.),
    when = ~ kind == "circuit"
  ),
  size = field(
    numbers, 1, ~ . >= 1 && . <= 1 + length(parities) * length(reads),
    when = ~ kind == "circuit"
  ),
  threshold = field(
    numbers, 1, ~ . == sum(weights) %/% 2 + 1,
    when = ~ kind == "circuit"
  )
)
attr(leaf_shape, "upgrade") <- upgrade_arithmetic

a_child <- field(
  "integer", ~ length(test),
  ~ c(is_child_first(., test), is.na(.) == is.na(test)),
  na = TRUE
)

nodes_shape <- list(
  test = field(
    "integer",
    holds = ~ c(length(.) > 0, is_child_first(., .)), na = TRUE
  ),
  if_true = a_child,
  if_false = a_child,
  depth = field("integer", ~ length(test), ~ . >= 0L & . <= most_tree_depth),
  fun = field(
    "list", ~ length(test),
    ~ c((lengths(.) > 0) == is.na(test), pluck_each(., "inputs") %in% inputs),
    each = record(leaf_shape, optional = TRUE)
  ),
  # A function's key covers its format.
  key = field(
    "character", ~ length(test),
    since = 2L, before = ~ node_keys(fun, test, if_true, if_false)
  )
)

split_shape <- list(
  code = field(c("symbol", "language")),
  levels = some_text,
  threshold = field("double", 1, when = ~ is.null(levels))
)

route_shape <- list(
  value = a_flag,
  splits = field("list", each = record(c(split_shape, list(
    name = a_string,
    others = field("character", when = ~ !is.null(levels)),
    to = field("integer", 2, ~ . >= 1L)
  )))),
  otherwise = nullable(field("integer", 1, ~ . >= 1L), from = 2L)
)

function_shape <- c(leaf_shape, list(
  nodes = record(nodes_shape, when = ~ kind == "tree"),
  splits = field(
    "list",
    each = record(split_shape), when = ~ kind == "tree", optional = TRUE,
    named = 1L
  ),
  routes = field(
    "list",
    holds = ~ c(routes_lead_on(.), routes_decide(., inputs, splits)),
    each = record(route_shape), optional = TRUE
  ),
  positive = field(
    "character", 1, ~ !is.null(routes),
    optional = ~ is.null(routes)
  )
))
function_shape$kind$holds <- ~ . %in% c(leaf_kinds, "tree")
attr(function_shape, "upgrade") <- upgrade_arithmetic

# For a tree that becomes part of another: opening all of its functions at each
# step would make a tall tree slow to build. The whole is opened when used.
subtree_shape <- function_shape
subtree_shape$nodes$fields$fun <- field("list", ~ length(test))

saved_shapes <- list(
  packed_genotypes = genotypes_shape,
  bool_encoder = encoder_shape, basis_search = search_shape,
  basis_scorecard = scorecard_shape,
  basis_subgroups = subgroups_shape, basis_interactions = interactions_shape,
  basis_model = model_shape, basis_validation = validation_shape,
  fourier_spectrum = spectrum_shape, bool_function = function_shape,
  basis_stability = stability_shape
)
