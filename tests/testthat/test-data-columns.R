test_that("every kind of table gives the same conditions", {
  withr::local_seed(1)
  d <- mixed_data(80, 0.1)
  expected <- encoded_text(d)
  d$text <- factor(d$text)
  expect_identical(encoded_text(d), expected)
  expect_identical(encoded_text(as.matrix(d[2:4])), encoded_text(d[2:4]))
  expect_identical(encoded_text(as.matrix(d[5:6])), encoded_text(d[5:6]))
  expect_identical(
    encoded_text(~ real + log1p(bit), as.matrix(d[2:4])),
    encoded_text(~ real + log1p(bit), d)
  )
  skip_if_not_installed("tibble")
  expect_identical(encoded_text(tibble::as_tibble(d)), expected)
  skip_if_not_installed("data.table")
  expect_identical(encoded_text(~., data.table::as.data.table(d)), expected)
})

test_that("every class of sparse matrix is the same as a dense one", {
  skip_if_not_installed("Matrix")
  withr::local_seed(1)
  numbers <- matrix(rnorm(4900) * rbinom(4900, 1, 0.3), 70)
  numbers[1:3, 1:2] <- NA
  numbers[, 4] <- numbers[, 3]
  sparse <- Matrix::Matrix(numbers, sparse = TRUE)
  sparse@x[5:9] <- 0
  y <- runif(70) < 0.5
  kinds <- list(
    sparse, methods::as(sparse, "TsparseMatrix"),
    methods::as(sparse, "RsparseMatrix"), Matrix::forceSymmetric(sparse),
    sparse > 0, methods::as(sparse, "nMatrix"), Matrix::Diagonal(70),
    Matrix::Matrix(numbers, sparse = FALSE)
  )
  for (x in kinds) {
    for (method in c("quantile", "entropy")) {
      encoding <- bool_encoding(method)
      weights <- runif(70) * (1:70 != 9)
      encoder <- bool_encoder(x, y, weights = weights, encoding = encoding)
      dense <- as.matrix(x)
      expect_identical(
        encoder, bool_encoder(dense, y, weights = weights, encoding = encoding)
      )
    }
    rules <- many_rules(encoder)
    expect_identical(
      suppressWarnings(rules_evaluate(rules, x)),
      suppressWarnings(rules_evaluate(rules, dense))
    )
  }
  expect_identical(read_data(V9 ~ . - V1, sparse)$predictors$index[1], 2L)
  expect_refusal(read_data(V9 ~ log(V1), sparse), "only name columns")
})

test_that("a sparse matrix too large to expand is encoded", {
  skip_if_not_installed("Matrix")
  x <- Matrix::sparseMatrix(1:5000, 1:5000, x = 2, dims = c(2e6, 5000))
  input <- read_data(x, rep(0:1, 1e6))
  expect_identical(pack_input(fit_encoder(input, bool_encoding()), input)$row,
    expected = 0:4999
  )
})

test_that("columns without names are called V1, V2, ...", {
  expect_identical(encoded_text(diag(2) > 0), c("V1", "V2"))
  expect_identical(encoded_text(cbind(a = 0:1, 1:0)), c("a > 0", "V2 > 0"))
})

test_that("duplicated and reserved names are errors", {
  d <- data.frame(a = 1:2, a = 2:1, y = 0:1, check.names = FALSE)
  expect_refusal(read_data(y ~ ., d), "named \"a\"")
  expect_refusal(read_data(d, 0:1), "named \"a\"")
  names(d)[[1]] <- "..1"
  expect_refusal(read_data(y ~ ., d), "reserves")
})

test_that("list, complex and matrix columns are errors that name them", {
  d <- data.frame(a = 1:2)
  for (bad in list(list(1, 2), c(1i, 2i), diag(2), data.frame(u = 1:2))) {
    d$odd <- bad
    expect_refusal(bool_encoder(d), "`odd`")
    expect_identical(encoded_text(~ . - odd, d), "a > 1")
  }
})

test_that("labelled columns are their values", {
  skip_if_not_installed("haven")
  withr::local_seed(1)
  d <- data.frame(
    n = haven::labelled(c(1L, 2L, 9L, NA), c(low = 1L)),
    s = haven::labelled(c("m", "f", "f", "m"), c(male = "m"))
  )
  expect_identical(encoded_text(d), encoded_text(haven::zap_labels(d)))
  expect_text_matches(many_rules(bool_encoder(d)), d)
  expect_identical(read_data(s ~ n, d)$outcome$positive, "m")
  d$n <- haven::labelled_spss(c(1, 2, 9, 1), c(refused = 9), na_values = 9)
  expect_refusal(bool_encoder(d), "zap_missing")
})

test_that("NA, \"\" and \"NA\" are three values", {
  d <- data.frame(x = c(NA, "", "NA"))
  holds <- predict(bool_encoder(d), d)
  expect_identical(colnames(holds), c("x == \"\"", "x == \"NA\"", "is.na(x)"))
  expect_identical(unname(holds), diag(3)[, c(2, 3, 1)] > 0)
})

test_that("a level that is NA is missing, and prints truly", {
  withr::local_seed(1)
  d <- data.frame(x = addNA(c("a", "b", NA)), o = addNA(ordered(c(NA, 1, 2))))
  expect_true("is.na(factor(x))" %in% encoded_text(d))
  expect_text_matches(many_rules(bool_encoder(d)), d)
})

test_that("text in other encodings, or in none, is matched", {
  skip_if_not(l10n_info()[["UTF-8"]])
  utf8 <- data.frame(x = c("gr\u00f6\u00dfe", "b", "c"))
  latin1 <- data.frame(x = iconv(utf8$x, "UTF-8", "latin1"))
  encoder <- bool_encoder(utf8)
  expect_identical(predict(encoder, latin1), predict(encoder, utf8))
  broken <- data.frame(x = c(rawToChar(as.raw(c(97, 246))), "b", "c"))
  expect_text_matches(encoder_rules(bool_encoder(broken)), broken)
})
