example_study <- function() {
  read_genotypes(system.file("extdata", "study.bed", package = "boolspec"))
}

random_counts <- function(people, variants, missing = 0.05) {
  counts <- matrix(sample(0:2, people * variants, TRUE, 3:1), people)
  counts[stats::runif(length(counts)) < missing] <- NA
  dimnames(counts) <-
    list(paste0("p", seq_len(people)), paste0("rs", seq_len(variants)))
  counts
}

# Writes the three files, which last as long as `frame`, and gives their stem.
local_plink <- function(counts, phenotype = 1:2, ids = colnames(counts),
                        alleles = c("A", "G"), name = "set", sep = "\t",
                        eol = "\n", frame = parent.frame()) {
  stem <- file.path(withr::local_tempdir(.local_envir = frame), name)
  codes <- matrix(0, 4 * ceiling(nrow(counts) / 4), ncol(counts))
  codes[seq_len(nrow(counts)), ] <-
    replace(c(3, 2, 0)[counts + 1], is.na(counts), 1)
  bytes <- c(0x6c, 0x1b, 0x01, colSums(matrix(codes, 4) * 4^(0:3)))
  writeBin(as.raw(bytes), paste0(stem, ".bed"))
  write <- function(ending, ...) {
    text <- paste0(paste(..., sep = sep), eol, collapse = "")
    writeBin(charToRaw(text), paste0(stem, ending))
  }
  write(".bim", 1, ids, 0, seq_along(ids), alleles[[1]], alleles[[2]])
  each <- function(x) rep_len(x, nrow(counts))
  write(".fam", "f", rownames(counts), 0, 0, each(c(1, 1, 2)), each(phenotype))
  stem
}

as_packed <- function(counts, ...) {
  read_genotypes(local_plink(counts, ...))
}

# As snpStats makes one, so that the tests need no such package.
snp_matrix <- function(counts, package = "snpStats") {
  bytes <- as.raw(replace(counts + 1, is.na(counts), 0))
  class <- structure("SnpMatrix", package = package)
  attributes(bytes) <- c(attributes(counts), list(class = class))
  asS4(bytes)
}
