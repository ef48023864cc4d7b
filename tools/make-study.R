# Usage: Rscript tools/make-study.R
# Simulates the small case-control study in inst/extdata: see ?read_genotypes.
set.seed(2026)
people <- 1000
variants <- 300
block_size <- 5
chromosomes <- 3

# Within a block, a haplotype mostly keeps the quantile of the variant before.
frequency <- rep(runif(variants / block_size, 0.08, 0.45), each = block_size) *
  runif(variants, 0.9, 1.1)
main <- 43
pair <- c(128, 253)
frequency[main + -2:2] <- 0.3 * runif(block_size, 0.9, 1.1)
frequency[c(outer(-2:2, pair, `+`))] <- runif(2 * block_size, 0.44, 0.48)
haplotypes <- function() {
  quantile <- matrix(runif(people * variants), people)
  for (j in which(seq_len(variants) %% block_size != 1)) {
    is_linked <- runif(people) < 0.9
    quantile[is_linked, j] <- quantile[is_linked, j - 1]
  }
  quantile < rep(frequency, each = people)
}
counts <- haplotypes() + haplotypes()

# Half of all people are heterozygous at each of the pair, so neither shows an
# effect alone.
sex <- sample(2, people, replace = TRUE)
age <- round(runif(people, 35, 80))
is_odd <- xor(counts[, pair[[1]]] == 1, counts[, pair[[2]]] == 1)
link <- -1.4 + 1.1 * counts[, main] + 1.4 * is_odd + 0.03 * (age - 57) +
  0.4 * (sex == 1) - 0.2
phenotype <- 1 + (runif(people) < plogis(link))
bmi <- round(rnorm(people, 26, 3) + 1.5 * counts[, 198], 1)

# A fifth of the variants have missing calls.
rate <- ifelse(runif(variants) < 0.2, runif(variants, 0, 0.04), 0)
counts[runif(people * variants) < rep(rate, each = people)] <- NA

stem <- "inst/extdata/study"
dir.create(dirname(stem), showWarnings = FALSE)
codes <- replace(c(3, 2, 0)[counts + 1], is.na(counts), 1)
bytes <- colSums(matrix(codes, 4) * 4^(0:3))
writeBin(as.raw(c(0x6c, 0x1b, 0x01, bytes)), paste0(stem, ".bed"))

write_fields <- function(ending, ...) {
  writeLines(paste(..., sep = "\t"), paste0(stem, ending))
}
chromosome <- rep(seq_len(chromosomes), each = variants / chromosomes)
step <- sample(1000:9000, variants) +
  200000L * (seq_len(variants) %% block_size == 1)
alleles <- replicate(variants, sample(c("A", "C", "G", "T"), 2))
write_fields(
  ".bim", chromosome, sprintf("snp%03d", seq_len(variants)), 0,
  ave(step, chromosome, FUN = cumsum), alleles[1, ], alleles[2, ]
)
id <- sprintf("P%04d", seq_len(people))
write_fields(".fam", id, id, 0, 0, sex, phenotype)
write.csv(
  data.frame(id, age, bmi), paste0(stem, "-covariates.csv"),
  quote = FALSE, row.names = FALSE
)
