slow_properties <- function(truth) {
  width <- log2(length(truth))
  rows <- seq_along(truth) - 1
  size <- vapply(rows, function(set) sum(intToBits(set) > 0), 1L)
  shared <- outer(rows, rows, bitwAnd)
  within <- shared == rows # Row i is a subset of column j.
  distances <- colSums(matrix(size[shared + 1] %% 2 != truth, length(rows)))
  tells <- vapply(rows, function(set) {
    any(tapply(truth, bitwAnd(rows, set), mean) != mean(truth))
  }, NA)
  data.frame(
    weight = sum(truth),
    degree = max(size[colSums(within & truth) %% 2 == 1], 0),
    nonlinearity = min(distances, length(rows) - distances),
    correlation_immunity = min(size[tells] - 1, width),
    monotone = !any(within & outer(truth, !truth))
  )
}

test_that("the properties equal their definitions", {
  withr::local_seed(1)
  rows <- all_rows(letters[1:5])
  tables <- c(
    list(TRUE, FALSE), asplit(unname(as.matrix(all_rows(letters[1:4]))), 1),
    lapply(runif(15), function(chance) runif(32) < chance),
    replicate(15, random_tree(rows, 1, c("&", "xor"))$truth, FALSE),
    replicate(10, drop(as.matrix(rows) %*% runif(5, -0.2, 1)) > 1, FALSE)
  )
  tables <- lapply(tables, as.vector)
  found <- do.call(rbind, lapply(tables, bool_properties))
  expect_equal(found, do.call(rbind, lapply(tables, slow_properties)))
  expect_gt(max(found$correlation_immunity[found$nonlinearity > 0]), 0)
})

test_that("one falling pair among many rows is seen", {
  vote <- rowSums(all_rows(letters[1:15])) > 7
  expect_true(bool_properties(vote)$monotone)
  expect_false(bool_properties(replace(vote, 2^15, FALSE))$monotone)
})

test_that("every form and coding of a function gives the same", {
  f <- bool_function(~ a & !b, c("a", "unused", "b"))
  truth <- as.data.frame(f)$value
  box <- bool_function(function(x) x[, 1] * (1 - x[, 3]), 3)
  forms <- list(f, box, truth + 0L, 1 - 2 * truth, threshold_circuit(f))
  for (form in forms) {
    expect_equal(bool_properties(form), slow_properties(truth))
  }
  expect_refusal(bool_properties(c(1, 1)), "logical values")
  expect_refusal(bool_properties(c(0, 2)), "must be Boolean")
  expect_refusal(bool_properties(bool_comparison(30)), "limit is 28")
  expect_refusal(bool_properties(), "`f` is needed")
})

expect_aes <- function(bits) {
  found <- do.call(rbind, apply(bits, 2, bool_properties))
  testthat::expect_identical(found$nonlinearity, rep(112L, 8))
  testthat::expect_identical(found$degree, rep(7L, 8))
}

test_that("each bit of the AES S-box has nonlinearity 112 and degree 7", {
  expect_equal(sum(aes_bits()[0x53 + 1, ] * 2^(0:7)), 0xed)
  expect_aes(aes_bits())
})

test_that("so has each bit of its published table", {
  box <- as.matrix(read_shared("data/landscapes/aes_sbox.csv"))
  expect_equal(unname(box[order(box[, 1:8] %*% 2^(0:7)), 9:16]), aes_bits())
  expect_aes(box[, 9:16])
})
