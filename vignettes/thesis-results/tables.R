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

# For each set, the accuracy in each fold of each repeat.
fold_scores <- function(part) {
  rows <- stored(part)
  lapply(split(rows[startsWith(names(rows), "fold")], rows$set), as.matrix)
}

mean_scores <- function(part) {
  vapply(fold_scores(part), mean, 0)
}

above_printed <- function(part, measure = part) {
  mean_scores(part)[rerun] - printed(measure, rerun)
}

# The corrected resampled t-test. Training sets overlap, so the variance of the
# mean is widened by the ratio of test rows to training rows.
compare <- function(first, second) {
  mapply(function(a, b) {
    shared <- seq_len(min(nrow(a), nrow(b)))
    gain <- c(b[shared, ] - a[shared, ])
    error <- sqrt(var(gain) * (1 / length(gain) + 1 / (ncol(a) - 1)))
    statistic <- if (any(gain != 0)) mean(gain) / error else 0
    c(
      gain = mean(gain), error = error,
      p = 2 * pt(-abs(statistic), length(gain) - 1)
    )
  }, fold_scores(first), fold_scores(second))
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

# The columns of one learner: its `part` of the results, and the `measure` that
# the thesis printed.
accuracy <- function(part, measure = part, bold = FALSE) {
  means <- mean_scores(part)
  spreads <- vapply(fold_scores(part), sd, 0)
  cells <- paste(number(means), "&plusmn;", number(spreads))
  names(cells) <- names(means)
  cells[names(which(bold))] <- sprintf("<b>%s</b>", cells[names(which(bold))])
  columns <- list(measured = c(cells, mean = number(mean(means))))
  if (!is.null(measure)) {
    values <- printed(measure)
    columns <- c(
      list(printed = number(c(values, mean = mean(values[rerun])))), columns
    )
  }
  columns
}

repeats <- function(part) {
  max(stored(part)$repetition)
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
