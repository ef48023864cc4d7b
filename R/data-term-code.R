# Writes into a term's code whatever would change with the session or with the
# rows at hand: `a > k` becomes `a > 0.5`, and `a - mean(a)` becomes `a - 0.49`.
# For `place`, see closed_term(). Whether that was enough is tested there.

# A longer constant stays in the term's scope, and out of the rules' text.
most_written_values <- 100

# `bound` names the arguments of the functions around the code.
fixed_code <- function(code, place, bound = character(), is_whole = FALSE) {
  is_input <- is.symbol(code) &&
    as.character(code) %in% c(bound, names(place$columns))
  if (is_input || is_literal(code, place)) {
    return(code)
  }
  variables <- code_variables(code)
  value <- if (!any(variables %in% bound, rlang::is_call(code, "~"))) {
    or_null(eval(code, place$columns, place$env))
  }
  written <- if (is_constant(value, variables, place)) value_code(value)
  if (!is.null(written)) {
    return(written)
  }
  if (is.call(code)) fixed_call(code, value, place, bound, is_whole) else code
}

is_constant <- function(value, variables, place) {
  read <- intersect(variables, names(place$columns))
  !is.null(value) && !any(read %in% place$outcome) &&
    (length(read) == 0 || NROW(value) != place$rows)
}

fixed_call <- function(code, value, place, bound, is_whole) {
  if (rlang::is_call(code, c("::", ":::", "quote"))) {
    return(code)
  }
  if (!is.null(value)) {
    code <- or_null(learned_call(code, value, place, is_whole)) %||% code
  }
  at <- seq_along(code)[-1]
  if (rlang::is_call(code, "function")) {
    bound <- c(bound, names(code[[2]]))
    code <- code[1:3]
    at <- 3
  } else if (rlang::is_call(code, c("$", "@"))) {
    at <- 2
  }
  for (i in at[!vapply(as.list(code)[at], rlang::is_missing, NA)]) {
    code[i] <- list(fixed_code(code[[i]], place, bound))
  }
  code
}

# Such as `c(1, 2)`, `pi` or `as.Date("2020-01-01")`, but not `Sys.Date()`.
is_literal <- function(code, place) {
  if (is.symbol(code)) {
    name <- as.character(code)
    return(!name %in% names(place$columns) && is_base(name, "any", place$env))
  }
  if (!is.call(code)) {
    return(TRUE)
  }
  name <- if (length(code) > 1 && is.symbol(code[[1]])) as.character(code[[1]])
  is_base(setdiff(name, session_readers), "function", place$env) &&
    all(vapply(as.list(code)[-1], is_literal, NA, place))
}

is_base <- function(name, mode, env) {
  isTRUE(nzchar(name)) && exists(name, baseenv()) &&
    identical(get0(name, env, mode), get0(name, baseenv(), mode))
}

session_readers <- c("get", "get0", "getOption", "Sys.getenv", "eval")

# Code that gives the value, or NULL if there is none that is short and exact.
value_code <- function(value) {
  if (!is.atomic(value) || length(value) > most_written_values) {
    return(NULL)
  }
  # The names that quantile() gives.
  if (all(grepl("^[0-9.]+%$", names(value)))) {
    value <- unname(value)
  }
  text <- if (inherits(value, "Date") && length(value) == 1 && !is.na(value)) {
    date_text(as.double(value))
  } else {
    deparse1(value, control = exact_deparsing)
  }
  or_null(str2lang(text))
}

# The call with what its function learned from the rows, such as the centre of
# scale(), the breaks of `cut(x, 3)` or the levels of factor().
learned_call <- function(code, value, place, is_whole) {
  head <- code[[1]]
  fun <- eval(head, place$env)
  argument <- function(name) eval(code[[name]], place$columns, place$env)
  if (identical(fun, cut)) {
    code <- match.call(cut.default, code)
    if (length(argument("breaks")) == 1) {
      code$breaks <- even_breaks(argument("x"), argument("breaks"))
    }
    names(code)[[2]] <- ""
  } else if (identical(fun, factor) || identical(fun, as.factor)) {
    named <- match.call(factor, code)
    # On their own, levels are matched by label.
    if (is.null(named$levels) && (!is_whole || !is.null(named$labels))) {
      code <- named
      code[[1]] <- quote(factor)
      plain <- if (is.null(code$labels)) value else factor(argument("x"))
      code$levels <- value_code(levels(plain))
      names(code)[[2]] <- ""
    }
  } else {
    # makepredictcall() knows functions by their bare names.
    code[[1]] <- if (rlang::is_call(head, "::")) head[[3]] else head
    code <- stats::makepredictcall(value, code)
    code[[1]] <- head
  }
  code
}

# As cut() spaces them.
even_breaks <- function(x, count) {
  stopifnot(is.numeric(x))
  ends <- range(x, na.rm = TRUE)
  breaks <- seq.int(ends[[1]], ends[[2]], length.out = count + 1)
  breaks[c(1, count + 1)] <- ends + c(-1, 1) * diff(ends) / 1000
  value_code(breaks)
}
