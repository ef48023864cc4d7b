# Matches the text of new data to the levels of training, where a person or a
# file's reader has changed how it is written.

# A factor, whose attribute "respelt" has the known levels that stand for other
# spellings, named by those. `known` may be only some of the levels, or none.
as_known_levels <- function(x, name, known) {
  known <- as.character(known)
  if (!column_type(x) %in% level_types) {
    x <- retyped_text(x, name, known)
  }
  x <- as_factor(x)
  labels <- levels(x)
  # In a fold, a level that the training rows lack is a level of its own.
  new <- which(!labels %in% known & tabulate(x, nlevels(x)) > 0 & !is_in_fold())
  if (length(new) == 0) {
    return(x)
  }
  near <- match_once(spelling_keys(labels[new]), spelling_keys(known))
  respelt <- stats::setNames(known[near], labels[new])[!is.na(near)]
  labels[new[!is.na(near)]] <- respelt
  x <- new_factor(match(labels, unique(labels))[x], unique(labels))
  structure(x, respelt = respelt)
}

# As match(), but NA where more than one would do.
match_once <- function(x, table) {
  replace(match(x, table), x %in% table[duplicated(table)], NA)
}

# A reader makes FALSE of "F", and 501 of "00501", if the whole column allows.
retyped_text <- function(x, name, known) {
  type <- column_type(x)
  if (!type %in% c("logical", "number") || all(is.na(x))) {
    return(as.character(x))
  }
  x <- if (type == "logical") as.logical(unclass(x)) else bare_numbers(x)
  read <- suppressWarnings(as.vector(known, typeof(x)))
  # factor() writes a fraction to 15 digits.
  rounded <- function(x) ifelse(x == trunc(x), x, signif(x, 15))
  at <- match_once(rounded(x), rounded(read))
  is_unclear <- !is.na(x) & is.na(at) &
    (rounded(x) %in% rounded(read) | (length(known) > 0 && all(is.na(read))))
  if (any(is_unclear)) {
    stop_boolspec(c(
      "Column {.var {name}} of {.arg newdata} holds {type_words[[type]]}, but
       the rules need text, and {x[is_unclear][[1]]} spells no one level.",
      i = "The levels include {some_of(known)}. Read the column as text, as with
           {.arg colClasses}."
    ))
  }
  replace(ifelse(is.na(at), as.character(x), known[at]), is.na(x), NA)
}
