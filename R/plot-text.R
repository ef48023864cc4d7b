# Text on a plot, measured in inches on the current device.

least_text_size <- 6

device_size <- function() {
  graphics::par("ps") * graphics::par("cex")
}

line_height <- function(size) {
  1.2 * size / 72
}

# The sizes to try, largest first.
smaller_sizes <- function(size) {
  size:min(size, least_text_size)
}

text_inches <- function(text, size, font = 1) {
  graphics::strwidth(text, "inches", size / device_size(), font)
}

# Of users' text, up to a length that is wider than any device.
label_inches <- function(text, size, font = 1) {
  text_inches(vapply(substr(unique(text), 1, 500), drawable, ""), size, font)
}

# `y` is the middle of the line. Text stands on a baseline, so that neighbours
# align whatever their letters.
draw_text <- function(text, x, y, size, align = 0.5, font = 1, ...,
                      upright = FALSE) {
  drop <- 0.28 * line_height(size)
  graphics::text(
    x + upright * drop, y - (!upright) * drop, text,
    adj = c(align, 0), cex = size / device_size(), font = font,
    srt = 90 * upright, ...
  )
}

# `y` is the middle of the block.
draw_lines <- function(lines, x, y, size, ...) {
  offsets <- seq_along(lines) - (length(lines) + 1) / 2
  draw_text(lines, x, y - offsets * line_height(size), size, ...)
}

# pdf() and postscript() have one-byte fonts, and warn or stop at characters
# outside them. Only trying tells which those are.
drawable <- function(text) {
  codes <- utf8ToInt(iconv(enc2utf8(text), "UTF-8", "UTF-8", sub = "byte"))
  characters <- intToUtf8(codes, multiple = TRUE)
  for (code in unique(codes[codes > 127])) {
    width <- tryCatch(
      text_inches(intToUtf8(code), 10),
      warning = function(w) NA, error = function(e) NA
    )
    if (is.na(width)) {
      characters[codes == code] <- sprintf("<U+%04X>", code)
    }
  }
  paste(replace(characters, codes < 32, " "), collapse = "")
}

# One string as at most `most` lines. The last ends in "..." if more is left.
wrap_text <- function(text, width, size, most, font = 1) {
  # No line holds more characters than this, so the rest need no measuring.
  reach <- ceiling(8 * width / line_height(size))
  rest <- drawable(substr(text, 1, reach * most + 1))
  lines <- character()
  while (text_inches(rest, size, font) > width) {
    is_last <- length(lines) + 1 >= most
    ending <- if (is_last) "..." else ""
    start <- longest_start(rest, ending, width, size, font)
    if (is_last) {
      return(c(lines, paste0(trimws(start), ending)))
    }
    end <- line_end(substr(rest, 1, nchar(start) + 1))
    lines <- c(lines, trimws(substr(rest, 1, end)))
    rest <- trimws(substring(rest, end + 1))
  }
  c(lines, rest)
}

# By bisection, since measuring is slow. At least one character.
longest_start <- function(text, ending, width, size, font) {
  fits <- 1
  too_long <- nchar(text)
  while (too_long - fits > 1) {
    middle <- (fits + too_long) %/% 2
    start <- paste0(substr(text, 1, middle), ending)
    if (text_inches(start, size, font) <= width) {
      fits <- middle
    } else {
      too_long <- middle
    }
  }
  substr(text, 1, fits)
}

# `text` is one character too long for a line. It breaks between conditions if
# it can, else between words, else within a name.
line_end <- function(text) {
  within <- "[_.](?=\\D)|(?<=\\w)-(?=\\D)"
  for (pattern in c("[&|,*](?= )|:(?=.)", ".(?= )", within)) {
    end <- max(gregexpr(pattern, text, perl = TRUE)[[1]])
    if (end > 0.4 * nchar(text)) {
      return(end)
    }
  }
  nchar(text) - 1
}
