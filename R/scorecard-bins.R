# The bins of one column. Every value is in exactly one, and so is a missing one
# if training had any. Bins are a table of:
#   conditions  a list of tables (rule-table.R), whose AND is the bin
#   value       what the bin stands for
#   low, high   what the sum of the rules reaches in it

# `rules` are all on one column, and are summed with their `weights`. `settle`
# gives the values for the middles of the sum, and equal values share a bin.
column_bins <- function(rules, weights, height, settle = identity) {
  column <- lapply(rules$columns, `[[`, 1)
  total <- function(x) {
    table <- as_table(list2DF(stats::setNames(list(x), column$name)), "x", NULL)
    predictors <- new_predictors(table, column$name, call = NULL)
    drop(rules_values_on(rules, predictors) %*% weights)
  }
  if (column$type %in% level_types) {
    present <- level_bins(rules, total, settle)
    absent <- factor(NA, "")
  } else if (column$type == "logical") {
    tests <- lapply(c("false", "true"), bin_tests, 0)
    present <- flat_bins(tests, total(c(FALSE, TRUE)), settle)
    absent <- NA
  } else {
    present <- amount_bins(amount_steps(rules, total, height), column, settle)
    absent <- NA_real_
  }
  codes <- column$special
  Reduce(bind_tables, init = present, c(
    if (length(codes) > 0) {
      tests <- lapply(codes, bin_tests, operator = "==")
      list(flat_bins(tests, total(codes), settle))
    },
    if (column$has_missing) {
      tests <- list(bin_tests("is.na", if_missing = TRUE))
      list(flat_bins(tests, total(absent), settle))
    }
  ))
}

# Their column is filled in later.
bin_tests <- function(operator, ...) {
  tests <- new_conditions(rep(1L, length(operator)), operator, ...)
  tests[names(tests) != "opposite"]
}

flat_bins <- function(conditions, sums, settle) {
  list(conditions = conditions, value = settle(sums), low = sums, high = sums)
}

# Joins the parts of each `group`, which run from 1 up.
gather_bins <- function(conditions, group, value, low, high) {
  list(
    conditions = conditions, value = value[match(seq_along(conditions), group)],
    low = unname(vapply(split(low, group), min, 0)),
    high = unname(vapply(split(high, group), max, 0))
  )
}

# The last bin takes the levels that no other names, and so the unseen ones.
level_bins <- function(rules, total, settle) {
  named <- unique(as.character(unlist(rules$conditions$labels)))
  named <- named[order(match(named, rules$columns$levels[[1]]))]
  other <- utils::tail(make.unique(c(named, "other")), 1)
  sums <- total(new_factor(seq_len(length(named) + 1), c(named, other)))
  value <- settle(sums)
  rest <- value[[length(value)]]
  group <- match(value, c(sort(setdiff(value, rest)), rest))
  sets <- unname(split(c(named, other), group))[-max(group)]
  listed <- unlist(sets)
  conditions <- c(
    lapply(sets, function(set) {
      bin_tests(if (length(set) == 1) "==" else "%in%", labels = list(set))
    }),
    list(if (length(listed) == 0) {
      bin_tests("!is.na")
    } else {
      bin_tests(rep("!=", length(listed)), labels = as.list(listed))
    })
  )
  gather_bins(conditions, group, value, sums, sums)
}

amount_bins <- function(steps, column, settle) {
  value <- settle((steps$low + steps$high) / 2)
  group <- cumsum(c(TRUE, diff(value) != 0))
  ends <- take(steps, !duplicated(group, fromLast = TRUE))
  count <- max(group)
  conditions <- lapply(seq_len(count), function(i) {
    range_tests(take(ends, i - 1), take(ends, i[i < count]), column$special)
  })
  gather_bins(conditions, group, value, steps$low, steps$high)
}

# The range between two cuts, either of which may be empty, less the `codes`.
range_tests <- function(lower, upper, codes) {
  operator <- c(c(">=", ">")[lower$stays + 1], c("<", "<=")[upper$stays + 1])
  at <- c(lower$at, upper$at)
  if (length(at) == 2 && at[[1]] == at[[2]]) {
    return(bin_tests("==", at[[1]]))
  }
  codes <- codes_within(codes, operator, at)
  if (length(c(at, codes)) == 0) {
    return(bin_tests("!is.na"))
  }
  bin_tests(c(operator, rep("!=", length(codes))), c(at, codes))
}

# The codes that, as amounts, would pass all these comparisons.
codes_within <- function(codes, operator, threshold) {
  for (i in seq_along(operator)) {
    codes <- codes[get(operator[[i]], baseenv())(codes, threshold[[i]])]
  }
  codes
}
