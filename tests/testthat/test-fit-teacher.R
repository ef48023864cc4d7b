test_that("a parity gets no passengers", {
  path <- system.file("extdata/study.bed", package = "boolspec")
  study <- read_genotypes(path)
  withr::local_seed(3)
  expect_identical(
    grep("snp128", tidy(learn_sparse(study))$rule, value = TRUE),
    "parity(snp128 == 1, snp253 == 1)"
  )
})
