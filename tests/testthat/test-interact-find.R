test_that("tests equal glm() and lm(), with empty and separated cells", {
  set.seed(1)
  for (rows in c(40, 150)) {
    x <- random_variants(rows, 8)
    # One level of the first variant, and one cell, have a single class.
    ill <- (runif(rows) < 0.3 | x[, 1] %in% 2) & !(x[, 2] + x[, 3]) %in% 0
    for (y in list(ill, rnorm(rows) + ill)) {
      expect_reference(find_interacting(x, y), x, y)
      expect_reference(find_interacting(x, y, order = 3, top = 10), x, y)
    }
  }
})

test_that("only sets without a spare cell are untested in thick data", {
  set.seed(2)
  x <- cbind(random_variants(600, 8, 0.2), rare = c(1, rep(0, 599)), same = 1)
  y <- runif(600) < 0.5
  found <- find_interacting(x, y)
  expect_equal(glance(found)[1:3], list2DF(list(
    exact = TRUE, tests = 28, untested = 17
  )))
  expect_equal(tidy(found)$p_adjusted, pmin(28 * tidy(found)$p_value, 1))
})

test_that("several classes get the multinomial test, or one the binomial", {
  set.seed(3)
  x <- random_variants(400, 8, 0.3, 0)
  y <- factor(sample(c("a", "b", "c"), 400, TRUE))
  table <- tidy(find_interacting(x, y, top = 3))
  for (i in 1:3) {
    set <- table$columns[[i]]
    fit <- loglin(
      table(x[, set[[1]]], x[, set[[2]]], y), list(1:2, 2:3, c(1, 3)),
      eps = 1e-9, iter = 1000, print = FALSE
    )
    expect_equal(c(table$statistic[[i]], table$df[[i]]), c(fit$lrt, fit$df))
  }
  expect_reference(find_interacting(x, y, positive = "b", top = 3), x, y == "b")
})

test_that("any table is read as factors, and its rules are true R", {
  set.seed(4)
  d <- data.frame(
    `a b` = sample(letters[1:7], 900, TRUE), flag = runif(900) < 0.4,
    amount = runif(900), few = sample(c(0.5, 2, 7, 9), 900, TRUE),
    grade = ordered(sample(c("x", "v", "u", NA), 900, TRUE), letters[24:21]),
    day = as.Date("2020-01-01") + sample(0:2, 900, TRUE), check.names = FALSE
  )
  planted <- d$`a b` %in% c("b", "e", "f") & d$flag
  y <- rnorm(900) + 2 * planted
  found <- find_interacting(d, y)
  holds <- vapply(tidy(found)$rule, function(rule) {
    eval(str2lang(rule), d) %in% TRUE
  }, logical(900), USE.NAMES = FALSE)
  expect_equal(holds[, 1], planted)
  expect_equal(holds, rules_evaluate(found$rules, d, "false"))

  cells <- Find(\(one) "amount" %in% names(one$labels), found$cells)
  cuts <- as.double(sub("^[<=>]+", "", cells$labels$amount[-2]))
  d$amount <- cut(d$amount, c(0, cuts, 1))
  expect_equal(as.vector(table(d$amount)), rep(300, 3))
  expect_reference(found, d, y)
})

test_that("the encoding gives cuts and special codes", {
  set.seed(5)
  d <- data.frame(a = replace(runif(300), 1:30, -9), b = runif(300))
  y <- rnorm(300)
  encoding <-
    bool_encoding(cuts = list(a = 0.5, b = 0.2), special = list(a = -9))
  made <- data.frame(a = ifelse(d$a < 0, NA, d$a > 0.5), b = d$b > 0.2)
  expect_reference(find_interacting(d, y, encoding = encoding), made, y)
  halves <- find_interacting(d, y, encoding = bool_encoding(cuts = 1))
  expect_equal(tidy(halves)$df, 1)
})

test_that("sparse matrices, genotypes and counts give what plain rows give", {
  skip_if_not_installed("Matrix")
  set.seed(6)
  x <- random_variants(200, 12)
  counts <- sample(0:5, 200, TRUE)
  rows <- rep(1:200, counts)
  for (y in list(runif(200) < 0.4, rnorm(200))) {
    expect_equal(
      tidy(find_interacting(Matrix::Matrix(x, sparse = TRUE), y)),
      tidy(find_interacting(x, y))
    )
    expect_equal(
      tidy(find_interacting(x, y, counts = counts, top = 5)),
      tidy(find_interacting(x[rows, ], y[rows], top = 5))
    )
  }
  path <- system.file("extdata", "study.bed", package = "boolspec")
  genotypes <- read_genotypes(path)[, 1:40]
  y <- replace(genotypes$people$phenotype, 3, NA)
  expect_equal(
    suppressMessages(tidy(find_interacting(genotypes, y, top = 5))),
    tidy(find_interacting(as.matrix(genotypes)[-3, ], y[-3], top = 5))
  )
})

