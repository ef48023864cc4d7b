# Truth tables as users see them.

# With its logical columns, such a data frame takes 1.7 GB.
most_frame_inputs <- 24

#' @rdname bool_function
#' @export
as.data.frame.bool_function <- function(x, row.names = NULL, # nolint
                                        optional = FALSE, ...) {
  x <- open_saved(x)
  width <- length(x$inputs)
  if (width > most_frame_inputs) {
    stop_boolspec(c(
      "A truth table of {big_number(width)} inputs would have 2^{width} rows,
       and the limit for a data frame is {most_frame_inputs} inputs.",
      i = "{.fn predict} gives the values at the rows that you choose."
    ))
  }
  values <- table_values(x)
  columns <- lapply(2^(seq_len(width) - 1), function(run) {
    rep_len(rep(c(FALSE, TRUE), each = run), 2^width)
  })
  names <- make.unique(c(x$inputs, "value"))
  list2DF(stats::setNames(c(columns, list(values)), names))
}

# Logical, or numeric for a function that gives numbers.
table_values <- function(f) {
  if (f$kind == "table") {
    return(f$values)
  }
  values <- query_grid(f)
  if (attr(values, "is_logical")) c(values < 0) else c(values)
}
