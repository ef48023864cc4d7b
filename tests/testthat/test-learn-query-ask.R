test_that("queries are independent, with each input's own chance", {
  set.seed(1)
  p <- c(0.5, 0.5, 0.2, 1 / 3, 0.999, 1e-300)
  count <- 1e5 + 1
  x <- unpack_bits(draw_queries(p, count), 6)
  expect_false(any(x[-seq_len(count), ]))
  x <- x[seq_len(count), ]
  expect_true(all(abs(colMeans(x) - p) <= 4 * sqrt(p * (1 - p) / count)))
  links <- cor(cbind(x[-1, 1:4], x[-count, 1:4]))
  expect_lt(max(abs(links[upper.tri(links)])), 4 / sqrt(count))
})

test_that("blocks come back in order, however they are batched", {
  oracle <- box_oracle(~ x3, 2^14)
  block <- function(k) matrix(as.raw(255 * (k %% 2)), 256, 2^14)
  expect_identical(
    ask_blocks(oracle, 3, 2048, block), rep(c(1, -1, 1), each = 2048)
  )
  expect_identical(oracle$used, 3 * 2048)
})

test_that("the inputs that matter are found with few queries", {
  set.seed(1)
  box <- function(x) odd_of(x, c(1, 300:320)) & x[, 1000] | x[, 7] & x[, 8]
  oracle <- box_oracle(box, 1000)
  p <- rep(0.3, 1000)
  sample <- grow_sample(NULL, oracle, p, 256)
  expect_identical(
    find_relevant(integer(), sample, oracle, p), c(1L, 7L, 8L, 300:320, 1000L)
  )
  expect_lt(oracle$used, 1e4)
})

test_that("a box may not change its type between batches", {
  calls <- 0
  box <- function(x) {
    calls <<- calls + 1
    if (calls > 1) x[, 1] + 0 else x[, 1]
  }
  expect_refusal(learn_km(bool_function(box, 2)), "one type")
})

test_that("bisecting one change asks two rows, and counts them", {
  sizes <- integer()
  oracle <- box_oracle(function(x) {
    sizes <<- c(sizes, nrow(x))
    x[, 3]
  }, 8)
  sample <- list(bits = matrix(as.raw(0), 8, 8), y = rep(-1, 64))
  found <- bisect_changes(sample, !sample$bits, 5L, oracle, rep(0.5, 8))
  expect_identical(unique(found), 3L)
  expect_identical(sizes, rep(2L, 3))
  expect_identical(oracle$used, 6)
})

test_that("a box that sets the seed still gets fresh queries", {
  asked <- NULL
  oracle <- box_oracle(function(x) {
    set.seed(3)
    asked <<- c(asked, drop(x %*% 2^(0:49)))
    x[, 1]
  }, 50)
  set.seed(1)
  for (i in 1:3) {
    grow_sample(NULL, oracle, rep(0.5, 50), 64)
  }
  expect_length(asked, 192)
  expect_identical(anyDuplicated(asked), 0L)
})

test_that("a noisy box does not repeat its noise", {
  oracle <- box_oracle(function(x) stats::runif(nrow(x)), 1)
  set.seed(1)
  bits <- draw_queries(0.5, 64)
  expect_false(any(ask_oracle(oracle, bits) == ask_oracle(oracle, bits)))
})
