test_that("the folds hold out all of the weight, once", {
  for (weights in list(NULL, rep(c(1, 7), 16), seq(0.5, 2, length.out = 32))) {
    input <- read_data(am ~ wt, mtcars, weights = weights)
    weights <- weights %||% rep(1, 32)
    folds <- held_out_weights(input, weights)
    expect_length(folds, 4)
    expect_equal(Reduce(`+`, folds), weights)
  }
})

test_that("a table of counts is learned as well as its rows are", {
  set.seed(1)
  fit <- learn_sparse(Survived ~ ., as.data.frame(Titanic), counts = Freq)
  expect_gt(fit$fit$validation[["accuracy"]], 0.77)
})

test_that("rules that help only together are kept", {
  x <- expand.grid(rep(list(c(FALSE, TRUE)), 6))[rep(1:64, 6), ]
  y <- rowSums(x) == 2
  set.seed(1)
  expect_identical(predict(learn_sparse(x, y), x) == "TRUE", unname(y))
})

test_that("a search that stops only in a fold or a cover is reported", {
  package <- asNamespace("boolspec")
  x <- expand.grid(rep(list(c(FALSE, TRUE)), 5))[rep(1:32, 6), ]
  y <- x[[1]] & x[[2]] | x[[3]] & x[[4]]
  # Gives one node to the calls of `name` whose arguments pass `is_starved`.
  expect_reported <- function(name, is_starved) {
    original <- package[[name]]
    starved <- function(problem, ...) {
      if (is_starved(...)) problem$control$max_nodes <- 1
      original(problem, ...)
    }
    rlang::env_binding_unlock(package, name)
    rlang::local_bindings(!!name := starved, .env = package)
    set.seed(1)
    expect_warning(
      fit <- learn_sparse(x, y), "max_nodes",
      class = "boolspec_inexact"
    )
    expect_false(glance(fit)$exact)
  }
  expect_reported("sparse_path", \(penalties, held = NULL, ...) !is.null(held))
  expect_reported("purest_rule", \(...) TRUE)
})
