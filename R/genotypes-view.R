# Genotypes as columns of a table or of predictors (data-columns.R). There the
# `values` are a list that has NULL for a variant, and `genotypes` is a view:
#   calls    those of the user's object (genotypes-object.R), never copied
#   rows     the number of people in view
#   people   who they are, counted from 0; NULL for all, in order
#   variant  for each of the `values`: its column of `calls`, or NA
#   sex, chromosome  in a table's view: those of all of `calls`, if known

# The variants, and then the columns of `$people`, which are set `aside`: they
# can be named, but are not among those of `x` or of a formula's dot.
genotype_table <- function(x) {
  people <- as.list(x$people)
  count <- x$size[[2]]
  names <- c(x$variants$id, names(people))
  view <- genotype_view(x)
  view$variant <- c(view$variant, rep(NA, length(people)))
  view$sex <- people[["sex"]]
  view$chromosome <- x$variants[["chromosome"]]
  list(
    values = stats::setNames(c(vector("list", count), people), names),
    names = names, rows = view$rows, width = NA_integer_,
    invented = character(), aside = names(people), genotypes = view,
    alleles = x$variants[c("allele1", "allele2")]
  )
}

genotype_view <- function(x) {
  list(calls = x$calls, rows = x$size[[1]], variant = seq_len(x$size[[2]]))
}

# These two leave NULL, the view of any other table, as it is.
view_rows <- function(view, rows) {
  if (!is.null(view)) {
    view$people <- (view$people %||% (seq_len(view$rows) - 1L))[rows]
    view$rows <- length(view$people)
  }
  view
}

view_columns <- function(view, index) {
  if (!is.null(view)) {
    view$variant <- view$variant[index]
  }
  view
}

# An integer matrix. Only for a few rows or columns.
view_counts <- function(view, index = TRUE) {
  .Call(ffi_variant_counts, view_columns(view, index))
}

# Whether each of the `values` of a table or of predictors is a variant.
are_variants <- function(columns) {
  !is.na(columns$genotypes$variant %||% rep(NA, length(columns$values)))
}

# The same for each predictor, whatever its `values` are.
variant_predictors <- function(predictors) {
  predictors$index %in% which(!is.na(predictors$genotypes$variant))
}

# One of those `values`, unpacked if need be.
listed_column <- function(index, columns) {
  columns$values[[index]] %||% if (!is.null(columns$genotypes)) {
    as.vector(view_counts(columns$genotypes, index))
  }
}

# Whether each of them has missing values.
listed_missing <- function(columns) {
  gaps <- vapply(columns$values, anyNA, NA)
  at <- which(are_variants(columns))
  if (length(at) > 0) {
    totals <- .Call(ffi_variant_totals, view_columns(columns$genotypes, at))
    gaps[at] <- totals[1, ] < columns$rows
  }
  gaps
}

# The value of each in one row, as a number.
listed_cells <- function(columns, index, row) {
  is_variant <- are_variants(columns)[index]
  cells <- double(length(index))
  cells[!is_variant] <- vapply(
    columns$values[index[!is_variant]], \(x) as.double(.subset2(x, row)), 0
  )
  if (any(is_variant)) {
    cells[is_variant] <-
      view_counts(view_rows(columns$genotypes, row), index[is_variant])
  }
  cells
}
