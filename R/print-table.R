# Printing that search results and models share.

line_width <- function() {
  min(getOption("width"), 80)
}

text_width <- function(text) {
  nchar(text, "width")
}

# Each element is a paragraph. Lines break only outside names and labels.
print_text <- function(..., exdent = 0) {
  for (text in c(...)) {
    lines <- fill_lines(split_words(text), line_width() - exdent)
    writeLines(paste0(strrep(" ", exdent * (seq_along(lines) > 1)), lines))
  }
}

# Splits at the spaces that are not inside quotes or backticks.
split_words <- function(text) {
  word <- r"{(?:"(?:[^"\\]|\\.)*+"|`(?:[^`\\]|\\.)*+`|\S)++}"
  regmatches(text, gregexpr(word, text, perl = TRUE))[[1]]
}

fill_lines <- function(words, width, gap = " ") {
  sizes <- text_width(words)
  line <- integer(length(words))
  count <- 0L
  used <- Inf
  for (i in seq_along(words)) {
    used <- used + nchar(gap) + sizes[[i]]
    if (used > width) {
      count <- count + 1L
      used <- sizes[[i]]
    }
    line[[i]] <- count
  }
  if (count == 0) {
    return("")
  }
  unname(vapply(split(words, line), paste, "", collapse = gap))
}

join_words <- function(words) {
  paste(words, collapse = " ")
}

# Each rule as lines that break after an operator, and so still parse as R.
rules_lines <- function(rules, width) {
  lines <- as.list(rules_text(rules))
  parts <- rules_parts(rules)
  before <- cumsum(rules$order) - rules$order
  joints <- trimws(basis_trait(rules$basis, "joint"), "right")
  for (i in which(text_width(as.character(lines)) > width)) {
    pieces <- parts[before[[i]] + seq_len(rules$order[[i]])]
    last <- length(pieces)
    pieces[-last] <- paste0(pieces[-last], joints[[i]])
    words <- lapply(pieces, split_condition, width - 2)
    filled <- fill_lines(unlist(words), width - 2)
    lines[[i]] <- paste0(ifelse(seq_along(filled) > 1, "  ", ""), filled)
  }
  lines
}

# A condition stays whole unless it is wider than a line, as a set of many
# levels may be. No line may begin with an operator.
split_condition <- function(text, width) {
  if (text_width(text) <= width) {
    return(text)
  }
  words <- split_words(text)
  is_operator <- grepl("^([-+*/&|=<>!]+|%.*%)$", words)
  unname(vapply(split(words, cumsum(!is_operator)), join_words, ""))
}

# `columns` is a named list of text, one element a rule, set to the left of the
# rules. `first` is one more row for the top: its cells, then its label.
# `remarks` has text for each rule, which may be "".
print_rule_table <- function(rules, columns, first = NULL, remarks = NULL) {
  columns[] <- lapply(seq_along(columns), \(j) c(first[j], columns[[j]]))
  left <- aligned_lines(columns)
  indent <- text_width(left[[1]]) + 2
  width <- max(line_width() - indent, 20)
  lines <- rules_lines(rules, width)
  at <- which(nzchar(remarks))
  lines[at] <- Map(with_remark, lines[at], remarks[at], width)
  lines <- c("rule", utils::tail(first, 1), lines)
  margin <- rep(strrep(" ", indent - 2), sum(lengths(lines)))
  margin[cumsum(lengths(lines)) - lengths(lines) + 1] <- left
  writeLines(paste0(margin, "  ", unlist(lines)))
}

# A remark is a comment, so that the lines are still R: on the last if it fits.
with_remark <- function(lines, remark, width) {
  last <- paste0(lines[[length(lines)]], "  # ", remark)
  if (text_width(last) <= width) {
    return(replace(lines, length(lines), last))
  }
  c(lines, paste("  #", fill_lines(split_words(remark), width - 4)))
}

# A named list of text as lines: right-aligned columns under their names.
aligned_lines <- function(columns) {
  cells <- Map(function(name, x) pad_left(c(name, x)), names(columns), columns)
  do.call(paste, c(unname(cells), sep = "  "))
}

pad_left <- function(text) {
  sizes <- text_width(text)
  paste0(strrep(" ", max(sizes, 0) - sizes), text)
}

# What each column of a table means.
print_legend <- function(meanings) {
  print_text(sprintf("%s: %s", names(meanings), meanings), exdent = 2)
}

# A share that is not exactly 0 or 1 never prints as if it were.
percent_text <- function(share) {
  text <- sprintf("%.1f%%", 100 * share)
  text[which(text == "0.0%" & share > 1e-12)] <- "<0.1%"
  text[which(text == "100.0%" & share < 1 - 1e-12)] <- ">99.9%"
  replace(text, is.na(share), "-")
}

# Numbers with the same decimals: enough for `digits` digits of `scale`.
decimal_text <- function(x, digits = 3, scale = max(abs(x), 0, na.rm = TRUE)) {
  size <- if (is.finite(scale) && scale > 0) floor(log10(scale)) else -1
  text <- if (size < -5 || size > 8) {
    sprintf("%.*e", as.integer(digits - 1), x)
  } else {
    sprintf("%.*f", as.integer(max(digits - 1 - size, 0)), x)
  }
  replace(sub("^-([0.]+)$", "\\1", text), is.na(x), "-")
}

# `data` has `rows` and `weight`.
rows_text <- function(data) {
  count_text(data$rows, if (is.null(data$weight)) "row" else "weighted row")
}
