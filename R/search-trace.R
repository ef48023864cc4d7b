#' Follow the best-first search step by step
#'
#' Shows how the search of Drake (2006) finds the best rules while looking at
#' few of them. Run [find_correlated()] with
#' `control = search_control("best_first", trace = TRUE)`, and then list its
#' steps with `search_trace()`, or draw them with `plot()`.
#'
#' A rule's *label* has a digit for each condition: 1 if the rule uses it, and 0
#' if not. A star is a digit that is still open, so `1*0` stands for the rules
#' `100` and `110`. Each label has a *bound*, which the absolute score of none
#' of its rules exceeds. The search starts with a label of stars for each basis.
#' Each step takes the label with the highest bound and splits it in two, by
#' setting one digit. The bound of a label without stars is its rule's absolute
#' score, so when that is the highest, the rule is the best that is left.
#'
#' The plot has the root at the top, with 0 to the left and 1 to the right. A
#' box holds a label and its bound, and is numbered by its step. The rules found
#' are blue, and the labels that never had to be split are grey. Where boxes do
#' not fit, it draws dots: lower `n`, or use a larger device.
#'
#' The steps count towards `max_memory`, at about 100 bytes each. The labels may
#' have a billion digits in all.
#'
#' @param result The result of [find_correlated()], with a trace.
#' @return A data frame of class `basis_trace`, with one row for each of the
#'   `nodes` in [glance()], in the order in which they were split:
#'   * `node`: the number of the step.
#'   * `parent`: the step that made this label, or `NA` for a root.
#'   * `class`, with more than two: the one that was searched against the rest.
#'   * `basis`, `label` and `bound`.
#'   * `digit` and `condition`: the digit that was set, and what it stands for.
#'   * `bound_0` and `bound_1`: the bounds of the two labels that this made.
#'   * `found_0` and `found_1`: whether each was a whole label that the search
#'     took as the best left.
#'
#'   Its attribute `conditions` has the text of every digit.
#'
#'   `plot()` invisibly returns a data frame of the labels drawn: `basis`,
#'   `label`, `bound`, `node` (`NA` unless it was split) and `found`.
#' @inherit search_control references
#' @examples
#' found <- find_correlated(am ~ I(wt > 3) + I(gear > 3) + vs, mtcars,
#'   top = 2, bases = "xor",
#'   control = search_control("best_first", trace = TRUE)
#' )
#' found
#' steps <- search_trace(found)
#' steps
#' plot(steps)
#' @export
search_trace <- function(result) {
  check_given(missing(result), "result")
  if (!inherits(result, "basis_search")) {
    stop_argument(result, "the result of `find_correlated()`", "result")
  }
  result <- open_saved(result)
  trace <- result[["trace"]]
  if (is.null(trace)) {
    stop_boolspec(c(
      "{.arg result} has no trace.",
      i = "Call {.fn find_correlated} with
           {.code control = search_control(\"best_first\", trace = TRUE)}."
    ))
  }
  classes <- result$outcome$classes
  columns <- c(
    list(
      node = seq_along(trace$parent), parent = trace$parent,
      class = if (length(classes) > 2) {
        own <- result$settings$positive %||% classes
        own[trace$target]
      },
      basis = trace$basis, label = trace_labels(trace),
      bound = trace$bound, digit = trace$digit,
      condition = trace$conditions[trace$digit]
    ),
    trace[c("bound_0", "bound_1", "found_0", "found_1")]
  )
  structure(
    list2DF(Filter(Negate(is.null), columns), length(trace$parent)),
    conditions = trace$conditions, class = c("basis_trace", "data.frame")
  )
}

most_trace_digits <- 1e9

# Level by level, each label from its parent's.
trace_labels <- function(trace) {
  count <- length(trace$parent)
  width <- length(trace$conditions)
  if (as.double(count) * width > most_trace_digits) {
    stop_boolspec(c(
      "The labels may have {big_number(most_trace_digits)} digits in all, but
       there are {big_number(count)} of {big_number(width)}.",
      i = "Lower {.arg max_nodes} in {.fn search_control}."
    ))
  }
  labels <- rep(strrep("*", width), count)
  level <- which(is.na(trace$parent))
  while (length(level) > 0) {
    level <- which(trace$parent %in% level)
    up <- trace$parent[level]
    labels[level] <- set_digit(labels[up], trace$digit[up], trace$bit[level])
  }
  labels
}

set_digit <- function(labels, digit, bit) {
  substr(labels, digit, digit) <- c("0", "1")[bit + 1]
  labels
}

# The steps of all the `results` of ffi_search(), or NULL if it kept none. A
# step's label is its `parent`'s, with that one's `digit` set to its own `bit`.
join_traces <- function(results) {
  traces <- lapply(results, `[[`, "trace")
  if (is.null(traces[[1]])) {
    return(NULL)
  }
  steps <- stack_tables(traces)
  sizes <- lengths(lapply(traces, `[[`, "origin"))
  origin <- replace(steps$origin, steps$origin < 0, NA)
  c(steps[c("bound", "bound_0", "bound_1")], list(
    parent = as.integer(origin %/% 2 + 1 + rep(cumsum(sizes) - sizes, sizes)),
    bit = as.integer(steps$origin %% 2), digit = as.integer(steps$digit),
    basis = rule_bases[steps$basis], target = rep(seq_along(sizes), sizes),
    found_0 = steps$found_0 == 1, found_1 = steps$found_1 == 1
  ))
}

# The trace as a result keeps it, with the text of each digit.
saved_trace <- function(trace, encoder) {
  if (!is.null(trace)) {
    all <- seq_along(encoder$conditions$column)
    c(trace, list(conditions = literals_text(all, encoder)))
  }
}
