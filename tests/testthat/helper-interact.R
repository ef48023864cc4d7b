# Variants of many frequencies, with missing calls.
random_variants <- function(rows, count, rarest = 0.03, missing = 0.02) {
  frequency <- rep(runif(count, rarest, 0.5), each = rows)
  x <- matrix(rbinom(rows * count, 2, frequency), rows)
  colnames(x) <- paste0("v", seq_len(count))
  replace(x, runif(length(x)) < missing, NA)
}

# A set's test by R's own regressions: statistic, df, p_value and n.
reference_test <- function(columns, y, covariates = NULL) {
  kept <- complete.cases(columns)
  columns <- as.data.frame(columns)[kept, ]
  y <- y[kept]
  dummies <- function(x) outer(as.character(x), unique(as.character(x)), "==")
  design <- function(factors) {
    all <- do.call(cbind, c(lapply(factors, dummies), list(covariates[kept, ])))
    parts <- qr(all + 0)
    all[, parts$pivot[seq_len(parts$rank)], drop = FALSE] + 0
  }
  designs <- list(design(columns), design(list(do.call(paste, columns))))
  df <- ncol(designs[[2]]) - ncol(designs[[1]])
  loss <- vapply(designs, function(x) {
    if (is.double(y)) {
      return(sum(lm.fit(x, y)$residuals^2))
    }
    control <- list(epsilon = 1e-11, maxit = 100)
    suppressWarnings(glm.fit(x, y, family = binomial(), control = control))$dev
  }, 0)
  left <- length(y) - ncol(designs[[2]])
  if (df == 0) {
    return(c(0, 0, 1, length(y)))
  }
  if (is.double(y)) {
    f <- -diff(loss) / df / (loss[[2]] / left)
    return(c(f, df, pf(f, df, left, lower.tail = FALSE), length(y)))
  }
  c(-diff(loss), df, pchisq(-diff(loss), df, lower.tail = FALSE), length(y))
}

expect_reference <- function(found, x, y, covariates = NULL) {
  table <- tidy(found)
  testthat::expect_gt(nrow(table), 0)
  expected <- vapply(table$columns, function(set) {
    reference_test(x[, set], y, covariates)
  }, numeric(4))
  testthat::expect_equal(table$statistic, expected[1, ], tolerance = 1e-6)
  testthat::expect_equal(table$df, expected[2, ])
  testthat::expect_equal(
    log(table$p_value), log(expected[3, ]),
    tolerance = 1e-5
  )
  testthat::expect_equal(table$n, expected[4, ])
}

# Every set tested row by row, without the kernels: the `sets` that stand, best
# first, their `log_p`, and the number `untested`.
every_set <- function(x, y, order, counts = NULL) {
  input <- read_adjusted(
    x, y,
    adjust = NULL, roles = rlang::quos(counts = !!counts), positive = NULL
  )
  factors <- cut_columns(input, bool_encoding())
  study <- new_study(input, factors, order)
  request <- scan_request(study, control_for_c(search_control(), NULL))
  figures <- test_sets(combn(length(study$columns), order), request)$tests
  tests <- read_tests(figures, order)
  tests <- take(tests, tests$df > 0)
  doubtful <- doubtful_sets(tests, length(tests$n))
  tests <- take(tests, setdiff(seq_along(tests$n), doubtful))
  list(
    sets = lapply(tests$sets, \(set) colnames(x)[study$columns[set]]),
    log_p = tests$log_p, untested = choose(ncol(x), order) - length(tests$n)
  )
}

timeless <- function(found) {
  found$status$seconds <- 0
  found
}

# Genotypes of which P1 and P2 raise the risk together, and neither alone.
epistatic_study <- function(people = 800) {
  withr::local_seed(1)
  data <- as.data.frame(matrix(stats::rbinom(12 * people, 2, 0.5), people))
  names(data)[c(4, 9)] <- c("P1", "P2")
  risk <- ifelse(xor(data$P1 == 1, data$P2 == 1), 0.8, 0.2)
  cbind(data, class = stats::rbinom(people, 1, risk))
}
