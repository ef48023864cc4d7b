# The summary of a search or of subgroups: their page, with more detail.

#' @rdname basis_search
#' @export
summary.basis_search <- function(object, ...) {
  check_dots_empty(...)
  object <- open_saved(object)
  structure(list(search = object), class = "summary.basis_search")
}

#' @rdname basis_search
#' @export
print.summary.basis_search <- function(x, ..., n = 20) {
  check_count(n, 1, allow_inf = TRUE)
  search <- open_saved(x$search)
  show <- if (is_subgroups(search)) print_subgroups else print_search
  show(search, n, detail = TRUE)
  print_text("", search_details(search), exdent = 2)
  print_notes(search$notes)
  invisible(x)
}

search_details <- function(search) {
  settings <- search$settings
  uses <- unlist(rules_columns(search$rules))
  names <- unique(uses)
  counts <- tabulate(match(uses, names), length(names))
  first <- utils::head(order(-counts), 10)
  c(
    sprintf(
      "Searched %s from %s, joined by %s, %s negations (%s, %.2f seconds).",
      count_text(search$data$conditions, "condition"),
      count_text(search$data$columns, "column"),
      toString(ifelse(
        is_tabled(settings$bases), quoted(settings$bases),
        toupper(settings$bases)
      )),
      if (settings$negations) "with" else "without",
      count_text(search$status$nodes, "node"), search$status$seconds
    ),
    if (settings$min_support > 0 && !is_subgroups(search)) {
      sprintf(
        "Each rule has at least %s of the rows on either side.",
        percent_text(settings$min_support)
      )
    },
    if (!settings$redundant && !is_subgroups(search)) {
      "Rules that add nothing to a better one are left out."
    },
    if (length(first) > 0) {
      paste0(
        "Columns in the most rules: ",
        toString(sprintf("%s (%d)", name_text(names[first]), counts[first])),
        "."
      )
    },
    if (is_subgroups(search)) {
      "Each p_value allows for the whole search. Check the rates on new data."
    } else if (is.null(settings$permutations)) {
      "The best of many rules scores well by chance alone: check on new data."
    } else {
      paste(
        "A small p_value shows association, not interaction: see gain for what",
        "a rule adds to its parts."
      )
    }
  )
}
