# Runs `code` on a pdf device and reads the file back. Gives its `value`, the
# number of `pages`, and a table of each piece of `text` with its `size` and its
# box in points.
drawn <- function(code, width = 7, height = 7) {
  file <- withr::local_tempfile(fileext = ".pdf")
  value <- withr::with_pdf(
    file, code, width, height,
    compress = FALSE, useKerning = FALSE, encoding = "ISOLatin1"
  )
  lines <- iconv(readLines(file, warn = FALSE), "latin1", "UTF-8")
  pattern <- paste0("^/F(\\d) 1 Tf", strrep(" (\\S+)", 6), " Tm \\((.+)\\) Tj$")
  found <- utils::strcapture(
    pattern, grep(pattern, lines, value = TRUE),
    data.frame(font = 0, a = 0, b = 0, c = 0, d = 0, x = 0, y = 0, text = "")
  )
  text <- gsub("\\\\(.)", "\\1", found$text)
  size <- found$a + found$b
  withr::local_pdf(NULL, useKerning = FALSE, encoding = "ISOLatin1")
  long <- 72 * as.double(Map(function(text, size, font) {
    graphics::strwidth(text, "inches", size / 12, font)
  }, text, size, found$font - 1))
  flat <- found$a > 0
  list(
    value = value, pages = sum(grepl("/Type /Page ", lines)), text = text,
    size = size, page = 72 * c(width, height),
    left = found$x - ifelse(flat, 0, 0.75 * size),
    right = found$x + ifelse(flat, long, 0.2 * size),
    bottom = found$y - ifelse(flat, 0.2 * size, 0),
    top = found$y + ifelse(flat, 0.75 * size, long)
  )
}

# Text that leaves the page or touches other text.
illegible_text <- function(plot) {
  outside <- plot$left < 0 | plot$bottom < 0 | plot$right > plot$page[[1]] |
    plot$top > plot$page[[2]]
  meets <- outer(plot$left, plot$right, `<`) & outer(plot$bottom, plot$top, `<`)
  plot$text[outside | rowSums(meets & t(meets)) > 1]
}

expect_legible <- function(plot) {
  testthat::expect_gt(length(plot$text), 0)
  testthat::expect_identical(illegible_text(plot), character())
}

expect_legible_at_any_size <- function(object, ...) {
  for (inches in list(c(7, 7), c(3, 2.5), c(12, 3), c(3, 9))) {
    testthat::expect_silent(
      plot <- drawn(plot(object, ...), inches[[1]], inches[[2]])
    )
    expect_legible(plot)
  }
}

# Long names, and letters that pdf() has and lacks.
wordy_patients <- function() {
  data <- patients()
  names(data)[1:3] <- c(
    "gr\u00f6\u00dfe", "\u5e74\u9f62 {1}", strrep("a_long_name_", 5)
  )
  levels(data$y) <- c("sain", paste("tr\u00e8s", strrep("malade ", 12)))
  data
}
