# An outcome that steps up where `a` passes 0.5. `b` is noise.
step_data <- function() {
  withr::local_seed(1)
  d <- data.frame(a = stats::runif(400), b = stats::runif(400))
  d$y <- stats::runif(400) < ifelse(d$a > 0.5, 0.9, 0.1)
  d
}

# As bit64 stores whole numbers of less than 2^31, without loading it.
as_integer64 <- function(x) {
  halves <- rbind(ifelse(is.na(x), 0L, x), -(x < 0))
  bytes <- writeBin(as.integer(halves), raw(), endian = "little")
  doubles <- readBin(bytes, "double", length(x), endian = "little")
  structure(doubles, class = "integer64")
}

# As haven stores a column that declares some values missing.
as_spss <- function(x, ...) {
  structure(x, ..., class = c("haven_labelled_spss", "haven_labelled"))
}
