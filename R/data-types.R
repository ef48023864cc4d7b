# The types that a column can have, and text as a factor.

level_types <- c("nominal", "ordered")
column_types <- c("logical", "number", "date", "time", "difftime", level_types)
amount_types <- c("number", "date", "time", "difftime")

type_words <- c(
  logical = "logical values", number = "numbers", date = "dates",
  time = "date-times", difftime = "time differences", nominal = "text",
  ordered = "text"
)

unit_seconds <- c(
  secs = 1, mins = 60, hours = 3600, days = 86400, weeks = 604800
)

# One of `column_types`, or NA.
column_type <- function(x) {
  classes <- c(
    ordered = "ordered", nominal = "factor", date = "Date", time = "POSIXt",
    difftime = "difftime", difftime = "Period"
  )
  found <- inherits(x, classes, which = TRUE) > 0
  if (any(found)) {
    return(names(classes)[found][[1]])
  }
  if (length(x) != NROW(x)) {
    return(NA_character_)
  }
  switch(typeof(x),
    logical = "logical",
    integer = ,
    double = "number",
    character = "nominal",
    NA_character_
  )
}

check_column <- function(x, type, name, rows) {
  if (is.na(type)) {
    stop_boolspec(c(
      "Column {.var {name}} has the type {.cls {class(unclass(x))[[1]]}}, which
       can't be used.",
      i = "Leave it out, or make it one column of numbers, text, dates or
           logical values."
    ))
  }
  if (length(x) != rows) {
    stop_boolspec(
      "{.var {name}} has {length(x)} value{?s}, but the data has {rows}
       row{?s}."
    )
  }
  # These are missing to is.na() and present to `>`: no rule could print truly.
  if (any(is_declared_missing(x))) {
    stop_boolspec(c(
      "Column {.var {name}} has user-defined missing values.",
      i = "Make them {.code NA} with {.fn haven::zap_missing}."
    ))
  }
}

column_unit <- function(x, type) {
  switch(type,
    time = c(attr(x, "tzone"), "")[[1]],
    difftime = attr(simple_column(x), "units"),
    NA_character_
  )
}

# Time differences are in seconds, as R compares them.
plain_amounts <- function(x) {
  x <- simple_column(x)
  values <- bare_numbers(x)
  if (inherits(x, "difftime")) values * unit_seconds[[units(x)]] else values
}

# Values on a column's stored scale, as that column holds them.
typed_amounts <- function(x, type, unit) {
  switch(type,
    date = .Date(x),
    time = .POSIXct(x, unit),
    difftime = .difftime(x, unit),
    x
  )
}

# Text is sorted as in the C locale, so that rules are the same everywhere.
sort_text <- function(text) {
  text[order(enc2utf8(text), na.last = NA, method = "radix")]
}

as_factor <- function(x) {
  if (is.factor(x)) {
    return(x)
  }
  x <- as.character(unclass(x))
  levels <- sort_text(unique(x))
  new_factor(match(x, levels), levels)
}

new_factor <- function(codes, levels) {
  attributes(codes) <- list(levels = levels, class = "factor")
  codes
}
