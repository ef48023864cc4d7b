chance_of <- function(y, inside, ...) {
  evidence <- list(row = seq_along(y), y = y, counts = rep(1, length(y)))
  evidence <- utils::modifyList(evidence, list(...))
  log_chance(evidence, inside, rep(TRUE, length(y)))
}

test_that("classes get Fisher's test", {
  y <- 1:200 %in% c(1:7, 100:104)
  inside <- 1:200 <= 20
  expect_equal(
    exp(chance_of(y + 0, inside)),
    fisher.test(table(y, inside), alternative = "greater")$p.value
  )
})

test_that("the bound is above the chance under all permutations", {
  withr::local_seed(1)
  sets <- utils::combn(18, 4)
  for (y in list(rnorm(18), rlnorm(18, 0, 2), -rlnorm(18), rcauchy(18))) {
    sums <- colSums(matrix(y[sets], 4))
    for (rank in c(1, 5, 50, 500)) {
      inside <- 1:18 %in% sets[, order(-sums)[[rank]]]
      expect_gte(exp(chance_of(y, inside)), rank / length(sums))
    }
  }
})

test_that("the bound is near the normal tail, at any scale", {
  withr::local_seed(1)
  inside <- 1:5000 <= 2000
  y <- rnorm(5000, 0.2 * inside)
  chance <- chance_of(y, inside)
  expect_equal(chance, -5000 * cor(y, inside)^2 / 2, tolerance = 0.03)
  expect_equal(chance_of(1e300 * y, inside), chance, tolerance = 1e-6)
  expect_identical(chance_of(y, !inside), 0)
})

test_that("counts add evidence, where groups and weights do not", {
  withr::local_seed(1)
  inside <- 1:60 <= 20
  y <- rnorm(60, inside)
  once <- chance_of(y, inside)
  thrice <- function(...) chance_of(rep(y, 3), rep(inside, 3), ...)
  expect_equal(chance_of(y, inside, counts = rep(3, 60)), thrice())
  expect_equal(thrice(groups = rep(1:60, 3)), once, tolerance = 1e-6)
  expect_gte(chance_of(y, inside, weights = exp(y)), once)
})
