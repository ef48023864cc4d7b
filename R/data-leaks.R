# Columns that give the outcome away: a copy of it, and the numbers of rows that
# may be sorted by it.

# What readers call the row names that write.csv() and pandas save under no
# header. Saved twice, they are in two columns.
row_number_names <- c("X", "...1", "Unnamed: 0", "Unnamed..0")
second_row_number_names <- c("X.1", "...2")

# Those of the table's columns with these `names` that are saved row numbers.
left_out_numbering <- function(table, names) {
  among <- function(suspects) {
    suspects <- suspects[suspects %in% names]
    if (length(suspects) == 0) {
      return(character())
    }
    names(Filter(are_row_numbers, table_columns(table, suspects)))
  }
  if (is.null(table) || is_in_fold()) {
    return(character())
  }
  unheaded <- if (is.list(table$values)) intersect(table$invented, "V1")
  found <- among(c(row_number_names, unheaded))
  if (length(found) > 0) {
    found <- c(found, among(second_row_number_names))
    inform_boolspec(
      "Left out {some_of(found)}: distinct whole values, as in saved row
       numbers. To use such a column, name it in the formula."
    )
  }
  as.character(found)
}

are_row_numbers <- function(x) {
  if (!column_type(x) %in% "number") {
    return(FALSE)
  }
  x <- stats::na.omit(bare_numbers(x))
  length(x) > most_plain_categories && all(x == trunc(x) & x >= 0) &&
    !anyDuplicated(x)
}

# A fold's few rows may agree by chance, so the whole table decides.
check_no_copy <- function(input) {
  if (is_in_fold() && length(fold_facts()$copies) == 0) {
    return()
  }
  copies <- outcome_copies(input)
  if (length(copies) > 0) {
    stop_boolspec(c(
      "Column {.var {copies[[1]]}} equals the outcome, so a model would only
       repeat it.",
      i = "Leave it out of {.arg x}, or write
           {.code {name_text(input$outcome$name)} ~ . -
           {name_text(copies[[1]])}}."
    ))
  }
}

# The names of the table's own columns that equal the outcome in every row.
outcome_copies <- function(input) {
  predictors <- input$predictors
  classes <- input$outcome$classes
  plain <- which(lengths(predictors$term) == 0)
  is_text <- predictors$type[plain] %in% level_types
  targets <- if (is.null(classes)) {
    Filter(length, list(input$y, input$event))
  } else {
    list(label_numbers(classes)[input$y])
  }
  numbers <- lapply(Filter(Negate(anyNA), targets), function(y) {
    columns_equal_to(y, predictors, plain[!is_text])
  })
  labels <- Filter(function(j) {
    x <- predictors$values[[j]]
    if (!is.null(classes) && identical(match(levels(x), classes)[x], input$y)) {
      return(TRUE)
    }
    isTRUE(all(label_numbers(levels(x))[x] == targets[[1]]))
  }, plain[is_text])
  predictors$name[sort(c(unlist(numbers), labels))]
}

label_numbers <- function(labels) {
  # as.double() stops at text in another encoding, and numbers are ASCII.
  labels <- iconv(labels, "latin1", "ASCII")
  numbers <- suppressWarnings(as.double(labels))
  ifelse(is.na(numbers), as.logical(labels), numbers)
}

# A few rows rule out nearly all columns of a wide table.
probed_rows <- 8

columns_equal_to <- function(y, predictors, among) {
  values <- predictors$values
  rows <- c(which.max(y), which.min(y), seq_len(min(length(y), probed_rows)))
  for (row in if (length(among) > 0) rows) {
    cells <- if (is.list(values)) {
      listed_cells(predictors, among, row)
    } else {
      values[row, predictors$index[among]]
    }
    among <- among[which(cells == y[[row]])]
  }
  Filter(function(j) {
    isTRUE(all(bare_numbers(predictor_column(predictors, j)) == y))
  }, among)
}
