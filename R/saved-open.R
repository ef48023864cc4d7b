# The one way in for an object that may have been saved: by an older version or
# a newer one, whole or damaged. Each class has a shape (saved-shapes.R), and
# what has been opened is trusted from then on.

current_format <- 2L

# Gives the object in the current format, or stops.
open_saved <- function(x, shape = saved_shape(x)) {
  require_sound(is.list(x), "format_version")
  open_record(x, shape, NULL, topenv())
}

saved_shape <- function(x) {
  saved_shapes[[intersect(class(x), names(saved_shapes))[[1]]]]
}

open_record <- function(x, shape, path, outer) {
  seen <- new.env(parent = outer)
  for (name in names(shape)) {
    field <- shape[[name]]
    if (!is.null(field$when) && !eval(field$when[[2]], seen)) {
      next
    }
    value <- .subset2(x, name)
    if (field$since > 1L && get("format_version", seen) < field$since) {
      value <- eval(field$before[[2]], seen)
    }
    if (!name %in% names(x)) {
      x <- with_null_field(x, field, c(path, name), seen)
    }
    seen[[name]] <- value <- open_field(value, field, c(path, name), seen)
    if (name == "format_version") {
      check_not_newer(value)
      value <- current_format
    }
    if (!identical(value, .subset2(x, name))) {
      x[[name]] <- value
    }
  }
  (attr(shape, "upgrade") %||% identity)(x)
}

# Only an older object may lack the name of a `named` field.
with_null_field <- function(x, field, path, seen) {
  if (!is.null(field$named)) {
    require_sound(get("format_version", seen) < field$named, path)
    x[path[[length(path)]]] <- list(NULL)
  }
  x
}

open_field <- function(value, field, path, seen) {
  if (is.null(value) && field_option(field$optional, seen)) {
    return(NULL)
  }
  require_sound(has_form(value, field, seen), path)
  if (!is.null(field$fields)) {
    value <- open_record(value, field$fields, path, seen)
  }
  if (!is.null(field$each)) {
    at <- which(!field$each$optional | !vapply(value, is.null, NA))
    value[at] <- lapply(value[at], open_field, field$each, path, seen)
  }
  if (!is.null(field$holds)) {
    require_sound(eval(field$holds[[2]], list(. = value), seen), path)
  }
  value
}

# An option of field(), which may be a formula.
field_option <- function(value, seen) {
  if (is.call(value)) eval(value[[2]], seen) else value
}

has_form <- function(value, field, seen) {
  size <- field_option(field$size, seen)
  given <- if (length(size) > 1) dim(value) else length(value)
  is_plain <- !is.atomic(value) ||
    (!is.factor(value) && (field$na || !anyNA(value)))
  typeof(value) %in% field$type && is_plain &&
    (is.null(size) || identical(as.double(given), as.double(size)))
}

check_not_newer <- function(version) {
  if (version > current_format) {
    stop_boolspec(c(
      "The object was saved in format {version} by a newer version of boolspec,
       and this version reads only formats up to {current_format}.",
      i = "Update boolspec to use it."
    ))
  }
}

# `path` leads to the field, from the outside in.
require_sound <- function(sound, path) {
  if (!isTRUE(all(sound))) {
    stop_boolspec(c(
      "The object is damaged: its {.field {paste(path, collapse = '$')}} is
       missing or impossible.",
      i = "Make it again from the data."
    ))
  }
}
