# The shapes of models, and of what is made from them.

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
  outside = nullable(field("character")),
  open = nullable(record(list(count = a_count, unused = field("character")))),
  roles = some_roles,
  code = field("list", each = some_code)
)

model_shape <- c(result_shape, list(
  link = record(list(
    name = field("character", 1, ~ . %in% outcome_family(outcome)$links),
    scale = field(number_types, 1, ~ is.finite(.) && . > 0)
  )),
  intercept = field(number_types, ~ total_count(outcome), ~ is.finite(.)),
  coefficients = field(
    number_types, ~ c(length(rules$order), length(intercept)), ~ is.finite(.)
  ),
  support = field(
    "double", ~ length(rules$order),
    ~ rules$basis %in% unbounded_bases | (. >= 0 & . <= 1),
    na = TRUE
  ),
  importance = field(
    number_types, ~ dim(coefficients), ~ is.finite(.) & . >= 0
  ),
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
    number_types, 1, ~ . >= 0 && !is.null(rules$columns$position)
  )),
  surrogate = record(when = ~ is_surrogate(learner), list(
    r_squared = field("double", 1, ~ . <= 1), held_out = a_count,
    std_error = field("double", 3, ~ . >= 0), ends = field("double", 2)
  )),
  check = record(optional = ~ is.null(queries) || is_surrogate(learner), list(
    error = a_limit, bound = a_limit, queries = a_count, epsilon = a_share,
    delta = a_share
  )),
  inputs = field(c(number_types, "character"), optional = TRUE),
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
))

# A scorecard: see scorecard-object.R.

scorecard_shape <- list(
  format_version = a_version,
  rules = record(rules_shape, holds = ~ !.$basis %in% number_bases),
  outcome = record(outcome_shape, holds = ~ .$type %in% scored_outcomes),
  intercept = field(number_types, 1, ~ is.finite(.) && . == trunc(.)),
  coefficients = field(
    number_types, ~ length(rules$order), ~ is.finite(.) & . == trunc(.)
  ),
  scaling = record(list(
    points = field(number_types, 1, ~ abs(.) <= most_points),
    odds = field(number_types, 1, ~ is.finite(.) && . > 0),
    pdo = field(number_types, 1, ~ . > 0 && . <= most_points)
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

is_frame_of <- function(x, names) {
  is.data.frame(x) && all(names %in% names(x)) &&
    all(vapply(x[names], is.numeric, NA))
}

has_class_columns <- function(predictions, outcome) {
  names <- prediction_names(outcome$classes)
  is_frame_of(predictions, names[-1]) &&
    is.factor(predictions[["observed"]]) && is.factor(predictions[[names[[1]]]])
}