test_that("a screen equals the regressions with covariates, and says so", {
  set.seed(7)
  d <- data.frame(random_variants(200, 6), age = runif(200), site = gl(2, 100))
  for (y in list(runif(200) < d$age, rnorm(200) + d$age)) {
    found <- find_interacting(d, y, adjust = ~ I(age) + site)
    expect_reference(found, d, y, cbind(d$age, d$site == 2))
  }
  expect_false(glance(found)$exact)
  expect_output(print(found), "screen")
})

test_that("a strong main effect earns nothing, and no p-value ties at 0", {
  set.seed(8)
  x <- random_variants(5000, 9, 0.3, 0)
  y <- 40 * x[, 1] + rnorm(5000, sd = 0.1) +
    5 * xor(x[, 2] > 0, x[, 3] > 0) + 8 * (x[, 4] == 1 & x[, 5] > 0)
  table <- tidy(find_interacting(x[, -1], y - 40 * x[, 1], top = 2))
  expect_equal(table$p_value[[1]], 0)
  expect_equal(table$rule[[1]], "v4 == 1 & v5 > 0")
  expect_equal(table$rule[[2]], "parity(v2 > 0, v3 > 0)")
  expect_false("v1" %in% unlist(tidy(find_interacting(x, y, top = 2))$columns))
})

test_that("an outlier in a thin cell is no finding, and an effect there is", {
  set.seed(9)
  d <- expand.grid(a = 0:1, b = 0:1)[rep(1:4, c(350, 50, 92, 8)), ]
  y <- rnorm(500)
  outlier <- replace(y, 500, 15)
  expect_lt(reference_test(d, outlier)[[3]], 1e-3)
  expect_equal(glance(find_interacting(d, outlier))$untested, 1)
  expect_lt(tidy(find_interacting(d, y + 3 * (d$a & d$b)))$p_value, 1e-8)
})

test_that("a finding that only thin cells give is left out by name", {
  d <- expand.grid(a = 0:1, b = 0:1, y = 0:1)
  d$n <- c(50, 50, 50, 0, 50, 50, 50, 4)
  rows <- d[rep(1:8, d$n), ]
  expect_lt(reference_test(rows[1:2], rows$y == 1)[[3]], 0.05)
  found <- find_interacting(y ~ a + b, d, counts = n)
  expect_equal(nrow(tidy(found)), 0)
  expect_equal(glance(found)$untested, 1)
  expect_output(print(found), "a:b")
})

test_that("a causal pair with no main effects is first", {
  found <- find_interacting(class ~ ., epistatic_study())
  expect_setequal(tidy(found)$columns[[1]], c("P1", "P2"))
})

test_that("a large cell without cases is a finding", {
  d <- expand.grid(a = 0:1, b = 0:1, y = 0:1)
  d$n <- c(5000, 5000, 5000, 200, 250, 250, 250, 0)
  # Among 190 pairs the score test, at p = 0.002, would not confirm it.
  set.seed(10)
  rows <- d[rep(1:8, d$n), ]
  x <- data.frame(rows[1:2], matrix(runif(18 * nrow(rows)) < 0.5, ncol = 18))
  best <- tidy(find_interacting(x, rows$y == 1, top = 1))
  expect_equal(best$columns[[1]], c("a", "b"))
})

test_that("outliers elsewhere do not hide the shift of a small cell", {
  set.seed(11)
  d <- expand.grid(a = 0:1, b = 0:1)[rep(1:4, c(1600, 190, 190, 20)), ]
  y <- rlnorm(2000) + 6 * (d$a & d$b)
  y[1:2] <- 80
  expect_lt(tidy(find_interacting(d, y))$p_value, 1e-8)
})

test_that("a law without noise is found, in thin cells too", {
  set.seed(12)
  x <- matrix(rbinom(600 * 10, 2, 0.05), 600)
  odd <- xor(x[, 1] > 0, x[, 2] > 0)
  for (y in list(odd, 2.5 * odd + x[, 1])) {
    best <- tidy(find_interacting(x, y, top = 1))
    expect_equal(best$columns[[1]], c("V1", "V2"))
    expect_lt(best$p_adjusted, 1e-4)
  }
})

