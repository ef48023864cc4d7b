# Some rows of a table that is held as a list of equally long vectors.
take <- function(table, rows) {
  lapply(table, `[`, rows)
}

# One field of each item, as a vector.
pluck_each <- function(items, name) {
  unlist(lapply(items, `[[`, name))
}
