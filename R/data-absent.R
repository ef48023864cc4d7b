# The error for columns that a table lacks, with its likeliest cause.

# `problem` is a template, which may use `absent`.
stop_absent <- function(problem, absent, table, call) {
  found <- as.character(table$names)
  near <- found[bare_names(found) %in% bare_names(absent)]
  stop_boolspec(c(
    problem,
    i = if (length(found) > 0) "Its columns are {some_of(found, 20)}.",
    i = if (any(matches(near, byte_order_mark))) {
      "{some_of(near)} starts with a byte-order mark. Read the file with
       {.code fileEncoding = \"UTF-8-BOM\"}."
    } else if (length(near) > 0) {
      "Did you mean {some_of(near)}?"
    } else if (has_header_below(absent, table)) {
      "The names seem to be in a row of the data. If the file has a title above
       its header, read it with {.arg skip}."
    } else if (length(found) == 1) {
      "Was the file read with the wrong separator?"
    }
  ), call)
}

# As read.csv() leaves it in a name, in one locale or another.
byte_order_mark <-
  r"{(?i)^(X[.]{3}|X[.]U[.]FEFF[.]|(\xC3\xAF|\xEF)[.]{2}|\xEF\xBB\xBF)}"

# Names without what reading a file changes: that mark, case and punctuation.
bare_names <- function(names) {
  noise <- paste0(byte_order_mark, "|[[:punct:] ]")
  gsub(noise, "", fold_text(names), perl = TRUE, useBytes = TRUE)
}

has_header_below <- function(absent, table) {
  is.list(table$values) && any(vapply(table$values, function(x) {
    (is.character(x) || is.factor(x)) && any(utils::head(x, 20) %in% absent)
  }, NA))
}
