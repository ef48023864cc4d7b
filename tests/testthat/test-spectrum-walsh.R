radix_two <- function(x) {
  for (stage in seq_len(log2(length(x)))) {
    dim(x) <- c(2, length(x) / 2)
    x <- c(x[1, ] + x[2, ], x[1, ] - x[2, ])
  }
  x
}

test_that("every kernel multiplies by the Hadamard matrix", {
  hadamard <- matrix(1)
  for (width in 0:8) {
    for (kernel in kernel_levels) {
      rlang::local_options(boolspec.kernel = kernel)
      expect_identical(walsh(diag(2^width)), hadamard)
    }
    hadamard <- rbind(cbind(hadamard, hadamard), cbind(hadamard, -hadamard))
  }
})

test_that("long vectors match the radix-2 loop on any kernel or threads", {
  set.seed(1)
  for (width in c(9:16, 18)) {
    x <- rnorm(2^width)
    expected <- radix_two(x)
    for (i in seq_along(kernel_levels)) {
      rlang::local_options(
        boolspec.kernel = kernel_levels[[i]], boolspec.threads = 1 + i %% 2
      )
      expect_true(identical(walsh(x), expected))
    }
  }
})

test_that("a tensor product past the largest block transforms by factor", {
  a <- (1:2^11)^2 %% 7
  b <- (1:2^11)^2 %% 13
  expect_true(identical(walsh(c(a %o% b)), c(walsh(a) %o% walsh(b))))
})

test_that("logical values are signs, and the input is left alone", {
  expect_identical(walsh(c(FALSE, FALSE, FALSE, TRUE)), c(2, 2, 2, -2))
  expect_identical(walsh(rep(.Machine$integer.max, 2)), c(2^32 - 2, 0))
  x <- cbind(a = c(u = 1, v = 2), b = c(5, 3))
  expect_identical(walsh(x), cbind(a = c(3, -1), b = c(8, 2)))
  expect_identical(c(x), c(1, 2, 5, 3))
  expect_identical(walsh(matrix(0, 4, 0)), matrix(0, 4, 0))
})

test_that("bad input is refused", {
  refused <- function(x, text) {
    expect_error(walsh(x), text, class = "boolspec_error")
  }
  refused(1:6, "power of two")
  refused(numeric(), "power of two")
  refused(matrix(0, 3, 4), "number of rows")
  refused(c("a", "b"), "numeric or logical")
  refused(factor(1:2), "numeric or logical")
  refused(c(1L, NA), "position 2")
  refused(c(NA, TRUE), "position 1")
  refused(cbind(1:2, c(1, -Inf)), "position 4")
  expect_error(walsh(), "needed", class = "boolspec_error")
  rlang::local_options(boolspec.threads = 0)
  refused(1:2, "boolspec.threads")
})

test_that("no XOR of the AES S-box's outputs has a Walsh value above 32", {
  bits <- aes_bits()
  expect_identical(max(abs(walsh(basis_matrix(bits)[, -1]))), 32)
  spectrum <- fourier_spectrum(all_rows(letters[1:8]), bits[, 1] == 1)
  expect_identical(256 * max(abs(coef(spectrum))), 32)
})

test_that("nor has any in its published table", {
  box <- read_shared("data/landscapes/aes_sbox.csv")
  signs <- basis_matrix(box[paste0("y", 0:7)])[, -1]
  expect_identical(max(abs(walsh(signs))), 32)
  spectrum <- fourier_spectrum(box[1:8], box$y0 == 1)
  expect_identical(256 * max(abs(coef(spectrum))), 32)
})

test_that("mobius() and its inverse are sums over subsets, on every kernel", {
  for (width in 0:7) {
    sets <- seq_len(2^width) - 1
    holds <- 1 * t(outer(sets, sets, bitwAnd) == sets)
    for (kernel in kernel_levels) {
      rlang::local_options(boolspec.kernel = kernel)
      expect_identical(mobius(diag(2^width), inverse = TRUE), holds)
      expect_identical(mobius(holds), diag(2^width))
    }
  }
})

test_that("a long mobius() matches the radix-2 loop", {
  set.seed(1)
  for (width in c(10, 14, 18)) {
    expected <- x <- rnorm(2^width)
    for (stage in seq_len(width)) {
      dim(expected) <- c(2, length(x) / 2)
      expected <- c(expected[1, ], expected[2, ] - expected[1, ])
    }
    for (kernel in kernel_levels) {
      rlang::local_options(boolspec.kernel = kernel)
      expect_true(identical(mobius(x), expected))
    }
    expect_lt(max(abs(mobius(expected, inverse = TRUE) - x)), 1e-6)
  }
})

test_that("mobius() counts logical values as 1 and 0, and refuses bad input", {
  expect_identical(mobius(c(FALSE, TRUE, TRUE, TRUE)), c(0, 1, 1, -1))
  expect_refusal(mobius(1:3), "power of two")
  expect_refusal(mobius(c(TRUE, NA)), "position 2")
  expect_refusal(mobius(c(Inf, 1:127)), "position 1")
  expect_refusal(mobius(c(-1e308, 1e308, 1:126)), "overflows")
  expect_refusal(mobius(1:2, NA), "`inverse`")
})
