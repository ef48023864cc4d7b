# Runs the listed gates one by one.
run_gates <- function(circuit, rows) {
  gates <- as.data.frame(circuit)
  total <- numeric(nrow(rows))
  for (i in seq_len(nrow(gates))) {
    on <- rowSums(rows[gates$inputs[[i]]]) >= gates$threshold[[i]]
    total <- total + gates$weight[[i]] * unname(on)
  }
  total >= circuit$threshold
}

test_that("the gates of a circuit compute the function", {
  withr::local_seed(1)
  rows <- all_rows(letters[1:6])
  for (i in 1:12) {
    tree <- random_tree(rows, i %% 4)
    circuit <- threshold_circuit(tree$f)
    expect_identical(run_gates(circuit, rows), tree$truth)
    expect_identical(predict(circuit, rows), tree$truth)
    expect_equal(circuit$size, nrow(as.data.frame(circuit)) + 1)
    expect_identical(circuit$weights, round(circuit$weights))
  }
  for (value in c(FALSE, TRUE)) {
    circuit <- threshold_circuit(value)
    expect_identical(run_gates(circuit, rows), rep(value, 64))
    expect_identical(predict(circuit, rows), rep(value, 64))
  }
})

test_that("a small norm gives a small circuit", {
  withr::local_seed(2)
  inputs <- paste0("x", 1:14)
  expect_identical(threshold_circuit(chain_formula("xor", inputs))$size, 15)
  circuit <- threshold_circuit(chain_formula("&", inputs))
  expect_lte(sum(abs(circuit$weights)), 2 * 1.4 * 14 * 3^2)
  expect_match(printed(circuit), "Size: [0-9,]+ gates.*16,384 rows")
})

test_that("what cannot be verified is refused", {
  expect_refusal(threshold_circuit(bool_comparison(22)), "limit is 20")
  expect_refusal(threshold_circuit(c(0, 1)), "must be Boolean")
})
