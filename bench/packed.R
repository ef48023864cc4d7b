# Usage: Rscript bench/packed.R
# Packed genotypes beside their matrix: the time and the memory from the files
# to the best single conditions, where 2% of the phenotypes are missing.
source("bench/measure.R")

write_study <- function(people, variants) {
  stem <- tempfile()
  # The chance of each byte, from that of each call: 1% are missing.
  call <- c(0.09, 0.01, 0.42, 0.48)
  chance <- Reduce(outer, rep(list(call), 4))
  bytes <- sample.int(256, people / 4 * variants, TRUE, chance) - 1L
  writeBin(as.raw(c(0x6cL, 0x1bL, 1L, bytes)), paste0(stem, ".bed"))
  each <- seq_len(variants)
  writeLines(paste0("1 v", each, " 0 ", each, " A G"), paste0(stem, ".bim"))
  phenotype <- sample(0:2, people, TRUE, c(2, 49, 49))
  lines <- paste(1, seq_len(people), 0, 0, 1, phenotype)
  writeLines(lines, paste0(stem, ".fam"))
  stem
}

# In a process of its own, where no freed memory is there to be used again.
measure <- function(stem, form) {
  search <- function(x, y) {
    suppressMessages(find_correlated(x, y, max_order = 1, control = one_thread))
  }
  search(mtcars[-1], replace(mtcars$mpg, 1, NA))
  seconds <- system.time(megabytes <- peak_megabytes(function() {
    genotypes <- read_genotypes(stem)
    y <- genotypes$people$phenotype
    switch(form,
      packed = search(genotypes, y),
      matrix = search(as.matrix(genotypes), y)
    )
  }))
  say("%s: %.2f s, %.0f MB", form, sum(seconds[1:2]), megabytes)
}

chosen <- commandArgs(trailingOnly = TRUE)
if (length(chosen) == 2) {
  measure(chosen[[1]], chosen[[2]])
} else {
  set.seed(1)
  for (size in list(c(1000, 28501), c(50000, 1500))) {
    stem <- write_study(size[[1]], size[[2]])
    cat(size[[1]], "people,", size[[2]], "variants\n")
    for (form in c("reading", "packed", "matrix")) {
      arguments <- c("bench/packed.R", shQuote(stem), form)
      stopifnot(system2(R.home("bin/Rscript"), arguments) == 0)
    }
  }
}
