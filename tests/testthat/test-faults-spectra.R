test_that("an uneven table has the spectrum of its cell means", {
  d <- npk[-1, ]
  means <- as.vector(tapply(d$yield, d[c("N", "P", "K")], mean))
  for (method in c("fast", "recursive")) {
    spectrum <- fourier_spectrum(yield ~ N + P + K, d, method = method)
    expect_equal(coef(spectrum), walsh(means) / 8)
  }
  expect_equal(coef(spectrum)[[2]], -2.75, tolerance = 0.01)
})

test_that("an incomplete table's spectrum must be asked for, and has no sums", {
  withr::local_seed(1)
  x <- matrix(runif(13000) < 0.5, 1000)
  expect_refusal(fourier_spectrum(x, x[, 1]), "lacks [0-9,]+ of the 8,192")
  expect_refusal(influences(x, x[, 1] + 10), "estimate")
  majority <- rowSums(all_inputs(9)) > 4
  partial <- list(
    estimated_spectrum(x, x[, 1] + 10),
    fourier_spectrum(majority, threshold = 0.1)
  )
  for (spectrum in partial) {
    expect_refusal(influences(spectrum), "influence")
    expect_refusal(spectral_norm(spectrum), "norm")
    expect_refusal(noise_stability(spectrum, 0.5), "stability")
    expect_refusal(summary(spectrum), "shares")
    expect_refusal(plot(spectrum, type = "orders"), "shares")
    expect_false(any(grepl("share", capture.output(print(spectrum)))))
  }
})

test_that("a model's influences need one yes/no input a column", {
  withr::local_seed(1)
  d <- data.frame(x = runif(200), z = runif(200) < 0.5)
  d$y <- 5 * d$x + 2 * d$z
  for (ramps in c(TRUE, FALSE)) {
    model <- learn_sparse(y ~ x + z, d, ramps = ramps)
    expect_refusal(influences(model), "column_importance")
    expect_refusal(noise_stability(fourier_spectrum(model), 0), "\"x\"")
  }
  model <- learn_low_degree(y ~ I(x > 0.3) + I(x > 0.6), d)
  expect_refusal(influences(model), "column_importance")
})

test_that("a column's importance is not split by its number of levels", {
  withr::local_seed(1)
  d <- data.frame(g = sample(letters[1:20], 400, TRUE), b = runif(400) < 0.5)
  model <- learn_sparse(d, (d$g < "k") + 1.5 * d$b)
  expect_identical(column_importance(model)$column, c("b", "g"))
  expect_equal(column_importance(model)$importance[[1]], 0.6, tolerance = 0.05)
})

test_that("a model's spectrum has the signs of what it learned", {
  withr::local_seed(1)
  f <- bool_function(~ a & b)
  expect_equal(
    coef(fourier_spectrum(learn_km(f))), coef(fourier_spectrum(f)),
    tolerance = 1e-4
  )
  x <- all_inputs(2)[rep(1:4, 10), ]
  and <- x$a & x$b
  for (y in list(and, and + 0, 1 - 2 * and, factor(and + 0))) {
    learned <- fourier_spectrum(learn_low_degree(x, y, refine = FALSE))
    expect_identical(
      sign(coef(learned)[-1]), sign(coef(fourier_spectrum(x, y))[-1])
    )
  }
})

test_that("no sample certifies a function of unbounded numbers", {
  withr::local_seed(1)
  spike <- function(x) x[, 1] + 1000 * (rowSums(x[, 2:15, drop = FALSE]) == 14)
  expect_warning(
    fit <- learn_km(bool_function(spike, 15)), "rare",
    class = "boolspec_inexact"
  )
  expect_false(glance(fit)$exact)
  expect_gt(glance(fit)$error, 0.9)
  expect_false(glance(learn_km(bool_function(spike, 40)))$exact)
  expect_true(glance(learn_km(c(1, 2, 3, 9), p = c(0.3, 0.6)))$exact)
})

test_that("a spent budget leaves what its queries allow", {
  withr::local_seed(1)
  linear <- bool_function(function(q) drop(q %*% 1:30), 30)
  x <- matrix(runif(3000) < 0.5, 100)
  fit <- learn_km(linear, max_queries = 1e4)
  expect_equal(predict(fit, x), drop(x %*% 1:30), tolerance = 1e-4)
  fit <- suppressWarnings(learn_km(linear, max_queries = 1000))
  expect_lt(glance(fit)$error, 0.15)
  expect_lte(glance(fit)$queries, 1000)
})

test_that("the scale of the weights or the outcome changes no rule", {
  withr::local_seed(1)
  d <- data.frame(a = runif(100), b = runif(100))
  y <- 1 + (d$a > 0.5) + (d$b > 0.8)
  w <- rep(c(1, 1.5), 50)
  for (fit in list(find_correlated, learn_sparse, learn_low_degree)) {
    rules <- function(...) {
      sort(tidy(withr::with_seed(1, fit(d, ...)))$rule)
    }
    expect_identical(rules(y, weights = rep(1e300, 100)), rules(y))
    expect_identical(rules(y, weights = w * 2^1022), rules(y, weights = w))
    expect_identical(rules(y * 2^1022), rules(y))
    expect_identical(rules(y * 2^-900), rules(y))
    expect_refusal(rules(y * 2^-1074), "1e-300")
    expect_refusal(rules((y - 2) * 1.7e308), "range")
  }
})

