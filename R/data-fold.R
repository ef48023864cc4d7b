# What a fold of a validation knows of the whole table, which has been checked
# already. It is an option while the fold runs, since the user's own function
# may stand between the validation and the learner.
#   gaps    the names of the columns that have missing values
#   copies  those of the columns that equal the outcome

table_facts <- function(input, table) {
  predictors <- input$predictors
  others <- if (is.list(table$values)) table$names[listed_missing(table)]
  list(
    gaps = union(predictors$name[columns_missing(predictors)], others),
    copies = outcome_copies(input)
  )
}

local_fold <- function(facts, frame = parent.frame()) {
  rlang::local_options(boolspec.fold = facts, .frame = frame)
}

fold_facts <- function() {
  getOption("boolspec.fold")
}

is_in_fold <- function() {
  !is.null(fold_facts())
}
