# How a model was asked for, so that it can be fitted again. It holds code and
# small values: no data and no environment.
#
# outcome    the code of the formula's left side; NULL for `x` and `y`
# columns    the predictors' names, or NULL if there are too many to keep
# computed   the code of those that are not plain columns, by name
# right      where there are no `columns`: the right side as it was written
# width      the number of predictors
# offsets    a list of the formula's offset() calls
# arguments  the learner's others, by value; a formula is kept as its code
# scope      the small constants and the functions in all that code: see
#            data-scope.R
# outside    see outside_variables()
# open       where the predictors are all columns without another use, and a
#            refit would find them anew: the `count` of the table's columns, and
#            those that were `unused`. Else NULL.
# roles      for each of weights, counts and groups that was given: its `code`,
#            and whether that reads only columns (`in_data`)
# code       for update(): that of `data`, or of `x` and `y`, and of `control`
#
# Code is NULL where it held values, as it does after do.call().

# About 13 kB of a model.
most_named_columns <- 200

# `frame` is the learner's, whose arguments must still be as given.
new_origin <- function(given, parts, frame) {
  formula <- given[["formula"]]
  names <- parts$predictors$name
  is_listed <- length(names) <= most_named_columns
  right <- if (is.null(formula)) quote(.) else formula[[length(formula)]]
  is_open <- is.null(formula) || (!is_listed && "." %in% all.names(right))
  list(
    outcome = if (length(formula) == 3) formula[[2]],
    columns = if (is_listed) names, computed = if (is_listed) parts$computed,
    right = if (!is_listed) right, width = length(names),
    offsets = if (is_listed) parts$written_offsets,
    arguments = given_arguments(frame),
    scope = c(
      formula_scope(formula, parts), formula_scope(frame[["keep"]], parts)
    ),
    outside = outside_variables(formula, frame[["keep"]], parts),
    open = if (is_open) open_columns(parts),
    roles = origin_roles(parts),
    code = lapply(data_code(!is.null(formula), frame), plain_code)
  )
}

open_columns <- function(parts) {
  offered <- setdiff(parts$table$names, parts$table$aside)
  list(
    count = length(offered), unused = setdiff(offered, parts$predictors$name)
  )
}

# The part of an origin that finds the outcome and the roles in other rows.
outcome_origin <- function(given, parts) {
  formula <- given[["formula"]]
  parts[c("computed", "written_offsets")] <- NULL
  list(
    outcome = if (length(formula) == 3) formula[[2]],
    roles = origin_roles(parts), scope = formula_scope(formula, parts)
  )
}

origin_roles <- function(parts) {
  lapply(parts$roles, function(role) {
    list(code = plain_code(role$code), in_data = role$in_data)
  })
}

# A larger constant could be data, and is looked for where the refit is asked.
most_constant_bytes <- 1e4

# A long sum is too deep to walk, and only its computed terms matter.
computed_code <- function(formula, parts) {
  as.call(c(quote(list), if (length(formula) == 3) {
    unname(c(formula[[2]], parts$computed, parts$written_offsets))
  } else {
    formula[[2]]
  }))
}

# The variables of two formulas that have a value for each row, but are no
# columns of the data. Either formula may be NULL.
outside_variables <- function(formula, keep, parts) {
  has_rows <- function(value) {
    sizes <- vapply(c(list(value), if (is.list(value)) value), NROW, 0)
    any(sizes == parts$predictors$rows)
  }
  outside <- function(formula, plain = NULL) {
    if (inherits(formula, "formula")) {
      env <- environment(formula) %||% globalenv()
      used <- c(code_variables(computed_code(formula, parts)), plain)
      used <- setdiff(used, parts$table$names)
      used[vapply(used, \(name) has_rows(get0(name, env)), NA)]
    }
  }
  plain <- setdiff(parts$predictors$name, names(parts$computed))
  found <- c(outside(formula, plain), outside(keep))
  if (length(found) > 0) unique(found)
}

formula_scope <- function(formula, parts) {
  if (!inherits(formula, "formula")) {
    return(list())
  }
  env <- environment(formula) %||% globalenv()
  code <- computed_code(formula, parts)
  is_data <- function(name) {
    value <- get0(name, env)
    is_large <- utils::object.size(value) > most_constant_bytes
    !is.function(value) && (is_large || NROW(value) == parts$predictors$rows)
  }
  outside <- setdiff(all.vars(code), parts$table$names)
  left_out <- c(parts$table$names, Filter(is_data, outside))
  or_null(code_scope(code, left_out, env)) %||% list()
}

role_names <- c("weights", "counts", "groups")

given_arguments <- function(frame) {
  names <- rlang::fn_fmls_names(rlang::frame_fn(frame))
  names <- setdiff(names, c("x", "y", "...", role_names, "control"))
  values <- mget(names, frame)
  values$family <- family_name(values[["family"]])
  lapply(Filter(Negate(is.null), values), function(value) {
    if (inherits(value, "formula")) as.call(as.list(unclass(value))) else value
  })
}

data_code <- function(by_formula, frame) {
  written <- function(name) {
    is_given <- exists(name, frame, inherits = FALSE) &&
      !eval(call("missing", as.name(name)), frame)
    if (is_given) eval(call("substitute", as.name(name)), frame)
  }
  code <- if (by_formula) {
    dots <- as.list(eval(quote(substitute(list(...))), frame))
    is_first <- !is.null(written("x")) && !is.call(frame$x)
    data <- dots[["data"]] %||% written(if (is_first) "x" else "y")
    list(data = data)
  } else {
    list(x = written("x"), y = written("y"))
  }
  Filter(Negate(is.null), c(code, list(control = written("control"))))
}

# The code, if all of it could have been typed; else NULL.
plain_code <- function(code) {
  is_typed <- function(part) {
    if (is.call(part)) {
      return(is.null(attributes(part)) && all(vapply(part, is_typed, NA)))
    }
    is.symbol(part) || is.null(part) || (is.atomic(part) && length(part) == 1)
  }
  if (is.language(code) && is_typed(code)) code
}

origin_right <- function(origin) {
  if (is.null(origin$columns)) {
    return(origin$right)
  }
  terms <- lapply(origin$columns, function(name) {
    origin$computed[[name]] %||% as.name(name)
  })
  sum_code(c(terms, origin$offsets)) %||% 1
}

# The arguments, with formulas that look in `env` for what the data lacks.
origin_arguments <- function(origin, env) {
  env <- open_scope(origin$scope, env)
  lapply(origin$arguments, function(value) {
    if (rlang::is_call(value, "~")) eval(value, env) else value
  })
}
