# Checks of users' arguments. Each returns the value, or stops with an error
# that names the argument.

check_given <- function(is_missing, arg) {
  if (is_missing) {
    stop_boolspec("{.arg {arg}} is needed, and has no default.")
  }
}

check_flag <- function(x, arg = rlang::caller_arg(x)) {
  if (!rlang::is_bool(x)) {
    stop_argument(x, "`TRUE` or `FALSE`", arg)
  }
  x
}

check_string <- function(x, arg = rlang::caller_arg(x)) {
  if (!rlang::is_string(x) || !nzchar(x)) {
    stop_argument(x, "a string that is not empty", arg)
  }
  x
}

# `Inf` passes only with `allow_inf`.
check_number <- function(x, min = -Inf, max = Inf, allow_null = FALSE,
                         allow_inf = FALSE, whole = FALSE,
                         arg = rlang::caller_arg(x)) {
  if (is.null(x) && allow_null) {
    return(NULL)
  }
  sound <- is.numeric(x) && length(x) == 1 && isTRUE(
    (x >= min & x <= max & is.finite(x) & (!whole | x == trunc(x))) |
      (allow_inf & x == Inf)
  )
  if (!sound) {
    wanted <- c(
      paste0(if (whole) "a whole number" else "a number", range_text(min, max)),
      if (allow_inf) "`Inf`",
      if (allow_null) "`NULL`"
    )
    stop_argument(x, paste(wanted, collapse = ", or "), arg)
  }
  x
}

check_count <- function(x, min = 0, max = Inf, allow_null = FALSE,
                        allow_inf = FALSE,
                        arg = rlang::caller_arg(x)) {
  check_number(x, min, max, allow_null, allow_inf, TRUE, arg)
}

# As with match.arg(), the whole of `choices` stands for the first of them,
# unless `multiple`. Names must be given in full.
check_choice <- function(x, choices, multiple = FALSE,
                         arg = rlang::caller_arg(x)) {
  if (identical(x, choices)) {
    return(if (multiple) choices else choices[[1]])
  }
  shaped <- is.character(x) && (length(x) == 1 || (multiple && length(x) > 1))
  if (!shaped || !all(x %in% choices)) {
    wanted <- paste(
      if (multiple) "one or more of" else "one of", toString(quoted(choices))
    )
    wrong <- if (shaped) setdiff(x, choices)[[1]] else x
    stop_argument(wrong, wanted, arg)
  }
  unique(x)
}

check_class <- function(x, class, maker, arg = rlang::caller_arg(x)) {
  if (!inherits(x, class) || !is.list(x)) {
    stop_argument(x, paste0("the result of `", maker, "()`"), arg)
  }
  open_saved(x, settings_shapes[[class]])
}

# The arguments are not evaluated.
check_dots_empty <- function(...) {
  if (...length() > 0) {
    stop_extra_arguments(rlang::names2(rlang::enexprs(...)))
  }
}

check_no_extras <- function(names) {
  if (length(names) > 0) {
    stop_extra_arguments(names)
  }
}

# What to do in place of the arguments of glm() and its kin, or of an encoding.
familiar_arguments <- c(
  subset = "Take the rows first, as in {.code data = subset(d, age > 40)}.",
  queries = "Only {.fn learn_surrogate} takes a number of queries.",
  na.action = "Missing predictors are kept, and missing outcomes are dropped.",
  family = "The outcome's type decides here. See {.fn learn_sparse} for more.",
  special = "Use {.code encoding = bool_encoding(special = ...)}.",
  cuts = "Use {.code encoding = bool_encoding(cuts = ...)}."
)

stop_extra_arguments <- function(names) {
  name <- names[[1]]
  if (!nzchar(name)) {
    stop_boolspec(c(
      "There is an unnamed argument too many.",
      i = "Arguments after the data must be named in full."
    ))
  }
  frames <- public_frames()
  known <- if (length(frames) > 0) names(formals(sys.function(max(frames))))
  known <- as.character(known)
  is_close <- utils::adist(name, known)[1, ] <= min(2, nchar(name) - 1)
  near <- known[startsWith(known, name) | endsWith(known, name) | is_close]
  near <- setdiff(near, c("...", "x", "y"))
  stop_boolspec(c(
    "There is no argument {.arg {name}}.",
    i = if (name %in% names(familiar_arguments)) {
      familiar_arguments[[name]]
    } else if (length(near) > 0) {
      "Did you mean {.arg {near[[1]]}}?"
    } else {
      "Check its spelling: arguments must be named in full."
    }
  ))
}

stop_argument <- function(x, wanted, arg) {
  stop_boolspec("{.arg {arg}} must be {wanted}, not {value_text(x)}.")
}

range_text <- function(min, max) {
  limits <- vapply(
    c(min, max), format, "",
    big.mark = ",", decimal.mark = ".", scientific = 12
  )
  if (min > -Inf && max < Inf) {
    paste(" from", limits[[1]], "to", limits[[2]])
  } else if (min > -Inf) {
    paste(" of at least", limits[[1]])
  } else if (max < Inf) {
    paste(" of at most", limits[[2]])
  }
}
