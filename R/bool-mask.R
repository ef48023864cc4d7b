#' One prediction of any model, as a black box
#'
#' To see why a model gave a row its prediction, hide some of the row's columns
#' and watch the prediction move. `bool_mask()` makes that a function with one
#' yes/no input for each column. A true input keeps the row's value, and a false
#' one takes the value of a background row. The predictions are averaged over
#' the background.
#'
#' So with all inputs true it is the row's prediction, and with none the
#' background's mean prediction. [shapley_values()] shares the difference among
#' the columns. These are the *interventional* SHAP values.
#'
#' Each query costs a prediction for every row of the background, so keep that
#' small: a sample of 10 to 100 rows is usual. `predict` gets at most four
#' million cells at a time, or one copy of the background if that is larger.
#'
#' @param predict A function from a table like `background` to one number, or
#'   one logical value, for each of its rows. For a classifier, pick the
#'   probability of one class.
#' @param row The row to explain: a data frame or matrix of one row. With a
#'   matrix for `background`, it may be a vector.
#' @param background A data frame or matrix of one or more rows, with the same
#'   columns as `row`, in any order. Leave out the outcome.
#' @return A [bool_function()] whose inputs are the columns of `row`.
#' @seealso [learn_surrogate()], for more than about 15 columns.
#' @export
#' @examples
#' fit <- lm(mpg ~ wt * hp + qsec, mtcars)
#' cars <- mtcars[c("wt", "hp", "qsec")]
#' box <- bool_mask(function(d) predict(fit, d), cars["Fiat 128", ], cars)
#' shapley_values(box, order = 2)
bool_mask <- function(predict, row, background) {
  check_given(missing(predict), "predict")
  check_given(missing(row), "row")
  check_given(missing(background), "background")
  if (!is.function(predict)) {
    stop_argument(
      predict, "a function, such as `function(d) predict(fit, d)`", "predict"
    )
  }
  if (is.matrix(background) && is.atomic(row) && is.null(dim(row))) {
    row <- t(row)
  }
  own <- mask_columns(row, "row")
  others <- mask_columns(background, "background")
  check_mask_shapes(row, background, names(own), names(others))
  columns <-
    Map(stack_column, others, own[names(others)], names(others))
  box <- masked_box(predict, columns, table_maker(background))
  box_function(box, names(own))
}

mask_columns <- function(table, arg) {
  if (!is.data.frame(table) && !is.matrix(table)) {
    stop_argument(table, "a data frame or a matrix", arg)
  }
  if (any(dim(table) == 0)) {
    stop_boolspec("{.arg {arg}} must have a row and a column.")
  }
  columns <- as.list(as.data.frame(
    if (is.matrix(table)) unclass(table) else table
  ))
  check_names(names(columns))
  columns
}

check_mask_shapes <- function(row, background, own, others) {
  if (nrow(row) > 1) {
    stop_boolspec(c(
      "{.arg row} must have one row, not {nrow(row)}.",
      i = "Explain one row at a time."
    ))
  }
  extra <- setdiff(own, others)
  absent <- setdiff(others, own)
  if (length(c(extra, absent)) > 0) {
    stop_boolspec(c(
      "{.arg row} and {.arg background} must have the same columns.",
      x = if (length(extra) > 0) "Only {.arg row} has {some_of(extra)}.",
      x = if (length(absent) > 0) {
        "Only {.arg background} has {some_of(absent)}."
      }
    ))
  }
}

# The background's values and then the row's, in the background's type.
stack_column <- function(others, own, name) {
  kinds <- c(column_kind(own), column_kind(others))
  if (kinds[[1]] != kinds[[2]] && !identical(own, NA)) {
    stop_boolspec(c(
      "Column {.var {name}} holds {kinds[[1]]} in {.arg row}, and {kinds[[2]]}
       in {.arg background}.",
      i = "Give it one type in both."
    ))
  }
  if (length(dim(others)) == 2) {
    return(rbind(others, own))
  }
  if (is.factor(others)) {
    others <- with_row_level(others, own)
  }
  if (is.factor(own)) {
    own <- as.character(own)
  }
  if (inherits(others, "difftime") && inherits(own, "difftime")) {
    units(own) <- units(others)
  }
  others[length(others) + 1] <- own
  others
}

# Some models read a factor by its codes. So where the background has lost
# levels that the row still has, it gets them back in their places.
with_row_level <- function(others, own) {
  if (is.factor(own) && all(levels(others) %in% levels(own)) &&
        nlevels(own) > nlevels(others)) {
    return(factor(others, levels(own), exclude = NULL))
  }
  if (!is.na(own)) {
    # levels<-() would drop a level that is NA.
    attr(others, "levels") <- union(levels(others), as.character(own))
  }
  others
}

column_kind <- function(x) {
  if (length(dim(x)) == 2) {
    paste("a table of", count_text(ncol(x), "column"))
  } else if (is.factor(x) || is.character(x)) {
    "text"
  } else if (is.numeric(x) && !inherits(x, "integer64")) {
    "numbers"
  } else {
    paste(class(x)[[1]], "values")
  }
}

# A function from columns to a table of the background's kind. Further classes,
# such as that of groups, would need attributes that fit the rows.
table_maker <- function(background) {
  names <- colnames(background)
  kind <- intersect(
    class(background), c("tbl_df", "tbl", "data.table", "data.frame")
  )
  rm(background)
  function(columns) {
    rows <- NROW(columns[[1]])
    if (length(kind) == 0) {
      values <- unlist(columns, use.names = FALSE)
      return(matrix(values, rows, dimnames = list(NULL, names)))
    }
    structure(columns, class = kind, row.names = .set_row_names(rows))
  }
}

# A saved mask holds this code, so what it calls keeps its name and arguments.
masked_box <- function(predict, columns, as_table) {
  force(predict)
  force(as_table)
  size <- NROW(columns[[1]]) - 1L
  most <- max(most_batch_cells %/% size %/% sum(vapply(columns, NCOL, 0)), 1)
  answer <- function(x) {
    table <- as_table(Map(function(column, name) {
      at <- rep.int(seq_len(size), nrow(x))
      at[rep(x[, name], each = size)] <- size + 1L
      if (length(dim(column)) == 2) column[at, , drop = FALSE] else column[at]
    }, columns, names(columns)))
    colMeans(matrix(read_predictions(predict(table), nrow(table)), size))
  }
  function(x) {
    batches <- split_runs(seq_len(nrow(x)), batch_sizes(nrow(x), most))
    unlist(lapply(batches, function(at) answer(x[at, , drop = FALSE])))
  }
}

read_predictions <- function(values, rows) {
  if (NCOL(values) > 1) {
    stop_boolspec(c(
      "{.arg predict} gave {NCOL(values)} columns, and must give one.",
      i = "Pick one, such as the probability of one class."
    ))
  }
  if (is.data.frame(values) && ncol(values) == 1) {
    values <- values[[1]]
  }
  if (!is.numeric(values) && !is.logical(values)) {
    stop_boolspec(c(
      "{.arg predict} must give numbers, not {value_text(values)}.",
      i = "For a classifier, give the probability of one class."
    ))
  }
  if (length(values) != rows) {
    stop_boolspec(
      "The result of {.arg predict} has the wrong length: {length(values)}
       value{?s} for {rows} row{?s}."
    )
  }
  as.double(values)
}
