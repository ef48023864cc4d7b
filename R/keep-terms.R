# `keep`: terms that the user forces into a model, coded as glm() codes them.

# Each is a dense column in every fit, so a factor of IDs must be stopped early.
most_kept <- 1000L
# That of lm(), for a term that others span.
span_tolerance <- 1e-7

# `input` is from read_family_input(), and `monotone` from read_monotone().
# Gives:
#   rules       a rule set
#   values      their values on the input's rows, one column a rule
#   sign        for each: the sign that `monotone` allows it, or 0 for any
#   predictors  their columns on those rows, which the input may lack
kept_rules <- function(keep, input, encoding, monotone) {
  table <- if (!is.null(input$data)) as_table(input$data, "data")
  layout <- kept_layout(keep, table)
  env <- environment(keep) %||% globalenv()
  variables <- lapply(layout$variables, read_kept, table, env)
  predictors <- kept_predictors(variables, table, input, env)
  columns <- kept_columns(predictors, encoding$special)
  tests <- lapply(variables, kept_conditions, predictors, columns)
  crossed <- crossed_rules(layout$terms, tests, columns, predictors$width)
  rules <- crossed$rules
  check_linear(rules, predictors, input, encoding$special)
  values <- rules_values_on(rules, predictors)
  at <- unspanned_terms(values, rules, crossed$is_added)
  sign <- kept_signs(rules, monotone, input$predictors)
  list(
    rules = forget_long_levels(rules_subset(rules, at)),
    values = values[, at, drop = FALSE], sign = sign[at],
    predictors = predictors
  )
}

# The code of the `variables`, and for each of the `terms` a number a variable:
# 0 if it is not in the term, 1 if it is, and 2 if its first level is too.
kept_layout <- function(keep, table) {
  keep <- keep %||% ~1
  if (!rlang::is_formula(keep, lhs = FALSE) || "." %in% all.vars(keep)) {
    stop_boolspec(
      "{.arg keep} must be a one-sided formula that names its terms, such as
       {.code ~ treatment + age}."
    )
  }
  keep[[2]] <- protect_sets(keep[[2]], table)
  terms <- with_context(stats::terms(keep), "keep")
  if (!is.null(attr(terms, "offset")) || attr(terms, "intercept") == 0) {
    stop_boolspec(c(
      "{.arg keep} can't hold an offset, or remove the intercept.",
      i = "An offset belongs in the model's own formula."
    ))
  }
  factors <- as.matrix(attr(terms, "factors"))
  used <- which(rowSums(factors) > 0)
  list(
    variables = as.list(attr(terms, "variables"))[used + 1],
    terms = lapply(seq_along(attr(terms, "term.labels")), function(k) {
      unname(factors[used, k])
    })
  )
}

# To terms(), `job %in% c("cook", "nurse")` would be one term nested in another.
protect_sets <- function(code, table) {
  if (rlang::is_call(code, "%in%", n = 2) && !reads_table(code[[3]], table)) {
    return(call("I", code))
  }
  if (rlang::is_call(code, c("+", "-", "*", ":", "/", "^", "("))) {
    code[-1] <- lapply(code[-1], protect_sets, table)
  }
  code
}

kept_predictors <- function(variables, table, input, env) {
  names <- vapply(variables, function(one) term_name(one$code), "")
  variables <- variables[!duplicated(names)]
  names <- unique(names)
  check_names(table$names[table$names %in% names])
  values <- lapply(variables, `[[`, "value")
  made <- list(
    values = values, names = names, width = input$predictors$width,
    rows = table$rows %||% max(lengths(values), input$kept)
  )
  predictors <- new_predictors(made, names)
  is_number <- predictors$type == "number"
  predictors$unit[is_number] <- counted_alleles(table, names[is_number])
  outcome <- all.vars(input$origin$outcome)
  predictors$term <- lapply(unname(variables), function(one) {
    new_term(one$code, one$value, table, env, outcome)
  })
  predictors <- code_text(predictors_rows(predictors, input$kept))
  check_text_columns(predictors, input)
  predictors
}

kept_columns <- function(predictors, special) {
  values <- predictors$values
  levels <- lapply(values, function(x) {
    if (is.factor(x)) levels(x)[tabulate(x, nlevels(x)) > 0]
  })
  codes <- lapply(predictors$name, function(name) special[[name]])
  new_columns(predictors, vapply(values, anyNA, NA), levels, codes)
}

