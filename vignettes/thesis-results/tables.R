# Reads and lays out the results of thesis.Rmd. printed.csv holds the thesis's
# figures, and `make thesis` writes the other tables. Values travel as vectors
# named by set, with NA where a set has none.
# Beside thesis.Rmd, R CMD build would take this file for output and move it.

set_names <- c(
  chess = "Chess", german = "German", heart = "Heart", pima = "Pima",
  spect = "SPECT", voting = "Voting", wisc1 = "Wisc 1", wisc2 = "Wisc 2",
  wisc3 = "Wisc 3"
)
rerun <- setdiff(names(set_names), "pima")

stored <- function(part, ...) {
  read.csv(file.path("thesis-results", paste0(part, ".csv")), ...)
}

printed <- function(measure, sets = names(set_names)) {
  table <- stored("printed", row.names = 1, colClasses = "character")
  setNames(type.convert(unlist(table[measure, sets]), as.is = TRUE), sets)
}

by_set <- function(rows, column) {
  setNames(rows[[column]][match(names(set_names), rows$set)], names(set_names))
}

# A `column` of the rows of a stored `part` that have this `name`.
measured <- function(part, name, column) {
  rows <- stored(part)
  by_set(rows[rows$name == name, ], column)
}

percent <- function(part, name) {
  100 * measured(part, name, "accuracy")
}

# As the tables show them.
beats <- function(a, b) {
  round(a, 1) > round(b, 1)
}

number <- function(x, digits = 1) {
  text <- formatC(x, format = "f", digits = digits, big.mark = ",")
  ifelse(is.na(x), NA, text)
}

duration <- function(seconds) {
  unit <- findInterval(seconds, c(0, 1, 120))
  size <- signif(seconds / c(0.001, 1, 60)[unit], 2)
  ifelse(is.na(seconds), NA, paste(size, c("ms", "s", "min")[unit]))
}

# The sets where `is_true`, in words.
sets_where <- function(is_true) {
  names <- unname(set_names[names(which(is_true))])
  if (length(names) == 0) {
    return("no set")
  }
  knitr::combine_words(names, oxford_comma = FALSE)
}

with_mean <- function(values) {
  number(c(values, mean = mean(values[rerun])))
}

# The columns of one learner: our `values`, and the thesis's `measure`.
accuracy <- function(values, measure) {
  list(printed = with_mean(printed(measure)), measured = with_mean(values))
}

p_values <- function(p) {
  list(p = ifelse(p < 0.001, "< 0.001", number(p, 3)))
}

# Each argument is a heading with a named list of columns.
side_by_side <- function(caption, ...) {
  groups <- list(...)
  columns <- do.call(c, unname(groups))
  labels <- set_names
  if ("mean" %in% names(columns[[1]])) {
    labels <- c(labels, mean = "Mean without Pima")
  }
  style <- ifelse(names(columns) == "printed", ' class="printed"', "")
  cells <- sapply(columns, function(column) column[names(labels)])
  cells <- gsub("< ", "&lt; ", replace(cells, is.na(cells), ""))
  row <- function(label, cells) {
    paste0("<tr><th>", label, "</th>", paste(cells, collapse = ""), "</tr>")
  }
  body <- apply(cells, 1, function(text) {
    paste0("<td", style, ">", text, "</td>", collapse = "")
  })
  heads <- sprintf('<th colspan="%d">%s</th>', lengths(groups), names(groups))
  knitr::raw_html(c(
    paste0('<table class="results"><caption>', caption, "</caption><thead>"),
    row("", heads),
    row("", paste0("<th", style, ">", names(columns), "</th>")),
    "</thead><tbody>", mapply(row, labels, body), "</tbody></table>"
  ))
}
