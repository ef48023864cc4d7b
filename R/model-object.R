# The model that every learner returns. Users save it, so the fields below keep
# their meaning for as long as the package lives. A "total" is the intercept
# plus each coefficient times its rule's value. There is one for each class if
# there are more than two, and else only one.
#
# format_version  1L
# rules           a rule set (rule-table.R), most important first; no constants
# intercept       for each total
# coefficients    a matrix: one row a rule, one column a total
# support         for each rule: the share of the weight where it is true, or NA
#                 for a product
# importance      like `coefficients`: the standard deviation of that term
# outcome         see data-outcome.R
# link            what the totals mean (model-link.R): a `name` and a `scale`
# learner         the function's name
# settings        a named list of plain values: its arguments, and its choices
# exact           whether every search behind the rules was finished
# fit             NULL, or `rows`, `weight` (their total, or NULL) and named
#                 numbers from fit_measures(): `training`, `baseline` (with no
#                 rules) and `validation` (which may be NULL)
# notes           NULL, or see encode-notes.R
# queries         NULL, or how many a black box answered
# check           absent, or what fresh queries showed: see learn-query-check.R
# inputs          absent, or all those of the function that was asked: their
#                 names, or their number

# Folds rules without conditions into the intercept, drops those whose
# coefficients are all zero, and sorts the rest.
new_basis_model <- function(rules, intercept, coefficients, support, outcome,
                            link, learner, settings = list(), exact = TRUE,
                            fit = NULL, notes = NULL, queries = NULL) {
  coefficients <- matrix(
    as.double(coefficients), length(rules$order), length(intercept)
  )
  always <- rules$order == 0 & rules$basis %in% c("and", "product")
  intercept <- intercept + colSums(coefficients[always, , drop = FALSE])
  support <- pmin(pmax(as.double(support), 0), 1)
  is_product <- rules$basis == "product"
  support[is_product] <- NA
  spread <- replace(sqrt(support * (1 - support)), is_product, 1)
  importance <- abs(coefficients) * spread
  kept <- which(rules$order > 0 & rowSums(coefficients != 0) > 0)
  # Rounded, so that rounding errors do not reorder equal rules.
  kept <- kept[order(-signif(rowSums(importance)[kept], 10))]

  model <- list(
    format_version = current_format, rules = rules_subset(rules, kept),
    intercept = unname(intercept),
    coefficients = coefficients[kept, , drop = FALSE], support = support[kept],
    importance = importance[kept, , drop = FALSE], outcome = outcome,
    link = link, learner = learner, settings = settings, exact = exact,
    fit = fit, notes = notes, queries = queries
  )
  class(model) <- "basis_model"
  model
}

total_count <- function(outcome) {
  if (outcome$type == "multiclass") length(outcome$classes) else 1L
}

check_model <- function(model, call) {
  check_format(model, call)
  check_rules(model[["rules"]], call)
  check_outcome(model[["outcome"]], call)
  check_link(model[["link"]], model$outcome, call)
  count <- length(model$rules$order)
  totals <- total_count(model$outcome)
  shapes <- list(
    intercept = totals, coefficients = c(count, totals), support = count,
    importance = c(count, totals)
  )
  if (is.double(model[["support"]]) && length(model$support) == count) {
    model$support[model$rules$basis == "product"] <- 0
  }
  for (field in names(shapes)) {
    value <- model[[field]]
    sound <- is.numeric(value) && all(is.finite(value)) &&
      identical(dim(value) %||% length(value), shapes[[field]])
    require_sound(sound, field, call)
  }
  require_sound(rlang::is_string(model[["learner"]]), "learner", call)
  require_sound(is.list(model[["settings"]]), "settings", call)
  require_sound(rlang::is_bool(model[["exact"]]), "exact", call)
  if (!is.null(model[["fit"]])) {
    check_numbers(model$fit, "rows", call)
  }
  if (!is.null(model[["queries"]])) {
    check_numbers(model, "queries", call)
  }
  if (!is.null(model[["check"]])) {
    check_numbers(model$check, c("error", "queries", "epsilon", "delta"), call)
  }
}

# Each rule's importance is shared equally among its columns. Gives `column`
# and `importance`: shares, largest first.
model_columns <- function(model) {
  columns <- rules_columns(model$rules)
  sizes <- lengths(columns)
  names <- model$rules$columns$name
  each <- rep(rowSums(model$importance) / sizes, sizes)
  sums <- vapply(split(each, factor(unlist(columns), names)), sum, 0)
  shares <- unname(if (sum(sums) > 0) sums / sum(sums) else sums)
  list2DF(take(list(column = names, importance = shares), order(-shares)))
}
