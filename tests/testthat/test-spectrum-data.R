random_rows <- function(rows, width) {
  names <- list(NULL, paste0("x", seq_len(width)))
  matrix(runif(rows * width) < 0.4, rows, dimnames = names)
}

test_that("both methods give equation 2.11 on repeated and conflicting rows", {
  set.seed(1)
  for (trial in 1:24) {
    width <- sample(8, 1)
    x <- random_rows(sample(c(1, 5, 70), 1), width)
    x <- x[sample(nrow(x), 2 * nrow(x) + 1, replace = TRUE), , drop = FALSE]
    y <- if (trial %% 2) sample(c(-1, 1), nrow(x), TRUE) else rnorm(nrow(x))
    weights <- if (trial %% 3) rep(1, nrow(x)) else runif(nrow(x))
    p <- if (trial <= 12) 0.5 else runif(width, 0.1, 0.9)
    expected <- colSums(weights * y * basis_matrix(x, p)) / sum(weights)
    threshold <- unname(quantile(abs(expected), 0.7))
    for (method in c("fast", "recursive")) {
      of <- function(...) {
        coef(
          estimated_spectrum(
            x, y, ...,
            p = p, weights = weights, method = method
          )
        )
      }
      expect_equal(of(), expected)
      for (least in threshold * c(0.999, 1.001)) {
        expect_equal(of(threshold = least), expected * (abs(expected) > least))
      }
    }
  }
})

test_that("a coefficient equal to the threshold is left out by both methods", {
  set.seed(2)
  x <- random_rows(50, 7)
  y <- runif(50) < 0.5
  counts <- colSums((1 - 2 * y) * basis_matrix(x))
  for (method in c("fast", "recursive")) {
    for (count in c(0, 6, 10, 14)) {
      spectrum <-
        estimated_spectrum(x, y, method = method, threshold = count / 50)
      expect_identical(coef(spectrum) != 0, abs(counts) > count)
    }
  }
})

test_that("a complete table is a function under any p, and gives no message", {
  set.seed(3)
  values <- rnorm(32)
  p <- runif(5, 0.1, 0.9)
  rows <- sample(rep(1:32, 3))
  x <- all_inputs(5)[rows, ]
  for (method in c("fast", "recursive")) {
    expect_silent(
      spectrum <- fourier_spectrum(x, values[rows], p = p, method = method)
    )
    expect_equal(coef(spectrum), defined_spectrum(values, p))
    expect_equal(predict(spectrum), values)
  }
  uneven <- fourier_spectrum(x[-1, ], values[rows[-1]], p = p)
  expect_equal(coef(uneven), defined_spectrum(values, p))
})

test_that("a threshold finds a parity among too many inputs for a table", {
  x <- matrix(FALSE, 32, 70, dimnames = list(NULL, paste0("x", 1:70)))
  x[, c(2, 66, 70)] <- as.matrix(all_inputs(3))[rep(1:8, 4), ]
  y <- parity(x[, 2], x[, 66])
  limit <- search_control(max_nodes = 200)
  expect_warning(
    spectrum <- estimated_spectrum(x, y, threshold = 0.5, control = limit),
    "max_nodes",
    class = "boolspec_inexact"
  )
  expect_output(print(spectrum), "Not exact")
  expect_match(tidy(spectrum)$term, "^x2:.*x66")
  expect_identical(unique(tidy(spectrum)$estimate), 1)

  # A row for each input alone leaves a single parity that fits all rows.
  x <- rbind(diag(70), 0, x) > 0
  colnames(x) <- paste0("x", 1:70)
  y <- parity(x[, 2], x[, 66], x[, 69])
  spectrum <- estimated_spectrum(x, y, threshold = 0.99)
  expect_equal(
    tidy(spectrum), data.frame(term = "x2:x66:x69", order = 3L, estimate = 1)
  )
  expect_equal(predict(spectrum, x), 1 - 2 * y)
  expect_error(coef(spectrum), "as.data.frame", class = "boolspec_error")
  expect_error(predict(spectrum), "newdata", class = "boolspec_error")
})

test_that("limits are kept, and name the way out", {
  set.seed(5)
  x <- random_rows(200, 60)
  refused <- function(text, ...) {
    expect_refusal(estimated_spectrum(x, x[, 1], ...), text)
  }
  refused("recursive")
  refused("threshold", method = "recursive")
  refused("recursive", method = "fast", threshold = 0.5)
  small <- search_control(max_memory = 1e4)
  refused("max_memory", threshold = 0.5, control = small)
  brief <- search_control(max_seconds = 0.05)
  expect_warning(
    estimated_spectrum(x, x[, 1], threshold = 0.5, control = brief),
    "max_seconds",
    class = "boolspec_inexact"
  )
  x <- x[, 1:8]
  local_most_terms(10)
  refused("more than 10 terms", method = "recursive", threshold = 0.01)
  refused("more than 10 terms", method = "fast", threshold = 0.01)
})

test_that("a landscape made of known terms has their variance and order", {
  rows <- all_rows(letters[1:13])
  height <- with(1 - 2 * rows, 9 + a - 2 * m + 4 * c * k + 2 * b * d * l)
  for (method in c("fast", "recursive")) {
    spectrum <- fourier_spectrum(rows, height, method = method)
    expect_equal(summary(spectrum)$share[1:3], c(1 + 4, 16, 4) / 25)
    expect_identical(tidy(spectrum)$term[1:2], c("(Intercept)", "c:k"))
  }
})

test_that("the protein's landscape has its known variance and largest term", {
  data <- read_shared("data/landscapes/poelwijk2019.csv")
  for (method in c("fast", "recursive")) {
    spectrum <- fourier_spectrum(data[1:13], data$brightness, method = method)
    expect_equal(round(100 * summary(spectrum)$share[1:2], 1), c(13.7, 73.6))
    expect_identical(tidy(spectrum)$term[1:2], c("(Intercept)", "F143S:Y197R"))
  }
})
