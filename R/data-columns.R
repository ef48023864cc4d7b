# Predictors are chosen columns of a table (data-table.R). Beside `values`,
# `rows` and `width` they have, for each column: its `index` in `values`, its
# `name`, `type` and `unit` (a time zone, a difftime's units, or the allele that
# a variant counts), and its `term` (data-terms.R).

new_predictors <- function(table, names) {
  count <- length(names)
  predictors <- list(
    values = table$values, rows = table$rows, width = position_width(table),
    index = match(names, table$names), name = names,
    type = rep(matrix_type(table$values), count),
    unit = counted_alleles(table, names),
    term = vector("list", count)
  )
  if (!anyNA(predictors$type)) {
    return(predictors)
  }
  table <- listed_table(table, names)
  values <- table$values
  type <- column_types[.Call(ffi_plain_types, values, table$rows)]
  type[are_variants(table)] <- "number"
  for (j in which(is.na(type))) {
    type[[j]] <- column_type(values[[j]])
    check_column(values[[j]], type[[j]], names[[j]], table$rows)
    values[[j]] <- simple_column(values[[j]])
    predictors$unit[[j]] <- column_unit(values[[j]], type[[j]])
  }
  predictors$values <- values
  predictors$genotypes <- if (any(are_variants(table))) table$genotypes
  predictors$index <- seq_len(count)
  predictors$type <- type
  predictors
}

# The type of all columns of a matrix that C can read in place, else NA.
matrix_type <- function(values) {
  if (isS4(values)) {
    if (methods::is(values, "dMatrix")) "number" else "logical"
  } else if (is.logical(values)) {
    "logical"
  } else if (is.numeric(values)) {
    "number"
  } else {
    NA_character_
  }
}

# The predictors with these names, in that order.
select_predictors <- function(predictors, names) {
  at <- match(names, predictors$name)
  each <- c("index", "name", "type", "unit", "term")
  predictors[each] <- take(predictors[each], at)
  if (is.list(predictors$values)) {
    predictors$values <- predictors$values[predictors$index]
    predictors$genotypes <- view_columns(predictors$genotypes, predictors$index)
    predictors$index <- seq_along(at)
  }
  predictors
}

# Predictors with all of `names`: `a` if it has them, and else those of either.
# The values of `b` are a list.
join_predictors <- function(a, b, names) {
  if (all(names %in% a$name)) {
    return(a)
  }
  a <- select_predictors(a, intersect(names, a$name))
  b <- select_predictors(b, setdiff(names, a$name))
  own <- lapply(seq_along(a$name), predictor_column, predictors = a)
  a$values <- c(own, b$values)
  a$genotypes <- NULL
  each <- c("name", "type", "unit", "term")
  a[each] <- bind_tables(a[each], b)
  a$index <- seq_along(a$name)
  a
}

# Where the columns that the argument `arg` names are among the predictors.
match_predictors <- function(names, predictors, arg) {
  column <- match(names, predictors$name)
  if (anyNA(column)) {
    stop_boolspec(c(
      "{.arg {arg}} names {some_of(names[is.na(column)])}, which is not among
       the predictors.",
      i = "They are {some_of(predictors$name, 20)}."
    ))
  }
  column
}

predictors_rows <- function(predictors, rows) {
  values <- predictors$values
  predictors$values <- if (is.list(values)) {
    lapply(values, `[`, rows)
  } else {
    values[rows, , drop = FALSE]
  }
  predictors$genotypes <- view_rows(predictors$genotypes, rows)
  predictors$rows <- length(rows)
  predictors
}

# Makes factors of the text columns of training data. `was_text` names them.
code_text <- function(predictors) {
  coded <- which(predictors$type %in% level_types)
  is_text <- vapply(coded, function(j) is.character(predictors$values[[j]]), NA)
  predictors$was_text <- predictors$name[coded[is_text]]
  for (j in coded) {
    x <- as_factor(predictors$values[[j]])
    # is.na() is false at a level that is NA, and true once factor() drops it.
    if (anyNA(levels(x))) {
      x <- factor(x)
      name <- predictors$name[[j]]
      term <- predictors$term[[j]] %||%
        bare_term(as.name(name), stats::setNames(list(x), name))
      term$code <- call("factor", term$code)
      predictors$term[[j]] <- term
    }
    predictors$values[[j]] <- x
  }
  predictors
}

predictor_column <- function(predictors, j) {
  values <- predictors$values
  index <- predictors$index[[j]]
  if (isS4(values)) {
    return(sparse_column(values, index))
  }
  if (is.list(values)) listed_column(index, predictors) else values[, index]
}

# Matrix's own `[` takes time in proportion to the whole matrix.
sparse_column <- function(values, index) {
  before <- values@p[[index]]
  at <- before + seq_len(values@p[[index + 1]] - before)
  entries <- if (methods::.hasSlot(values, "x")) values@x[at] else TRUE
  replace(vector(typeof(entries), nrow(values)), values@i[at] + 1, entries)
}

columns_missing <- function(predictors) {
  values <- predictors$values
  if (is.list(values)) {
    return(listed_missing(predictors))
  }
  if (!anyNA(values)) {
    return(logical(length(predictors$index)))
  }
  gaps <- is.na(values[, predictors$index, drop = FALSE])
  (if (isS4(gaps)) Matrix::colSums(gaps) else colSums(gaps)) > 0
}