test_that("the causal pair of a GAMETES study is first", {
  d <- read_shared("data/open/gametes_2way_h04.csv")
  found <- find_interacting(d[-ncol(d)], d[[ncol(d)]])
  expect_setequal(tidy(found)$columns[[1]], c("P1", "P2"))
})

test_that("what would spoil the tests is refused by name", {
  d <- data.frame(a = rep(0:1, 200), b = rep(0:1, each = 200))
  y <- rep(c(0, 1, 1, 1, 0), 80)
  refused <- function(pattern, x = d, ...) {
    expect_error(find_interacting(x, y, ...), pattern, class = "boolspec_error")
  }
  refused("counts = w", weights = 1:400)
  refused("independent", groups = rep(1:200, 2))
  refused("1,000,000,000", counts = rep(1e7, 400))
  refused("entropy", encoding = bool_encoding("entropy"))
  refused("max_seconds", control = search_control(max_nodes = 5))
  refused("engine", control = search_control("depth_first"))
  refused("nominal", encoding = bool_encoding(nominal = "binary"))
  refused("max_memory", control = search_control(max_memory = 100))
  refused("need 3", order = 3)
  refused("order", order = 4)
  refused("clump", clump = 2)
  refused("limit is 300", x = cbind(d, u = gl(200, 2), v = gl(200, 1, 400)))
})

test_that("sex does not pass for an interaction on X", {
  set.seed(13)
  x <- random_counts(600, 6, missing = 0)
  male <- rep(c(TRUE, TRUE, FALSE), 200)
  x[male, 4:6] <- 2L * rbinom(1200, 1, 0.5)
  g <- as_packed(x, phenotype = rnorm(600) + 3 * male)
  y <- g$people$phenotype
  expect_lt(reference_test(x[, 4:5], y)[[3]], 1e-3)
  g$variants$chromosome[4:6] <- c("X", "23", "chrX")
  expect_message(found <- find_interacting(g), "3 variants on X")
  expect_equal(tidy(found), tidy(find_interacting(g[, 1:3])))
  expect_message(find_interacting(g, adjust = ~sex), "3 variants on X")
  expect_refusal(find_interacting(g[, 4:6]), "each sex")
  on_x <- snp_matrix(x[, 4:6], "notInstalled")
  attr(on_x, "diploid") <- !male
  expect_refusal(find_interacting(on_x, y), "each sex")

  expect_equal(glance(find_interacting(g[!male, ]))$tests, 15)
  women <- suppressMessages(find_interacting(g, replace(y, male, NA)))
  expect_equal(glance(women)$tests, 15)
  expect_reference(find_interacting(g[, 4:6], adjust = ~sex), x, y, cbind(male))
  g$people$sex[] <- NA
  expect_message(find_interacting(g[!male, ]), "unknown")
})

test_that("with thick cells the list is that of brute force", {
  set.seed(14)
  sets <- combn(6, 2, simplify = FALSE)
  for (effect in c(seq(0.3, 0.8, 0.025), 1, 2, 5)) {
    x <- random_variants(800, 6, rarest = 0.48)
    planted <- effect * (x[, 1] %in% 1:2 & x[, 2] %in% 1)
    ill <- runif(800) < plogis(2 * pmin(planted, 0.7) - 0.5)
    for (y in list(rnorm(800) + planted, ill)) {
      p <- vapply(sets, \(set) reference_test(x[, set], y)[[3]], 0)
      expect_equal(tidy(find_interacting(x, y))$p_value, sort(p))
    }
  }
})

test_that("a finding in thick cells is not lost by a hair", {
  d <- expand.grid(a = 0:1, b = 0:1, y = 0:1)
  d$n <- c(300, 300, 300, 30, 300, 300, 300, 30)
  rows <- d[rep(1:8, d$n), ]
  noise <- ave(double(nrow(rows)), rows$a, rows$b, FUN = function(x) {
    qnorm(ppoints(length(x)))
  })
  y <- noise * (1 + 0.1 * rows$a) + 0.31 * (rows$a & rows$b)
  expect_reference(find_interacting(rows[1:2], y), rows, y)
  expect_lt(reference_test(rows[1:2], y)[[3]], 0.05)
})
