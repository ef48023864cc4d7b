# A column of a result whose cells are vectors. It is a list, with a class so
# that write.csv() can write it.

list_column <- function(cells) {
  structure(cells, class = c("boolspec_list", "list"))
}

#' @export
`[.boolspec_list` <- function(x, ...) {
  list_column(NextMethod())
}

#' @export
print.boolspec_list <- function(x, ...) {
  print(unclass(x), ...)
  invisible(x)
}

#' @export
format.boolspec_list <- function(x, ...) {
  vapply(x, function(cell) {
    toString(if (length(cell) > 0) format(cell, trim = TRUE, justify = "none"))
  }, "")
}

# write.csv() takes this text, and quotes none of it. So a cell that could be
# read as several is quoted here.
#' @export
as.character.boolspec_list <- function(x, ...) {
  text <- vapply(x, function(cell) {
    is_number <- is.double(cell) && !is.object(cell) && !anyNA(cell)
    parts <- if (is_number) number_text(cell) else as.character(cell)
    paste(parts, collapse = "|")
  }, "", USE.NAMES = FALSE)
  at <- grep("[,;\"'#[:space:]]", text)
  text[at] <- paste0("\"", gsub("\"", "\"\"", text[at], fixed = TRUE), "\"")
  text
}
