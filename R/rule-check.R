# Checks of saved objects, which may be newer than the package, or damaged.

check_format <- function(object, call = parent.frame()) {
  version <- if (is.list(object)) object[["format_version"]]
  require_sound(
    rlang::is_scalar_integerish(version, finite = TRUE) && version >= 1,
    "format_version", call
  )
  if (version > current_format) {
    stop_boolspec(c(
      "The object was saved in format {version} by a newer version of boolspec,
       and this version reads only format {current_format}.",
      i = "Update boolspec to use it."
    ), call)
  }
  invisible(object)
}

check_rules <- function(rules, call) {
  require_sound(is.list(rules), "rules", call)
  check_format(rules, call)
  check_tables(rules, call)
  check_fields(rules, c(basis = "character", order = "integer"), call)
  check_fields(rules, c(condition = "integer"), call)
  require_sound(rules$basis %in% c(rule_bases, "product"), "basis", call)
  sizes <- as.double(rules$order)
  require_sound(
    c(sizes >= 0, sum(sizes) == length(rules$condition)), "order", call
  )
  require_sound(
    rules$condition >= 1L & rules$condition <= length(rules$conditions$column),
    "condition", call
  )
  if (has_products(rules)) {
    check_products(rules, call)
  }
}

# The parts that a rule set shares with an encoder.
check_tables <- function(object, call) {
  columns <- object[["columns"]]
  conditions <- object[["conditions"]]
  check_fields(columns, c(
    name = "character", type = "character", unit = "character",
    has_missing = "logical", levels = "list", term = "list"
  ), call)
  check_fields(conditions, c(
    column = "integer", operator = "character", threshold = "double",
    labels = "list", if_missing = "logical"
  ), call)
  require_sound(rlang::is_scalar_integer(object[["width"]]), "width", call)
  check_saved_columns(columns, call)
  if (!is.null(columns[["position"]])) {
    check_fields(columns, c(name = "character", position = "integer"), call)
    require_sound(
      columns$position >= 1L & columns$position <= object$width, "position",
      call
    )
  }
  require_sound(
    conditions$column >= 1L & conditions$column <= length(columns$name),
    "column", call
  )
  check_saved_conditions(conditions, columns$type[conditions$column], call)
}

check_saved_columns <- function(columns, call) {
  require_sound(!is.na(columns$name) & nzchar(columns$name), "name", call)
  require_sound(columns$type %in% column_types, "type", call)
  require_sound(!is.na(columns$has_missing), "has_missing", call)
  require_sound(
    c(
      columns$unit[columns$type == "difftime"] %in% names(unit_seconds),
      !is.na(columns$unit[columns$type == "time"])
    ), "unit", call
  )
  require_sound(holds_only(columns$levels, is.character), "levels", call)
  is_term <- function(term) {
    is.list(term) && is.call(term[["code"]]) && is.character(term[["inputs"]])
  }
  require_sound(holds_only(columns$term, is_term), "term", call)
}

check_saved_conditions <- function(conditions, type, call) {
  operator <- conditions$operator
  on_levels <- operator %in% c("==", "!=", "%in%")
  on_logical <- operator %in% c("true", "false")
  on_order <- operator %in% c(">", "<=")
  require_sound(
    operator %in% c("is.na", "!is.na") |
      ifelse(type %in% level_types, on_levels,
        ifelse(type == "logical", on_logical, on_order)
      ),
    "operator", call
  )
  require_sound(
    !is.na(conditions$threshold[on_order | on_logical]), "threshold", call
  )
  require_sound(!is.na(conditions$if_missing), "if_missing", call)
  require_sound(
    c(
      (lengths(conditions$labels) > 0) == on_levels,
      holds_only(conditions$labels, is.character)
    ), "labels", call
  )
}

# Each field has its type, and all have one length.
check_fields <- function(table, types, call) {
  require_sound(is.list(table), names(types)[[1]], call)
  count <- length(table[[names(types)[[1]]]])
  for (field in names(types)) {
    value <- table[[field]]
    sound <- typeof(value) == types[[field]] && length(value) == count
    require_sound(sound, field, call)
  }
}

holds_only <- function(list, test) {
  vapply(list[lengths(list) > 0], test, NA)
}

require_sound <- function(sound, field, call) {
  if (!isTRUE(all(sound))) {
    stop_boolspec(c(
      "The object is damaged: its {.field {field}} is missing or impossible.",
      i = "Make it again from the data."
    ), call)
  }
}

# Each field is one number.
check_numbers <- function(list, fields, call) {
  for (field in fields) {
    value <- if (is.list(list)) list[[field]]
    require_sound(is.numeric(value) && length(value) == 1, field, call)
  }
}

check_outcome <- function(outcome, call) {
  require_sound(
    is.list(outcome) && rlang::is_string(outcome[["name"]]) &&
      rlang::is_string(outcome[["type"]]), "outcome", call
  )
  classes <- outcome[["classes"]]
  levels <- outcome[["levels"]]
  labelled <- c(
    is.character(classes), is.character(levels), classes %in% levels,
    !anyDuplicated(classes), !anyDuplicated(levels)
  )
  sound <- switch(outcome$type,
    numeric = is.null(classes),
    binary = c(
      labelled, length(classes) == 2, isTRUE(outcome[["positive"]] %in% classes)
    ),
    multiclass = c(labelled, length(classes) > 2),
    FALSE
  )
  require_sound(sound, "outcome", call)
}
