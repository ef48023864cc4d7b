# Runs `code` with the same seed each time, and without messages.
seeded <- function(code) {
  withr::with_seed(1, suppressMessages(code))
}

# A variant with two genotypes has the conditions of a matrix's column.
two_valued <- function(people, variants) {
  counts <- random_counts(people, variants)
  counts[] <- pmin(counts, 1L) + (col(counts) %% 2L)
  counts
}

test_that("a variant gives its three conditions, less any that are the same", {
  counts <- cbind(a = 0:2, b = c(0, 1, 1), c = c(2, 0, 0), d = 0:2, e = 1)
  counts <- cbind(counts[c(1:3, 1), ], f = c(NA, 0:2))
  rownames(counts) <- 1:4
  g <- as_packed(counts)
  wanted <- c(
    "a > 0", "a > 1", "a == 1", "b > 0", "c > 0",
    "f > 0", "f > 1", "f <= 0", "f <= 1", "f == 1", "f != 1", "is.na(f)"
  )
  for (encoding in list(bool_encoding(), bool_encoding("entropy"))) {
    holds <- predict(bool_encoder(g, encoding = encoding), g)
    expect_identical(colnames(holds), wanted)
  }
  own <- bool_encoding(cuts = list(a = 1))
  holds <- predict(bool_encoder(g[, "a"], encoding = own), g)
  expect_identical(colnames(holds), "a > 1")
})

test_that("a search is that of the matrix of conditions", {
  withr::local_seed(1)
  counts <- random_counts(203, 6)
  y <- stats::rnorm(203) + 2 * xor(counts[, 1] %in% 1, counts[, 2] %in% 1)
  y[c(3, 70, 200)] <- NA
  g <- as_packed(counts, phenotype = replace(y, is.na(y), -9))
  holds <- predict(bool_encoder(g), g)
  table <- as.data.frame(counts)
  selected <- function(text) eval(str2lang(text), table) %in% TRUE
  expect_equal(holds, sapply(colnames(holds), selected), ignore_attr = TRUE)
  for (weights in list(NULL, stats::runif(203))) {
    search <- function(...) {
      seeded(find_correlated(
        ...,
        max_order = 2, redundant = TRUE, top = 20, weights = weights
      ))
    }
    found <- search(g)
    expect_equal(abs(tidy(found)$score), abs(tidy(search(holds, y))$score))
    expect_identical(predict(found, g), predict(found, counts))
    expect_equal(
      predict(found, g), sapply(tidy(found)$rule, selected),
      ignore_attr = TRUE
    )
  }
})

test_that("every function gives what it gives for the matrix", {
  withr::local_seed(2)
  counts <- two_valued(150, 5)
  y <- stats::runif(150) < ifelse(counts[, 2] %in% 1, 0.9, 0.1)
  y[c(2, 99)] <- NA
  later <- two_valued(70, 5)
  later_y <- later[, 2] %in% 1 | stats::runif(70) < 0.3
  results <- function(x, new) {
    model <- seeded(learn_sparse(x, y))
    spectrum <- seeded(fourier_spectrum(x, y, estimate = TRUE))
    folds <- seeded(cross_validate(x, y, learner = learn_low_degree, folds = 2))
    quick <- seeded(learn_low_degree(x, y, max_order = 1))
    seeded(list(
      tidy(find_correlated(x, y, max_order = 2, permutations = 9)),
      tidy(find_subgroups(x, y)), coef(model), predict(model, new, "link"),
      coef(learn_largest(x, y, top = 5)), coef(learn_boosted(x, y, rounds = 3)),
      augment(model, new)$.pred_TRUE, explain_rows(model, new),
      explain_rows(model, new, by = "column"), tidy(spectrum),
      predict(spectrum, new), confirm_rules(model, new, y = later_y),
      augment(folds), tidy(column_stability(quick, x, times = 2, y = y))
    ))
  }
  wanted <- results(counts, later)
  expect_equal(results(as_packed(counts), as_packed(later)), wanted)
  # The package is not needed, and could not be loaded under this name.
  absent <- function(x) snp_matrix(x, package = "notInstalled")
  expect_equal(results(absent(counts), absent(later)), wanted)
})

test_that("an uncertain genotype is refused", {
  counts <- random_counts(9, 3)
  counts[9, 2] <- 100L
  snps <- snp_matrix(counts, package = "notInstalled")
  expect_refusal(find_correlated(snps, 1:9), "uncertain.*rs2")
  snps <- snp_matrix(counts[, -2], package = "notInstalled")
  expect_refusal(find_correlated(snps), "no phenotype")
})

test_that("covariates come from the people, or from the formula's place", {
  withr::local_seed(1)
  counts <- two_valued(120, 4)
  g <- as_packed(counts, phenotype = stats::rnorm(120) + counts[, 1] %in% 2)
  g$people$age <- stats::runif(120)
  g$people$w <- stats::runif(120)
  g$people$family <- rep(1:60, 2)
  site <- gl(2, 60)
  d <- cbind(counts, g$people[c("phenotype", "age", "sex", "w", "family")])
  wanted <- seeded(find_correlated(
    phenotype ~ ., d,
    adjust = ~ age + sex + site + rs4, weights = w, groups = family,
    permutations = 9
  ))
  found <- seeded(find_correlated(
    g,
    adjust = ~ age + sex + site + rs4, weights = w, groups = family,
    permutations = 9
  ))
  expect_equal(tidy(found), tidy(wanted))
  expect_refusal(find_correlated(g, g$people$misspelt), "no outcome")
  expect_refusal(confirm_rules(found, g), "very rows")

  folds <- function(formula, data, ...) {
    augment(seeded(cross_validate(formula, data, folds = 2, ...)))
  }
  expect_equal(
    folds(phenotype ~ . - rs3 + sex + log(w), g, keep = ~ age + (rs3 > 1)),
    folds(phenotype ~ rs1 + rs2 + rs4 + sex + log(w), d,
      keep = ~ age + (rs3 > 1)
    )
  )
})

