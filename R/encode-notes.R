# What a summary tells about the columns. Notes are small whatever the data, so
# that a result can keep them without the encoder:
#   unused  for each reason, the `count` of such columns and the first `names`
#   alike   the `count` of columns with values that differ only in letter case
#           or outer spaces, and the first `values`, named by column

most_noted <- 20L

new_notes <- function(names, used, scan, text) {
  unused <- which(tabulate(used, length(names)) == 0L)
  reason <- rep("not split by its cuts", length(unused))
  reason[scan$twin[unused] > 0L] <- "the same as an earlier column"
  reason[text$is_id[unused]] <- "nearly all values distinct"
  reason[scan$distinct[unused] == 1L] <- "constant"
  reason[scan$distinct[unused] == 0L] <- "all missing"
  unused <- c(names[unused], text$numbering)
  reason <- c(reason, rep("row numbers", length(text$numbering)))
  first <- function(x) x[seq_len(min(length(x), most_noted))]

  groups <- lapply(unique(reason), function(why) {
    columns <- unused[reason == why]
    list(count = length(columns), names = first(columns))
  })
  names(groups) <- unique(reason)
  alike <- which(lengths(text$alike) > 0)
  values <- lapply(text$alike[first(alike)], first)
  names(values) <- names[first(alike)]
  list(unused = groups, alike = list(count = length(alike), values = values))
}

# Sentences, one an element, from an encoder's `notes`.
describe_unused <- function(notes) {
  more <- function(left) if (left > 0) paste(" and", left, "more") else ""
  unused <- vapply(notes$unused, function(group) {
    left <- group$count - length(group$names)
    paste0(toString(name_text(group$names)), more(left))
  }, "")
  values <- notes$alike$values
  left <- notes$alike$count - length(values)
  c(
    sprintf("Not used (%s): %s.", names(unused), unused),
    sprintf(
      "Kept apart in %s, though they differ only in case or spaces: %s.",
      name_text(as.character(names(values))), vapply(values, some_of, "")
    ),
    if (left > 0) sprintf("%d more columns have such values.", left)
  )
}

print_notes <- function(notes) {
  writeLines(strwrap(describe_unused(notes), exdent = 2))
}
