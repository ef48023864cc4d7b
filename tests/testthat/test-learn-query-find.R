planted_box <- function(terms, coefficients, p) {
  function(x) {
    factors <- t((p - t(x)) / sqrt(p * (1 - p)))
    product <- function(at) Reduce(`*`, asplit(factors[, at, drop = FALSE], 2))
    c(sapply(terms, product) %*% coefficients)
  }
}

test_that("buckets give the largest parities of what the model leaves", {
  set.seed(1)
  terms <- list(1:70, c(2L, 65L), 70L)
  p <- rep(0.5, 70)
  oracle <- box_oracle(planted_box(terms, c(0.75, -0.5, 0.25), p), 70)
  probe <- probe_buckets(list(p = p, size = 256, relevant = 1:70), oracle)
  expect_identical(oracle$used, 71 * 256)
  none <- list(terms = list(), coefficients = double())
  expect_identical(decode_buckets(probe, none, FALSE), terms)
  first <- list(terms = terms[1], coefficients = 0.75 / oracle$unit)
  expect_identical(decode_buckets(probe, first, FALSE), terms[-1])

  # One misread sign is mended, and two fail the checksum.
  for (block in 1:2) {
    at <- 256 * block + 1:256
    probe$answers[at] <- -probe$answers[at]
    found <- decode_buckets(probe, none, FALSE)
    expect_identical(terms %in% found, rep(block == 1, 3))
  }
})

test_that("a prefix's weight is the mean over pairs within groups", {
  set.seed(1)
  p <- c(0.2, 0.5, 0.7, 0.5, 0.1)
  bits <- draw_queries(p, 384)
  y <- rnorm(384)
  beam <- list(integer(), 1L, 1:3, c(2L, 4L))
  values <- y * slow_terms(c(beam, lapply(beam, c, 5L)), bits, p)
  is_pair <- outer(0:383 %/% 128, 0:383 %/% 128, `==`) & !diag(384)
  expect_equal(
    .Call(ffi_query_weigh, list(
      bits = bits, p = p, groups = 3, input = 5, y = y, terms = beam,
      coefficients = double(4)
    )),
    apply(values, 2, function(v) mean(outer(v, v)[is_pair]))
  )
})

test_that("the prefix search ranks planted products first", {
  set.seed(1)
  terms <- list(c(1L, 4L, 9L), 12L, 2:3)
  p <- runif(12, 0.2, 0.7)
  oracle <- box_oracle(planted_box(terms, c(1, -0.6, 0.3), p), 12)
  track <- new_track(p)
  track$relevant <- 1:12
  expect_identical(search_prefixes(track, oracle)[1:3], terms)
})
