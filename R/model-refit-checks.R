# Keeps a refit from taking other rows or columns than the user meant.

# A vector beside the data may belong to the old rows. `outside` is from
# outside_variables().
check_none_outside <- function(outside) {
  if (length(outside) > 0) {
    stop_boolspec(c(
      "The data has no column {some_of(outside)}. A variable of that name
       exists, but may belong to other rows.",
      i = "Add it to the data."
    ))
  }
}

# Only the `new` origin shows where update() found its variables.
check_refit <- function(new, old, formula, changes) {
  if (any(c("data", "x") %in% names(changes))) {
    named <- c(all.vars(formula), all.vars(changes[["keep"]]))
    check_none_outside(setdiff(new[["outside"]], named))
  } else if (!is.null(new[["open"]]) && !is.null(old[["open"]])) {
    check_none_let_in(new$open, old$open, formula)
  }
}

# The old outcome, its weights, or a column of predictions could give the
# outcome away.
check_none_let_in <- function(new, old, formula) {
  named <- if (!is.null(formula)) all.vars(formula[[length(formula)]])
  freed <- setdiff(old$unused, c(new$unused, named))
  if (length(freed) > 0 || new$count > old$count) {
    stop_boolspec(c(
      "The model takes every column without another use as a predictor.",
      x = if (length(freed) > 0) {
        "That would now include {some_of(freed)}."
      } else {
        "Its data has gained columns since the fit."
      },
      i = "Give the data again, with the columns that you want."
    ))
  }
}
