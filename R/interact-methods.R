#' Read the result of a scan for interactions
#'
#' Methods for the result of [find_interacting()].
#'
#' A set's `rule` is the AND, OR or XOR of its columns' conditions that adds
#' most to their main effects. It is R code, and is true where the outcome is
#' higher. It describes the interaction; the test is of the whole table.
#'
#' `plot()` draws that table for each of the best sets. A cell shows its rate or
#' mean and its number of rows. It is orange above the overall figure, blue
#' below, and paler where it has few rows. With `adjust`, the cells still show
#' the outcome itself.
#'
#' @param x,object The result of [find_interacting()].
#' @param n A whole number: the most sets to print (or `Inf`), or to draw.
#' @param i The sets to keep: their positions (negative to leave them out), or a
#'   logical vector.
#' @inheritParams basis_search
#' @inheritParams plots
#' @param ... Must be empty for `summary()` and `plot()`; otherwise ignored.
#' @return `as.data.frame()` and `tidy()` give a data frame with one row a set,
#'   by rising p-value:
#'   * `columns`: a list of their names. [write.csv()] joins them with `|`.
#'   * `statistic`, `df`: the drop in deviance, or F, and its degrees of
#'     freedom. Empty cells lower `df`, where PLINK may keep 4.
#'   * `p_value`: of that test alone. The order is right even where it is too
#'     small for a double, and so 0.
#'   * `p_adjusted`: Bonferroni's, over all the sets that were tested.
#'   * `n`: the number of rows that are complete for those columns.
#'   * `class`: with more than two classes, the one that the rule describes.
#'   * `rule`: its R code.
#'
#'   `x[i]`, `head()` and `tail()` give some sets, as a result of the same kind.
#'
#'   `glance()` gives a data frame of one row:
#'   * `exact`: whether the sets are proven to be the best. A stopped scan and a
#'     screen with `adjust` are not.
#'   * `tests`, `untested`: how many sets were tested, and how many were left
#'     out for thin cells or a constant column.
#'   * `seconds`: the time taken.
#'
#'   `summary()` gives an object that also prints the best sets' cells. `plot()`
#'   gives the cells that it drew, invisibly: their `set`, `columns`, `levels`,
#'   `n` and `mean`.
#' @examples
#' titanic <- as.data.frame(Titanic)
#' found <- find_interacting(Survived ~ ., titanic, counts = Freq)
#' tidy(found)
#' glance(found)
#' summary(found[1])
#' plot(found)
#'
#' # Each pair's variants as two columns, with their positions
#' file <- system.file("extdata", "study.bed", package = "boolspec")
#' study <- read_genotypes(file)
#' ids <- do.call(rbind, tidy(find_interacting(study, top = 3))$columns)
#' at <- matrix(study$variants$position[match(ids, colnames(study))], ncol = 2)
#' data.frame(id = ids, position = at)
#' @name basis_interactions
NULL

#' @rdname basis_interactions
#' @export
tidy.basis_interactions <- function(x, ...) {
  x <- open_saved(x)
  interactions_table(x)
}

#' @rdname basis_interactions
#' @export
as.data.frame.basis_interactions <- function(
    x, row.names = NULL, optional = FALSE, ...) { # nolint: object_name.
  table <- interactions_table(open_saved(x))
  with_context(`row.names<-`(table, row.names), "row.names")
}

#' @rdname basis_interactions
#' @export
glance.basis_interactions <- function(x, ...) {
  x <- open_saved(x)
  list2DF(c(
    list(exact = x$status$finished && is.null(x$settings$adjust)),
    x$status[c("tests", "untested", "seconds")]
  ))
}

#' @rdname basis_interactions
#' @export
`[.basis_interactions` <- function(x, i, ...) {
  if (nargs() > 2) {
    stop_boolspec(c(
      "Sets are chosen by one index, as in {.code x[1:3]}.",
      i = "For rows and columns, use {.code tidy(x)}."
    ))
  }
  if (missing(i)) {
    return(x)
  }
  # The result is also a list, whose fields may be taken by name.
  if (is.character(i) && all(i %in% names(x))) {
    return(unclass(x)[i])
  }
  x <- open_saved(x)
  at <- chosen_rules(i, length(x$cells))
  x$rules <- rules_subset(x$rules, at)
  x$statistics <- take(x$statistics, at)
  x$cells <- x$cells[at]
  x
}

#' @exportS3Method utils::head basis_interactions
head.basis_interactions <- function(x, n = 6L, ...) { # nolint: object_name.
  head.basis_search(x, n)
}

#' @exportS3Method utils::tail basis_interactions
tail.basis_interactions <- function(x, n = 6L, ...) { # nolint: object_name.
  tail.basis_search(x, n)
}

#' @exportS3Method utils::str basis_interactions
str.basis_interactions <- function(object, ...) {
  utils::str(unclass(object), ...)
}

# A rule's own effect on new rows would not be a test of interaction.
refuse_interactions <- function(object) {
  if (inherits(object, "basis_interactions")) {
    stop_boolspec(c(
      "An interaction is confirmed by its own test, and not by its rule.",
      i = "Scan a set's columns in the new data, with its outcome, as in
           {.code find_interacting(newdata[, tidy(object)$columns[[1]]], y)}."
    ))
  }
}

interactions_table <- function(result) {
  found <- result$statistics
  p_value <- exp(found$log_p)
  list2DF(c(
    list(columns = list_column(set_columns(result))),
    found[c("statistic", "df")],
    list(
      p_value = p_value, p_adjusted = pmin(p_value * result$status$tests, 1),
      n = found$n
    ),
    if (result$outcome$type == "multiclass") {
      list(class = result$outcome$classes[found$target])
    },
    list(rule = rules_text(result$rules))
  ))
}

set_columns <- function(result) {
  lapply(result$cells, function(cells) names(cells$labels))
}

# Each cell's level of each column, in the order of the cells.
cell_levels <- function(cells) {
  rev(expand.grid(rev(unname(cells$labels)), stringsAsFactors = FALSE))
}
