#' @rdname shapley_values
#' @export
tidy.shapley_values <- function(x, ...) {
  structure(x, class = "data.frame", about = NULL)
}

#' @rdname shapley_values
#' @export
glance.shapley_values <- function(x, ...) {
  ends <- open_shapley(x)$ends
  data.frame(baseline = ends[[1]], full = ends[[2]])
}

# A part no longer adds up as the whole does.
#' @export
`[.shapley_values` <- function(x, ...) {
  tidy(x)[...]
}

# The columns of `x`, and what it is `about`.
open_shapley <- function(x) {
  open_saved(c(attr(x, "about"), tidy(x)), shapley_shape)
}

#' @rdname shapley_values
#' @export
print.shapley_values <- function(x, ..., n = 10) {
  if (!all(c("term", "order", "estimate") %in% names(x))) {
    return(NextMethod())
  }
  check_count(n, 1, allow_inf = TRUE)
  values <- open_shapley(x)
  print_text(
    sprintf(
      "%s: %s.", shapley_title(values),
      count_text(sum(values$order == 1), "input")
    ),
    values$notes, ends_text(values)
  )
  at <- largest_rows(values, n)
  scale <- max(abs(values$estimate), 0)
  for (rows in split(at, values$order[at])) {
    print_order(values, rows, scale)
  }
  writeLines("")
  print_legend(c(
    estimate = paste0(
      "the mean change on making the input true, ",
      if (values$index == "shapley") {
        "over all orders of the inputs."
      } else {
        "over all states of the others."
      },
      if (any(values$order > 1)) {
        " For a set, what its inputs change together beyond its smaller sets."
      }
    ),
    std.error = if (!is.null(values[["std.error"]])) {
      "how far it may be from the black box's own."
    }
  ))
  invisible(x)
}

shapley_title <- function(values) {
  name <- if (values$index == "shapley") "Shapley" else "Banzhaf"
  paste(name, "values of", values$subject)
}

ends_text <- function(values) {
  ends <- values$ends
  scale <- max(abs(diff(ends)), max(abs(ends)) / 1e4)
  text <- decimal_text(c(ends, diff(ends)), 4, scale)
  paste0(
    "From ", text[[1]], " with no input true to ", text[[2]], " with all",
    if (values$index == "shapley") {
      paste(", so the inputs' values add up to", text[[3]])
    }, "."
  )
}

# The `n` largest of each order.
largest_rows <- function(values, n) {
  at <- order(values$order, -signif(abs(values$estimate), 12))
  at[sequence(rle(values$order[at])$lengths) <= n]
}

print_order <- function(values, rows, scale) {
  order <- values$order[[rows[[1]]]]
  names <- intersect(c("estimate", "std.error"), names(values))
  cells <- lapply(take(values[names], rows), decimal_text, 4, scale)
  heading <- if (order == 1) "input" else paste("interaction of", order)
  terms <- c(heading, encodeString(values$term[rows]))
  writeLines(c("", paste0(aligned_lines(cells), "  ", terms)))
  left <- sum(values$order == order) - length(rows)
  print_text(if (left > 0) {
    sprintf("... and %s more: see tidy().", big_number(left))
  })
}
