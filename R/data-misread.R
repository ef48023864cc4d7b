# Text that is not what it seems: numbers or dates that a reader could not
# parse, and one value in two spellings. Nothing is converted, since "1,234" is
# one number in Berlin and another in Boston.

# Up to this many values are categories, whatever they spell.
most_plain_categories <- 10
# Up to this many whole numbers may have others among them, as 1 to 22 have X.
most_numbered_categories <- 30

# Digits with any decimal mark, marks between thousands, an exponent, a currency
# or a percent sign. The bytes are UTF-8's no-break spaces, minus sign, pound,
# yen and euro.
number_pattern <- local({
  gap <- r"{\s|\xC2\xA0|\xE2\x80\xAF}"
  marks <- r"{[-+$%()]|\xE2\x88\x92|\xC2[\xA3\xA5]|\xE2\x82\xAC}"
  sign <- sprintf("(?:%s|%s)*", gap, marks)
  whole <- sprintf("(?:[0-9]*|[0-9]{1,3}(?:(?:[.,']|%s)[0-9]{3})+)", gap)
  rest <- "(?:[.,][0-9]*)?(?:[eE][-+]?[0-9]+)?"
  paste0("^", sign, "(?=[.,]?[0-9])", whole, rest, sign, "(?<![+])$")
})

date_pattern <- paste0(
  "^\\s*([0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|",
  "([0-9]{1,2}[-/. ]([0-9]{1,2}|[A-Za-z]{3,9})|[A-Za-z]{3,9} [0-9]{1,2},)",
  "[-/. ]([0-9]{2}){1,2})([ T].*)?$"
)

has_pattern <- function(text, pattern) {
  grepl(pattern, text, perl = TRUE, useBytes = TRUE)
}

is_blank <- function(text) {
  has_pattern(text, "^\\s*$")
}

check_text_columns <- function(predictors, input) {
  if (is_in_fold()) {
    return()
  }
  for (j in which(predictors$type == "nominal")) {
    x <- predictors$values[[j]]
    name <- predictors$name[[j]]
    was_text <- name %in% predictors$was_text
    check_labels(x, level_sizes(x, input), was_text, "Column", name)
  }
}

# A row that is about to be dropped, such as one of units under the header, may
# be what made a column text.
check_dropped_text <- function(predictors) {
  for (j in if (!is_in_fold()) which(predictors$type == "nominal")) {
    if (is.character(predictors$values[[j]])) {
      x <- as_factor(predictors$values[[j]])
      sizes <- tabulate(x, nlevels(x))
      check_not_amounts(x, sizes, "Column", predictors$name[[j]])
    }
  }
}

# `x` is a factor, and `sizes` counts its levels. One that the user made says
# that its values are categories, unless they would all be left out.
check_labels <- function(x, sizes, was_text, subject, name) {
  is_id <- is_like_id(sizes)
  if (was_text || is_id) {
    check_not_amounts(x, sizes, subject, name)
  }
  if (was_text) {
    tested <- if (is_id) sizes >= least_common else sizes > 0
    check_spelling(levels(x)[sizes > 0], levels(x)[tested], subject, name)
  }
}

check_not_amounts <- function(x, sizes, subject, name) {
  filled <- sizes > 0 & !is_blank(levels(x))
  labels <- enc2utf8(levels(x)[filled])
  if (length(labels) <= most_plain_categories) {
    return()
  }
  fits <- has_pattern(labels, date_pattern)
  kind <- "dates"
  if (!is_nearly_all(fits, sizes[filled])) {
    fits <- has_pattern(labels, number_pattern)
    kind <- "numbers"
    is_amount <- is_nearly_all(fits, sizes[filled]) &&
      !are_codes(labels, fits, is_predictor = subject == "Column")
    if (!is_amount) {
      return()
    }
  }
  unread <- kind == "numbers" & is.na(suppressWarnings(as.double(labels)))
  blamed <- Find(any, list(!fits, unread, fits))
  cell <- as.character(x[match(TRUE, x %in% labels[blamed])])
  stop_misread(cell, kind, all(fits), subject, name)
}

# Whether most labels fit, and all but a few cells or a word or two.
is_nearly_all <- function(fits, sizes) {
  mean(fits) > 0.5 && (sum(sizes[!fits]) <= sum(sizes) / 10 || sum(!fits) <= 2)
}

# Such as "00501" and "V45.1"; or in a predictor "17", alone or beside "5more".
are_codes <- function(labels, fits, is_predictor) {
  others <- labels[!fits]
  is_coded <- has_pattern(others, "^[A-Z]+[0-9][0-9.]*$")
  if (any(has_pattern(labels[fits], "^0[0-9]")) || sum(is_coded) > 2) {
    return(TRUE)
  }
  is_category <- has_pattern(others, "[0-9][A-Za-z+ ]+$|^(?!NA)[A-Z]{1,2}$") &
    length(labels) <= most_numbered_categories
  all(has_pattern(labels[fits], "^\\s*[0-9]+\\s*$"), is_coded | is_category) &&
    (is_predictor || length(others) > 0)
}

stop_misread <- function(cell, kind, all_fit, subject, name) {
  stop_boolspec(c(
    paste(
      "{subject} {.var {name}} is text, but it holds {kind},",
      if (all_fit) "such as" else "but for cells such as", "{quoted(cell)}."
    ),
    i = if (!all_fit) "Correct such cells, or make them {.code NA}.",
    i = if (kind == "dates") {
      "Convert it with {.fn as.Date} or {.fn as.POSIXct}."
    } else {
      "Convert it with {.fn as.numeric}, without any other signs; or read the
       file with its own decimal mark ({.fn read.csv2} for a comma)."
    },
    i = "If the values are categories, use {.fn factor}. Leave out an ID."
  ))
}

check_spelling <- function(labels, tested, subject, name) {
  if (length(tested) == 0) {
    return()
  }
  keys <- spelling_keys(labels)
  twice <- intersect(keys[duplicated(keys)], keys[labels %in% tested])
  if (length(twice) > 0) {
    stop_boolspec(c(
      "{subject} {.var {name}} has values that differ only in letter case or
       outer spaces: {some_of(labels[keys == twice[[1]]])}.",
      i = "Give them one spelling, as with {.code tolower(trimws(x))}; or say
           with {.fn factor} that they differ."
    ))
  }
}

# Equal for two spellings of one value. In a genotype, such as Aa, case matters.
spelling_keys <- function(text) {
  keys <- fold_text(text)
  is_genotype <- has_pattern(keys, "^([a-z])\\1$")
  keys[is_genotype] <- trim_text(text[is_genotype])
  keys
}

# Text without letter case and outer spaces. Bytes that are not valid text are
# left as they are, since tolower() would stop at them.
fold_text <- function(text) {
  valid <- validEnc(text) & Encoding(text) != "bytes"
  text[valid] <- trim_text(tolower(text[valid]))
  text
}

trim_text <- function(text) {
  trimws(enc2utf8(text), whitespace = "[\\h\\v]")
}

look_alikes <- function(text) {
  folded <- fold_text(text)
  text[folded %in% folded[duplicated(folded)]]
}
