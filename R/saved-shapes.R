# The shape of each class that users save; field() in saved-open.R explains the
# notation. What the fields mean is told where each class is made.

numbers <- c("integer", "double")
code_types <- c("symbol", "language")
a_number <- field(numbers, 1)
a_count <- field(numbers, 1, ~ is.finite(.) && . >= 0)
a_flag <- field("logical", 1)
a_string <- field("character", 1)
a_version <- field(numbers, 1, ~ is.finite(.) && . >= 1 && . == trunc(.))
some_text <- field("character", optional = TRUE)
a_total_weight <- field(numbers, 1, ~ . > 0, optional = TRUE)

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
    "list", ~ length(order), ~ lengths(.) == 0,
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
  offset = record(optional = TRUE, list(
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
  statistics = record(list(
    score = a_statistic, gain = a_statistic, support = a_statistic,
    mean_true = a_statistic, mean_false = a_statistic,
    target = field(
      "integer", ~ length(score), ~ . >= 1L & . <= total_count(outcome)
    ),
    p_value = field(
      "double", ~ length(score), ~ . >= 0 & . <= 1,
      optional = TRUE
    )
  )),
  status = record(list(
    exact = a_flag, exact_order = a_number,
    bound = field(numbers, 1, na = TRUE), nodes = a_count, seconds = a_number,
    permutations_stopped = field(
      numbers, 1,
      when = ~ !is.null(statistics$p_value)
    )
  )),
  settings = record(list(
    bases = field("character"), min_order = a_number, max_order = a_number,
    score = a_string, min_support = a_number, negations = a_flag,
    redundant = a_flag, adjust = some_text,
    permutations = field(numbers, 1, when = ~ !is.null(statistics$p_value))
  )),
  data = record(list(
    rows = a_count, weight = a_total_weight, columns = a_count,
    conditions = a_count, outcome_mean = field(numbers, ~ total_count(outcome))
  )),
  notes = record(notes_shape)
)

# A model: see model-object.R.

some_measures <- field(
  "double",
  holds = ~ !is.null(names(.)), na = TRUE, optional = TRUE
)

some_code <- field(code_types, optional = TRUE)

origin_shape <- list(
  outcome = some_code,
  columns = field("character", holds = ~ nzchar(.), optional = TRUE),
  computed = field("list", each = some_code, optional = TRUE),
  right = field(code_types, when = ~ is.null(columns)),
  width = a_count,
  offsets = field("list", each = some_code, optional = TRUE),
  arguments = field("list"),
  roles = field(
    "list",
    holds = ~ rlang::names2(.) %in% role_names,
    each = record(list(code = some_code, in_data = a_flag))
  ),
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
  fit = record(optional = TRUE, list(
    rows = a_count, weight = a_total_weight, training = some_measures,
    baseline = some_measures, validation = some_measures,
    teacher = some_measures,
    deviance = field("double", 1, na = TRUE, optional = TRUE),
    mean_offset = field("double", 1, when = ~ !is.null(outcome$offset))
  )),
  hazard = record(when = ~ !outcome_family(outcome)$has_intercept, list(
    centre = a_number, time = field("double", holds = ~ !is.unsorted(.)),
    cumulative = field("double", ~ length(time), ~ . >= 0)
  )),
  origin = record(origin_shape, optional = TRUE),
  notes = record(notes_shape, optional = TRUE),
  queries = field(numbers, 1, optional = TRUE),
  check = record(optional = TRUE, list(
    error = a_number, queries = a_count, epsilon = a_number, delta = a_number
  )),
  inputs = field(c(numbers, "character"), optional = TRUE),
  kept = field(
    "logical", ~ length(support),
    since = 2L, before = ~ logical(length(support))
  ),
  means = field(
    "double", ~ length(support), ~ is.finite(.),
    since = 2L, before = ~ replace(support, is.na(support), 0)
  ),
  factor_means = field(
    "double", ~ length(column_factors(rules)$rule), ~ is.finite(.),
    since = 2L, before = ~ double(length(column_factors(rules)$rule))
  ),
  column_spread = field(
    "double", ~ length(rules$columns$name), ~ is.finite(.) & . >= 0,
    since = 2L, before = ~ shared_importance(rules, importance)
  )
)

# A validation: see validate-result.R.

validation_shape <- list(
  format_version = a_version,
  outcome = record(outcome_shape),
  pooled = field("double", holds = ~ !is.null(names(.)), na = TRUE),
  folds = field("list", holds = ~ is_frame_of(., c(
    "repetition", "fold", "rows", names(pooled), "rules", "seconds"
  ))),
  predictions = field("list", holds = ~ is_frame_of(., c("row", "weight"))),
  baseline = field("double", ~ length(pooled), na = TRUE, optional = TRUE),
  exact = field("logical"),
  learner = field("character", 1, optional = TRUE),
  rows = a_count,
  weight = a_total_weight
)

# A spectrum: see spectrum-object.R.

spectrum_shape <- list(
  format_version = a_version,
  inputs = field("character"),
  p = field("double", ~ length(inputs), ~ . > 0 & . < 1),
  reader = record(
    rules_shape,
    holds = ~ length(.$order) == length(inputs), optional = TRUE
  ),
  by_position = a_flag,
  dense = field("double", ~ 2^length(inputs), optional = TRUE),
  terms = record(when = ~ is.null(dense), list(
    estimate = field("double"),
    order = field("integer", ~ length(estimate), ~ . %in% 0:length(inputs)),
    input = field(
      "integer", ~ sum(as.double(order)), ~ . >= 1L & . <= length(inputs)
    )
  )),
  noise = a_number,
  threshold = a_number,
  exact = a_flag,
  subject = a_string,
  notes = some_text
)

# A Boolean function: see bool-function.R, and the files that it points to.

program_shape <- list(
  kind = field("integer", holds = ~ c(length(.) > 0, . %in% gate_codes)),
  arity = field(
    "integer", ~ length(kind),
    ~ . >= 0L & (kind != gate_codes[["if"]] | . == 3L)
  ),
  operand = field(
    "integer", ~ sum(as.double(arity)),
    ~ . != 0L & abs(.) < length(inputs) + rep(seq_along(arity), arity)
  )
)

# Any function but a tree, and so what a tree's nodes hold.
leaf_kinds <- c("formula", "table", "box", "comparison", "addition", "circuit")

leaf_shape <- list(
  format_version = a_version,
  kind = field("character", 1, ~ . %in% leaf_kinds),
  inputs = field("character", holds = ~ c(
    !anyDuplicated(.),
    !kind %in% c("comparison", "addition") || length(.) %% 2 == 0
  )),
  is_logical = field("logical", 1, na = TRUE),
  by_position = a_flag,
  program = record(program_shape, when = ~ kind == "formula"),
  values = field(
    c("logical", "double"), ~ 2^length(inputs),
    when = ~ kind == "table"
  ),
  fun = field(c("closure", "builtin", "special"), when = ~ kind == "box"),
  asked = field("character", ~ length(inputs), when = ~ kind == "box"),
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
  size = field(numbers, 1, when = ~ kind == "circuit"),
  threshold = field(numbers, 1, when = ~ kind == "circuit")
)

a_child <- field("integer", ~ length(test), ~ precede(., test), na = TRUE)

nodes_shape <- list(
  test = field("integer", holds = ~ c(length(.) > 0, precede(., .)), na = TRUE),
  if_true = a_child,
  if_false = a_child,
  depth = field("integer", ~ length(test), ~ . >= 0L),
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
    others = field("character", when = ~ !is.null(levels)),
    to = field("integer", 2, ~ . >= 1L)
  )))),
  otherwise = field("integer", 1, ~ . >= 1L, optional = TRUE)
)

function_shape <- c(leaf_shape, list(
  nodes = record(nodes_shape, when = ~ kind == "tree"),
  splits = field("list", each = record(split_shape), optional = TRUE),
  routes = field(
    "list",
    holds = ~ routes_lead_on(.), each = record(route_shape), optional = TRUE
  )
))
function_shape$kind$holds <- ~ . %in% c(leaf_kinds, "tree")

# For a tree that becomes part of another: opening all of its functions at each
# step would make a tall tree slow to build. The whole is opened when used.
subtree_shape <- function_shape
subtree_shape$nodes$fields$fun <- field("list", ~ length(test))

saved_shapes <- list(
  bool_encoder = encoder_shape, basis_search = search_shape,
  basis_model = model_shape, basis_validation = validation_shape,
  fourier_spectrum = spectrum_shape, bool_function = function_shape
)
