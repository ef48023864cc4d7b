# Special codes: numbers such as -9999 that stand for "refused" or "unknown".
# Each is a condition of its own, and is no amount to thresholds and ramps.

# Gives each column's codes in ascending order.
check_special <- function(special) {
  if (is.null(special)) {
    return(NULL)
  }
  if (!is.list(special) || !rlang::is_dictionaryish(special)) {
    stop_boolspec(
      "{.arg special} must be a list that names each column once, as in
       {.code list(income = c(-9999, -8888))}."
    )
  }
  Map(function(codes, name) {
    if (!is.numeric(codes) || length(codes) == 0 || anyNA(codes)) {
      stop_boolspec(
        "The {.arg special} codes for {.var {name}} must be one or more numbers,
         none of them missing."
      )
    }
    sort(unique(bare_numbers(codes)))
  }, special, names(special))
}

# A list with the codes of each predictor, or NULL.
column_codes <- function(special, predictors) {
  column <- match_predictors(names(special), predictors, "special")
  for (j in column[predictors$type[column] != "number"]) {
    stop_boolspec(c(
      "{.arg special} is for columns of numbers, and
       {.var {predictors$name[[j]]}} holds
       {type_words[[predictors$type[[j]]]]}.",
      i = "Leave it out of the list. Each level of a factor is a condition of
           its own already."
    ))
  }
  replace(vector("list", length(predictors$name)), column, special)
}

# Gives the `predictors` with NA for their codes, the `conditions` that test for
# the codes that occur, and the columns that had `no_missing` values before.
set_codes_aside <- function(predictors, codes) {
  found <- vector("list", length(codes))
  no_missing <- integer()
  for (j in which(lengths(codes) > 0)) {
    x <- bare_numbers(predictor_column(predictors, j))
    rows <- which(x %in% codes[[j]])
    if (!anyNA(x)) {
      no_missing <- c(no_missing, j)
    }
    if (length(rows) == 0) {
      next
    }
    # A code in every row splits nothing.
    if (!isTRUE(all(x == x[[1]]))) {
      found[[j]] <- sort(unique(x[rows]))
    }
    index <- predictors$index[[j]]
    if (is.list(predictors$values)) {
      predictors$values[[index]] <- replace(x, rows, NA)
    } else {
      predictors$values[rows, index] <- NA
    }
  }
  column <- rep.int(seq_along(found), lengths(found))
  list(
    predictors = predictors, no_missing = no_missing,
    conditions = new_conditions(column, "==", as.double(unlist(found)))
  )
}

# These take their column for an amount, which a code is not.
amount_operators <- c(">", "<=", ">=", "<", "ramp", "linear")

# For each condition, the codes that count as missing there.
condition_codes <- function(conditions, special) {
  codes <- special[conditions$column]
  codes[!conditions$operator %in% amount_operators] <- list(NULL)
  codes
}

# Whether `if_missing` is known to matter for each condition.
has_gaps <- function(conditions, columns) {
  columns$has_missing[conditions$column] |
    lengths(condition_codes(conditions, columns$special)) > 0
}
