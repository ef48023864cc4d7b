# Usage: Rscript tools/thesis/run.R [PART...]
# Runs the functions that vignettes/thesis.Rmd shows on every set, on one
# thread, and writes one table for each part. Finished sets are kept under
# build/thesis, apart for each version of the package's sources, so a stopped
# run goes on where it was. Delete that folder after changing those functions.

library(boolspec)
options(boolspec.threads = 1)

defines_function <- function(code) {
  rlang::is_call(code, "<-") && rlang::is_call(code[[3]], "function")
}

shown <- parse(knitr::purl("vignettes/thesis.Rmd", tempfile(), quiet = TRUE))
vignette <- new.env()
eval(Filter(defines_function, shown), vignette)
source("tools/thesis/search.R")

all_sets <- c(
  "chess", "german", "heart", "spect", "voting", "wisc1", "wisc2", "wisc3"
)

read_set <- function(set) {
  shared <- Sys.getenv("BOOLSPEC_SHARED")
  data <- if (nzchar(shared)) {
    thesis_data(set, file.path(shared, "data", "uci"))
  } else {
    thesis_data(set)
  }
  vignette$as_in_thesis(data, set)
}

# The same seed gives every comparison the same folds.
comparison <- function(compare) {
  function(data) {
    set.seed(1)
    exact <- TRUE
    table <- withCallingHandlers(
      suppressMessages(compare(data)),
      boolspec_inexact = function(warning) {
        exact <<- FALSE
        invokeRestart("muffleWarning")
      }
    )
    figures <- c("accuracy", "rules", "difference", "std.error", "p.value")
    cbind(table["name"], signif(table[figures], 5), exact)
  }
}

c50_tree <- function(x, y, ...) {
  fit <- C50::C5.0(x, y)
  function(new) predict(fit, new, type = "prob")
}

parts <- list(
  sets = describe_set,
  searches = measure_searches,
  transforms = measure_transform,
  bases = measure_bases,
  learners = comparison(\(data) vignette$compare_learners(data, c50_tree)),
  boosting = comparison(vignette$compare_boosting),
  perceptrons = comparison(vignette$compare_perceptrons)
)

stamp <- system.file("sources.cksum", package = "boolspec", mustWork = TRUE)
cache <- file.path("build", "thesis", tools::md5sum(stamp))
dir.create(cache, showWarnings = FALSE, recursive = TRUE)

measured <- function(set, part) {
  file <- file.path(cache, paste(part, set, sep = "-"))
  if (!file.exists(file)) {
    message(format(Sys.time(), "%X "), part, ": ", set)
    saveRDS(cbind(set, parts[[part]](read_set(set))), paste0(file, ".part"))
    file.rename(paste0(file, ".part"), file)
  }
  readRDS(file)
}

chosen <- commandArgs(trailingOnly = TRUE)
if (!all(chosen %in% names(parts))) {
  stop("The parts are ", toString(names(parts)), call. = FALSE)
}
for (part in if (length(chosen) > 0) chosen else names(parts)) {
  sets <- if (part == "perceptrons") "spect" else all_sets
  utils::write.csv(
    do.call(rbind, lapply(sets, measured, part)),
    file.path("vignettes", "thesis-results", paste0(part, ".csv")),
    row.names = FALSE
  )
}
