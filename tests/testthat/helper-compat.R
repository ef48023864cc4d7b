# 150 of the Pima women, some of whose measurements are missing, with a factor.
pima <- function() {
  testthat::skip_if_not_installed("MASS")
  data <- MASS::Pima.tr2[151:300, c("glu", "bp", "bmi", "age", "type")]
  data$births <- cut(
    MASS::Pima.tr2$npreg[151:300], c(-1, 0, 3, Inf), c("none", "few", "many")
  )
  `row.names<-`(data, NULL)
}

seeded <- function(code) {
  withr::with_seed(1, code, .rng_kind = "Mersenne-Twister")
}

# The frameworks seed each fit in their own ways. As the learner's `control`,
# evaluated just before it draws its folds, this makes a fit equal a seeded one.
seeding_control <- function() {
  set.seed(1, kind = "Mersenne-Twister")
  search_control()
}

# The value of `code` in a new R process, which sees `data` and this library.
in_new_process <- function(code, data = NULL) {
  file <- withr::local_tempfile(fileext = ".rds")
  script <- withr::local_tempfile(fileext = ".R")
  saveRDS(data, file)
  writeLines(deparse(bquote({
    .libPaths(.(.libPaths()))
    delayedAssign("data", readRDS(.(file)))
    result <- .(substitute(code))
    saveRDS(result, .(file))
  })), script)
  output <- system2(
    file.path(R.home("bin"), "Rscript"), c("--vanilla", shQuote(script)),
    stdout = TRUE, stderr = TRUE
  )
  if (!is.null(attr(output, "status"))) {
    stop(paste(output, collapse = "\n"))
  }
  readRDS(file)
}
