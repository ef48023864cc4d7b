# Rules as R code. subset() with a rule's text selects the rows that evaluation
# marks: no negation is ever put around a comparison, so an NA in the text can
# only end as NA or be overruled, just as FALSE would be.

rules_text <- function(rules) {
  parts <- rules_parts(rules)
  order <- rules$order
  before <- cumsum(order) - order
  joint <- basis_trait(rules$basis, "joint")
  text <- basis_trait(rules$basis, "empty")
  text[order > 0] <- parts[before[order > 0] + 1]
  for (place in seq_len(max(order, 1))[-1]) {
    at <- which(order >= place)
    text[at] <- paste0(text[at], joint[at], parts[before[at] + place])
  }
  text
}

# What stands between the joints, for rule after rule.
rules_parts <- function(rules) {
  conditions <- rules$conditions
  parts <- conditions_text(conditions, rules$columns)[rules$condition]
  at <- which(rep(rules$basis == "product", rules$order))
  if (length(at) > 0) {
    own <- take(conditions, rules$condition[at])
    parts[at] <- factors_text(parts[at], own$p, own$operator == "true")
  }
  around <- basis_trait(rules$basis, "call")
  at <- which(nzchar(around) & rules$order > 1)
  last <- cumsum(rules$order)[at]
  first <- last - rules$order[at] + 1
  parts[first] <- paste0(around[at], "(", parts[first])
  parts[last] <- paste0(parts[last], ")")
  parts
}

conditions_text <- function(conditions, columns) {
  subject <- columns_text(columns)[conditions$column]
  operator <- conditions$operator
  text <- paste(subject, operator, values_text(conditions, columns))
  forms <- c(
    "true" = "%s", "false" = "!%s",
    "is.na" = "is.na(%s)", "!is.na" = "!is.na(%s)"
  )
  at <- which(operator %in% names(forms))
  text[at] <- sprintf(forms[operator[at]], subject[at])
  at <- which(conditions$if_missing & operator != "is.na")
  text[at] <- sprintf("(%s | is.na(%s))", text[at], subject[at])
  text
}

columns_text <- function(columns) {
  text <- name_text(columns$name)
  for (j in which(lengths(columns$term) > 0)) {
    text[[j]] <- code_as_text(columns$term[[j]]$code)
  }
  text
}

code_as_text <- function(code) {
  # An operator would bind with the comparison that follows it.
  if (is.symbol(code[[1]]) && !is_syntactic(as.character(code[[1]]))) {
    code <- call("(", code)
  }
  text <- deparse1(code)
  if (identical(str2lang(text), code)) {
    return(text)
  }
  deparse1(code, control = c("keepNA", "keepInteger", "niceNames", "digits17"))
}

is_syntactic <- function(names) {
  valid <- validEnc(names)
  valid[valid] <- make.names(names[valid]) == names[valid]
  valid
}

name_text <- function(names) {
  odd <- !is_syntactic(names)
  names[odd] <- encodeString(names[odd], quote = "`")
  names
}

values_text <- function(conditions, columns) {
  type <- columns$type[conditions$column]
  unit <- columns$unit[conditions$column]
  threshold <- conditions$threshold
  text <- character(length(type))
  known <- !is.na(threshold)
  text[known] <- number_text(threshold[known])
  at <- which(known & type == "difftime")
  text[at] <- sprintf("as.difftime(%s, units = %s)", text[at], quoted(unit[at]))
  for (i in which(known & type == "date")) {
    text[[i]] <- date_text(threshold[[i]])
  }
  for (i in which(known & type == "time")) {
    text[[i]] <- time_text(threshold[[i]], unit[[i]])
  }
  sizes <- lengths(conditions$labels)
  text[sizes == 1] <- quoted(as.character(conditions$labels[sizes == 1]))
  text[sizes > 1] <- vapply(conditions$labels[sizes > 1], function(labels) {
    sprintf("c(%s)", toString(quoted(labels)))
  }, "")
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
