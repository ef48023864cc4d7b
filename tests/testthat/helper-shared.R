# Reference data lives outside the package, in the folder that BOOLSPEC_SHARED
# names. A test that asks for it is skipped when there is no such folder.
shared_path <- function(...) {
  root <- Sys.getenv("BOOLSPEC_SHARED")
  testthat::skip_if_not(
    dir.exists(root),
    "BOOLSPEC_SHARED does not name the folder of reference data"
  )
  path <- file.path(root, ...)
  # Skipping here would let a mistyped name switch a test off unnoticed.
  if (!all(file.exists(path))) {
    stop("No such reference file: ", toString(path[!file.exists(path)]))
  }
  path
}

read_shared <- function(path, ...) {
  utils::read.csv(shared_path(path), ...)
}
