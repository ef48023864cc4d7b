# Classes whose storage is not their value. They are read from their attributes,
# since readRDS() does not load the package that has their methods.

# A column whose storage holds its values.
simple_column <- function(x) {
  known <- c("factor", "Date", "POSIXct", "difftime")
  if (!is.object(x) || inherits(x, known)) {
    x
  } else if (inherits(x, "POSIXlt")) {
    as.POSIXct(x)
  } else if (inherits(x, "Period")) {
    period_length(x)
  } else {
    own_numbers(held_values(x))
  }
}

# Any other class of numbers says through as.double() what they are.
own_numbers <- function(x) {
  values <- if (is.numeric(unclass(x))) or_null(as.double(x))
  is_stored <- is.null(values) || identical(values, as.double(unclass(x)))
  if (is_stored) x else values
}

# The column as a user's own code should see it: the same, unless arithmetic on
# it would be wrong.
held_values <- function(x) {
  if (inherits(x, "integer64")) {
    halves <- integer64_halves(x)
    replace(Re(halves) * 2^32 + Im(halves), is.na(halves), NA)
  } else if (any(is_declared_missing(x))) {
    structure(
      replace(unclass(x), is_declared_missing(x), NA),
      class = class(x), na_values = NULL, na_range = NULL
    )
  } else {
    x
  }
}

bare_numbers <- function(x) {
  as.double(unclass(simple_column(x)))
}

# Each number exactly: its high 32 bits as the real part, and its low ones as
# the imaginary part.
integer64_halves <- function(x) {
  bytes <- writeBin(as.vector(unclass(x)), raw(), endian = "little")
  words <- readBin(bytes, "integer", 4 * length(x), 2, FALSE, "little")
  dim(words) <- c(4, length(x))
  high <- words[3, ] + 2^16 * words[4, ] - 2^32 * (words[4, ] >= 2^15)
  low <- words[1, ] + 2^16 * words[2, ]
  replace(complex(real = high, imaginary = low), high == -2^31 & low == 0, NA)
}

# SPSS lets a column declare some of its values missing.
is_declared_missing <- function(x) {
  if (!inherits(x, "haven_labelled_spss")) {
    return(FALSE)
  }
  values <- as.vector(unclass(x))
  range <- attr(x, "na_range")
  inside <- if (length(range) == 2) values >= range[[1]] & values <= range[[2]]
  !is.na(values) & (values %in% attr(x, "na_values") | inside %||% FALSE)
}

# The seconds in each part of lubridate's periods, as it counts them.
period_seconds <- c(
  minute = 60, hour = 3600, day = 86400, month = 2629800, year = 31557600
)

period_length <- function(x) {
  parts <- Map(`*`, attributes(x)[names(period_seconds)], period_seconds)
  .difftime(Reduce(`+`, parts, x@.Data), "secs")
}
