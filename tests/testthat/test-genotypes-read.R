file_of <- function(stem, ending) paste0(stem, ".", ending)

edit_lines <- function(stem, ending, edit) {
  writeLines(edit(readLines(file_of(stem, ending))), file_of(stem, ending))
}

edit_bytes <- function(stem, ending, edit) {
  file <- file_of(stem, ending)
  writeBin(edit(readBin(file, "raw", file.size(file))), file)
}

test_that("hand-written bytes give the count of the first allele", {
  # From the low bits up: 00 01 10 11, 11; and 10 10 00 11, 01.
  bytes <- list(c(0xe4, 0x03), c(0xca, 0x01))
  counts <- cbind(rs1 = c(2L, NA, 1L, 0L, 0L), rs2 = c(1L, 1L, 2L, 0L, NA))
  rownames(counts) <- paste0("p", 1:5)
  for (people in 1:5) {
    own <- counts[seq_len(people), , drop = FALSE]
    stem <- local_plink(own)
    kept <- lapply(bytes, \(x) if (people > 4) x else x[[1]] %% 4^people)
    writeBin(as.raw(c(0x6c, 0x1b, 1, unlist(kept))), file_of(stem, "bed"))
    expect_identical(as.matrix(read_genotypes(stem)), own)
  }
})

test_that("the matrix is PLINK's, for any number of people", {
  skip_if(!nzchar(Sys.which("plink1.9")), "PLINK is not installed")
  withr::local_seed(1)
  for (people in 64:67) {
    stem <- local_plink(random_counts(people, 12))
    plink <- function(from, ...) {
      system2("plink1.9", stdout = FALSE, stderr = FALSE, c(
        "--bfile", shQuote(from), "--memory 64 --threads 1", ...
      ))
    }
    own <- paste0(stem, "-own")
    plink(stem, "--make-bed --out", shQuote(own))
    plink(own, "--keep-allele-order --recode A --out", shQuote(own))
    wanted <- utils::read.table(file_of(own, "raw"), header = TRUE)[-(1:6)]
    expect_identical(
      unname(as.matrix(read_genotypes(own))), unname(as.matrix(wanted))
    )
  }
})

test_that("tabs or spaces, either line end, and any path read the same", {
  withr::local_seed(1)
  counts <- random_counts(7, 3)
  wanted <- as_packed(counts)
  expect_identical(as.matrix(wanted), counts)
  for (sep in c(" ", "  \t")) {
    for (eol in c("\r\n", " \n\n")) {
      expect_identical(as_packed(counts, sep = sep, eol = eol), wanted)
    }
  }
  for (name in c("my study.v1.2", "a.bed", "{stop()}")) {
    stem <- local_plink(counts, name = name)
    expect_identical(read_genotypes(stem), wanted)
    expect_identical(read_genotypes(file_of(stem, "bed")), wanted)
  }
  edit_bytes(stem, "fam", \(x) x[-length(x)])
  expect_identical(read_genotypes(stem), wanted)
  skip_on_os("windows")
  withr::local_envvar(HOME = dirname(stem))
  skip_if(path.expand("~") != dirname(stem), "R keeps its first home")
  expect_identical(read_genotypes(file.path("~", name)), wanted)
})

test_that("text stays text", {
  counts <- matrix(0:2, 3, 3, dimnames = list(c("001", "NA", "o'b#"), NULL))
  ids <- c("007", "1e3", "x\xe9")
  g <- as_packed(counts, ids = ids, alleles = c("T", "F"))
  expect_identical(rownames(g), rownames(counts))
  expect_identical(colnames(g)[1:2], ids[1:2])
  expect_true(all(validUTF8(colnames(g))))
  expect_identical(g$variants$allele1, rep("T", 3))
  expect_identical(g$variants$allele2, rep("F", 3))
  expect_identical(as.character(g$people$sex), c("male", "male", "female"))
})

test_that("the phenotype is decoded as PLINK does", {
  phenotype <- function(...) {
    as_packed(random_counts(5, 2), phenotype = c(...))$people$phenotype
  }
  expect_identical(
    phenotype(2, 1, 0, -9, "NA"),
    factor(c("case", "control", NA, NA, NA), c("control", "case"))
  )
  expect_identical(phenotype(2, 1, 0, -9, 1.5), c(2, 1, 0, NA, 1.5))
  g <- as_packed(random_counts(9, 2), phenotype = -9)
  expect_refusal(find_correlated(g), "no phenotype")
  g <- as_packed(random_counts(9, 2), phenotype = 0:1)
  expect_refusal(learn_sparse(g), "no cases")
})

