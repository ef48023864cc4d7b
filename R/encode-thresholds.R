# Conditions along an order: numbers, dates, logical values and ordered levels.
# Cuts are a table of `column` and `threshold`, ascending within a column.

choose_thresholds <- function(scan, own, predictors, usable) {
  column <- rep.int(seq_along(scan$cuts), scan$cuts)
  threshold <- thresholds_between(
    scan$below, scan$above, predictors$type[column], scan$decimal
  )
  splits <- own$threshold >= scan$lowest[own$column] &
    own$threshold < scan$highest[own$column]
  column <- c(column, own$column[splits])
  threshold <- c(threshold, own$threshold[splits])
  take(list(column = column, threshold = threshold), usable[column])
}

# The roundest number from each of `below` to just under `above`, for columns of
# each `type`.
thresholds_between <- function(below, above, type, decimals = NULL) {
  threshold <- decimals %||%
    .Call(ffi_decimals, list(below = below, above = above))
  # A round count of days or seconds is not a round date.
  for (step in c(1, 60, 3600, 86400)) {
    at <- which(type == "time" | (step == 1 & type %in% c("date", "ordered")))
    if (length(at) == 0) break
    round <- ceiling((below[at] + above[at]) / 2 / step - 0.5) * step
    inside <- is.finite(round) & below[at] <= round & round < above[at]
    threshold[at[inside]] <- round[inside]
  }
  threshold
}

# The cuts that the user gave, on the scale that each column is stored in.
own_thresholds <- function(cuts, predictors) {
  if (!is.list(cuts)) {
    return(list(column = integer(), threshold = double()))
  }
  column <- match_predictors(names(cuts), predictors, "cuts")
  thresholds <- Map(function(at, j) {
    sort(unique(stored_thresholds(at, predictors, j)))
  }, cuts, column)
  list(
    column = rep.int(column, lengths(thresholds)),
    threshold = as.double(unlist(thresholds))
  )
}

stored_thresholds <- function(at, predictors, j) {
  type <- predictors$type[[j]]
  given <- column_type(at)
  stored <- if (type == "ordered") {
    match(as.character(at), levels(predictors$values[[j]]))
  } else if (type == "difftime" && given == "difftime") {
    as.double(at, units = predictors$unit[[j]])
  } else if (type == "difftime" && given == "number") {
    at
  } else if (type == given && type %in% c("number", "date", "time")) {
    bare_numbers(at)
  }
  if (length(stored) == 0 || anyNA(stored)) {
    stop_unsuited_cuts(predictors$name[[j]], type)
  }
  stored
}

stop_unsuited_cuts <- function(name, type) {
  stop_boolspec(c(
    "The {.arg cuts} for {.var {name}} don't suit it.",
    i = switch(type,
      logical = ,
      nominal = "It holds {type_words[[type]]}, so it has no thresholds. Leave
                 it out of the list.",
      ordered = "Give some of its levels.",
      "Give {type_words[[type]]}."
    )
  ))
}

# The `>` conditions, and then the `<=` ones of the `marked` columns.
threshold_conditions <- function(cuts, predictors, marked) {
  above <- new_conditions(cuts$column, ">", cuts$threshold)
  type <- predictors$type[cuts$column]
  above$operator[type == "logical"] <- "true"
  for (i in which(type == "ordered")) {
    levels <- levels(predictors$values[[cuts$column[[i]]]])
    higher <- seq_along(levels) > cuts$threshold[[i]]
    above$operator[[i]] <- "%in%"
    above$threshold[[i]] <- NA_real_
    above$labels[[i]] <- levels[higher]
    above$opposite[[i]] <- levels[!higher]
  }
  above <- with_set_operators(above)
  if (!any(marked)) {
    return(list(above))
  }
  both <- marked[cuts$column]
  below <- reverse_conditions(take(above, both), seq_len(sum(both)))
  list(above, with_set_operators(below))
}

# `== 1` for each variant that has all three genotypes and both thresholds, and
# then `!= 1` for the `marked` ones.
heterozygote_conditions <- function(cuts, scan, predictors, marked) {
  at <- which(
    variant_predictors(predictors) & scan$distinct == 3L & scan$cuts == 2L &
      tabulate(cuts$column, length(marked)) > 0
  )
  if (length(at) > 0) {
    list(new_conditions(at, "==", 1), new_conditions(at[marked[at]], "!=", 1))
  }
}

# A set of one level is an equality.
with_set_operators <- function(conditions) {
  is_single <- conditions$operator == "%in%" & lengths(conditions$labels) == 1
  conditions$operator[is_single] <- "=="
  conditions
}

reverse_operators <- c(
  ">" = "<=", "<=" = ">", "true" = "false", "false" = "true", "==" = "!=",
  "!=" = "==", "is.na" = "!is.na", "!is.na" = "is.na", "%in%" = "%in%",
  ">=" = "<", "<" = ">=", "ramp" = "ramp"
)

# Reverses the answer of the conditions `at` for the values that are present.
reverse_conditions <- function(conditions, at) {
  has_set <- lengths(conditions$opposite[at]) > 0
  swap <- at[has_set]
  labels <- conditions$labels[swap]
  conditions$labels[swap] <- conditions$opposite[swap]
  conditions$opposite[swap] <- labels
  conditions$operator[swap[lengths(conditions$labels[swap]) > 1]] <- "%in%"
  turn <- at[!has_set]
  conditions$operator[turn] <- reverse_operators[conditions$operator[turn]]
  ramps <- at[conditions$operator[at] == "ramp"]
  from <- conditions$threshold[ramps]
  conditions$threshold[ramps] <- conditions$to[ramps]
  conditions$to[ramps] <- from
  conditions
}
