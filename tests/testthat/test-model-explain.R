expect_adds_up <- function(model, newdata) {
  why <- explain_rows(model, newdata)
  link <- as.matrix(predict(model, newdata, type = "link"))
  class <- factor(why$class %||% rep(1, nrow(why)), colnames(link) %||% 1)
  sums <- tapply(why$contribution, list(why$row, class), sum)
  expect_equal(sums, link, ignore_attr = TRUE, tolerance = 1e-12)
  expect_gt(nrow(why), length(link))
}

test_that("a row lists the intercept, then its true rules by size", {
  expect_identical(explain_rows(hand_model(), truth_table), data.frame(
    row = c(1L, 2L, 2L, 3L, 3L, 4L, 4L, 4L, 4L),
    rule = c(
      "(Intercept)", "(Intercept)", "a", "(Intercept)", "b", "(Intercept)", "b",
      "a", "a & b"
    ),
    contribution = c(-1, -1, 1, -1, 2, -1, 2, 1, -0.5)
  ))
})

test_that("each class lists its own rules, and an intercept even of zero", {
  expect_identical(
    explain_rows(three_class_model(), truth_table[3, ]),
    data.frame(
      row = 1L, class = c("p", "q", "q", "r", "r"),
      rule = c("(Intercept)", "(Intercept)", "b", "(Intercept)", "b"),
      contribution = c(0, 0, 2, -1, 0.5)
    )
  )
})

for (name in names(learners)) {
  test_that(paste0(name, "(): contributions add up to the link"), {
    data <- patients()
    data$age[1:9] <- NA
    formulas <- list(y ~ ., job ~ ., I(2 * dose) ~ y + age + log(dose + 1))
    if (name == "learn_boosted") {
      formulas <- formulas[1:2]
    }
    for (formula in formulas) {
      arguments <- c(list(formula, data), learners[[name]]$quick)
      set.seed(1)
      model <- suppressMessages(do.call(learners[[name]]$fit, arguments))
      expect_adds_up(model, data)
      shares <- column_importance(model)
      expect_equal(sum(shares$importance), 1)
      expect_false(is.unsorted(-shares$importance))
      expect_identical(shares, summary(model)$columns)
    }
  })
}

test_that("the query learners' contributions add up, products too", {
  set.seed(1)
  f <- bool_function(~ a & b | c)
  rows <- merge(truth_table, data.frame(c = c(FALSE, TRUE)))
  biased <- learn_km(f, p = 0.3, epsilon = 0.1)
  expect_true("product" %in% tidy(biased)$basis)
  for (model in list(biased, learn_km(f), learn_sieve(f, epsilon = 0.1))) {
    expect_adds_up(model, rows)
    expect_equal(sum(column_importance(model)$importance), 1)
  }
})

test_that("a rule's importance is shared among its columns", {
  both <- 0.5 * sqrt(0.25 * 0.75) / 2
  sums <- c(1 + both, 0.5 + both)
  expect_equal(
    column_importance(hand_model()),
    data.frame(column = c("b", "a"), importance = sums / sum(sums))
  )
})

test_that("no rows and no rules keep the shape", {
  model <- hand_model()
  expect_identical(
    explain_rows(model, truth_table[0, ]), explain_rows(model, truth_table)[0, ]
  )
  empty <- hand_model(2, c(0, 0, 0))
  expect_identical(
    explain_rows(empty, truth_table),
    data.frame(row = 1:4, rule = "(Intercept)", contribution = 2)
  )
  expect_identical(column_importance(empty), column_importance(model)[0, ])
})

test_that("a matrix is explained as a data frame is, sparse or not", {
  skip_if_not_installed("Matrix")
  x <- as.matrix(truth_table)
  expected <- explain_rows(hand_model(), truth_table)
  expect_identical(explain_rows(hand_model(), x), expected)
  sparse <- Matrix::Matrix(x, sparse = TRUE)
  expect_identical(explain_rows(hand_model(), sparse), expected)
})

test_that("bad arguments are named, with the user's call", {
  model <- hand_model()
  refuses <- function(code, text) {
    error <- expect_error(code, text, class = "boolspec_error")
    expect_identical(error$call[[1]], substitute(code)[[1]])
  }
  refuses(column_importance(), "`model` is needed")
  refuses(column_importance(mtcars), "`model` must be a model")
  refuses(explain_rows(1, truth_table), "`model` must be a model")
  refuses(explain_rows(model), "keeps no data")
  refuses(explain_rows(model, truth_table["a"]), "no column \"b\"")
  refuses(explain_rows(model, data.frame(a = 1:3e7)), "25,000,000")
})