test_that("missing and repeated ids become names", {
  stem <- local_plink(random_counts(9, 5), ids = c(".", "a", "b", "a", "."))
  edit_lines(stem, "bim", \(x) replace(x, 5, "1 . 0 1 G A"))
  expect_message(g <- read_genotypes(stem), "Named 4 variants")
  expect_identical(
    colnames(g), c("1:1:A:G", "a:1:2:A:G", "b", "a:1:4:A:G", "1:1:A:G.1")
  )
})

test_that("a faulty file is named", {
  withr::local_seed(1)
  refuses <- function(pattern, ending, edit, people = 10, how = edit_bytes) {
    stem <- local_plink(random_counts(people, 30))
    how(stem, ending, edit)
    expect_refusal(read_genotypes(stem), pattern)
    expect_refusal(read_genotypes(stem), paste0("set[.]", ending))
  }
  refuses("need", "bed", \(x) x[-length(x)])
  refuses("need", "bed", \(x) c(x, x[1]))
  refuses("start", "bed", \(x) raw())
  refuses("start", "bed", rev)
  refuses("individual-major", "bed", \(x) replace(x, 3, as.raw(0)))
  refuses("plink2", "bed", \(x) replace(x, 3, as.raw(0x10)))
  refuses("empty", "fam", \(x) raw())
  refuses("read", "bim", \(x) x[seq_len(length(x) - 4)])
  refuses("place", "bim", \(x) c(charToRaw("chr id cm bp a1 a2\n"), x))
  refuses("need", "bim", \(x) x[-1], how = edit_lines)
  for (people in 9:12) {
    refuses("people", "fam", \(x) x[-1], people, edit_lines)
    refuses("people", "fam", \(x) c(x, "f new 0 0 1 1"), people, edit_lines)
  }

  stem <- local_plink(random_counts(4, 2))
  unlink(file_of(stem, "bim"))
  expect_refusal(read_genotypes(stem), "set[.]bim")
  file.rename(file_of(stem, "bed"), file_of(stem, "pgen"))
  expect_refusal(read_genotypes(stem), "plink2")
  expect_refusal(read_genotypes(dirname(stem)), "no file")
  expect_refusal(read_genotypes(NA), "path")
  expect_refusal(read_genotypes(), "path")
})

test_that("a real person may have two copies throughout", {
  counts <- matrix(c(0L, 2L, 1L), 6, 20, dimnames = list(1:6, 1:20))
  counts[6, ] <- 2L
  expect_identical(as.matrix(as_packed(counts)), counts)
})

test_that("files with random damage are read or refused", {
  withr::local_seed(1)
  counts <- random_counts(6, 3)
  is_read <- vapply(1:45, function(trial) {
    stem <- local_plink(counts)
    edit_bytes(stem, c("bed", "bim", "fam")[[trial %% 3 + 1]], function(x) {
      x[sample(length(x), 2)] <- as.raw(sample(c(0, 9, 10, 13, 34, 255), 2))
      if (trial %% 4 == 0) x[-sample(length(x), 1)] else x
    })
    read <- tryCatch(
      as.matrix(read_genotypes(stem)),
      boolspec_error = function(error) NULL
    )
    if (!is.null(read)) {
      # Whatever the text files now say, the calls are those of the bytes.
      bits <- rawToBits(readBin(file_of(stem, "bed"), "raw", 99)[-(1:3)])
      codes <- colSums(matrix(as.integer(bits), 2) * 1:2)
      calls <- matrix(c(2L, NA, 1L, 0L)[codes + 1], ncol = 3)
      expect_identical(unname(read), calls[seq_len(nrow(read)), ])
    }
    !is.null(read)
  }, NA)
  expect_setequal(is_read, c(TRUE, FALSE))
})

test_that("a .bed is read in pieces, and one that has shrunk is an error", {
  calls <- matrix(rep_len(as.raw(0:250), 5e6), 1000)
  path <- withr::local_tempfile()
  writeBin(c(bed_start, calls), path)
  expect_true(identical(read_calls(path, dim(calls)), calls))
  expect_error(read_calls(path, c(1000, 5001)), "before the end")
  expect_error(read_calls(tempfile(), c(1, 1)), "before the end")
})
