#' Read a data set of the thesis
#'
#' Reads one of the sets of Drake (2006) from the files of the UCI Machine
#' Learning Repository, which the package does not ship. A file that is not in
#' `dir` is downloaded with [utils::download.file()], and kept only if it has
#' all its rows. If that fails, the error names the file, which you can fetch
#' yourself and put in `dir`. `vignette("thesis")` puts the sets to work.
#'
#' | `name` | rows | inputs | classes | credit |
#' |---|---|---|---|---|
#' | `"chess"` | 3,196 | 36 | nowin, won | A. Shapiro, R. Holte |
#' | `"german"` | 1,000 | 24 | good, bad | H. Hofmann, Strathclyde University |
#' | `"heart"` | 270 | 13 | absent, present | the StatLog project |
#' | `"spect"` | 267 | 22 | normal, abnormal | K. Cios and others |
#' | `"voting"` | 435 | 16 | democrat, republican | J. Schlimmer |
#' | `"wisc1"` | 699 | 9 | benign, malignant | W. Wolberg, O. Mangasarian |
#' | `"wisc2"` | 198 | 33 | nonrecur, recur | the same, and W. Street |
#' | `"wisc3"` | 569 | 30 | benign, malignant | the same, and W. Street |
#'
#' The thesis's ninth set, Pima, was withdrawn from the repository over consent,
#' and is not offered. The `time` of `"wisc2"` gives away part of the outcome;
#' the thesis keeps it. The inputs of `"wisc1"` are scores from 1 to 10, which
#' the thesis treats as nominal.
#'
#' @param name A string: one of the names above.
#' @param dir A string: the folder that holds the files, under the repository's
#'   names for them. It is created if a file must be downloaded. All the files
#'   together take under 1 MB, and you may delete them at any time.
#' @param ... Must be empty: the arguments after it are named in full.
#' @param url A string: the address of the repository, or of a mirror with the
#'   same folders.
#' @return A data frame. Nominal inputs are factors, the others are numbers, and
#'   unknown values are `NA`. Identifiers are left out. The last column,
#'   `class`, is a factor whose second level is the positive class.
#' @inherit search_control references
#' @examples
#' \dontrun{
#' # Downloads two files
#' spect <- thesis_data("spect", dir = tempdir())
#' find_correlated(class ~ ., spect, top = 3)
#' }
#' @importFrom tools R_user_dir
#' @export
thesis_data <- function(
    name, dir = tools::R_user_dir("boolspec", "cache"), ...,
    url = "https://archive.ics.uci.edu/ml/machine-learning-databases") {
  check_dots_empty(...)
  set <- thesis_set(if (!missing(name)) name)
  check_string(dir)
  check_string(url)
  parts <- Map(function(path, rows) {
    file <- file.path(dir, basename(path))
    if (!file.exists(file)) {
      download_uci(paste0(sub("/*$", "/", url), path), file, rows, set)
    }
    on_failure(read_uci(file, rows, set), function(reason) {
      stop_boolspec(c(
        "{.arg dir} holds a {quoted(basename(file))} that is not the
         repository's.",
        x = "{reason}",
        i = "Delete {quoted(file)}, and it will be downloaded anew."
      ))
    })
  }, names(set$files), set$files)
  data <- do.call(rbind, unname(parts))
  data[c(setdiff(names(data), c("id", "class")), "class")]
}

thesis_set <- function(name) {
  if (identical(name, "pima")) {
    stop_boolspec(c(
      "{.arg name} cannot be {quoted(name)}: that set was withdrawn from the
       repository over consent.",
      i = "Choose one of the other eight, such as {quoted('heart')}."
    ))
  }
  sets <- thesis_sets()
  if (!rlang::is_string(name, names(sets))) {
    wanted <- paste("one of", toString(quoted(names(sets))))
    stop_argument(name, wanted, "name")
  }
  sets[[name]]
}

# R reports a short download, or a file that it cannot write, by a warning.
on_failure <- function(code, handler) {
  result <- tryCatch(code, warning = identity, error = identity)
  if (inherits(result, "condition")) {
    handler(conditionMessage(result))
  }
  result
}

# Only a file that can be read is kept.
download_uci <- function(address, file, rows, set) {
  dir <- dirname(file)
  part <- tempfile()
  on.exit(unlink(part))
  fetch <- function() {
    utils::download.file(address, part, quiet = TRUE, mode = "wb")
    read_uci(part, rows, set)
    dir.create(dir, showWarnings = FALSE, recursive = TRUE)
    file.copy(part, file)
  }
  on_failure(fetch(), function(reason) {
    stop_boolspec(c(
      "Could not download {quoted(address)} into {.arg dir}.",
      x = "{reason}",
      i = "Try again, give another {.arg url}, or put {quoted(basename(file))}
           in {.arg dir} yourself: {quoted(dir)}."
    ))
  })
}

# Its errors are plain: each caller adds what to do about them.
read_uci <- function(file, rows, set) {
  lines <- readLines(file, warn = FALSE)
  lines <- lines[grepl("\\S", lines, useBytes = TRUE)]
  if (length(lines) != rows) {
    stop("It should have ", rows, " rows, but has ", length(lines), ".")
  }
  data <- utils::read.table(
    text = lines, sep = set$separator, quote = "", comment.char = "",
    na.strings = "?", colClasses = "character", strip.white = TRUE
  )
  count <- length(set$columns)
  if (ncol(data) != count) {
    stop("It should have ", count, " columns, but has ", ncol(data), ".")
  }
  list2DF(Map(typed_column, set$columns, data, names(set$columns)))
}

typed_column <- function(type, text, name) {
  numbers <- suppressWarnings(as.double(text))
  values <- if (length(type) == 1) {
    replace(numbers, !is.finite(numbers), NA)
  } else {
    factor(if (is.numeric(type)) numbers else text, type, names(type) %||% type)
  }
  wrong <- which(is.na(values) & (!is.na(text) | name == "class"))
  if (length(wrong) > 0) {
    stop(
      "Row ", wrong[[1]], " has ", quoted(text[[wrong[[1]]]]), " for `", name,
      "`."
    )
  }
  values
}
