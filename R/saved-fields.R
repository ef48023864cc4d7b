# The notation for the shapes of saved objects (saved-shapes.R).
#
# A shape is a named list of fields, which are checked in order. Their formulas
# see the field's value as `.`, and by name the fields before it, in its own
# record and in those around that.
#   type      what typeof() may give
#   size      its length or dimensions: NULL for any, a number or a formula
#   holds     a formula that must be true throughout
#   na        whether it may hold NA
#   optional  whether it may be NULL: TRUE, FALSE or a formula
#   named     the format from which its name is there even where it is NULL
#   when      a formula: the field is looked at only where that is true
#   fields    for a record, its shape
#   each      for a list, the field that each element is
#   since     the format that added the field, or changed its meaning
#   before    a formula for its value in an object older than that
# Where an older record must be made anew, its shape has the attribute
# `upgrade`: a function of the checked record.
field <- function(type, size = NULL, holds = NULL, na = FALSE, optional = FALSE,
                  when = NULL, fields = NULL, each = NULL, since = 1L,
                  before = NULL, named = NULL) {
  as.list(environment())
}

# A field that is there as NULL where it has no value, so that its loss shows.
nullable <- function(field, from = 1L) {
  replace(field, c("optional", "named"), list(TRUE, from))
}

record <- function(fields, ...) {
  field("list", fields = fields, ...)
}

number_types <- c("integer", "double")
code_types <- c("symbol", "language")
a_number <- field(number_types, 1, ~ is.finite(.))
a_limit <- field(number_types, 1, ~ . >= 0)
a_share <- field(number_types, 1, ~ . >= 0 && . <= 1)
a_count <- field(number_types, 1, ~ is.finite(.) && . >= 0)
a_flag <- field("logical", 1)
a_string <- field("character", 1)
a_version <- field(number_types, 1, ~ is.finite(.) && . >= 1 && . == trunc(.))
some_text <- field("character", optional = TRUE)
a_total_weight <- nullable(field(number_types, 1, ~ . > 0), from = 2L)

# Tests that many fields share.

holds_only <- function(list, test) {
  vapply(list[lengths(list) > 0], test, NA)
}

is_text <- function(x) {
  is.character(x) && !anyNA(x)
}

# A sum of shares may pass 0 or 1 by rounding.
are_shares <- function(x) {
  x > -1e-9 & x < 1 + 1e-9
}