test_that("a decimal comma gives no warning, and leaves rules as R", {
  withr::local_seed(1)
  objects <- function() {
    list(
      find_correlated(mpg ~ wt + qsec, mtcars), bool_encoder(iris),
      learn_sparse(mpg ~ wt + qsec, mtcars), fourier_spectrum(~ a & b, p = 0.3),
      cross_validate(am ~ wt, mtcars, learner = learn_low_degree, folds = 2)
    )
  }
  expected <- tidy(find_correlated(mpg ~ wt + qsec, mtcars))$rule
  withr::local_options(OutDec = ",")
  expect_silent(made <- objects())
  expect_silent(capture.output(print(made)))
  expect_identical(tidy(made[[1]])$rule, expected)
  expect_refusal(bool_encoding(cuts = 0), "1,000,000")
})

test_that("tables with list columns can be written as CSV", {
  d <- data.frame(
    `a,"b` = 1:40 / 7, g = c("x,y", "it's", "\"q\"", "new\nline"),
    check.names = FALSE
  )
  found <- find_correlated(d, d[[1]] > 2 & d$g != "x,y")
  path <- withr::local_tempfile()
  tables <- list(
    as.data.frame(threshold_circuit(~ a & b)), rule_conditions(found),
    tidy(found), tidy(found)[2:3, ]
  )
  for (table in tables) {
    utils::write.csv(table, path, row.names = FALSE)
    read <- utils::read.csv(path)
    expect_identical(dim(read), dim(table))
    expect_named(read, names(table))
  }
  expect_type(table$columns, "list")
  joined <- vapply(table$columns, paste, "", collapse = "|")
  expect_identical(read$columns, joined)
})

test_that("a misspelt role is named, and not evaluated", {
  expect_refusal(cross_validate(am ~ wt, mtcars, group = cyl), "groups")
})

test_that("conditions that cannot fit in memory are refused at once", {
  d <- data.frame(a = TRUE, long = 1:1e5 / 7)
  many <- bool_encoding(cuts = 1e6)
  expect_refusal(find_correlated(d, d$long > 9, encoding = many), "long.*cuts")
  encoder <- bool_encoder(d[1:43000, ], encoding = many)
  expect_refusal(predict(encoder, d), "long.*parts")
})

test_that("a search of many classes prints on a page", {
  withr::local_seed(1)
  y <- factor(rep(1:100, 4))
  found <- find_correlated(data.frame(a = runif(400)), y, max_order = 1)
  expect_lt(length(capture.output(print(found))), 70)
  expect_gt(length(capture.output(print(found, n = Inf))), 400)
})

test_that("a worker stops once the call that it works for has ended", {
  lease <- withr::local_tempfile(lines = "")
  session <- list(version = getNamespaceVersion("boolspec"), lease = lease)
  task <- function(part, job) learn_sparse(am ~ wt, mtcars)
  expect_s3_class(run_on_worker(1, task, NULL, session), "basis_model")
  unlink(lease)
  expect_match(conditionMessage(run_on_worker(1, task, NULL, session)), "ended")
  withr::with_options(list(boolspec.lease = lease), {
    expect_refusal(find_correlated(am ~ wt, mtcars, permutations = 3), "ended")
    expect_refusal(run_some_folds(list(1), NULL), "ended")
  })
  # From another machine, the folder cannot be seen.
  session$lease <- file.path(lease, "elsewhere")
  expect_s3_class(run_on_worker(1, task, NULL, session), "basis_model")
})

test_that("without room for a thread's stack, one thread does the work", {
  skip_on_cran()
  skip_if(Sys.info()[["sysname"]] != "Linux")
  skip_if(nzchar(Sys.getenv("LD_PRELOAD")), "A sanitizer needs all addresses.")
  code <- "cat(boolspec::walsh(rep(1, 2^18))[1])"
  command <- paste(
    "ulimit -v 4000000; OMP_STACKSIZE=8G OPENBLAS_NUM_THREADS=1",
    shQuote(file.path(R.home("bin"), "Rscript")), "-e", shQuote(code)
  )
  expect_identical(system(command, intern = TRUE), "262144")
})

test_that("a saved recipe works where boolspec is not yet loaded", {
  skip_on_cran()
  skip_if_not_installed("recipes")
  step <- step_basis_rules(recipes::recipe(mpg ~ wt, mtcars), wt, top = 1)
  step$steps[[1]]$terms <- NULL
  path <- withr::local_tempfile()
  saveRDS(step$steps[[1]], path)
  code <- "x <- readRDS(commandArgs(TRUE)); cat(isNamespaceLoaded('boolspec'))"
  rscript <- file.path(R.home("bin"), "Rscript")
  loaded <- system2(rscript, c("-e", shQuote(code), shQuote(path)), TRUE)
  expect_identical(loaded, "TRUE")
})
