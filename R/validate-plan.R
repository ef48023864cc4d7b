# The plan of a validation: which rows each fold tests.

# For each fold: its `repetition`, its number, its `test` rows of the input and
# its `seed`. `copies` is from copy_groups().
plan_folds <- function(folds, repeats, input, copies, user_rows) {
  if (inherits(folds, "basis_validation")) {
    return(with_seeds(same_plan(open_saved(folds), repeats, input)))
  }
  if (is.list(folds)) {
    folds <- read_folds(folds, input, user_rows)
  } else if (length(folds) != 1) {
    stop_boolspec(c(
      "{.arg folds} must be a number, a list of test rows or an earlier result,
       not {value_text(folds)}.",
      i = if (length(folds) == user_rows) {
        "For a fold of each group, use {.code split(seq_along(group), group)}."
      }
    ))
  } else {
    check_count(folds, 2)
    input["groups"] <- list(input$groups %||% copies)
  }
  plan <- lapply(seq_len(repeats), function(turn) {
    tests <- if (is.list(folds)) {
      folds
    } else {
      split(seq_len(input$rows), input_folds(input, folds))
    }
    lapply(unname(which(lengths(tests) > 0)), function(k) {
      list(repetition = turn, fold = k, test = tests[[k]])
    })
  })
  with_seeds(unlist(plan, recursive = FALSE))
}

with_seeds <- function(plan) {
  Map(c, plan, seed = sample.int(.Machine$integer.max, length(plan)))
}

# The plan of an `earlier` validation, without its seeds.
same_plan <- function(earlier, repeats, input) {
  rows <- earlier$predictions
  if (!repeats %in% c(1, max(rows$repetition))) {
    stop_boolspec(
      "The result given as {.arg folds} has its own repetitions. Leave
       {.arg repeats} out."
    )
  }
  first <- match(rows$row, input$kept)
  if (anyNA(first) || earlier$rows != case_count(input)) {
    stop_boolspec(
      "The result given as {.arg folds} was made on other rows. Give the same
       data, outcome and {.arg counts}."
    )
  }
  # The places of a counted row are side by side, the largest pieces first.
  sorted <- order(rows$row, rows$repetition, -rows$weight)
  turn <- integer(nrow(rows))
  turn[sorted] <- sequence(rle(rows$row[sorted])$lengths) - 1L
  places <- first + turn %% tabulate(input$kept)[rows$row]
  tests <- unname(split(places, fold_of_rows(earlier)))
  folds <- earlier$folds
  Map(check_whole_groups, tests, folds$fold, list(input))
  Map(list, repetition = folds$repetition, fold = folds$fold, test = tests)
}

read_folds <- function(folds, input, user_rows) {
  # A counted row has several places in the input, side by side.
  copies <- tabulate(input$kept, user_rows)
  first <- cumsum(copies) - copies + 1L
  tests <- lapply(seq_along(folds), function(k) {
    rows <- folds[[k]]
    sound <- is.numeric(rows) && length(rows) > 0 && !anyDuplicated(c(rows)) &&
      isTRUE(all(rows >= 1 & rows <= user_rows & rows == trunc(rows)))
    if (!sound) {
      stop_boolspec(
        "Element {k} of {.arg folds} must be distinct row numbers from 1 to
         {user_rows}."
      )
    }
    test <- sequence(copies[c(rows)], first[c(rows)])
    check_whole_groups(test, k, input)
    if (length(test) == input$rows) {
      stop_boolspec(
        "Element {k} of {.arg folds} leaves no rows to train on. Give only its
         test rows."
      )
    }
    test
  })
  if (sum(lengths(tests)) == 0) {
    stop_boolspec(
      "{.arg folds} has no test rows. Give some with an outcome and a weight."
    )
  }
  tests
}

check_whole_groups <- function(test, k, input) {
  split <- test[input$groups[test] %in% input$groups[-test]]
  if (length(split) > 0) {
    stop_boolspec(c(
      "Element {k} of {.arg folds} splits a group: it has row
       {input$kept[[split[[1]]]]}, but not all the rows of its group.",
      i = "Put each group whole into a fold, or give a number of {.arg folds}."
    ))
  }
}
