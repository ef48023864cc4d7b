#' Read genotypes from PLINK's files
#'
#' Reads a `.bed` file with its `.bim` and `.fam`, and keeps the genotypes
#' packed as they are on disk, at two bits each. Every function that takes `x`,
#' `data` or `newdata` takes the result, and never makes a matrix of it.
#'
#' A variant's value is the number of copies of its first allele in the `.bim`:
#' 0, 1, 2 or `NA`, as from `plink --keep-allele-order --recode A`.
#'
#' # In searches and models
#'
#' * Each variant gives the conditions `> 0` (dominant), `> 1` (recessive) and
#'   `== 1` (heterozygous), less any that say the same in these people. Missing
#'   calls are treated as in any column, and only `cuts` changes the thresholds:
#'   see [bool_encoding()]. [learn_sparse()] may also use a [ramp()], which is
#'   an additive effect. The three depend on each other, so for one input a
#'   variant, give [fourier_spectrum()] `bool_encoding(cuts = 1)`.
#' * Without `y`, the outcome is `$people$phenotype`. Any other is matched
#'   by position, so one that is named by the ids in another order is an error.
#'   So is one that still has PLINK's -9 for a missing value.
#' * On X and Y a man counts as 0 or 2, so those variants go with sex: put `sex`
#'   in `adjust`. [find_interacting()] leaves them out if sexes are mixed.
#' * The columns of `$people`, and any that you add to it, can be named in
#'   `adjust`, `keep`, `weights`, `counts`, `groups` and a formula. They are
#'   predictors only where a formula adds them: in `bmi ~ . + age`, the dot is
#'   the variants. Other names are looked for as [glm()] would.
#' * Rules remember which allele they count. If new genotypes have the two
#'   alleles the other way round, the same one is counted. If they lack it, that
#'   is an error. A change of strand in an A/T or C/G variant can't be seen.
#' * `augment()` adds its predictions to `$people`.
#'
#' A `SnpMatrix` of the package snpStats is taken in the same places, and is
#' counted as `as(x, "numeric")` counts it. It has no phenotype, and
#' uncertain (imputed) genotypes are an error. It names no alleles either, and
#' `snpStats::read.plink()` counts the second. So rules from a `SnpMatrix` are
#' refused for the result of `read_genotypes()`, and the reverse. Between two of
#' them, or with a plain matrix, you must see that the same alleles are counted.
#'
#' # Names
#'
#' Rules need a name for each variant. So an id of `.` becomes the variant's
#' place and its sorted alleles, such as `1:10583:A:G`, and an id that occurs
#' more than once gains them, as in `rs58108140:1:10583:A:G`. Any that are still
#' the same are numbered by [make.unique()]. A message says how many changed.
#'
#' # Files that are refused
#'
#' The three files must agree in size. A `.bed` has room for a multiple of four
#' people, so a `.fam` that is up to three lines off is known only by the calls
#' in that room, which takes ten variants or so. For PLINK 2's `.pgen` and for
#' the old individual-major `.bed`, the error gives the command that converts
#' them.
#'
#' # The example
#'
#' The package's `study.bed` is simulated: 1,000 people at 300 variants, in
#' linked blocks of five. Risk rises with `snp043`, with age, and in men. It is
#' also higher where just one of `snp128` and `snp253` is heterozygous, though
#' neither shows anything alone. `study-covariates.csv` has `age`, and a `bmi`
#' that rises with `snp198`.
#'
#' @param path A string: the `.bed` file, or the name that it shares with its
#'   `.bim` and `.fam`.
#' @return An object of class `packed_genotypes`, with a row for each person and
#'   a column for each variant: see [packed_genotypes] for its methods. It can
#'   be saved with [saveRDS()], and has two data frames.
#'
#'   `$people` has `family`, `id`, `father` and `mother` (text; `NA` for an
#'   unknown parent), `sex` (a factor of `male` and `female`) and `phenotype`.
#'   That is a factor of `control` (1) and `case` (2), in which 0, -9 and text
#'   are missing. If the file has any other number, it is a quantity, in which 0
#'   is a value.
#'
#'   `$variants` has `chromosome` and `id` (text), `centimorgans`, `position`,
#'   and `allele1` and `allele2` (text).
#' @examples
#' folder <- system.file("extdata", package = "boolspec")
#' study <- read_genotypes(file.path(folder, "study.bed"))
#' study
#'
#' # Add covariates, matched by id
#' more <- read.csv(file.path(folder, "study-covariates.csv"))
#' study$people$age <- more$age[match(study$people$id, more$id)]
#'
#' find_correlated(study, top = 3, max_order = 1, adjust = ~ age + sex)
#' @export
read_genotypes <- function(path) {
  check_given(missing(path), "path")
  files <- plink_files(check_string(path))
  bed <- normalizePath(files$bed)
  start <- with_read_errors(readBin(bed, "raw", length(bed_start)), files$bed)
  check_bed_start(start, files$bed)
  people <- read_fam(files$fam)
  variants <- read_bim(files$bim)
  size <- c(ceiling(nrow(people) / 4), nrow(variants))
  check_bed_size(prod(size), nrow(people), nrow(variants), files)
  calls <- with_read_errors(read_calls(bed, size), files$bed)
  genotypes <- new_genotypes(calls, people, variants)
  check_last_people(genotypes, files)
  genotypes
}

