# A Boolean function is a list with `format_version`, `inputs` (the names),
# `is_logical` (NA for a black box), `by_position` (whether the names were made
# up here) and a `kind`, which says what else it holds:
#   formula  `program` (see bool-program.R), and perhaps `arithmetic` (see
#            bool-arithmetic.R)
#   table    `values`
#   box      `fun`, the names that it is `asked` with, and an `id`
#   tree     see bool-tree.R
#   circuit  see bool-circuit.R

#' Boolean functions
#'
#' `bool_function()` makes a function of yes/no inputs from a formula, a truth
#' table or a black box. `bool_comparison()` and `bool_addition()` make the two
#' arithmetic functions of Bellare (1992).
#'
#' @details
#' A **formula** is one-sided. It may hold names, `TRUE`, `FALSE`, `!`, `&`,
#' `|`, `==`, `!=`, [xor()], [parity()] and [ifelse()], nested to any depth, up
#' to 5 million operators and names. It is compiled and never evaluated by R, so
#' every name is an input. It may also compare [n_true()] with numbers, as in
#' `n_true(a, b, c) >= 2` or `n_true(a, b, c) %in% c(1, 3)`.
#'
#' A **truth table** has `2^n` values in the order of [expand.grid()]: the first
#' input changes fastest, from `FALSE` to `TRUE`.
#'
#' A **black box** is an R function from a logical matrix (one row a query, one
#' named column an input) to a logical or numeric vector with one value a row.
#' It is asked in batches of 2 to 65,536 rows; a lone query is asked twice.
#'
#' In spectra `TRUE` counts as -1 and `FALSE` as +1. Numbers, 0 and 1 too, are
#' taken as they are.
#'
#' @param f A one-sided formula; a truth table (a logical vector, a numeric
#'   vector, or a factor whose second of two levels is true); an R function; or
#'   a Boolean function or tree that is to get other `inputs`.
#' @param inputs The inputs' names (a character vector), or their number, which
#'   names them `x1`, `x2` and so on. A black box needs it. For a formula or
#'   tree it gives the order of the inputs, by default that of their first use,
#'   and may add unused ones. For anything else it names the inputs in turn.
#' @param n The number of inputs, an even number. The first half, `x1`, `x2` and
#'   so on, are the bits of a number x, highest first. The second half, `y1`,
#'   `y2` and so on, are those of y.
#' @param bit Which bit of x + y, a whole number from 0 (the lowest) to `n / 2`
#'   (the last carry).
#' @param object,x A Boolean function, tree or circuit.
#' @param newdata A data frame or matrix with a column for each input that the
#'   function uses: logical, 0 and 1, or a factor whose second of two levels is
#'   true. Columns are matched by name, or by position if either they or the
#'   inputs were given no names.
#' @param row.names,optional Ignored.
#' @param ... Must be empty for `predict()`; ignored by the other methods.
#' @return An object of class `bool_function`, whose element `inputs` holds the
#'   names. `bool_comparison()` is true when x < y.
#'
#'   `predict()` gives a logical vector (numbers, for a function with numeric
#'   values) with one element a row: `NA` where a needed input is missing.
#'   `print()` returns `x` invisibly.
#'
#'   `as.data.frame()` gives the truth table of a function or tree of up to 24
#'   inputs: a logical column for each, and last the `value` (`value.1`, if an
#'   input has that name). For a [threshold_circuit()] it lists the gates.
#' @references Bellare, M. (1992). A technique for upper bounding the spectral
#'   norm with applications to learning. *Proceedings of the Fifth Annual ACM
#'   Workshop on Computational Learning Theory*.
#' @seealso [bool_tree()], [bool_properties()], [spectral_norm()]
#' @export
#' @examples
#' f <- bool_function(~ a & !b | parity(c, d))
#' f
#' predict(f, data.frame(a = TRUE, b = c(FALSE, TRUE), c = TRUE, d = TRUE))
#'
#' as.data.frame(bool_function(~ a & !b))
#' bool_function(c(FALSE, FALSE, FALSE, TRUE), c("left", "right"))
#' bool_function(function(x) rowSums(x) >= 3, inputs = 5)
#'
#' # Is 01 less than 10?
#' predict(bool_comparison(4), rbind(c(0, 1, 1, 0)))
#' bool_function(bool_addition(4, bit = 1), inputs = c("a", "b", "c", "d"))
bool_function <- function(f, inputs = NULL) {
  check_given(missing(f), "f")
  if (is.function(f)) {
    return(box_function(f, inputs))
  }
  f <- as_bool_function(f)
  if (is.null(inputs)) f else with_inputs(f, inputs)
}

new_bool_function <- function(kind, inputs, ..., is_logical = TRUE,
                              by_position = FALSE, class = NULL) {
  f <- list(
    format_version = current_format, kind = kind, inputs = inputs,
    is_logical = is_logical, by_position = by_position, ...
  )
  class(f) <- c(class, "bool_function")
  f
}

as_bool_function <- function(f, arg = "f") {
  if (inherits(f, "bool_function")) {
    open_saved(f)
  } else if (inherits(f, "formula")) {
    compiled <- compile_formula(f, arg)
    new_bool_function("formula", compiled$inputs, program = compiled$program)
  } else if (inherits(f, "rpart")) {
    rpart_tree(f, arg)
  } else if (is.function(f)) {
    stop_boolspec(c(
      "{.arg {arg}} is an R function, whose inputs are not known.",
      i = "Wrap it in {.code bool_function(f, inputs)}."
    ))
  } else {
    table_function(f, arg)
  }
}

table_function <- function(values, arg) {
  if (is.factor(values) && nlevels(values) == 2) {
    values <- as.integer(values) == 2L
  }
  shaped <- all(dim(values) <= 2) || length(values) == NROW(values)
  if (!(is.logical(values) || is.numeric(values)) || !shaped) {
    wanted <- if (is.data.frame(values)) {
      "a truth table's column of values"
    } else {
      "a one-sided formula, a truth table, a Boolean function or a tree"
    }
    stop_argument(values, wanted, arg)
  }
  width <- log2(length(values))
  if (!width %in% 0:30) {
    stop_boolspec(
      "As a truth table, {.arg {arg}} must have 2^n values for n of at most 30
       inputs, not {length(values)}."
    )
  }
  values <- if (is.logical(values)) as.logical(values) else as.double(values)
  if (!all_finite(values)) {
    stop_boolspec(
      "The truth table {.arg {arg}} must have no missing or infinite value, and
       has one in row {which.min(is.finite(values))}."
    )
  }
  new_bool_function(
    "table", input_names(width),
    values = values, is_logical = is.logical(values), by_position = TRUE
  )
}

# Without a copy of a table that may be large.
all_finite <- function(x) {
  !anyNA(x) && (is.logical(x) || (min(x, 0) > -Inf && max(x, 0) < Inf))
}

box_function <- function(fun, inputs) {
  if (is.null(inputs)) {
    stop_boolspec(
      "A black box needs {.arg inputs}: their number, or their names."
    )
  }
  names <- input_names(inputs)
  # Trees tell their nodes apart by content, which a closure does not show.
  id <- rlang::hash(list(rlang::obj_address(fun), Sys.getpid(), Sys.time()))
  new_bool_function(
    "box", names,
    fun = fun, asked = names, id = id,
    is_logical = NA, by_position = is.numeric(inputs)
  )
}
