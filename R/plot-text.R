# Text on a plot. Its size is a whole number of points, since pdf() rounds any
# other, and is kept in par(cex), which base graphics follows.

least_text_size <- 6

text_size <- function() {
  round(graphics::par("ps") * graphics::par("cex"), 6)
}

set_text_size <- function(size) {
  graphics::par(cex = size / graphics::par("ps"))
}

# The sizes to try, largest first.
smaller_sizes <- function(size = text_size()) {
  size:min(size, least_text_size)
}

line_height <- function(size = text_size()) {
  1.2 * size / 72
}

text_inches <- function(text, font = 1, cex = 1) {
  graphics::strwidth(text, "inches", cex, font)
}

line_count <- function(text) {
  1 + nchar(gsub("[^\n]", "", text))
}

draw_text <- function(text, x, y, align = 0.5, ...) {
  graphics::text(x, y, text, adj = c(align, 0.5), ...)
}

# Writes at the top of the box, and gives the rest of it.
draw_heading <- function(text, box, col = muted_colour, font = 1) {
  for (lines in wrap_text(text[nzchar(text)], box_width(box), 2, font)) {
    height <- line_count(lines) * line_height()
    use_box(box)
    draw_text(lines, box$left, box$top - height / 2, 0, col = col, font = font)
    box$top <- box$top - height - line_height() / 4
  }
  box
}

# pdf() and postscript() have one-byte fonts, and warn or stop at characters
# outside them. Only trying tells which those are.
drawable <- function(text) {
  codes <- utf8ToInt(iconv(enc2utf8(text), "UTF-8", "UTF-8", sub = "byte"))
  # No label has room for more.
  codes <- utils::head(codes, 2000)
  characters <- intToUtf8(codes, multiple = TRUE)
  for (code in unique(codes[codes > 127])) {
    tried <- rlang::catch_cnd(text_inches(intToUtf8(code)))
    if (!is.null(tried)) {
      characters[codes == code] <- sprintf("<U+%04X>", code)
    }
  }
  paste(replace(characters, codes < 32, " "), collapse = "")
}

# Where a line may end, best first: between conditions, between words, within a
# name. strwrap() knows only spaces, and counts letters, not inches.
line_ends <- c("(?<=[&|,*])(?= )|(?<=:)", "(?= )", "(?<=[_.]|\\w-)(?=\\D)")

# Each string on at most `most` lines. The last ends in "..." if more is left.
wrap_text <- function(text, width = Inf, most = 1, font = 1) {
  vapply(text, FUN.VALUE = "", USE.NAMES = FALSE, function(one) {
    one <- drawable(one)
    share <- max(width, 0) / text_inches(one, font)
    if (!isTRUE(share < 1)) {
      return(one)
    }
    for (count in max(floor(share * nchar(one)), 1):1) {
      lines <- break_lines(one, count, most)
      if (text_inches(lines, font) <= width) break
    }
    lines
  })
}

# The `cex` at which no word of the text need be broken, or else the least.
whole_word_scale <- function(text, width) {
  words <- unlist(strsplit(wrap_text(text), " |(?<=[_.])", perl = TRUE))
  scales <- smaller_sizes() / text_size()
  max(scales[scales * max(text_inches(words), 0) <= width], min(scales))
}

# Into lines of up to `count` characters.
break_lines <- function(text, count, most) {
  least <- c(1, rep(ceiling(0.4 * count), length(line_ends)), 1)
  ends <- sprintf(" ?.{%d,%d}(?:%s)", least, count, c("$", line_ends, ""))
  found <- gregexpr(paste(ends, collapse = "|"), text, perl = TRUE)
  lines <- regmatches(text, found)[[1]]
  if (length(lines) > most) {
    rest <- substring(text, found[[1]][[most]])
    lines[[most]] <- paste0(trimws(substr(rest, 1, max(count - 2, 1))), "...")
  }
  paste(trimws(utils::head(lines, most)), collapse = "\n")
}