read_calls <- function(path, size) {
  .Call(ffi_read_bed, list(
    path = path, skipped = length(bed_start),
    bytes = size[[1]], variants = size[[2]]
  )) %||% stop("Reading stopped before the end of the calls.")
}

with_read_errors <- function(expr, file) {
  fail <- function(problem) {
    stop_boolspec(
      c("Can't read {.file {file}}.", x = "{conditionMessage(problem)}")
    )
  }
  withCallingHandlers(expr, error = fail, warning = fail)
}

plink_files <- function(path) {
  is_file <- function(file) utils::file_test("-f", file)
  is_stem <- !is_file(path) && is_file(paste0(path, ".bed"))
  ending <- "[.](bed|bim|fam|pgen|pvar|psam)$"
  stem <- if (is_stem) path else sub(ending, "", path)
  files <- lapply(c(bed = ".bed", bim = ".bim", fam = ".fam"), \(ending) {
    paste0(stem, ending)
  })
  is_plink2 <- !is_file(files$bed) && is_file(paste0(stem, ".pgen"))
  if (is_plink2 || (!is_stem && endsWith(path, ".pgen"))) {
    stop_plink2(paste0(stem, ".pgen"))
  }
  for (file in Filter(Negate(is_file), files)) {
    stop_boolspec(c(
      "There is no file {.file {file}}.",
      i = "{.arg path} must name a .bed file that has a .bim and a .fam of the
           same name beside it. {.code plink --make-bed} writes all three."
    ))
  }
  files
}

stop_plink2 <- function(file) {
  stop_boolspec(c(
    "{.file {file}} is in the format of PLINK 2.",
    i = "Convert it with {.code plink2 --pfile NAME --make-bed --out NEW}."
  ))
}

# The first six fields of each line, as text.
read_fields <- function(file, names) {
  fields <- with_read_errors(scan(
    normalizePath(file), rep(list(""), length(names)),
    quote = "", na.strings = character(), flush = TRUE, multi.line = FALSE,
    quiet = TRUE, encoding = "UTF-8"
  ), file)
  if (length(fields[[1]]) == 0) {
    stop_boolspec("{.file {file}} is empty. Copy or make it again.")
  }
  list2DF(lapply(stats::setNames(fields, names), function(text) {
    other <- !validUTF8(text)
    replace(text, other, iconv(text[other], "latin1", "UTF-8"))
  }))
}

sexes <- c("male", "female")

read_fam <- function(file) {
  names <- c("family", "id", "father", "mother", "sex", "phenotype")
  people <- read_fields(file, names)
  people$father[people$father == "0"] <- NA
  people$mother[people$mother == "0"] <- NA
  people$sex <- factor(people$sex, 1:2, sexes)
  value <- suppressWarnings(as.double(people$phenotype))
  value[!is.finite(value) | value == -9] <- NA
  people$phenotype <- if (all(value %in% c(0:2, NA))) {
    gl(2, 1, labels = c("control", "case"))[match(value, 1:2)]
  } else {
    value
  }
  people
}

read_bim <- function(file) {
  names <- c(
    "chromosome", "id", "centimorgans", "position", "allele1", "allele2"
  )
  variants <- read_fields(file, names)
  places <- lapply(variants[c("centimorgans", "position")], function(text) {
    numbers <- suppressWarnings(as.double(text))
    for (line in which(is.na(numbers) & text != "NA")) {
      stop_boolspec(c(
        "Line {line} of {.file {file}} has {quoted(text[[line]])} for a place.",
        i = "A .bim has no header, and its third and fourth fields are numbers."
      ))
    }
    numbers
  })
  variants$id <- usable_ids(variants)
  variants[names(places)] <- places
  variants
}

# A new name depends on the variant alone, so it is the same in another file.
usable_ids <- function(variants) {
  id <- variants$id
  at <- which(id == "." | id %in% id[duplicated(id)])
  if (length(at) == 0) {
    return(id)
  }
  own <- variants[at, ]
  alleles <- c(own$allele1, own$allele2)
  sorted <- sort_text(unique(alleles))
  rank <- matrix(match(alleles, sorted), ncol = 2)
  place <- paste(
    own$chromosome, own$position, sorted[pmin(rank[, 1], rank[, 2])],
    sorted[pmax(rank[, 1], rank[, 2])],
    sep = ":"
  )
  wanted <- ifelse(own$id == ".", place, paste(own$id, place, sep = ":"))
  id[at] <- new_names(wanted, id[-at])
  inform_boolspec(
    "Named {length(at)} variant{?s} whose id is missing or repeated by place and
     alleles, as in {quoted(id[[at[[1]]]])}."
  )
  id
}
