# Formulas are read here and not by terms(), which overflows the stack on
# thousands of columns. A term is named by its column, or else by its code.

# `.` leaves out the columns that are `taken`.
read_formula <- function(formula, table, taken) {
  if (!inherits(formula, "formula")) {
    stop_argument(formula, "a formula such as `y ~ .`", "formula")
  }
  env <- environment(formula)
  if (is.null(env)) {
    env <- globalenv()
  }
  left <- if (length(formula) == 3) formula[[2]]
  name <- if (!is.null(left)) term_name(left)
  y <- if (!is.null(left)) term_value(left, table, env)

  dot <- table$names[!table$names %in% c(all.vars(left), taken, table$aside)]
  named <- all.vars(formula)
  numbering <- if ("." %in% named) {
    left_out_numbering(table, setdiff(dot, named))
  }
  dot <- dot[!dot %in% numbering]
  terms <- read_terms(formula[[length(formula)]], dot, table, env)
  names <- terms$names[!terms$names %in% name]
  check_names(table$names[table$names %in% c(names, all.vars(left))])

  computed <- terms$computed[names(terms$computed) %in% names]
  offsets <- Filter(is_offset, computed)
  computed <- Filter(Negate(is_offset), computed)
  names <- names[!names %in% names(offsets)]
  predictors <- if (length(computed) == 0 && !is.null(table)) {
    new_predictors(table, names)
  } else {
    computed_predictors(table, names, computed, env, NROW(y), left)
  }
  list(
    predictors = predictors, y = y, name = name, computed = computed,
    offset = read_offset(offsets, table, env, predictors$rows),
    written_offsets = unname(offsets), numbering = numbering
  )
}

# Gives the `names` of the terms, and the code of those that are `computed`
# because they are not columns of the table.
read_terms <- function(right, dot, table, env) {
  parts <- formula_parts(right)
  names <- vapply(parts$terms, term_name, "")
  is_call <- vapply(parts$terms, is.call, NA)
  is_dot <- names == "."
  if (any(is_dot) && is.null(table)) {
    stop_boolspec("A formula with {.code .} needs {.arg data}.")
  }
  outside <- !is_dot & !is_call & !names %in% table$names
  check_found(names[outside], table, env)
  strays <- setdiff(names[outside | is_call], names[parts$added])
  if (length(strays) > 0) {
    stop_boolspec(c(
      "The formula removes {.code {strays[[1]]}}, which is not a column.",
      i = "Name each column bare, as in {.code y ~ . - a - b}. For names in a
           vector, give {.code data[setdiff(names(data), unwanted)]}."
    ))
  }

  # The last mention of a term decides whether it is in.
  each <- as.list(names)
  each[is_dot] <- list(dot)
  added <- rep(parts$added, lengths(each))
  each <- as.character(unlist(each))
  last <- !duplicated(each, fromLast = TRUE)
  chosen <- unique(each[added & each %in% each[last & added]])
  computed <- stats::setNames(parts$terms, names)[is_call | outside]
  list(names = chosen, computed = computed[!duplicated(names(computed))])
}

# The terms between `+` and `-`, in order, and whether each is added. A long
# sum nests to the left, so that side is walked by a loop.
formula_parts <- function(code) {
  pieces <- list()
  while (rlang::is_call(code, c("+", "-", "("))) {
    subtracts <- identical(code[[1]], quote(`-`))
    if (length(code) == 2 && !subtracts) {
      code <- code[[2]]
      next
    }
    piece <- formula_parts(code[[length(code)]])
    piece$added <- piece$added != subtracts
    pieces[[length(pieces) + 1]] <- piece
    code <- if (length(code) == 3) code[[2]]
  }
  if (is.language(code)) {
    check_term(code)
    pieces[[length(pieces) + 1]] <- list(terms = list(code), added = TRUE)
  } else if (!is.null(code) && !code %in% 0:1) {
    stop_boolspec("The term {value_text(code)} is not a column.")
  }
  pieces <- rev(pieces)
  list(
    terms = as.list(unlist(lapply(pieces, `[[`, "terms"), recursive = FALSE)),
    added = as.logical(unlist(lapply(pieces, `[[`, "added")))
  )
}

