# Packed genotypes. Users save them, so these fields keep their meaning:
#   size      the numbers of people and of variants
#   calls     a raw matrix: each column is a variant's bytes of a .bed file
#   people    a data frame with at least `id`
#   variants  a data frame with at least `id`, `allele1` and `allele2`
new_genotypes <- function(calls, people, variants) {
  genotypes <- list(
    format_version = current_format, size = c(nrow(people), nrow(variants)),
    calls = calls, people = people, variants = variants
  )
  class(genotypes) <- "packed_genotypes"
  genotypes
}

is_genotypes <- function(x) {
  inherits(x, "packed_genotypes")
}

#' Look at genotypes, and take some of them
#'
#' The result of [read_genotypes()] behaves as a matrix with a row for each
#' person and a column for each variant, but stays packed until you ask for
#' `as.matrix()`. [nrow()], [colnames()], [head()] and their kin work too.
#'
#' You may add columns to `$people` and `$variants`, and change their values.
#' Their rows must stay those of the genotypes, so dropping or reordering them,
#' as [merge()] does, is an error. Use [match()], or `[` on the whole object. To
#' join two sets of genotypes, use PLINK's `--bmerge`.
#'
#' @param x,object The result of [read_genotypes()].
#' @param i,j The people and the variants to take: numbers, logical values or
#'   ids, as for a matrix.
#' @param drop Ignored: the result is always genotypes.
#' @param value For `dimnames()`, a list of the people's and the variants' ids.
#' @param ... Nothing.
#' @return `[` gives genotypes, with their `$people` and `$variants`.
#'
#'   `as.matrix()` gives an integer matrix of the copies of each variant's first
#'   allele, with `NA` for a missing call. It takes 16 times the memory, and is
#'   limited to a billion cells.
#'
#'   `summary()` gives a list whose `variants` is a data frame with each one's
#'   `id`, the `frequency` of its first allele, its minor allele frequency `maf`
#'   and its `call_rate`. Every person counts as having two copies of every
#'   chromosome.
#' @examples
#' file <- system.file("extdata", "study.bed", package = "boolspec")
#' study <- read_genotypes(file)
#' dim(study)
#' as.matrix(study[1:3, 1:5])
#' head(study$variants)
#'
#' figures <- summary(study)
#' figures
#'
#' # The women, and the common variants
#' study[study$people$sex == "female", figures$variants$maf > 0.1]
#' @name packed_genotypes
NULL

#' @rdname packed_genotypes
#' @export
dim.packed_genotypes <- function(x) {
  open_saved(x)$size
}

#' @rdname packed_genotypes
#' @export
dimnames.packed_genotypes <- function(x) {
  x <- open_saved(x)
  list(as.character(x$people$id), x$variants$id)
}

#' @rdname packed_genotypes
#' @export
`dimnames<-.packed_genotypes` <- function(x, value) {
  if (!is.list(value) || !identical(unname(lengths(value)), dim(x))) {
    wanted <- "an id for each person and for each variant"
    stop_argument(value, wanted, "value")
  }
  x$people$id <- as.character(value[[1]])
  x$variants$id <- as.character(value[[2]])
  x
}

#' @rdname packed_genotypes
#' @export
`[.packed_genotypes` <- function(x, i, j, ..., drop = FALSE) {
  if (nargs() - (!missing(drop)) != 3) {
    stop_boolspec(
      "Take genotypes by people and variants, as in {.code x[1:10, ]}."
    )
  }
  x <- open_saved(x)
  ids <- dimnames(x)
  view <- genotype_view(x)
  people <- x$people
  variants <- x$variants
  if (!missing(j)) {
    view <- view_columns(view, chosen_places(j, ids[[2]], "variants"))
    variants <- frame_rows(variants, view$variant)
  }
  if (!missing(i)) {
    view <- view_rows(view, chosen_places(i, ids[[1]], "people"))
    people <- frame_rows(people, view$people + 1L)
  }
  calls <- if (!missing(i)) {
    .Call(ffi_variant_calls, view)
  } else if (identical(view$variant, seq_along(ids[[2]]))) {
    x$calls
  } else {
    x$calls[, view$variant, drop = FALSE]
  }
  new_genotypes(calls, people, variants)
}

frame_rows <- function(frame, rows) {
  frame <- frame[rows, , drop = FALSE]
  row.names(frame) <- NULL
  frame
}

chosen_places <- function(index, ids, what) {
  is_named <- is.character(index) || is.factor(index)
  places <- if (is_named) {
    replace(match(index, ids), index %in% ids[duplicated(ids)], NA)
  } else if (is.numeric(index) || is.logical(index) || is.null(index)) {
    or_null(seq_along(ids)[index])
  }
  if (is.null(places) || anyNA(places)) {
    stop_boolspec(c(
      "Can't take these {what}, of the {length(ids)} that there are.",
      x = if (is_named) {
        "None or several have the id
         {some_of(as.character(index)[is.na(places)])}."
      },
      i = "Give their numbers, their ids, or a logical value for each, without
           {.code NA}: {.fn which} leaves those out."
    ))
  }
  places
}

#' @export
`[[<-.packed_genotypes` <- function(x, name, value) {
  is_table <- identical(name, "people") || identical(name, "variants")
  if (is_table && has_other_rows(.subset2(x, name), value)) {
    stop_boolspec(c(
      "The rows of {.field {name}} must stay those of the genotypes, in number
       and order.",
      i = "Add a column with {.fn match}, as in
           {.code x$people$age <- d$age[match(x$people$id, d$id)]}. To drop or
           reorder rows, use {.code [} on the whole object."
    ))
  }
  class <- class(x)
  x <- unclass(x)
  x[[name]] <- value
  class(x) <- class
  x
}

#' @export
`$<-.packed_genotypes` <- `[[<-.packed_genotypes` # nolint: object_name.

has_other_rows <- function(old, new) {
  if (!is.data.frame(old) || !is.data.frame(new)) {
    return(FALSE)
  }
  names <- intersect(c("family", "id"), intersect(names(old), names(new)))
  keys <- lapply(list(old, new), \(x) do.call(paste, as.list(x)[names]))
  if (nrow(old) != nrow(new)) {
    return(TRUE)
  }
  # Ids may be changed. But if most of the new ones are old ones, rows moved.
  changed <- keys[[2]][keys[[1]] != keys[[2]]]
  2 * sum(changed %in% keys[[1]]) > length(changed)
}

#' @export
`[<-.packed_genotypes` <- function(x, ..., value) {
  stop_boolspec(c(
    "Genotypes can't be changed with {.code [<-}.",
    i = "Change {.code x$people} or {.code x$variants}, or the calls in
         {.code as.matrix(x)}."
  ))
}

#' @export
rbind.packed_genotypes <- function(...) {
  stop_boolspec(c(
    "Genotypes can't be joined with {.fn rbind} or {.fn cbind}.",
    i = "Merge their files with {.code plink --bmerge}, which matches people and
         alleles. Add a covariate as a column of {.field people}."
  ))
}

#' @export
cbind.packed_genotypes <- rbind.packed_genotypes

#' @rdname packed_genotypes
#' @export
as.matrix.packed_genotypes <- function(x, ...) {
  x <- open_saved(x)
  if (prod(x$size) > most_logical_cells) {
    stop_boolspec(c(
      "The matrix would have {big_number(prod(x$size))} cells, and the limit is
       {big_number(most_logical_cells)}.",
      i = "Take some variants first. Searches and models need no matrix."
    ))
  }
  counts <- view_counts(genotype_view(x), seq_len(x$size[[2]]))
  dimnames(counts) <- dimnames(x)
  counts
}
