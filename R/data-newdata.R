# The one way in for data to predict on: it gives the predictors (see
# data-columns.R) that a rule set reads, in the order of its columns.

read_newdata <- function(rules, newdata) {
  if (missing(newdata) || is.null(newdata)) {
    stop_boolspec("{.arg newdata} is needed, because the object keeps no data.")
  }
  columns <- rules$columns
  table <- as_table(newdata, "newdata")
  computed <- lengths(columns$term) > 0
  needed <- unique(c(
    columns$name[!computed], unlist(lapply(columns$term, `[[`, "inputs"))
  ))
  table <- name_by_position(table, needed, rules)
  absent <- setdiff(needed, table$names)
  if (length(absent) > 0) {
    stop_absent(c(
      "{.arg newdata} has no column {some_of(absent)}, which the rules use.",
      i = if (!is.na(table$width)) "Its columns have no names: add them."
    ), absent, table)
  }
  check_names(table$names[table$names %in% needed])

  if (any(computed) || any(columns$type %in% level_types)) {
    values <- Map(function(term, name) {
      new_term_value(term, name, table)
    }, columns$term[computed], columns$name[computed])
    table <- listed_table(table, columns$name)
    table$values[computed] <- values
  }
  table <- recount_alleles(table, columns$name, columns$unit)
  predictors <- new_predictors(table, columns$name)
  predictors <- conform_types(predictors, rules)
  warn_unseen(predictors, rules)
  predictors
}

# Other arguments are ignored, as broom's are; but new rows would be mistaken
# for the source of the figures.
refuse_newdata <- function(...) {
  names <- rlang::names2(rlang::enexprs(...))
  is_table <- vapply(which(!nzchar(names)), \(i) !is.null(dim(...elt(i))), NA)
  if (any(is_table, names %in% c("newdata", "new_data", "data"))) {
    stop_boolspec(c(
      "These figures are those of the training rows, so there is no
       {.arg newdata} here.",
      i = "To measure the rules on other rows, use {.fn confirm_rules}."
    ))
  }
}

name_by_position <- function(table, needed, rules) {
  width <- rules$width
  position <- rules$columns$position
  named <- is.na(table$width) &&
    all(needed %in% setdiff(table$names, table$invented))
  if (is.na(width) || named) {
    return(table)
  }
  # A function's inputs have names, which only unnamed columns can go without.
  if (!is.null(position)) {
    if (identical(table$names, sprintf("V%d", seq_len(width)))) {
      table$names <- replace(character(width), position, rules$columns$name)
    }
    return(table)
  }
  if (length(table$names) != width) {
    stop_boolspec(c(
      "{.arg newdata} must have {width} column{?s}, not {length(table$names)}.",
      i = "Training columns that had no names are matched by position."
    ))
  }
  # Names such as V2 say where a column belongs, and position must not overrule.
  names <- sprintf("V%d", seq_len(width))
  if (!any(table$names %in% names)) {
    table$names <- names
  }
  table
}

conform_types <- function(predictors, rules) {
  columns <- rules$columns
  wanted <- columns$type
  given <- predictors$type
  for (j in which(given != wanted | wanted %in% level_types)) {
    name <- columns$name[[j]]
    if (wanted[[j]] %in% level_types) {
      predictors$values[[j]] <- as_known_levels(
        predictor_column(predictors, j), name, known_levels(rules, j)
      )
    } else {
      check_stands_for(
        predictor_column(predictors, j), name, given[[j]], wanted[[j]]
      )
    }
  }
  for (j in which(given == "difftime" & wanted == "difftime")) {
    predictors$values[[j]] <- bare_numbers(predictors$values[[j]]) *
      unit_seconds[[predictors$unit[[j]]]]
  }
  for (j in which(given %in% level_types & !wanted %in% level_types)) {
    predictors$values[[j]] <- rep(NA, predictors$rows)
  }
  predictors
}

# Where the levels were too many to keep, those that the rules test.
known_levels <- function(rules, j) {
  rules$columns$levels[[j]] %||%
    unique(unlist(rules$conditions$labels[rules$conditions$column == j]))
}

check_stands_for <- function(x, name, given, wanted) {
  fits <- given == wanted || (given == "logical" && wanted == "number") ||
    all(is.na(x)) ||
    (wanted == "logical" && given == "number" && all(x %in% c(0, 1, NA, NaN)))
  if (!fits) {
    stop_boolspec(
      "Column {.var {name}} of {.arg newdata} holds {type_words[[given]]}, but
       the rules need {type_words[[wanted]]}. Convert it first."
    )
  }
}

warn_unseen <- function(predictors, rules) {
  columns <- rules$columns
  news <- character(length(columns$name))
  for (j in which(columns$type %in% level_types)) {
    news[[j]] <- unseen_text(predictors$values[[j]], columns$levels[[j]])
  }
  gaps <- !columns$has_missing & columns_missing(predictors)
  news[gaps] <- paste0(
    news[gaps], ifelse(nzchar(news[gaps]), " and ", ""), "missing values"
  )
  at <- which(nzchar(news))
  if (length(at) == 0) {
    return()
  }
  shown <- utils::head(at, 10)
  lines <- sprintf("{.var {columns$name[[%d]]}}: {news[[%d]]}.", shown, shown)
  warn_boolspec(c(
    "{.arg newdata} has values that the training data did not have.",
    stats::setNames(lines, rep("*", length(lines))),
    "*" = if (length(at) > 10) "And in {length(at) - 10} more column{?s}.",
    i = if (any(gaps)) {
      "A rule that turns on a missing value gives {.code NA}. For a model or a
       search, {.code missing = \"false\"} takes the comparison as false."
    }
  ), class = "boolspec_unseen")
}

# Where the levels were too many to keep, `seen` is NULL and none is new.
unseen_text <- function(x, seen) {
  respelt <- attr(x, "respelt")
  present <- levels(x)[tabulate(x, nlevels(x)) > 0]
  new <- c(
    if (!is.null(seen)) quoted(setdiff(present, seen)),
    if (length(respelt) > 0) {
      sprintf("%s (taken as %s)", quoted(names(respelt)), quoted(respelt))
    }
  )
  shown <- utils::head(new, 5)
  toString(c(shown, if (length(new) > 5) paste(length(new) - 5, "more")))
}
