# What tools/limits.R and tools/interrupts.R build their inputs from.
coin_flips <- function(rows, columns) {
  names <- paste0("x", seq_len(columns))
  matrix(runif(rows * columns) < 0.5, rows, dimnames = list(NULL, names))
}

# The formula that joins x1, x2, ... by an operator.
chain <- function(operator, count) {
  reformulate(paste0("x", seq_len(count), collapse = operator))
}

# A model of one rule, which has 2^count terms unless `p` is 0.5.
long_parity <- function(count) {
  inputs <- toString(paste0("x", seq_len(count)))
  learn_km(reformulate(sprintf("parity(%s)", inputs)))
}

# A black box whose inputs all matter.
wide_box <- function(inputs) {
  bool_function(function(x) rowSums(x) %% 3 == 0, inputs = inputs)
}

# Writes PLINK's three files, and gives their name. The calls are random, but
# repeat after a million bytes.
write_study <- function(people, variants) {
  stopifnot(people %% 4 == 0)
  stem <- tempfile()
  lines <- list(
    fam = sprintf("f %d 0 0 1 %d", seq_len(people), 1:2),
    bim = sprintf("1 v%d 0 %1$d A G", seq_len(variants))
  )
  Map(writeLines, lines, paste0(stem, ".", names(lines)))
  bed <- file(paste0(stem, ".bed"), "wb")
  on.exit(close(bed))
  writeBin(as.raw(c(0x6c, 0x1b, 0x01)), bed)
  calls <- as.raw(sample(0:255, 1e6 + 3, replace = TRUE))
  for (left in seq(people / 4 * variants, 1, by = -length(calls))) {
    writeBin(if (left < length(calls)) calls[seq_len(left)] else calls, bed)
  }
  stem
}
