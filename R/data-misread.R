# Signs that a file was read wrongly, and what to tell the user. Nothing is
# converted: "1,234" is one number in Berlin and another in Boston.

number_pattern <-
  "^\\s*[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?\\s*$"

# Digits with a decimal comma, marks between thousands, a currency or a percent
# sign. The bytes are UTF-8's no-break spaces, pound and euro.
styled_pattern <- local({
  gap <- r"{ |\xC2\xA0|\xE2\x80\xAF}"
  sign <- sprintf(r"{(?:%s|[-+$%%]|\xC2\xA3|\xE2\x82\xAC)*}", gap)
  whole <- sprintf("(?:[0-9]+|[0-9]{1,3}(?:(?:[.,']|%s)[0-9]{3})+)", gap)
  paste0("^", sign, whole, "(?:[.,][0-9]+)?", sign, "$")
})

date_pattern <- paste0(
  "^\\s*([0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|",
  "[0-9]{1,2}[-/. ]([0-9]{1,2}|[A-Za-z]{3,9})[-/. ]([0-9]{2}){1,2})([ T].*)?$"
)

matches <- function(text, pattern) {
  grepl(pattern, text, perl = TRUE, useBytes = TRUE)
}

is_blank <- function(text) {
  matches(text, "^\\s*$")
}

# Whether the factor `x` seems to be numbers or dates that were read as text:
# NULL, or the `kind` of trouble, an `example` and the count of such `cells`.
misread_text <- function(x, was_text) {
  labels <- levels(x)
  if (!any(matches(labels, "[0-9]"))) {
    return(NULL)
  }
  sizes <- tabulate(x, nlevels(x))
  filled <- sizes > 0 & !is_blank(labels)
  plain <- filled & matches(labels, number_pattern)
  styled <- filled & !plain & matches(enc2utf8(labels), styled_pattern)
  dates <- filled & matches(labels, date_pattern)
  nearly_all <- function(some) is_nearly_all(some, filled, sizes)
  # A factor of few levels was probably made on purpose.
  is_raw <- was_text || sum(filled) > 10
  suspects <- list(
    cells = filled & !plain & nearly_all(plain),
    styled = styled & is_raw & nearly_all(plain | styled),
    dates = dates & is_raw & nearly_all(dates),
    numbers = plain & is_raw & are_amounts(labels[filled], was_text)
  )
  first <- Position(any, suspects)
  if (!is.na(first)) {
    among <- suspects[[first]]
    list(
      kind = names(suspects)[[first]], cells = sum(sizes[among]),
      example = labels[x[match(TRUE, among[x])]]
    )
  }
}

# Whether `some` levels are all those `filled` but for a few cells, or but for
# one word among many numbers, such as "n/a".
is_nearly_all <- function(some, filled, sizes) {
  total <- sum(sizes[filled])
  others <- filled & !some
  sum(sizes[others]) <= max(total / 10, min(3, total / 4)) ||
    (sum(others) == 1 && sum(some) > 10)
}

# Whole numbers are often codes if they are few, a factor or padded with zeros.
are_amounts <- function(labels, was_text) {
  all(matches(labels, number_pattern)) && !any(matches(labels, "^0[0-9]")) &&
    (any(matches(labels, "[.]")) || was_text && length(labels) > 10)
}

misread_advice <- c(
  cells = "The first is {quoted(sign$example)}. Correct such cells, and convert
           the column to numbers.",
  styled = "Read the file with its own decimal mark ({.fn read.csv2} for a
            comma), or remove the other signs and use {.fn as.numeric}.",
  numbers = "Check the decimal mark that the file was read with, or use
             {.fn as.numeric}. Codes can stay as they are.",
  dates = "For thresholds in time, use {.fn as.Date} or {.fn as.POSIXct}."
)

# A template that needs `name` and `sign`, from misread_text().
misread_message <- function(subject, kind) {
  holds <- switch(kind,
    cells = "numbers in all but {sign$cells} cell{?s}.",
    dates = "dates such as {quoted(sign$example)}.",
    "numbers such as {quoted(sign$example)}."
  )
  c(
    paste(subject, "{.var {name}} is treated as text, but it holds", holds),
    i = misread_advice[[kind]]
  )
}

# Only the first few columns are named, since wide data may have thousands.
remark_on_misreading <- function(predictors, call) {
  at <- which(predictors$type == "nominal")
  was_text <- predictors$name[at] %in% predictors$was_text
  signs <- lapply(seq_along(at), function(i) {
    misread_text(predictors$values[[at[[i]]]], was_text[[i]])
  })
  suspects <- which(lengths(signs) > 0)
  names <- predictors$name[at[suspects]]
  for (i in utils::head(seq_along(suspects), 5)) {
    others <- if (i == 5) names[-(1:5)]
    remark_on_column(names[[i]], signs[[suspects[[i]]]], others, call)
  }
  inform_if_row_numbers(predictors)
}

remark_on_column <- function(name, sign, others, call) {
  message <- c(
    misread_message("Column", sign$kind),
    i = if (length(others) > 0) "Also check {some_of(others)}."
  )
  if (sign$kind == "dates") {
    inform_boolspec(message)
  } else {
    warn_boolspec(message, call)
  }
}

# Each of a quantity's values would be a class, with a search of its own.
check_outcome_text <- function(y, was_text, name, call) {
  sign <- if (was_text || nlevels(y) > 10) misread_text(y, was_text)
  if (is.null(sign) || sign$kind == "dates") {
    return()
  }
  message <- misread_message("The outcome", sign$kind)
  if (was_text && nlevels(y) > 10 && !all(matches(levels(y), "^[0-9]+$"))) {
    stop_boolspec(message, call)
  }
  warn_boolspec(message, call)
}

# write.csv() saves row names under no header, which readers name X or ...1.
inform_if_row_numbers <- function(predictors) {
  name <- predictors$name[[1]]
  if (name %in% c("X", "...1") && predictors$type[[1]] == "number") {
    x <- predictor_column(predictors, 1)
    if (length(x) > 10 && isTRUE(all(x == trunc(x)) && all(diff(x) > 0))) {
      inform_boolspec(c(
        "Column {.var {name}} looks like the row numbers that {.fn write.csv}
         adds, and rules may use it.",
        i = "If it is, read the file with {.code row.names = 1}."
      ))
    }
  }
}
