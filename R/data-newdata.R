# The one way in for data to predict on: it gives the predictors (see
# data-columns.R) that a rule set reads, in the order of its columns.

read_newdata <- function(rules, newdata, call) {
  if (missing(newdata) || is.null(newdata)) {
    stop_boolspec(
      "{.arg newdata} is needed, because the object keeps no data.", call
    )
  }
  columns <- rules$columns
  table <- as_table(newdata, "newdata", call)
  computed <- lengths(columns$term) > 0
  needed <- unique(c(
    columns$name[!computed], unlist(lapply(columns$term, `[[`, "inputs"))
  ))
  table <- name_by_position(table, needed, rules, call)
  absent <- setdiff(needed, table$names)
  if (length(absent) > 0) {
    stop_absent(c(
      "{.arg newdata} has no column {some_of(absent)}, which the rules use.",
      i = if (!is.na(table$width)) "Its columns have no names: add them."
    ), absent, table, call)
  }
  check_names(table$names[table$names %in% needed], call)
  warn_if_detached(columns, table, call)

  if (any(computed) || any(columns$type %in% level_types)) {
    values <- vector("list", length(computed))
    values[!computed] <- table_columns(table, columns$name[!computed])
    values[computed] <- lapply(columns$term[computed], function(term) {
      term_value(term$code, table, globalenv(), call)
    })
    table$values <- values
    table$names <- columns$name
  }
  predictors <- new_predictors(table, columns$name, call = call)
  predictors <- conform_types(predictors, columns, call)
  warn_unseen(predictors, rules, call)
  predictors
}

# A term such as `d$x` gives the old rows again, whatever the new ones hold.
warn_if_detached <- function(columns, table, call) {
  at <- which(lengths(columns$term) > 0)
  follows <- vapply(columns$term[at], function(term) {
    any(code_variables(term$code) %in% table$names)
  }, NA)
  if (!all(follows)) {
    warn_boolspec(c(
      "{.arg newdata} is not used for {some_of(columns$name[at[!follows]])}.",
      i = "Fit with the bare names of columns, as in {.code y ~ x}, and
           {.arg data}."
    ), call)
  }
}

name_by_position <- function(table, needed, rules, call) {
  width <- rules$width
  position <- rules$columns$position
  named <- is.na(table$width) && all(needed %in% table$names)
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
      i = "The training columns had no names, so they are matched by position."
    ), call)
  }
  # Names such as V2 say where a column belongs, and position must not overrule.
  names <- sprintf("V%d", seq_len(width))
  if (!any(table$names %in% names)) {
    table$names <- names
  }
  table
}

conform_types <- function(predictors, columns, call) {
  wanted <- columns$type
  given <- predictors$type
  fits <- given == wanted | (given == "logical" & wanted == "number")
  for (j in which(!fits | wanted %in% level_types)) {
    x <- predictor_column(predictors, j)
    if (wanted[[j]] %in% level_types) {
      text <- if (is.factor(x) || is.character(x)) x else as.character(x)
      predictors$values[[j]] <- as_factor(text)
    } else if (!can_stand_for(x, given[[j]], wanted[[j]])) {
      stop_boolspec(
        "Column {.var {columns$name[[j]]}} of {.arg newdata} holds
         {type_words[[given[[j]]]]}, but the rules need
         {type_words[[wanted[[j]]]]}. Convert it first.", call
      )
    }
  }
  for (j in which(given == "difftime" & wanted == "difftime")) {
    predictors$values[[j]] <- bare_numbers(predictors$values[[j]]) *
      unit_seconds[[predictors$unit[[j]]]]
  }
  for (j in which(given == "nominal" & !wanted %in% level_types)) {
    predictors$values[[j]] <- rep(NA, predictors$rows)
  }
  predictors
}

type_words <- c(
  logical = "logical values", number = "numbers", date = "dates",
  time = "date-times", difftime = "time differences", nominal = "text",
  ordered = "text"
)

unit_seconds <- c(
  secs = 1, mins = 60, hours = 3600, days = 86400, weeks = 604800
)

can_stand_for <- function(x, given, wanted) {
  all(is.na(x)) ||
    (wanted == "logical" && given == "number" && all(x %in% c(0, 1, NA, NaN)))
}

predictor_column <- function(predictors, j) {
  values <- predictors$values
  index <- predictors$index[[j]]
  if (isS4(values)) {
    return(sparse_column(values, index))
  }
  if (is.list(values)) values[[index]] else values[, index]
}

# Matrix's own `[` takes time in proportion to the whole matrix.
sparse_column <- function(values, index) {
  before <- values@p[[index]]
  at <- before + seq_len(values@p[[index + 1]] - before)
  entries <- if (methods::.hasSlot(values, "x")) values@x[at] else TRUE
  replace(vector(typeof(entries), nrow(values)), values@i[at] + 1, entries)
}

warn_unseen <- function(predictors, rules, call) {
  columns <- rules$columns
  news <- character(length(columns$name))
  for (j in which(columns$type %in% level_types)) {
    tested <- unlist(rules$conditions$labels[rules$conditions$column == j])
    x <- predictors$values[[j]]
    news[[j]] <- unseen_text(x, columns$levels[[j]], tested)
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
    i = "The printed rules decide those rows, as {.fn subset} would."
  ), call, class = "boolspec_unseen")
}

# Where the levels were too many to keep, `seen` is NULL, and only near misses
# of the `tested` ones can be told.
unseen_text <- function(x, seen, tested) {
  known <- as.character(if (is.null(seen)) tested else seen)
  new <- setdiff(levels(x)[tabulate(x, nlevels(x)) > 0], known)
  near <- known[match(fold_text(new), fold_text(known))]
  if (is.null(seen)) {
    new <- new[!is.na(near)]
    near <- near[!is.na(near)]
  }
  hint <- ifelse(is.na(near), "", paste0(" (did you mean ", quoted(near), "?)"))
  shown <- paste0(quoted(new), hint)[utils::head(order(is.na(near)), 5)]
  toString(c(shown, if (length(new) > 5) paste(length(new) - 5, "more")))
}

columns_missing <- function(predictors) {
  values <- predictors$values
  if (is.list(values)) {
    return(vapply(values, anyNA, NA))
  }
  if (!anyNA(values)) {
    return(logical(length(predictors$index)))
  }
  gaps <- is.na(values[, predictors$index, drop = FALSE])
  (if (isS4(gaps)) Matrix::colSums(gaps) else colSums(gaps)) > 0
}
