coded <- function(..., cuts = 1) {
  bool_encoding(cuts = cuts, special = list(...))
}

test_that("each code that occurs is a condition, and cuts ignore the codes", {
  d <- data.frame(x = c(1:4, rep(-99, 9), 999))
  expect_identical(encoded_text(d, encoding = coded(x = c(999, -99, 7))), c(
    "(x > 2 & !x %in% c(7, 999))", "(x <= 2 & x != -99)", "x == -99",
    "x == 999"
  ))
  d$x[[14]] <- NA
  expect_identical(
    encoded_text(d, encoding = coded(x = -99)),
    c("x > 2", "(x <= 2 & x != -99)", "x == -99", "is.na(x)")
  )
  d <- data.frame(x = c(9, 9, NA), z = 9)
  expect_identical(
    encoded_text(d, encoding = coded(x = 9, z = 9)), c("x == 9", "is.na(x)")
  )
})

test_that("a cut by entropy is the one that the amounts alone give", {
  x <- c(1:20, rep(999, 40))
  encoding <- bool_encoding("entropy", special = list(x = 999))
  for (rest in c(TRUE, FALSE)) {
    y <- c(1:20 > 6, rep(rest, 40))
    text <- encoded_text(data.frame(x), y, encoding = encoding)
    expect_identical(text[[1]], "(x > 6 & x != 999)")
  }
})

test_that("columns that differ only in their codes are both used", {
  d <- data.frame(x = c(1, 2, 8, 9), z = c(1, 2, 9, 8))
  text <- encoded_text(d, encoding = coded(x = 8:9, z = 8:9))
  expect_true(all(c("x == 8", "z == 8") %in% text))
})

test_that("the text selects the same rows, and a negation all the others", {
  withr::local_seed(1)
  for (missing in c(0, 0.1)) {
    d <- coded_data(100, missing)
    encoder <- bool_encoder(d, encoding = coded_encoding)
    rules <- many_rules(encoder)
    suppressWarnings(expect_text_matches(rules, coded_data(100, 0.1)))
    holds <- rules_evaluate(rules, d)
    at <- seq_along(encoder$conditions$column)
    expect_identical(holds[, at], !holds[, length(at) + at])
  }
})

test_that("the search and the learners find what a code means", {
  withr::local_seed(1)
  d <- data.frame(x = c(rep(c(-9999, -8888), 40), runif(320)), z = runif(400))
  y <- d$x == -8888 | (d$x > 0.5 & d$z > 0.5)
  encoding <- coded(x = c(-9999, -8888), cuts = NULL)
  found <- find_correlated(d, y, max_order = 1, top = 1, encoding = encoding)
  expect_identical(tidy(found)$rule, "x == -8888")
  for (learn in list(learn_sparse, learn_boosted)) {
    model <- learn(d, y, max_order = 2, encoding = encoding)
    expect_gt(mean(predict(model, d) == y), 0.95)
  }
})

test_that("bad codes, and columns that can have none, are refused", {
  expect_refusal(bool_encoding(special = c(x = 9)), "must be a list")
  expect_refusal(bool_encoding(special = list(9)), "names each column once")
  for (codes in list("9", NA_real_, double(), factor(9))) {
    expect_refusal(coded(x = codes), "one or more numbers")
  }
  expect_refusal(bool_encoder(iris, encoding = coded(x = 9)), "not among")
  expect_refusal(
    bool_encoder(iris, encoding = coded(Species = 9)), "Species.*holds text"
  )
})
