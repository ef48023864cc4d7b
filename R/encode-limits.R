# Limits on rows times conditions, which are checked before memory is asked for.

# Packed, a cell is a bit: 1 GB for one column, and 8 GB for all.
most_column_cells <- 2^33
most_packed_cells <- 2^36
# In a logical matrix it is four bytes: 4 GB.
most_logical_cells <- 1e9

fewer_conditions <- "Lower {.arg cuts} in {.fn bool_encoding}, merge rare levels
  or use {.code nominal = \"binary\"}, or leave the column out."

# A sparse matrix packs into lists of rows, which take far less.
check_packed_size <- function(encoder, predictors) {
  sizes <- tabulate(encoder$conditions$column) * as.double(predictors$rows)
  fits <- max(sizes, 0) <= most_column_cells && sum(sizes) <= most_packed_cells
  if (!fits && !isS4(predictors$values)) {
    stop_boolspec(c(
      "The conditions are too many for {big_number(predictors$rows)} rows: they
       would take {ceiling(sum(sizes) / 2^33)} GB, and the limit is 1 GB for a
       column and 8 GB for all.",
      x = "{widest_column(encoder)}",
      i = fewer_conditions
    ))
  }
}

check_matrix_size <- function(rules, newdata) {
  most <- most_logical_cells %/% length(rules$order)
  rows <- if (missing(newdata)) 0 else row_count(newdata)
  if (rows > most) {
    stop_boolspec(c(
      "{.arg newdata} has {big_number(rows)} rows, and the limit for a
       result of {big_number(length(rules$order))} columns is
       {big_number(most)}.",
      x = "{widest_column(rules)}",
      i = "Predict the rows in parts.",
      i = fewer_conditions
    ))
  }
}

widest_column <- function(tables) {
  counts <- tabulate(tables$conditions$column)
  sprintf(
    "The column %s gives the most conditions, %s.",
    quoted(tables$columns$name[[which.max(counts)]]), big_number(max(counts))
  )
}