test_that("a model finds its outcome again, and the heterozygotes", {
  g <- example_study()[, c(43, 128, 253)]
  model <- seeded(learn_sparse(g[1:700, ]))
  expect_true("parity(snp128 == 1, snp253 == 1)" %in% tidy(model)$rule)
  later <- g[701:1000, ]
  expect_identical(
    confirm_rules(model, later),
    confirm_rules(model, as.matrix(later), y = later$people$phenotype)
  )
  expect_identical(names(augment(model, g))[1:6], names(g$people))
  quick <- seeded(learn_low_degree(g, max_order = 1))
  expect_identical(nobs(update(quick, data = g[1:500, ])), 500L)
  expect_gt(glance(seeded(cross_validate(quick, g, folds = 2)))$auc, 0.6)
  rising <- seeded(learn_sparse(g, monotone = c(snp128 = 1)))
  expect_false(any(grepl("snp128 [!=]= 1", tidy(rising)$rule)))
})

test_that("new genotypes are counted by the allele of training", {
  withr::local_seed(1)
  counts <- random_counts(90, 3, missing = 0)
  y <- counts[, 1] + counts[, 2]^2 + counts[, 3] + stats::rnorm(90) / 4
  g <- as_packed(counts)
  turned <- as_packed(2L - counts, alleles = c("G", "A"))
  model <- learn_sparse(y ~ rs1 + I(rs2^2), g, keep = ~rs3)
  expect_setequal(model$rules$columns$name, c("rs1", "I(rs2^2)", "rs3"))
  expect_identical(predict(model, turned), predict(model, g))
  only_a <- as_packed(0L * counts, alleles = c("0", "A"))
  expect_identical(predict(model, only_a), predict(model, 0L * counts + 2L))
  other <- as_packed(counts, alleles = c("T", "C"))
  expect_refusal(predict(model, other), "allele")
})

test_that("copies and leaks are seen in packed columns", {
  withr::local_seed(1)
  counts <- random_counts(70, 30, missing = 0)
  counts[, 7] <- counts[, 7] > 0
  g <- as_packed(counts)
  expect_refusal(learn_sparse(g, counts[, 7]), "rs7.*equals the outcome")
  rows <- c(1:70, 1:20)
  groups <- function(x) {
    given <- list(data = x, y = c(NA, counts[rows[-1], 7]))
    copy_groups(seeded(new_input(given, list(), NULL)))
  }
  expect_identical(groups(g[rows, ]), groups(counts[rows, ]))
  expect_identical(max(groups(g[rows, ])), 70L)
})

test_that("dropping people copies no calls", {
  g <- example_study()
  given <- list(data = g, y = replace(g$people$phenotype, 1:9, NA))
  input <- seeded(new_input(given, list(), NULL))
  expect_true(rlang::is_reference(input$predictors$genotypes$calls, g$calls))
  expect_identical(input$rows, 991L)
})

test_that("rules do not pass between PLINK's files and a SnpMatrix", {
  withr::local_seed(1)
  counts <- random_counts(90, 3, missing = 0)
  y <- counts[, 1] + stats::rnorm(90) / 4
  sources <- list(as_packed(counts), snp_matrix(2L - counts, "notInstalled"))
  for (formula in c(y ~ rs1, y ~ I(rs1^2))) {
    for (k in 1:2) {
      model <- learn_sparse(formula, sources[[k]])
      expect_gt(stats::cor(predict(model, sources[[k]]), y), 0.9)
      expect_refusal(predict(model, sources[[3 - k]]), "which allele")
    }
  }
})

test_that("PLINK's codes for a missing outcome are not taken for values", {
  withr::local_seed(1)
  codes <- rep(c(1, 2, 2, 1, 0), 20)
  g <- as_packed(random_counts(100, 3), phenotype = codes)
  expect_refusal(find_interacting(g, codes), "value 0")
  for (y in list(codes, stats::rnorm(100), 100 * stats::rexp(100))) {
    g$people$q <- replace(y, codes == 0, -9)
    expect_refusal(find_interacting(g, g$people$q), "value -9")
    expect_refusal(learn_sparse(q ~ ., g), "value -9")
  }
  for (y in list(pmax(codes, 1), rev(codes), rep(-9:10, 5))) {
    expect_identical(find_interacting(g, y)$outcome$type, "numeric")
  }
})

test_that("an outcome that is named by id must be in the people's order", {
  withr::local_seed(1)
  g <- as_packed(random_counts(100, 3))
  y <- stats::setNames(stats::rnorm(100), rownames(g))
  expect_refusal(find_interacting(g, rev(y)), "rownames")
  wanted <- tidy(find_interacting(g, unname(y)))
  expect_identical(tidy(find_interacting(g, y)), wanted)
  expect_identical(tidy(find_interacting(g, stats::setNames(y, 100:1))), wanted)
})

test_that("a file's name, or `data` beside `x`, is told the way on", {
  expect_refusal(find_interacting("study.bed"), "read_genotypes")
  withr::local_seed(1)
  snps <- snp_matrix(random_counts(100, 3), "notInstalled")
  d <- data.frame(y = stats::rnorm(100), site = gl(2, 50))
  expect_refusal(find_interacting(snps, d$y, adjust = ~site, data = d), "d.age")
  expect_false(glance(find_interacting(snps, d$y, adjust = ~ d$site))$exact)
})
