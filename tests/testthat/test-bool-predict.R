test_that("columns may be logical, 0 and 1, or factors, in any table", {
  f <- bool_function(~ a & !b)
  expected <- c(FALSE, TRUE, FALSE, FALSE)
  rows <- all_rows(c("a", "b"))
  mixed <- data.frame(id = letters[1:4], b = factor(rows$b), a = 1 * rows$a)
  expect_identical(predict(f, mixed), expected)
  expect_identical(predict(f, as.matrix(rows)), expected)
  expect_identical(predict(f, unname(as.matrix(rows))), expected)
  expect_identical(predict(f, rows[0, ]), logical())
  expect_identical(predict(bool_function(~TRUE), rows), rep(TRUE, 4))
  skip_if_not_installed("Matrix")
  sparse <- Matrix::Matrix(1 * as.matrix(rows), sparse = TRUE)
  expect_identical(predict(f, sparse), expected)
})

test_that("any number of rows packs and unpacks", {
  withr::local_seed(1)
  f <- bool_function(~ !a | b)
  for (count in c(1, 63, 64, 65, 1024, 1025)) {
    rows <- all_rows(c("a", "b"))[sample(4, count, TRUE), ]
    expect_identical(predict(f, rows), !rows$a | rows$b)
  }
})

test_that("position never overrules the name of an input", {
  f <- bool_comparison(2)
  expect_true(predict(f, data.frame(u = FALSE, v = TRUE)))
  expect_true(predict(f, data.frame(x1 = FALSE, x2 = TRUE)))
  expect_false(predict(f, data.frame(y1 = FALSE, x1 = TRUE)))
  expect_refusal(predict(f, data.frame(y1 = FALSE, v = TRUE)), "no column")
  expect_refusal(predict(f, diag(3)), "exactly one column an input")
  expect_refusal(predict(bool_function(~a), data.frame(b = TRUE)), "no column")
})

test_that("a row with a missing input is NA, and a black box never sees it", {
  box <- bool_function(function(x) rep(nrow(x), nrow(x)), "a")
  expect_identical(predict(box, data.frame(a = c(1, NA, 0))), c(2, NA, 2))
  expect_identical(predict(box, data.frame(a = NA)), NA)
})

test_that("other data is refused", {
  f <- bool_function(~a)
  expect_refusal(predict(f, data.frame(a = c(-1, 1))), "Column `a`")
  expect_refusal(predict(f, data.frame(a = "yes")), "Column `a`")
  expect_refusal(predict(f, cbind(a = TRUE, a = FALSE)), "More than one")
  expect_refusal(predict(f, TRUE), "data frame")
  expect_refusal(predict(f), "`newdata` is needed")
  expect_refusal(predict(f, cbind(a = TRUE), type = "prob"), "no argument")
})
