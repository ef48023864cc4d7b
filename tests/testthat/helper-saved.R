# Objects of every class that users save, and ways to damage them.

read_fixture <- function(name) {
  readRDS(testthat::test_path("fixtures", name))
}

# Each has the `object`, and `newdata` if it predicts.
saved_cases <- function() {
  classes <- read_fixture("format-1-classes.rds")
  with_data <- function(saved) {
    lapply(saved$cases, function(case) {
      list(object = case$object, newdata = saved$newdata)
    })
  }
  cases <- c(
    classes$cases, with_data(read_fixture("format-1.rds")),
    with_data(read_fixture("format-1-queries.rds")),
    list(validation = list(object = classes$validation)),
    read_fixture("format-2.rds")
  )
  Filter(function(case) inherits(case$object, names(saved_shapes)), cases)
}

# The fields that `shape` declares and `x` holds: each one's `path` for `[[`,
# its `name` and its `field`. In a list of like things, one stands for all.
declared_fields <- function(x, shape, path = integer(), name = NULL) {
  found <- lapply(intersect(names(shape), names(x)), function(own) {
    field_and_parts(
      x[[own]], shape[[own]], c(path, match(own, names(x))), c(name, own)
    )
  })
  unlist(found, recursive = FALSE)
}

field_and_parts <- function(value, field, path, name, is_element = FALSE) {
  if (is.null(value)) {
    return(NULL)
  }
  first <- if (!is.null(field$each)) utils::head(which(lengths(value) > 0), 1)
  own <- list(path = path, name = paste(name, collapse = "$"), field = field)
  c(
    list(c(own, is_element = is_element)),
    declared_fields(value, field$fields, path, name),
    if (length(first) > 0) {
      field_and_parts(value[[first]], field$each, c(path, first), name, TRUE)
    }
  )
}

# What to put in the place of `value`. NULL removes it.
damaged_values <- function(value) {
  first <- function(x) if (length(value) > 0) list(replace(value, 1, x))
  c(
    list(removed = NULL, retyped = if (is.character(value)) 1 else "a"),
    if (is.atomic(value) && !is.raw(value) && !anyNA(value[1])) {
      c(missing = first(NA))
    },
    if (is.numeric(value)) {
      c(low = first(-1000000000L), high = first(1000000000L))
    }
  )
}
