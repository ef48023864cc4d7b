test_that("a black box is asked in batches, with named logical columns", {
  sizes <- integer()
  box <- bool_function(function(x) {
    sizes <<- c(sizes, nrow(x))
    stopifnot(is.logical(x))
    x[, "x1"] & !x[, "x17"]
  }, 17)
  expected <- truth_values(bool_function(~ x1 & !x17, 17))
  expect_identical(truth_values(box), expected)
  expect_identical(sizes, c(65536L, 65536L))
})

test_that("a renamed black box still sees its own names", {
  box <- bool_function(function(x) x[, "a"] + 2 * x[, "b"], c("a", "b"))
  renamed <- bool_function(box, c("u", "v"))
  expect_identical(predict(renamed, all_rows(c("v", "u"))), c(0, 2, 1, 3))
})

test_that("a black box that misbehaves gets an error that says how", {
  ask <- function(fun, inputs = 2) spectral_norm(bool_function(fun, inputs))
  expect_refusal(ask(function(x) stop("no {power}")), "no \\{power\\}")
  expect_refusal(ask(function(x) TRUE), "1 value for 4 queries")
  expect_refusal(ask(function(x) x[, 1] | NA), "NA.*every input was false")
  expect_refusal(ask(function(x) 1 / !x[, 2]), "Inf.*true inputs were \"x2\"")
  expect_refusal(ask(function(x) letters[1:4]), "logical or numeric")
  fickle <- function(x) if (x[1, 17]) x[, 1] else 1 * x[, 1]
  expect_refusal(ask(fickle, 17), "one type")
  expect_refusal(bool_function(rowSums), "needs `inputs`")
  expect_refusal(spectral_norm(rowSums), "Wrap it")
})

test_that("a tree may hold tables, black boxes, circuits and trees", {
  withr::local_seed(1)
  rows <- all_rows(c("a", "b", "c", "d"))
  box <- bool_function(function(x) x[, 1] & !x[, 2], c("c", "a"))
  other <- bool_function(function(x) 1 - 2 * x[, 2], c("c", "a"))
  table <- bool_function(c(1, -1, 1, 1), c("d", "b"))
  test <- bool_tree(box, threshold_circuit(~ d | b), other)
  expect_identical(
    predict(bool_tree(test, table, ~c), rows),
    with(rows, ifelse(ifelse(c & !a, d | b, a), d & !b, c))
  )
  counts <- bool_tree(bool_function(rowSums, c("a", "b")), TRUE, FALSE)
  expect_refusal(predict(counts, rows), "must be Boolean")
})

test_that("a black box never gets a single row, which indexing would drop", {
  sizes <- integer()
  box <- bool_function(function(x) {
    sizes <<- c(sizes, nrow(x))
    rowSums(x[, 1:2]) == 1
  }, 2)
  expect_true(predict(box, cbind(TRUE, FALSE)))
  expect_identical(sizes, 2L)

  x <- cbind(rep_len(c(TRUE, FALSE, FALSE), most_batch_rows + 1), TRUE)
  expect_identical(predict(box, x), !x[, 1])
  expect_identical(sum(sizes[-1]), nrow(x))
})
