# Rules as a person would write them. The conditions themselves change, and not
# just their text, so that text, predictions and rule_conditions() agree on any
# data. A rule keeps its rows on any data too, except that in a column of whole
# numbers a range with one number in it becomes a test for that number.

# A rule is not shortened to fewer than `min_order` conditions.
plain_rules <- function(rules, min_order = 1) {
  rules <- with_plain_factors(rules, min_order)
  conditions <- with_set_operators(rules$conditions)
  lowest <- rules$columns$whole_from[conditions$column]
  # From another lowest value, such as an age of 18, `<=` suits new data better.
  at <- which(
    conditions$operator == "<=" & conditions$threshold == lowest &
      lowest %in% 0:1
  )
  conditions$operator[at] <- "=="
  rules$conditions <- conditions
  rules
}

# For each column of a scan: its lowest value if all are whole numbers, else NA.
whole_from <- function(scan, predictors, codes) {
  is_whole <- scan$is_whole & predictors$type == "number" &
    is.finite(scan$lowest) & lengths(codes) == 0
  replace(scan$lowest, !is_whole, NA)
}

# Rewrites each factor (see column_factors()) of several yes/no conditions.
with_plain_factors <- function(rules, min_order) {
  if (all(rules$order <= min_order)) {
    return(rules)
  }
  owner <- rule_owners(rules)
  part_of <- column_factors(rules)$part_of
  at <- which(
    rules$basis[owner] %in% c("and", "or", "ramp") &
      rules$order[owner] > min_order &
      !rules$conditions$operator[rules$condition] %in% graded_bases
  )
  at <- at[tabulate(part_of[at])[part_of[at]] > 1]
  if (length(at) == 0) {
    return(rules)
  }
  places <- unname(split(at, part_of[at]))
  rule <- owner[vapply(places, `[[`, 0L, 1)]
  is_or <- rules$basis[rule] == "or"
  key <- paste(is_or, lapply(places, function(x) rules$condition[x]))
  first <- which(!duplicated(key))
  plain <- lapply(first, function(k) {
    own <- take(rules$conditions, rules$condition[places[[k]]])
    plain_factor(own, take(rules$columns, own$column[[1]]), is_or[[k]])
  })
  sizes <- lengths(lapply(plain, `[[`, "column"))
  before <- length(rules$conditions$column) + cumsum(sizes) - sizes
  rules$conditions <- stack_tables(c(list(rules$conditions), plain))
  form <- match(key, key[first])
  for (k in seq_along(places)) {
    own <- before[[form[[k]]]] + seq_len(sizes[[form[[k]]]])
    order <- rules$order[[rule[[k]]]] - length(places[[k]]) + length(own)
    if (order >= min_order) {
      rules$order[[rule[[k]]]] <- order
      rules$condition[places[[k]]] <- own[seq_along(places[[k]])]
    }
  }
  rules$condition <- rules$condition[!is.na(rules$condition)]
  key <- condition_keys(rules$conditions)
  rules$condition <- match(key, key)[rules$condition]
  rules_subset(rules, TRUE)
}

condition_keys <- function(conditions) {
  labels <- vapply(conditions$labels, function(x) {
    toString(quoted(as.character(x)))
  }, "")
  paste(
    conditions$column, conditions$operator, conditions$if_missing, labels,
    sprintf("%a %a", conditions$threshold, conditions$to)
  )
}

# The fewest and plainest conditions with the same AND, or OR, as `conditions`.
plain_factor <- function(conditions, column, is_or) {
  probes <- probe_values(conditions, column)
  verdict <- function(conditions) {
    answers <- lapply(seq_along(conditions$column), function(i) {
      probe_answers(lapply(conditions, `[[`, i), probes, column$special[[1]])
    })
    Reduce(if (is_or) `|` else `&`, answers, !is_or)
  }
  wanted <- verdict(conditions)
  # A clause for missing values goes before the comparison that it stands with.
  for (i in which(conditions$if_missing & conditions$operator != "is.na")) {
    trial <- conditions
    trial$if_missing[[i]] <- FALSE
    if (identical(verdict(trial), wanted)) conditions <- trial
  }
  for (i in rev(seq_along(conditions$column))) {
    trial <- take(conditions, -i)
    if (length(trial$column) > 0 && identical(verdict(trial), wanted)) {
      conditions <- trial
    }
  }
  if (column$type %in% level_types) {
    return(one_set(conditions, probes, wanted))
  }
  one_number(conditions, column, is_or, wanted[[1]])
}

# NA, and then a value of each kind that the conditions can tell apart. Of
# levels, the second is one that none of them names.
probe_values <- function(conditions, column) {
  if (column$type %in% level_types) {
    named <- unique(as.character(unlist(conditions$labels)))
    named <- named[order(match(named, column$levels[[1]]))]
    return(c(NA, new_names("other", named), named))
  }
  marks <- sort(unique(c(conditions$threshold, column$special[[1]], 0)))
  c(NA, -Inf, Inf, marks, marks[-1] / 2 + marks[-length(marks)] / 2)
}

probe_answers <- function(condition, probes, codes) {
  operator <- condition$operator
  answers <- if (operator %in% c("is.na", "!is.na")) {
    rep(operator == "!is.na", length(probes))
  } else if (length(condition$labels) > 0) {
    probes %in% condition$labels != (operator == "!=")
  } else {
    test <- switch(operator, true = ">", false = "<=", operator)
    get(test, baseenv())(probes, condition$threshold)
  }
  is_gap <- is.na(probes) | operator %in% amount_operators & probes %in% codes
  replace(answers, is_gap, condition$if_missing)
}

# The tests of levels as one, where one can say it.
one_set <- function(conditions, probes, wanted) {
  holds_elsewhere <- wanted[[2]]
  labels <- probes[-(1:2)][wanted[-(1:2)] != holds_elsewhere]
  tests <- which(lengths(conditions$labels) > 0)
  is_single <- length(labels) == 1
  if (length(tests) < 2 || length(labels) == 0 ||
        (holds_elsewhere && !is_single)) {
    return(conditions)
  }
  one <- take(conditions, tests[[1]])
  one$operator <- if (holds_elsewhere) "!=" else if (is_single) "==" else "%in%"
  one$labels <- list(labels)
  one$if_missing <- wanted[[1]]
  one
}

# `x > 0 & x <= 1` as `x == 1`, and its opposite as `x != 1`.
one_number <- function(conditions, column, is_or, if_missing) {
  ends <- match(c(">", "<="), conditions$operator)
  if (is.na(column$whole_from) || anyNA(ends)) {
    return(conditions)
  }
  bounds <- floor(conditions$threshold[if (is_or) rev(ends) else ends])
  if (!identical(diff(bounds), 1)) {
    return(conditions)
  }
  one <- take(conditions, ends[[1]])
  one[c("operator", "threshold", "if_missing")] <-
    list(if (is_or) "!=" else "==", bounds[[2]], if_missing)
  one
}

# Rules that have become the same are one. Gives the `rules`, with their summed
# `coefficients`, and which were `kept`.
merge_equal_rules <- function(rules, coefficients) {
  text <- rules_text(rules)
  kept <- which(!duplicated(text))
  coefficients <- as.matrix(coefficients)
  if (length(kept) < length(text)) {
    coefficients <- unname(rowsum(coefficients, match(text, text)))
    rules <- rules_subset(rules, kept)
  }
  list(rules = rules, coefficients = coefficients, kept = kept)
}
