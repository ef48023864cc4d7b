test_that("`[` takes what it takes of the matrix", {
  withr::local_seed(1)
  counts <- random_counts(71, 5)
  g <- as_packed(counts)
  rows <- list(-3, c(9, 2, 2), 71:1, c(TRUE, FALSE), "p7", integer())
  for (i in rows) {
    expect_equal(as.matrix(g[i, ]), counts[i, , drop = FALSE])
    expect_equal(as.matrix(g[i, 4:2]), counts[i, 4:2, drop = FALSE])
  }
  expect_identical(as.matrix(g[, "rs2"]), counts[, 2, drop = FALSE])
  expect_identical(g[, ], g)
  expect_identical(g[1:70, ], as_packed(counts[1:70, ]))
  expect_identical(dim(utils::head(g)), c(6L, 5L))
  expect_identical(g[, 2:3]$variants$position, c(2, 3))
  for (j in list(6, NA, "rs9", c(-1, 1), list(1))) {
    expect_refusal(g[, j], "Can't take")
  }
  expect_refusal(g[c(1, 1), ]["p1", ], "several")
  expect_refusal(g[1], "people and variants")
  colnames(g) <- letters[1:5]
  expect_identical(g$variants$id, letters[1:5])
})

test_that("people may gain columns, but not change places", {
  g <- example_study()[20:1, 1:3]
  g$people$age <- 1:20
  expect_identical(g[3:4, ]$people$age, 3:4)
  more <- data.frame(id = g$people$id, site = "a")
  expect_refusal(g$people <- merge(g$people, more), "order")
  expect_refusal(g[["variants"]] <- g$variants[3:1, ], "order")
  expect_refusal(g$people <- merge(g$people, more[-1, ]), "match")
  expect_refusal(g$variants <- g$variants[c(1:3, 3), ], "number")
})

test_that("genotypes are not bound into a matrix of their fields", {
  g <- example_study()
  expect_refusal(rbind(g, g), "bmerge")
  expect_refusal(cbind(age = 1, g), "bmerge")
})

test_that("genotypes can be saved, and damage never crashes", {
  g <- example_study()[1:70, 1:3]
  file <- withr::local_tempfile()
  saveRDS(g, file)
  expect_identical(readRDS(file), g)
  for (calls in list(g$calls[-1, ], g$calls[, -1], c(g$calls), NULL)) {
    damaged <- g
    damaged$calls <- calls
    expect_refusal(as.matrix(damaged), "damaged")
    expect_refusal(bool_encoder(damaged), "damaged")
  }
  view <- genotype_view(g)
  faults <- list(
    list(rows = 73L), list(variant = 4L), list(variant = NA_integer_),
    list(people = 1:3), list(people = 3:72), list(people = -1:68)
  )
  for (fault in faults) {
    expect_refusal(view_counts(utils::modifyList(view, fault)), "damaged")
  }
})

test_that("print() and summary() describe the study", {
  withr::local_seed(1)
  counts <- random_counts(70, 8)
  counts[, 1] <- 2L
  counts[, 2] <- NA
  g <- as_packed(counts, phenotype = c(1, 2, 2, 0, 1))
  expect_output(print(g), "70 people at 8 variants on 1 chromosome")
  expect_output(print(g), "28 control, 28 case, 14 missing")
  expect_output(print(g[0, ]), "0 people")
  figures <- summary(g)
  frequency <- unname(colMeans(counts, na.rm = TRUE)) / 2
  expect_equal(figures$variants$frequency, frequency)
  expect_equal(figures$variants$maf, pmin(frequency, 1 - frequency))
  expect_equal(figures$variants$call_rate, unname(colMeans(!is.na(counts))))
  expect_output(print(figures), "only one allele: 1")
})

test_that("moved people are refused even if an id has changed too", {
  g <- as_packed(random_counts(10, 3))
  people <- g$people[10:1, ]
  people$id[[1]] <- "other"
  expect_refusal(g$people <- people, "order")
  expect_refusal(g["people"] <- list(people), "can't be changed")
  g$people$id[[1]] <- "other"
  expect_identical(g$people$id[[1]], "other")
})