# Each term is every product of one literal from each of its variables. `tests`
# has, for each variable, what kept_conditions() gives. Gives the `rules`, and
# for each whether it `is_added` for missing values.
crossed_rules <- function(terms, tests, columns, width) {
  tables <- lapply(tests, `[[`, "conditions")
  conditions <- Reduce(bind_tables, tables, new_conditions(integer(), ">"))
  before <- cumsum(c(0, lengths(lapply(tables, `[[`, "column"))))
  choices <- lapply(terms, function(roles) {
    lapply(which(roles > 0), function(v) {
      own <- c(if (roles[[v]] == 2) tests[[v]]$first, tests[[v]]$others)
      own + sign(own) * before[[v]]
    })
  })
  counts <- vapply(choices, function(own) prod(lengths(own)), 0)
  if (sum(counts) > most_kept) {
    stop_boolspec(c(
      "{.arg keep} makes {big_number(sum(counts))} terms, and the limit is
       {big_number(most_kept)}.",
      i = "Each level of a factor is a term: gather them into fewer."
    ))
  }
  literal <- unlist(lapply(choices, function(own) t(expand.grid(own))))
  order <- rep(lengths(choices), counts)
  operators <- split_runs(conditions$operator[abs(as.integer(literal))], order)
  basis <- vapply(operators, function(own) {
    intersect(c("linear", "ramp", "and"), c(own, "and"))[[1]]
  }, "", USE.NAMES = FALSE)
  encoder <- list(conditions = conditions, columns = columns, width = width)
  rules <- new_rule_set(encoder, basis, order, literal)
  # The levels are needed until the signs are known.
  rules$columns <- take(columns, match(rules$columns$name, columns$name))
  added <- lapply(seq_along(tests), function(v) tests[[v]]$added + before[[v]])
  owners <- rule_owners(rules)[literal %in% unlist(added)]
  list(rules = rules, is_added = seq_along(order) %in% owners)
}

check_linear <- function(rules, predictors, input, special) {
  conditions <- rules$conditions
  columns <- rules$columns
  sources <- source_columns(columns)
  for (j in unique(conditions$column[conditions$operator == "linear"])) {
    name <- columns$name[[j]]
    x <- bare_numbers(predictors$values[[match(name, predictors$name)]])
    coded <- intersect(sources[[j]], names(special))
    found <- c(
      "special codes" = any(
        x %in% special[[name]], vapply(coded, holds_codes, NA, input, special)
      ),
      "missing values" = anyNA(x), "infinite values" = any(is.infinite(x))
    )
    if (any(found)) {
      stop_boolspec(c(
        "The kept term {.code {name}} has {names(which(found))[[1]]}, so it
         can't be a straight line.",
        i = "Fill in or leave out those rows, or keep a ramp or a comparison in
             its place."
      ))
    }
  }
}

holds_codes <- function(name, input, special) {
  j <- match(name, input$predictors$name)
  !is.na(j) && any(predictor_column(input$predictors, j) %in% special[[name]])
}

# The terms that have a coefficient of their own. A fold may lack the few rows
# that give a term one, and then goes without it. One that `is_added` gives
# way to the others, as where two factors are missing in the same rows.
unspanned_terms <- function(values, rules, is_added) {
  for (k in seq_len(ncol(values))) {
    x <- values[, k] / max(abs(values[, k]), .Machine$double.xmin)
    values[, k] <- x - x[[1]]
  }
  turns <- order(is_added)
  found <- qr(cbind(1, values[, turns, drop = FALSE]), span_tolerance)
  needed <- sort(turns[found$pivot[seq_len(found$rank)] - 1])
  spanned <- setdiff(which(!is_added), needed)
  if (length(spanned) > 0 && !is_in_fold()) {
    stop_boolspec(c(
      "The kept term {.code {rules_text(rules)[[min(spanned)]]}} is constant, or
       a weighted sum of the terms before it, so it has no coefficient of its
       own.",
      i = "Leave it out of {.arg keep}. For two factors, write {.code a * b} in
           place of {.code a:b}; for one product of tests, {.code I(a & b)}."
    ))
  }
  needed
}
