# A scope is what some code takes from its surroundings, as plain data, so that
# the code means the same in any R session. It is a named list of bindings, each
# a list of one of:
#   package        the namespace that has a function of that name
#   code, scope    a user's own function, and what that takes in turn
#   value          anything else
# What base R has under the same name needs no binding.

# Deeper than this, functions surely call each other in a circle.
most_nested_functions <- 20

new_scope <- function(functions, variables, env, depth = 0) {
  variables <- Filter(function(name) exists(name, env), variables)
  found <- c(
    Filter(length, mget(functions, env, "function", list(NULL), TRUE)),
    mget(variables, env, inherits = TRUE)
  )
  is_base <- vapply(seq_along(found), function(i) {
    name <- names(found)[[i]]
    exists(name, baseenv()) && identical(found[[i]], baseenv()[[name]])
  }, NA)
  found <- found[!is_base]
  found <- found[!duplicated(names(found))]
  Map(new_binding, found, names(found), rep(depth, length(found)))
}

new_binding <- function(value, name, depth) {
  if (typeof(value) != "closure") {
    # A copy, since an environment in it could change later.
    return(list(value = unserialize(serialize(value, NULL))))
  }
  home <- topenv(environment(value))
  if (isNamespace(home) && identical(value, get0(name, home))) {
    return(list(package = unname(getNamespaceName(home))))
  }
  if (depth > most_nested_functions) {
    stop("The function `", name, "` calls itself through others.")
  }
  free <- suppressWarnings(codetools::findGlobals(value, merge = FALSE))
  env <- environment(value)
  if (identical(value, get0(name, env))) {
    free <- lapply(free, setdiff, name)
  }
  value <- utils::removeSource(value)
  list(
    code = call("function", formals(value), body(value)),
    scope = new_scope(free$functions, free$variables, env, depth + 1)
  )
}

# The scope of a formula's term, but for the names that are `columns`.
code_scope <- function(code, columns, env) {
  fun <- rlang::new_function(NULL, code, baseenv())
  free <- suppressWarnings(codetools::findGlobals(fun, merge = FALSE))
  # codetools does not look into formulas, such as those of case_when().
  if ("~" %in% free$functions) {
    variables <- code_variables(code)
    free <- list(
      functions = setdiff(all.names(code), variables), variables = variables
    )
  }
  new_scope(free$functions, setdiff(free$variables, columns), env)
}

open_scope <- function(scope, parent = baseenv()) {
  if (length(scope) == 0 && !missing(parent)) {
    return(parent)
  }
  env <- new.env(parent = parent)
  for (name in names(scope)) {
    binding <- scope[[name]]
    env[[name]] <- if (!is.null(binding$package)) {
      get(name, asNamespace(binding$package))
    } else if (!is.null(binding$code)) {
      own <- open_scope(binding$scope)
      fun <- eval(binding$code, own)
      if (!name %in% names(own)) {
        own[[name]] <- fun
      }
      fun
    } else {
      binding$value
    }
  }
  env
}

is_scope <- function(scope) {
  is_binding <- function(x) {
    is.list(x) && (
      rlang::is_string(x[["package"]]) || identical(names(x), "value") ||
        (rlang::is_call(x[["code"]], "function") && is_scope(x[["scope"]]))
    )
  }
  is.list(scope) && all(nzchar(rlang::names2(scope))) &&
    all(vapply(scope, is_binding, NA))
}
