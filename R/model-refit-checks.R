# Keeps update() from fitting to other columns or rows than the user meant.

# Whether the predictors are known only as all the columns without another use.
has_open_columns <- function(origin) {
  is.null(origin$outcome) || "." %in% all.names(origin$right)
}

# A column that loses its use would become a predictor, and the old outcome or
# its weights may give the new outcome away.
check_none_let_in <- function(origin, formula, changes) {
  if (!has_open_columns(origin) || any(c("data", "x") %in% names(changes))) {
    return(invisible())
  }
  roles <- origin$roles[intersect(names(changes), names(origin$roles))]
  freed <- unlist(lapply(roles, function(role) {
    if (role$in_data) all.vars(role$code)
  }))
  if (length(formula) == 3 && !"." %in% all.vars(formula[[2]])) {
    freed <- c(freed, all.vars(origin$outcome))
  }
  freed <- setdiff(freed, unlist(lapply(c(formula, changes), all.vars)))
  if (length(freed) > 0) {
    stop_boolspec(c(
      "The model takes every other column as a predictor, so this change would
       make one of {some_of(freed)}.",
      i = "Give the data again, with the columns that you want."
    ))
  }
}

# What only the `new` origin shows: where the variables were found.
check_refit <- function(new, old, formula, changes) {
  if (any(c("data", "x") %in% names(changes))) {
    stale <- intersect(new[["outside"]], old[["outside"]])
    stale <- setdiff(stale, all.vars(formula))
    if (length(stale) > 0) {
      stop_boolspec(c(
        "The new data has no column {some_of(stale)}, which the model was given
         beside its data.",
        i = "Add it, so that it goes with the new rows."
      ))
    }
  } else if (is.null(formula) && !is.null(old$outcome)) {
    check_model_width(new$width, if (new$width > old$width) old$width)
  }
}
