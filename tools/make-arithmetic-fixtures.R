# Usage: Rscript tools/make-arithmetic-fixtures.R   (with boolspec 0.1.0)
# Saves a tree whose nodes are comparison and addition, which format 1 held as
# kinds of their own, for test-bool-arithmetic.R.
library(boolspec)

tree <- bool_tree(
  bool_function(bool_comparison(4), c("a", "y1", "b", "x3")),
  bool_addition(6, 1), bool_addition(4, 2)
)
path <- "tests/testthat/fixtures/format-1-arithmetic.rds"
stopifnot(tree$format_version == 1, !file.exists(path))
saveRDS(
  list(tree = tree, summary = summary(tree), spectrum = fourier_spectrum(tree)),
  path,
  compress = "xz"
)
