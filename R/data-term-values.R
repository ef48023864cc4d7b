# Computes a term (data-terms.R) on new data, and tests one that was saved.

# A term's values in the rows of `table`, which has its inputs.
new_term_value <- function(term, name, table) {
  is_open <- is.null(term$scope)
  reads <- if (is_open) code_variables(term$code) else term$inputs
  if (!any(reads %in% table$names)) {
    stop_boolspec(c(
      "The term {.code {name}} takes its rows from outside the data, so it can't
       be computed for {.arg newdata}.",
      i = "Fit with the bare names of columns, as in {.code y ~ x}, and
           {.arg data}."
    ))
  }
  if (is_open) {
    return(term_value(term$code, table, globalenv()))
  }
  table <- recount_alleles(table, term$inputs, term$kinds$unit)
  columns <- lapply(table_columns(table, term$inputs), held_values)
  for (j in which(!is.na(term$kinds$type))) {
    kind <- lapply(term$kinds, `[[`, j)
    columns[[j]] <- as_trained(columns[[j]], term$inputs[[j]], kind)
  }
  with_context(eval(term$code, columns, open_scope(term$scope)), name)
}

# An input as the term saw it in training: of that type, unit and levels.
as_trained <- function(x, name, kind) {
  type <- column_type(x)
  check_column(x, type, name, length(x))
  if (kind$type %in% level_types) {
    x <- as.character(as_known_levels(x, name, kind$levels))
    if (kind$is_factor) {
      is_ordered <- kind$type == "ordered"
      x <- factor(x, kind$levels, exclude = NULL, ordered = is_ordered)
    }
    return(x)
  }
  check_stands_for(x, name, type, kind$type)
  if (type != kind$type) {
    x <- bare_numbers(if (type %in% level_types) rep(NA, length(x)) else x)
    return(switch(kind$type,
      logical = as.logical(x),
      number = x,
      date = .Date(x),
      time = .POSIXct(x, kind$unit),
      difftime = .difftime(x, kind$unit)
    ))
  }
  if (type == "time") {
    x <- .POSIXct(bare_numbers(x), kind$unit)
  } else if (inherits(x, "difftime") && units(x) != kind$unit) {
    x <- .difftime(plain_amounts(x) / unit_seconds[[kind$unit]], kind$unit)
  }
  x
}

is_term <- function(term) {
  if (!is.list(term) || !is.language(term[["code"]])) {
    return(FALSE)
  }
  is_open <- is.null(term[["scope"]]) && is.null(term[["kinds"]])
  is_text(term[["inputs"]]) && (is_open || all(
    is_scope(term[["scope"]]), are_kinds(term[["kinds"]], term$inputs)
  ))
}

are_kinds <- function(kinds, inputs) {
  types <- c(
    type = "character", unit = "character", levels = "list",
    is_factor = "logical"
  )
  is.list(kinds) && identical(vapply(kinds, typeof, ""), types) && isTRUE(all(
    lengths(kinds) == length(inputs), kinds$type %in% c(column_types, NA),
    units_suit(kinds$unit, paste(kinds$type)),
    holds_only(kinds$levels, is.character), !anyNA(kinds$is_factor)
  ))
}
