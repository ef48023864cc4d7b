# Values as R code that reads back exactly.

# The default options of deparse(), but with every digit.
exact_deparsing <- c(
  "keepNA", "keepInteger", "niceNames", "showAttributes", "digits17"
)

# What each condition compares with.
values_text <- function(conditions, columns) {
  text <- amounts_text(conditions$threshold, conditions$column, columns)
  sizes <- lengths(conditions$labels)
  text[sizes == 1] <- quoted(as.character(conditions$labels[sizes == 1]))
  text[sizes > 1] <- vapply(conditions$labels[sizes > 1], function(labels) {
    sprintf("c(%s)", toString(quoted(labels)))
  }, "")
  text
}

# Each of `x` is on the stored scale of its `column`, or NA.
amounts_text <- function(x, column, columns) {
  type <- columns$type[column]
  unit <- columns$unit[column]
  text <- character(length(type))
  known <- !is.na(x)
  text[known] <- number_text(x[known])
  at <- which(known & type == "difftime")
  text[at] <- sprintf("as.difftime(%s, units = %s)", text[at], quoted(unit[at]))
  for (i in which(known & type == "date")) {
    text[[i]] <- date_text(x[[i]])
  }
  for (i in which(known & type == "time")) {
    text[[i]] <- time_text(x[[i]], unit[[i]])
  }
  text
}

# The fewest digits that R reads back as exactly `x`.
number_text <- function(x) {
  text <- sprintf("%.15g", x)
  for (form in c("%.16g", "%.17g", "%a")) {
    inexact <- as.double(text) != x
    text[inexact] <- sprintf(form, x[inexact])
  }
  text
}

# Dates print as dates if the text reads back exactly, and else as numbers.
date_text <- function(days) {
  text <- format(.Date(days), "%Y-%m-%d")
  if (isTRUE(unclass(as.Date(text, optional = TRUE)) == days)) {
    sprintf("as.Date(%s)", quoted(text))
  } else {
    sprintf("as.Date(%s, origin = \"1970-01-01\")", number_text(days))
  }
}

time_text <- function(seconds, zone) {
  # The session's own time zone would make the text mean other times elsewhere.
  if (!nzchar(zone)) {
    zone <- "UTC"
  }
  time <- .POSIXct(seconds, zone)
  text <- sub(" 00:00:00$", "", format(time, "%Y-%m-%d %H:%M:%S"))
  # An hour that the clocks repeat is read either way, depending on the system.
  offsets <- format(time + c(-7200, 7200), "%z")
  read <- as.POSIXct(text, tz = zone, optional = TRUE)
  if (isTRUE(unclass(read) == seconds && offsets[[1]] == offsets[[2]])) {
    return(sprintf("as.POSIXct(%s, tz = %s)", quoted(text), quoted(zone)))
  }
  whole <- floor(seconds)
  text <- format(.POSIXct(whole, zone), "%Y-%m-%d %H:%M:%S %z")
  form <- "%Y-%m-%d %H:%M:%S %z"
  read <- as.POSIXct(text, tz = zone, format = form)
  if (!isTRUE(unclass(read) == whole)) {
    return(sprintf(".POSIXct(%s, %s)", number_text(seconds), quoted(zone)))
  }
  paste0(
    sprintf("as.POSIXct(%s, %s, %s)", quoted(text), quoted(zone), quoted(form)),
    if (seconds > whole) paste(" +", fraction_text(seconds, whole))
  )
}

fraction_text <- function(seconds, whole) {
  text <- sprintf("%.*g", 1:17, seconds - whole)
  text[[match(TRUE, whole + as.double(text) == seconds, nomatch = 17L)]]
}
