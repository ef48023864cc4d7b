# Packed conditions are what C works on. They are a list of `rows`, the `column`
# of each condition, and either
#   bits     raw: for each condition, a bit set of the rows (src/base/bits.h)
# or, for sparse data,
#   start    where each condition's rows begin in `row`, from 0, and the end
#   row      the rows, from 0, where a condition differs from its answer for 0
#   flipped  whether each condition is true for 0

# `input` has the columns that the encoder was fitted on, and any rows.
pack_input <- function(encoder, input) {
  conditions <- encoder$conditions
  columns <- encoder$columns
  check_packed_size(encoder, input$predictors)
  packed <- pack_conditions(conditions, input$predictors, columns$special)
  packed$plain_negation <- !has_gaps(conditions, columns) &
    (conditions$operator == ">" | lengths(conditions$opposite) > 0)
  packed
}

# Each operator's test_kind in src/encode/condition.h.
condition_tests <- c(
  ">" = 0L, "true" = 0L, "<=" = 1L, "false" = 1L,
  "==" = 2L, "%in%" = 2L, "is.na" = 2L, "!=" = 3L, "!is.na" = 3L,
  "equal" = 4L, "unequal" = 5L, ">=" = 6L, "<" = 7L, "ramp" = 8L, "linear" = 9L
)
# What these operators are called there when they compare with a number.
number_tests <- c("==" = "equal", "!=" = "unequal")

# `special` has each column's codes. A ramp or a linear term holds everywhere.
pack_conditions <- function(conditions, predictors, special) {
  request <- conditions_request(conditions, predictors, special)
  packed <- .Call(ffi_pack_conditions, request)
  c(list(rows = predictors$rows, column = conditions$column), packed)
}

conditions_request <- function(conditions, predictors, special) {
  test <- conditions$operator
  at <- which(test %in% names(number_tests) & lengths(conditions$labels) == 0)
  test[at] <- number_tests[test[at]]
  c(conditions[c("column", "threshold", "to", "if_missing")], list(
    predictors = predictors, test = condition_tests[test],
    codes = level_codes(conditions, predictors),
    special = condition_codes(conditions, special)
  ))
}

# Each condition's labels as ascending codes of the factor at hand.
level_codes <- function(conditions, predictors) {
  sizes <- lengths(conditions$labels)
  codes <- vector("list", length(sizes))
  sets <- which(sizes > 0)
  if (length(sets) == 0) {
    return(codes)
  }
  for (at in split(sets, conditions$column[sets])) {
    levels <- levels(predictors$values[[conditions$column[[at[[1]]]]]])
    single <- at[sizes[at] == 1]
    labels <- unlist(conditions$labels[single])
    codes[single] <- as.list(match(labels, levels, nomatch = 0L))
    for (i in at[sizes[at] > 1]) {
      codes[[i]] <- which(levels %in% conditions$labels[[i]])
    }
  }
  codes
}
