# Runs lintr on all R code. The package must be installed: that is where
# object_usage_linter finds the functions defined in other files.
namespace <- loadNamespace("boolspec")

# Measuring complexity takes half of lintr's time, and most expressions branch
# too seldom to come near the limit: two branches give at most 6 of the 15.
branches <- c(
  "if", "for", "while", "repeat", "break", "next", "return", "&&", "||"
)
complexity_linter <- lintr::cyclocomp_linter()
linters <- lintr::linters_with_defaults(
  cyclocomp_linter = lintr::Linter(function(source_expression) {
    words <- gsub("`", "", source_expression$parsed_content$text)
    if (sum(words %in% branches) > 2) complexity_linter(source_expression)
  }, "cyclocomp_linter")
)

count_lints <- function(folders) {
  files <- list.files(folders, "\\.[Rr]$", recursive = TRUE, full.names = TRUE)
  lints <- lapply(files, lintr::lint, linters = linters)
  lapply(lints[lengths(lints) > 0], print)
  sum(lengths(lints))
}

# The scripts of a folder share the functions of the `common` files.
count_script_lints <- function(folder, common) {
  functions <- new.env()
  lapply(file.path(folder, common), sys.source, functions)
  attach(functions, warn.conflicts = FALSE)
  on.exit(detach("functions"))
  count_lints(folder)
}

count <- count_lints(c("R", "vignettes")) +
  count_script_lints("tools", "tour.R") +
  count_script_lints(
    "bench", c(
      "measure.R", "released.R", "shapley-games.R", "table-sets.R",
      "table-run.R"
    )
  )

# Only the tests may use testthat and the helpers, so these come in last.
library(testthat)
helpers <- new.env(parent = namespace)
invisible(source_test_helpers("tests/testthat", env = helpers))
attach(helpers, warn.conflicts = FALSE)
count <- count + count_lints("tests")

quit(status = as.integer(count > 0))
