# Runs every R block of README.md in turn, and fails unless each prints just
# what its "#>" lines show. A line "#> ..." stands for lines that are left out.
options(width = 80, warn = 2)

r_blocks <- function(page) {
  fences <- grep("^```", page)
  lapply(which(page == "```r"), function(start) {
    page[seq(start + 1, min(fences[fences > start]) - 1)]
  })
}

matches <- function(printed, shown) {
  literal <- paste0("\\Q", trimws(shown, "right"), "\\E\n")
  pattern <- ifelse(shown == "...", "(.*\n)+", literal)
  grepl(
    paste(c("\\A", pattern, "\\z"), collapse = ""),
    paste(sprintf("%s\n", trimws(printed, "right")), collapse = ""),
    perl = TRUE
  )
}

blocks <- r_blocks(readLines("README.md"))
stopifnot(length(blocks) > 0)
session <- new.env()
for (block in blocks) {
  printed <- capture.output(
    source(exprs = parse(text = block), local = session, print.eval = TRUE)
  )
  shown <- sub("^#> ?", "", grep("^#>", block, value = TRUE))
  if (!matches(printed, shown)) {
    writeLines(c("The README has:", block, "", "It prints:", printed))
    quit(status = 1)
  }
}
cat("The README's", length(blocks), "examples print what it shows.\n")
