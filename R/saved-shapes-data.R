# The shapes of encoders and genotypes.

# An encoder: see encode-fit.R.

encoder_shape <- c(tables_shape, list(notes = record(notes_shape)))
encoder_shape$conditions$fields$opposite <-
  field("list", ~ length(column), ~ holds_only(., is_text))

# Genotypes: see genotypes-object.R.

genotypes_shape <- list(
  format_version = a_version,
  size = field("integer", 2, ~ . >= 0L),
  calls = field("raw", ~ c(ceiling(size[[1]] / 4), size[[2]])),
  people = field("list", holds = ~ has_ids(., size[[1]])),
  variants = record(holds = ~ has_ids(., size[[2]]), list(
    id = field("character", holds = ~ nzchar(.)),
    allele1 = field("character", ~ length(id), na = TRUE),
    allele2 = field("character", ~ length(id), na = TRUE)
  ))
)

has_ids <- function(x, rows) {
  is.data.frame(x) && "id" %in% names(x) && is.atomic(x[["id"]]) &&
    all(c(nrow(x), vapply(x, NROW, 0)) == rows)
}
