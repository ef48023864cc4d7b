test_that("an exact law comes out as its own few rules", {
  set.seed(1)
  x <- data.frame(matrix(sample(c("p", "q", "r"), 9000, TRUE), ncol = 6))
  y <- x$X1 == x$X2 | x$X5 == "p"
  fit <- learn_sparse(x[1:400, ], y[1:400])
  expect_lte(glance(fit)$rules, 4)
  expect_identical(predict(fit, x) == "TRUE", y)
})

test_that("a cover has every row of its side and no other, or there is none", {
  set.seed(1)
  x <- coin_flips(300, 8)
  y <- x[, 1] & x[, 2] & !x[, 3] | x[, 4] & x[, 5] | x[, 6] & !x[, 7] & x[, 8]
  input <- read_data(x, y)
  encoder <- fit_encoder(input, bool_encoding())
  problem <- sparse_problem(
    pack_input(encoder, input), input, sparse_settings("and", 3, 50, NULL),
    control_for_c(search_control(), NULL, NULL)
  )
  cover <- find_cover(problem, y, TRUE, 10)$rules
  expect_setequal(
    rules_text(new_rule_set(encoder, cover$basis, cover$order, cover$literal)),
    c("x1 & x2 & !x3", "x4 & x5", "x6 & !x7 & x8")
  )
  expect_null(find_cover(problem, y, TRUE, 2)$rules)
  expect_null(find_cover(problem, sample(y), TRUE, 10)$rules)

  expect_length(find_cover(problem, y, TRUE, 10)$stops, 0)
  problem$control$max_nodes <- 1
  stops <- find_cover(problem, y, TRUE, 10)$stops
  expect_identical(lowest_stop(stops)$stopped_by, "max_nodes")
})

test_that("tic-tac-toe and MONK-1 come out plain, and right on new rows", {
  for (set in list(list("tictactoe", 10), list("monks1", 5))) {
    data <- read_shared(paste0("data/open/", set[[1]], ".csv"))
    set.seed(1)
    test <- sample(nrow(data), nrow(data) / 5)
    fit <- learn_sparse(class ~ ., data[-test, ])
    expect_lte(glance(fit)$rules, set[[2]])
    expect_identical(paste(predict(fit, data[test, ])), data$class[test])
  }
})
