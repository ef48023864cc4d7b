# A missing value in a column that had none in training is neither high nor low.
# It leaves a rule undecided, unless the other conditions settle it.

missing_choices <- c("unknown", "false")

# For each rule, the rows of new `predictors` where it is undecided.
undecided_rows <- function(rules, predictors) {
  undecided <- vector("list", length(rules$order))
  conditions <- rules$conditions
  is_new <- !rules$columns$has_missing & columns_missing(predictors)
  if (!any(is_new)) {
    return(undecided)
  }
  gaps <- vector("list", length(is_new))
  gaps[is_new] <- lapply(which(is_new), function(j) {
    which(is.na(predictor_column(predictors, j)))
  })
  # A condition that speaks of missing values has its answer.
  open <- gaps[conditions$column]
  open[conditions$if_missing | conditions$operator == "!is.na"] <- list(NULL)
  owner <- rule_owners(rules)
  touched <- unique(owner[lengths(open)[rules$condition] > 0])
  own <- split_runs(rules$condition, rules$order)
  undecided[touched] <- lapply(own[touched], function(at) {
    unique(unlist(open[at]))
  })
  longer <- touched[rules$order[touched] > 1]
  if (length(longer) == 0) {
    return(undecided)
  }
  rows <- unique(unlist(undecided[longer]))
  values <- new_rules_values(
    single_rules(rules), predictors_rows(predictors, rows)
  )
  for (i in which(lengths(open) > 0)) {
    values[rows %in% open[[i]], i] <- NA
  }
  true_for <- rules_true_for(rules)
  undecided[longer] <- lapply(longer, function(i) {
    rows[is_undecided(values[, own[[i]], drop = FALSE], i, rules, true_for)]
  })
  undecided
}

# `values` has those of rule `i`'s conditions, with NA where they are unknown.
is_undecided <- function(values, i, rules, true_for) {
  unknown <- rowSums(is.na(values))
  if (rules$basis[[i]] == "product") {
    return(unknown > 0)
  }
  if (rules$basis[[i]] %in% graded_bases) {
    return(unknown > 0 & rowSums(values == 0, na.rm = TRUE) == 0)
  }
  # Whether the verdict changes over the counts that are still possible.
  verdicts <- 0:ncol(values) %in% true_for[[i]]
  changes <- cumsum(c(0, diff(verdicts) != 0))
  true <- rowSums(values, na.rm = TRUE)
  changes[true + unknown + 1] > changes[true + 1]
}

# `values` has one column a rule.
with_undecided <- function(values, rules, predictors, missing) {
  rows <- if (missing == "unknown") undecided_rows(rules, predictors)
  if (any(lengths(rows) > 0)) {
    values[cbind(unlist(rows), rep(seq_along(rows), lengths(rows)))] <- NA
  }
  values
}