check_term <- function(code) {
  if (!is.call(code)) {
    return()
  }
  check_not_special(code)
  if (rlang::is_call(code, c(":", "*", "^", "/", "%in%"))) {
    stop_boolspec(c(
      "The formula can't hold the interaction {.code {term_name(code)}}.",
      i = "Rules find interactions by themselves: join the columns with
           {.code +}. For arithmetic, use {.code I()}."
    ))
  }
}

# Calls that tell another package how to fit, and what to do in their place.
# Computed as terms, most would make a predictor of an ID.
special_terms <- list(
  list(
    calls = c("cluster", paste0("frailty", c("", ".gamma", ".gaussian", ".t"))),
    advice = "Give the column as {.arg groups}, which keeps its rows together in
              folds and permutations."
  ),
  list(
    calls = c("|", "||"),
    advice = "There are no random effects. Give an ID as {.arg groups}, or a few
              sites as {.code factor(site)}. For an OR, write {.code I(a | b)}."
  ),
  list(
    calls = c("strata", "strat"),
    advice = "All rows share one baseline. Use the column as a factor, or fit
              each stratum apart."
  ),
  list(
    calls = "tt",
    advice = "Effects can't change with time. Name the column bare."
  ),
  list(
    calls = c("pspline", "ridge"),
    advice = "A term can't have a penalty of its own. Name its columns bare."
  )
)

check_not_special <- function(code) {
  for (special in special_terms) {
    if (rlang::is_call(code, special$calls)) {
      stop_boolspec(c(
        "The term {.code {term_name(code)}} is an instruction to another
         package's model, and can't be used here.",
        i = special$advice
      ))
    }
  }
}

sum_code <- function(terms) {
  Reduce(function(left, right) call("+", left, right), terms)
}

term_name <- function(code) {
  if (is.symbol(code)) as.character(code) else deparse1(code)
}

check_found <- function(names, table, env) {
  absent <- names[!vapply(names, is_variable, NA, env)]
  if (length(absent) > 0) {
    problem <- "The data has no column {some_of(absent)}."
    stop_absent(problem, absent, table)
  }
}

term_value <- function(code, table, env) {
  variables <- all.vars(code)
  inside <- variables %in% table$names
  if (is.symbol(code) && inside) {
    return(table_columns(table, variables)[[1]])
  }
  if (is.symbol(code) || !any(inside) && length(variables) == 1) {
    check_found(variables, table, env)
  }
  columns <- lapply(table_columns(table, variables[inside]), held_values)
  with_context(eval(code, columns, env), term_name(code))
}

computed_predictors <- function(table, names, computed, env, rows, left) {
  if (isS4(table$values)) {
    stop_boolspec(
      "With sparse data a formula can only name columns, and
       {.code {names(computed)[[1]]}} is not one."
    )
  }
  at <- match(names(computed), names)
  made <- listed_table(table, names)
  made$values[at] <- lapply(computed, term_value, table, env)
  if (is.null(table)) {
    made$rows <- if (length(names) > 0) NROW(made$values[[1]]) else rows
  }
  predictors <- new_predictors(made, names)
  predictors$term[at] <- Map(function(code, value) {
    new_term(code, value, table, env, outcome = all.vars(left))
  }, computed, made$values[at])
  predictors
}

# As all.vars(), but `d$x` reads `d` and no column `x`.
code_variables <- function(code) {
  if (rlang::is_call(code, "$")) {
    code_variables(code[[2]])
  } else if (is.call(code) && "$" %in% all.names(code)) {
    as.character(unlist(lapply(as.list(code)[-1], code_variables)))
  } else {
    all.vars(code)
  }
}

# The right side of a formula, less the columns of these `names`.
code_without <- function(right, names) {
  Reduce(\(a, b) call("-", a, b), rlang::syms(names), right)
}
