# A table is the user's data, uncopied: `values` (a list of columns, a matrix or
# a compressed sparse matrix), `names`, `rows`, `width` (the number of columns
# if they have no names, else NA), and the names `invented` where it had none.
# For what genotypes add, see genotypes-view.R.
#
# Predictors are chosen columns of a table. Beside `values`, `rows` and `width`
# they have, for each column: its `index` in `values`, its `name`, `type` and
# `unit` (a time zone, a difftime's units, or the allele that a variant counts),
# and its `term` (data-terms.R).

level_types <- c("nominal", "ordered")
column_types <- c("logical", "number", "date", "time", "difftime", level_types)

as_table <- function(data, arg) {
  data <- from_snp_matrix(data)
  if (is_genotypes(data)) {
    return(genotype_table(open_saved(data)))
  }
  plain_table(data, arg)
}

plain_table <- function(data, arg) {
  if (isS4(data) && methods::is(data, "Matrix")) {
    data <- if (methods::is(data, "sparseMatrix")) {
      methods::as(methods::as(data, "CsparseMatrix"), "generalMatrix")
    } else {
      as.matrix(data)
    }
  } else if (is.table(data) && !is.matrix(data)) {
    stop_boolspec(c(
      "{.arg {arg}} must be a data frame or a matrix, not a table of counts.",
      i = "Use {.fn as.data.frame}, and its {.var Freq} as the {.arg counts}."
    ))
  } else if (!is.data.frame(data) && !is.matrix(data)) {
    stop_argument(data, "a data frame, a matrix or a sparse Matrix", arg)
  }
  is_frame <- is.data.frame(data)
  names <- if (is_frame) names(data) else colnames(data)
  width <- NA_integer_
  if (is.null(names)) {
    width <- ncol(data)
    names <- character(width)
  }
  blank <- which(is.na(names) | !nzchar(names))
  names[blank] <- sprintf("V%d", blank)
  list(
    values = if (is_frame) unclass(data) else data, names = names,
    rows = if (is_frame) .row_names_info(data, 2L) else nrow(data),
    width = width, invented = names[blank]
  )
}

# As NROW(), which would ask for the package of an S4 matrix.
row_count <- function(data) {
  attr(data, "dim")[1] %||% NROW(data)
}

# The number of a matrix's columns, if any can be known only by its position.
position_width <- function(table) {
  is_unnamed <- length(table$invented) > 0 && !is.list(table$values)
  if (is_unnamed) length(table$names) else table$width %||% NA_integer_
}

# `problem` is a template, which may use the `absent` columns.
stop_absent <- function(problem, absent, table) {
  found <- as.character(union(table$aside, table$names))
  stop_boolspec(c(
    problem,
    i = if (length(found) > 0) "Its columns are {some_of(found, 20)}.",
    i = if (length(found) == 1) "Was the file read with the wrong separator?"
  ))
}

check_names <- function(names) {
  if (anyDuplicated(names)) {
    stop_boolspec(c(
      "More than one column is named
       {some_of(unique(names[duplicated(names)]))}.",
      i = "Give each its own name, for example with {.fn make.unique}."
    ))
  }
  dots <- names[startsWith(as.character(names), "..")]
  dots <- dots[grepl("^[.][.]([.]|[0-9]+)$", dots)]
  if (length(dots) > 0) {
    stop_boolspec("R reserves the name {some_of(dots)}: rename that column.")
  }
}

# Some columns of a table, as a named list.
table_columns <- function(table, names) {
  index <- match(names, table$names)
  values <- table$values
  variants <- which(!is.na(table$genotypes$variant[index]))
  columns <- if (is.null(dim(values))) {
    replace(as.list(values[index]), variants, lapply(
      index[variants], listed_column, table
    ))
  } else {
    lapply(index, function(j) unname(values[, j]))
  }
  names(columns) <- names
  columns
}

# A table of the columns with these `names`, whose `values` are a list. Those
# that it lacks are NULL, and variants stay packed.
listed_table <- function(table, names) {
  index <- match(names, table$names)
  values <- vector("list", length(names))
  known <- !is.na(index)
  values[known] <- if (is.list(table$values)) {
    table$values[index[known]]
  } else {
    table_columns(table, names[known])
  }
  list(
    values = values, names = names, rows = table$rows,
    width = position_width(table), alleles = table$alleles,
    genotypes = view_columns(table$genotypes, index)
  )
}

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

# One of `column_types`, or NA.
column_type <- function(x) {
  classes <- c(
    ordered = "ordered", nominal = "factor", date = "Date", time = "POSIXt",
    difftime = "difftime", difftime = "Period"
  )
  found <- inherits(x, classes, which = TRUE) > 0
  if (any(found)) {
    return(names(classes)[found][[1]])
  }
  if (length(x) != NROW(x)) {
    return(NA_character_)
  }
  switch(typeof(x),
    logical = "logical",
    integer = ,
    double = "number",
    character = "nominal",
    NA_character_
  )
}

check_column <- function(x, type, name, rows) {
  if (is.na(type)) {
    stop_boolspec(c(
      "Column {.var {name}} has the type {.cls {class(unclass(x))[[1]]}}, which
       can't be used.",
      i = "Leave it out, or make it one column of numbers, text, dates or
           logical values."
    ))
  }
  if (length(x) != rows) {
    stop_boolspec(
      "{.var {name}} has {length(x)} value{?s}, but the data has {rows}
       row{?s}."
    )
  }
  # These are missing to is.na() and present to `>`: no rule could print truly.
  if (any(is_declared_missing(x))) {
    stop_boolspec(c(
      "Column {.var {name}} has user-defined missing values.",
      i = "Make them {.code NA} with {.fn haven::zap_missing}."
    ))
  }
}

column_unit <- function(x, type) {
  switch(type,
    time = c(attr(x, "tzone"), "")[[1]],
    difftime = attr(simple_column(x), "units"),
    NA_character_
  )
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

# Text is sorted as in the C locale, so that rules are the same everywhere.
sort_text <- function(text) {
  text[order(enc2utf8(text), na.last = NA, method = "radix")]
}

as_factor <- function(x) {
  if (is.factor(x)) {
    return(x)
  }
  x <- as.character(unclass(x))
  levels <- sort_text(unique(x))
  new_factor(match(x, levels), levels)
}

new_factor <- function(codes, levels) {
  attributes(codes) <- list(levels = levels, class = "factor")
  codes
}
