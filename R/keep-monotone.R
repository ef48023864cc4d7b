# `monotone`: the columns with which a model's link may only rise, or only fall.

# Gives -1, 0 or 1 for each predictor, by name.
read_monotone <- function(monotone, predictors) {
  signs <- stats::setNames(integer(length(predictors$name)), predictors$name)
  if (is.null(monotone)) {
    return(signs)
  }
  is_sound <- is.numeric(monotone) && rlang::is_dictionaryish(monotone) &&
    all(monotone %in% -1:1)
  if (!is_sound) {
    stop_boolspec(c(
      "{.arg monotone} must be a vector that names each column once, with 1
       where the link may only rise and -1 where it may only fall.",
      i = "For example, {.code monotone = c(age = 1, income = -1)}."
    ))
  }
  column <- match_predictors(names(monotone), predictors, "monotone")
  sources <- source_columns(predictors)
  for (j in column[monotone != 0]) {
    check_has_order(predictors$name[[j]], predictors$type[[j]])
    check_read_once(j, sources, predictors$name)
  }
  replace(signs, column, as.integer(monotone))
}

# For each predictor, the columns of the data that it is made from.
source_columns <- function(predictors) {
  sources <- as.list(predictors$name)
  computed <- lengths(predictors$term) > 0
  sources[computed] <- lapply(predictors$term[computed], `[[`, "inputs")
  sources
}

check_has_order <- function(name, type) {
  if (type == "nominal") {
    stop_boolspec(c(
      "{.arg monotone} names {.var {name}}, which is text or an unordered
       factor, and so has no direction.",
      i = "Put its levels in order with {.fn ordered}, or leave it out."
    ))
  }
}

check_read_once <- function(j, sources, names) {
  reader <- rep.int(seq_along(sources), lengths(sources))
  others <- setdiff(reader[unlist(sources) %in% sources[[j]]], j)
  if (length(others) > 0) {
    stop_boolspec(c(
      "{.arg monotone} can't hold for {.var {names[[j]]}}, because
       {some_of(names[others])} changes with it.",
      i = "Leave one of them out of the formula."
    ))
  }
}

# A trend of this many standard errors is no accident.
plain_trend <- 4

# The fit would just leave such a column flat. The usual cause is a positive
# class other than the one that the user had in mind.
note_contrary <- function(monotone, input, special) {
  bound <- which(monotone != 0)
  if (length(bound) == 0) {
    return()
  }
  read <- read_responses(input)
  null <- fit_terms(read$responses[[1]], read$offset)
  trends <- vapply(bound, function(j) {
    x <- bare_numbers(predictor_column(input$predictors, j))
    rank_trend(replace(x, x %in% special[[names(monotone)[[j]]]], NA), null)
  }, 0)
  contrary <- names(which(trends * monotone[bound] < -plain_trend))
  outcome <- input$outcome
  if (length(contrary) > 0) {
    inform_boolspec(c(
      "Taken alone, {some_of(contrary)} plainly {cli::qty(length(contrary))}
       move{?s/} {outcome_family(outcome)$effect(family_link(outcome))} in a
       direction that {.arg monotone} forbids, so the model may lose a slope.",
      i = if (is.null(outcome$positive)) {
        "Check the signs."
      } else {
        "The signs are for the positive class, {quoted(outcome$positive)}. Turn
         them, or name the other class as {.arg positive}."
      }
    ))
  }
}

# The score statistic for adding the ranks of `x` to a fit from fit_terms().
rank_trend <- function(x, fit) {
  at <- which(!is.na(x))
  ranks <- rank(x[at]) - (length(at) + 1) / 2
  ranks <- ranks - stats::weighted.mean(ranks, fit$curvature[at])
  sum(ranks * fit$gradient[at]) / sqrt(sum(ranks^2 * fit$curvature[at]))
}

# For each kept rule, the sign that its coefficient must have, or 0 for any.
kept_signs <- function(rules, monotone, predictors) {
  conditions <- rules$conditions
  pull <- column_pulls(rules$columns, monotone, predictors)[conditions$column]
  at <- which(!pull %in% 0)
  pull[at] <- pull[at] * vapply(at, condition_direction, 0, rules)
  signs <- vapply(split_runs(rules$condition, rules$order), function(own) {
    product_sign(pull[own], conditions$operator[own] == "linear")
  }, 0)
  if (anyNA(signs)) {
    stop_boolspec(c(
      "{.arg monotone} can't hold with the kept term
       {.code {rules_text(rules)[is.na(signs)][[1]]}}, which could both raise
       and lower the link.",
      i = "On such a column keep the number itself, a ramp or a one-sided
           comparison, and multiply it by no other number."
    ))
  }
  as.integer(signs)
}

# The way that the link must go with each of `columns`: 0 if it is free, and NA
# if it is made from a monotone column in a way that is not known to rise.
column_pulls <- function(columns, monotone, predictors) {
  bound <- monotone[monotone != 0]
  held <- unlist(source_columns(predictors)[monotone != 0])
  sources <- source_columns(columns)
  vapply(seq_along(columns$name), function(j) {
    name <- c(columns$name[[j]], rising_argument(columns$term[[j]]$code))
    own <- bound[names(bound) %in% name]
    c(own, if (any(sources[[j]] %in% held)) NA else 0)[[1]]
  }, 0)
}

rising_functions <- c("log", "log2", "log10", "log1p", "sqrt", "exp", "I")

rising_argument <- function(code) {
  if (rlang::is_call(code, rising_functions, n = 1)) term_name(code[[2]])
}

# 1 if a condition never falls as its column rises, and -1 if it never rises. 0
# if it is the same for all amounts, and NA if it does both.
condition_direction <- function(i, rules) {
  own <- take(rules$conditions, i)
  column <- take(rules$columns, own$column)
  if (length(own$labels[[1]]) > 0) {
    inside <- column$levels[[1]] %in% own$labels[[1]]
    steps <- diff(inside != (own$operator == "!="))
    is_one_sided <- column$type == "ordered" && sum(steps != 0) == 1
    return(if (is_one_sided) sum(steps) else NA_real_)
  }
  switch(own$operator,
    ramp = sign(own$to - own$threshold),
    "==" = ,
    "!=" = if (own$threshold %in% column$special[[1]]) 0 else NA_real_,
    operator_directions[[own$operator]]
  )
}

operator_directions <- c(
  ">" = 1, ">=" = 1, "true" = 1, "linear" = 1, "<" = -1, "<=" = -1,
  "false" = -1, "is.na" = 0, "!is.na" = 0
)

# A linear factor may be negative, and would then turn the others round.
product_sign <- function(pulls, is_linear) {
  bound <- which(!pulls %in% 0)
  if (length(bound) == 0) {
    return(0)
  }
  turns <- any(is_linear) && length(union(bound, which(is_linear))) > 1
  if (turns || length(unique(pulls[bound])) > 1) NA_real_ else pulls[bound][[1]]
}
