# Users' values and numbers as text, for messages and printed pages.

quoted <- function(text) {
  encodeString(text, quote = "\"")
}

# The first few of a user's names or values, quoted, for a message.
some_of <- function(text, most = 6) {
  shown <- toString(quoted(utils::head(text, most)))
  left <- length(text) - most
  if (left > 0) paste(shown, "and", left, "more") else shown
}

value_text <- function(x) {
  if (is.null(x)) {
    "`NULL`"
  } else if (!is.atomic(x) || is.object(x) || is.array(x)) {
    paste0("an object of class <", class(x)[[1]], ">")
  } else if (length(x) != 1) {
    paste("a vector of", length(x), "values")
  } else if (is.character(x)) {
    quoted(x)
  } else {
    format(x)
  }
}

big_number <- function(x) {
  format(
    x,
    big.mark = ",", decimal.mark = ".", scientific = x >= 1e15, digits = 3,
    trim = TRUE
  )
}

count_text <- function(count, noun) {
  paste0(big_number(count), " ", noun, if (count != 1) "s")
}
