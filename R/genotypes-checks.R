# Whether a .bed file is one, and belongs with its .bim and .fam.

# Two magic bytes, and one that says that each variant's calls lie together.
bed_start <- as.raw(c(0x6c, 0x1b, 0x01))
# The third bytes of a .pgen file.
plink2_modes <- as.raw(c(0x02:0x04, 0x10, 0x11, 0x20, 0x21))

check_bed_start <- function(start, file) {
  if (identical(start, bed_start)) {
    return()
  }
  is_plink <- length(start) == 3 && identical(start[1:2], bed_start[1:2])
  if (is_plink && start[[3]] %in% plink2_modes) {
    stop_plink2(file)
  }
  if (is_plink && start[[3]] == 0) {
    stop_boolspec(c(
      "{.file {file}} is in PLINK's old individual-major order.",
      i = "Convert it with {.code plink --bfile NAME --make-bed --out NEW}."
    ))
  }
  stop_boolspec(c(
    "{.file {file}} does not start with the three bytes of a PLINK .bed file.",
    i = "It may be cut, compressed, or a text file of regions. Make it again
         with {.code plink --make-bed}."
  ))
}

all_digits <- function(count) {
  sprintf("%.0f", count)
}

check_bed_size <- function(bytes, people, variants, files) {
  found <- file.size(files$bed) - length(bed_start)
  if (found == bytes) {
    return()
  }
  each <- bytes / variants
  stop_boolspec(c(
    "{.file {files$bed}} has {all_digits(found)} bytes of calls, but the
     {people} {?person/people} in {.file {files$fam}} and the {variants}
     variant{?s} in {.file {files$bim}} need {all_digits(bytes)}.",
    i = if (found > 0 && found %% each == 0) {
      "That would suit a .bim of {all_digits(found / each)} lines."
    },
    i = if (found > 0 && found %% variants == 0) {
      "That would suit a .fam of {all_digits(4 * found / variants - 3)} to
       {all_digits(4 * found / variants)} lines."
    },
    i = "One of them is cut, edited or from another set. Copy all three again,
         and remove people or variants only with {.code plink --make-bed}."
  ))
}

# A variant's last byte has room for four people, so the file's size can't show
# that a .fam is a line or two off. But the spare room is filled in one way
# throughout, and as a person would have two copies of every first allele.
check_last_people <- function(x, files) {
  last <- as.integer(x$calls[nrow(x$calls), ])
  used <- (x$size[[1]] - 1) %% 4 + 1
  spare <- last %/% 4^used
  is_blank <- used > 1 && all(last %/% 4^(used - 1) == 0)
  problem <- if (any(spare != spare[[1]])) {
    "more"
  } else if (is_blank && stands_out_as_blank(x, x$size[[1]] - used + 1)) {
    "fewer"
  }
  if (!is.null(problem)) {
    stop_boolspec(c(
      "{.file {files$bed}} has calls for {problem} people than the {x$size[[1]]}
       in {.file {files$fam}}.",
      i = "Use the .fam that was written with it, and add or remove people only
           with {.code plink --make-bed}."
    ))
  }
}

# With fewer variants, or where others come this close, a real person may have
# two copies throughout.
least_telling_variants <- 10
most_homozygous_share <- 0.8
# So many people and variants are enough to tell.
most_compared <- 1000

# The people up to `surely_real` are compared.
stands_out_as_blank <- function(x, surely_real) {
  spread <- \(count) unique(round(seq(1, count, length.out = most_compared)))
  view <- view_rows(genotype_view(x), spread(surely_real))
  counts <- view_counts(view, spread(x$size[[2]]))
  shares <- rowMeans(counts == 2 | is.na(counts))
  x$size[[2]] >= least_telling_variants && all(shares <= most_homozygous_share)
}
