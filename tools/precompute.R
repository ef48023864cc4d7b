# Run by precompute.sh. Each NAME.Rmd.orig becomes a NAME.Rmd that holds its
# output and no code to run, so it builds anywhere. Hidden chunks assert what
# the prose claims: if one fails, reread the text beside it.

# For the inline numbers.
percent <- function(share) sprintf("%.1f%%", 100 * share)
whole <- function(x) format(round(x), big.mark = ",", scientific = FALSE)

options(width = 80, cli.unicode = FALSE)
knitr::opts_chunk$set(
  collapse = TRUE, comment = "#>", error = FALSE,
  fig.width = 7, fig.height = 3.5, dpi = 96
)

chosen <- commandArgs(trailingOnly = TRUE)
sources <- if (length(chosen) > 0) {
  paste0(chosen, ".Rmd.orig")
} else {
  Sys.glob("*.Rmd.orig")
}

for (source in sources) {
  message(source)
  page <- knitr::knit(text = readLines(source), envir = new.env(), quiet = TRUE)
  note <- sprintf("<!-- Made from %s by make precompute. -->", source)
  page <- sub("\n---\n", paste0("\n---\n\n", note, "\n"), page, fixed = TRUE)
  writeLines(gsub("\n{3,}", "\n\n", page), sub("\\.orig$", "", source))
}
