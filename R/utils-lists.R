# Some rows of a table that is held as a list of equally long vectors.
take <- function(table, rows) {
  lapply(table, `[`, rows)
}

# The rows of `a`, and then those of `b` in the same columns.
bind_tables <- function(a, b) {
  Map(c, a, b[names(a)])
}

# The rows of all the `tables`, which have the same columns in the same order.
stack_tables <- function(tables) {
  do.call(Map, c(list(c), unname(tables)))
}

# One field of each item, as a vector.
pluck_each <- function(items, name) {
  unlist(lapply(items, `[[`, name))
}

# The `wanted` names, changed where they are `taken`.
new_names <- function(wanted, taken) {
  utils::tail(make.unique(c(taken, wanted)), length(wanted))
}
