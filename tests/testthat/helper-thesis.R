# A folder laid out as the repository, holding `files`: lines, named by path.
# Gives its file:// address. No test may use thesis_data()'s default address.
local_mirror <- function(files = list(), frame = parent.frame()) {
  root <- withr::local_tempdir(.local_envir = frame)
  for (path in names(files)) {
    file <- file.path(root, path)
    dir.create(dirname(file), showWarnings = FALSE, recursive = TRUE)
    cat(files[[path]], file = file, sep = "")
  }
  paste0("file://", normalizePath(root, "/"))
}

# Made-up lines in the layouts of two sets.
spect_lines <- function(rows, class) {
  rep(paste0(class, strrep(",0,1", 11), "\n"), rows)
}

spect_files <- list(
  "spect/SPECT.train" = spect_lines(80, 1),
  "spect/SPECT.test" = spect_lines(187, 0)
)

heart_lines <- rep(c(
  "50.0 1.0 4.0 120.0 200.0 0.0 2.0 150.0 0.0 1.5 2.0 3.0 7.0 2\n",
  " 40.0  0.0 1.0 110.0 ? 0.0 0.0 160.0 0.0 0.0 1.0 0.0 ? 1 \n"
), 135)

files_in <- function(dir) {
  list.files(dir, all.files = TRUE, no.. = TRUE)
}
