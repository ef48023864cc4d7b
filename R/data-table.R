# A table is the user's data, uncopied: `values` (a list of columns, a matrix or
# a compressed sparse matrix), `names`, `rows`, `width` (the number of columns
# if they have no names, else NA), and the names `invented` where it had none.
# For what genotypes add, see genotypes-view.R.

as_table <- function(data, arg) {
  data <- from_snp_matrix(data)
  if (is_genotypes(data)) {
    return(genotype_table(open_saved(data)))
  }
  refuse_plink_path(data, arg)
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
