mixed_table <- function() {
  table <- data.frame(
    `a b` = c(1.5, 2, 4), f = factor(c("u", "v", "u"), c("v", "u", "w")),
    o = ordered(1:3), day = as.Date("2020-01-01") + 0:2, s = c("p", "q", NA),
    t = as.POSIXct("2020-01-01", "Asia/Tokyo") + 1:3, check.names = FALSE
  )
  table$m <- matrix(1:6, 3)
  table
}

test_that("a mask mixes the row with each row of the background", {
  table <- mixed_table()
  score <- function(d) {
    expect_identical(lapply(d, class), lapply(table, class))
    expect_identical(levels(d$f), levels(table$f))
    d$`a b` * (d$f == "u") + as.double(d$day) * d$m[, 2] + is.na(d$s) +
      as.integer(d$o) * as.POSIXlt(d$t)$sec
  }
  masks <- logical_grid(names(table))[c(1, 7, 42, 99, 128), ]
  expected <- apply(masks, 1, function(mask) {
    rows <- table[1:2, ]
    rows[mask] <- table[c(3, 3), mask, drop = FALSE]
    mean(score(rows))
  })
  box <- bool_mask(score, table[3, ], rev(table[1:2, ]))
  expect_identical(box$inputs, names(table))
  table <- rev(table)
  expect_equal(predict(box, masks), unname(expected))
})

test_that("a linear model's values are its terms less their means", {
  x <- as.matrix(mtcars[c("wt", "hp", "qsec")])
  expected <- unname((x[1, ] - colMeans(x)) * 1:3)
  for (table in list(x, unname(x))) {
    box <- bool_mask(function(m) m %*% 1:3, table[1, ], table)
    expect_equal(shapley_values(box)$estimate, expected)
  }
  skip_if_not_installed("tibble")
  table <- tibble::as_tibble(x)
  box <- bool_mask(function(d) {
    expect_s3_class(d, "tbl_df")
    tibble::tibble(.pred = d$wt + 2 * d$hp + 3 * d$qsec)
  }, table[1, ], table)
  expect_equal(shapley_values(box)$estimate, expected)
})

test_that("the row's values take the background's types", {
  background <- data.frame(g = factor(c("a", "b")), n = 1:2, k = c(1, 2))
  row <- data.frame(g = "c", n = 2.5, k = NA)
  score <- function(d) (as.integer(d$g) == 3) + d$n + 4 * is.na(d$k)
  box <- bool_mask(score, row, background)
  expect_equal(shapley_values(box)$estimate, c(1, 1, 4))
})

test_that("predictions are asked in batches of bounded size", {
  background <- matrix(0, 5000, 7)
  cells <- NULL
  box <- bool_mask(function(m) {
    cells <<- c(cells, length(m))
    m[, 1]
  }, 1:7, background)
  expect_equal(shapley_values(box)$estimate, c(1, double(6)))
  expect_length(cells, 2)
  expect_lte(max(cells), most_batch_cells)
})

test_that("bad tables and predictions get errors that say why", {
  cars <- mtcars[1:4, c("wt", "hp")]
  refused <- function(text, predict = rowSums, row = cars[1, ], others = cars) {
    expect_error(
      shapley_values(bool_mask(predict, row, others)), text,
      class = "boolspec_error"
    )
  }
  refused("a function", predict = lm(wt ~ hp, cars))
  refused("one row, not 4", row = cars)
  refused("a data frame or a matrix", row = list(wt = 1, hp = 2))
  refused("a row and a column", others = cars[0, ])
  refused("Only `background` has \"mpg\"", others = mtcars[c(1, 4, 6)])
  refused("holds text in `row`", row = data.frame(wt = "1", hp = 2))
  refused("gave 2 columns", as.matrix)
  refused("must give numbers", function(d) factor(d$wt))
  refused("wrong length", function(d) 1)
  refused("answered NA", function(d) d$wt + NA)
  refused("no such model", function(d) stop("no such model"))
})

test_that("a background that lost levels gets the row's codes", {
  codes <- function(rows) as.integer(rows$Species)
  box <- bool_mask(codes, iris[120, 4:5], droplevels(iris[51:60, 4:5]))
  expect_equal(
    glance(shapley_values(box)), data.frame(baseline = 2, full = 3)
  )
})

test_that("a model or a function in place of a mask is pointed to one", {
  expect_refusal(shapley_values(lm(mpg ~ wt, mtcars)), "bool_mask")
  expect_refusal(shapley_values(rowSums), "bool_mask")
})

test_that("a name with a colon does not pass for two", {
  values <- shapley_values(~ `a:b` & c, order = 2)
  expect_identical(values$term, c("a:b", "c", "`a:b`:c"))
})

test_that("a mask keeps a level that is NA, and the columns of any matrix", {
  d <- data.frame(g = addNA(factor(c("a", "b", NA))), x = 1:3)
  for (i in c(1, 3)) {
    box <- bool_mask(\(rows) is.na(rows$g) + 1, d[i, ], d)
    expect_equal(glance(shapley_values(box))$baseline, 1)
  }
  plain <- unclass(table(mtcars$cyl, mtcars$gear))
  for (m in list(as.table(plain), I(plain))) {
    values <- shapley_values(bool_mask(rowSums, m[1, , drop = FALSE], m))
    expect_setequal(round(tidy(values)$estimate, 6), round(
      plain[1, ] - colMeans(plain), 6
    ))
  }
})

test_that("64-bit integers are not mixed with other numbers in a mask", {
  skip_if_not_installed("bit64")
  row <- data.frame(x = bit64::as.integer64(7e9))
  expect_refusal(bool_mask(\(d) d$x, row, data.frame(x = 1:2)), "one type")
})
