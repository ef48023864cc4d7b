test_that("all four indices of functions and spectra equal their definitions", {
  withr::local_seed(1)
  for (width in c(3, 4, 7)) {
    inputs <- paste0("x", seq_len(width))
    p <- runif(width, 0.1, 0.9)
    for (values in list(rnorm(2^width), runif(2^width) < 0.5)) {
      expect_indices(values, values, inputs)
      expect_indices(fourier_spectrum(values, p = p), values, inputs)
      # A threshold that drops nothing gives a list of terms.
      for (chances in list(0.5, p, replace(p, 1:2, 0.5))) {
        terms <- fourier_spectrum(values, p = chances, threshold = 1e-13)
        expect_indices(terms, values, inputs)
      }
    }
  }
  expect_identical(nrow(shapley_values(rnorm(16), order = Inf)), 15L)
})

test_that("formulas, trees and black boxes count TRUE as 1", {
  inputs <- c("d", "unused", "a", "c", "b")
  rows <- logical_grid(inputs)
  formulas <- list(
    ~ a & !b & c, ~ !a | b | d, ~ parity(a, !b, c, d), ~ a & !a, ~ !c, ~TRUE,
    ~ a & b | xor(c, !d)
  )
  for (formula in formulas) {
    f <- bool_function(formula, inputs)
    values <- predict(f, rows)
    expect_indices(f, values, inputs)
    box <- bool_function(function(x) predict(f, x), inputs)
    expect_indices(box, values, inputs, order = 2)
    expect_indices(box, values, inputs, p = 0.3, order = 2)
  }
  tree <- bool_function(bool_tree(~a, ~ b & c, ~ !d), inputs)
  expect_indices(tree, predict(tree, rows), inputs)
  expect_identical(nrow(shapley_values(3, order = 2)), 0L)
})

test_that("the Security Council has its known values", {
  passes <- function(x) rowSums(x) >= 9 & rowSums(x[, 1:5]) == 5
  values <- shapley_values(bool_function(passes, 15))
  expect_equal(values$estimate, rep(c(421, 4) / 2145, c(5, 10)))
})

test_that("long gates and wide models need no table", {
  inputs <- paste0("x", 1:1000)
  long <- as.formula(paste("~", paste(inputs[1:300], collapse = " & ")))
  values <- shapley_values(bool_function(long, inputs), order = 2)
  expected <- rep(c(1 / 300, 0, 1 / 299), c(300, 700, choose(300, 2)))
  expect_equal(values$estimate, expected)
  expect_error(shapley_values(long, order = 5), class = "boolspec_too_many")

  withr::local_seed(1)
  model <- learn_km(bool_function(~ x7 & (x500 | x1000), inputs))
  expected <- replace(double(1000), c(7, 500, 1000), c(4, 1, 1) / 6)
  expect_equal(shapley_values(model)$estimate, expected)
  expect_equal(shapley_values(fourier_spectrum(model))$estimate, expected)
  expect_error(shapley_values(bool_comparison(40)), "learn_surrogate")
})

test_that("a model of any basis has the indices of its link", {
  withr::local_seed(1)
  inputs <- letters[1:5]
  rows <- logical_grid(inputs)
  y <- rnorm(32)
  bases <- list(
    "and", "or", "xor", "at_least", list(one = function(true, of) true == 1)
  )
  for (basis in bases) {
    model <- learn_largest(
      rows, y,
      top = 12, bases = basis, max_order = 4, refine = FALSE
    )
    expect_indices(model, predict(model, rows), inputs)
  }
  f <- bool_function(y, inputs)
  model <- learn_km(f, p = c(0.3, 0.5, 0.6, 0.5, 0.4), epsilon = 0.01)
  expect_indices(model, predict(model, rows), inputs)
})

test_that("values rise towards the positive class, or the one named", {
  withr::local_seed(1)
  inputs <- letters[1:3]
  rows <- logical_grid(inputs)
  truth <- with(rows, a & !b | c)
  for (y in list(truth, truth + 0, factor(truth), 2 * truth - 1)) {
    values <- if (is.numeric(y)) y else truth
    expect_indices(rows, values, inputs, y)
    model <- learn_low_degree(rows, y, max_order = 3, refine = FALSE)
    expect_indices(model, values, inputs)
    expect_indices(fourier_spectrum(model), values, inputs)
  }
  many <- rows[rep(1:8, 30), ]
  model <- learn_sparse(many, rep(truth, 30), groups = 1:240)
  link <- predict(model, rows, type = "link")
  expect_indices(model, link, inputs)
  expect_indices(fourier_spectrum(model, p = 0.3), link, inputs)
  expect_indices(model, -link, inputs, positive = FALSE)

  classes <- learn_largest(rows, rep_len(c("u", "v", "w"), 8), refine = FALSE)
  expect_error(shapley_values(classes), "positive")
  link <- predict(classes, rows, type = "link")[, "v"]
  expect_indices(classes, link, inputs, positive = "v")
})

test_that("what has no Shapley values is refused", {
  withr::local_seed(1)
  refused <- function(code, text) {
    expect_error(code, text, class = "boolspec_error")
  }
  refused(shapley_values(fourier_spectrum(rnorm(8), threshold = 0.3)), "only")
  x <- matrix(runif(200) < 0.5, 20)
  refused(shapley_values(x, rnorm(20), estimate = TRUE), "estimated")
  refused(shapley_values(learn_sparse(mpg ~ wt, mtcars)), "bool_mask")
  line <- learn_sparse(mpg ~ 1, mtcars, keep = ~wt, max_rules = 0)
  refused(shapley_values(line), "bool_mask")
  refused(shapley_values(y ~ g, data.frame(g = gl(4, 1), y = 1:4)), "bool_mask")
  spectrum <- fourier_spectrum(~ a & b)
  refused(shapley_values(spectrum, p = 0.2), "no argument")
  spectrum["payoff"] <- list(NULL)
  refused(shapley_values(spectrum), "0.1.0")
  refused(shapley_values(), "needed")
  refused(shapley_values(~a, order = 0), "order")
  refused(shapley_values(~a, index = "owen"), "index")
})

test_that("the values print, tidy and plot", {
  values <- shapley_values(~ `a b` & (größe | !c), order = 2)
  expect_output(print(values), "From 0.000 with no input true to 1.000")
  expect_output(print(values, n = 1), "and 2 more")
  expect_identical(tidy(values), data.frame(
    term = values$term, order = rep(1:2, each = 3), estimate = values$estimate
  ))
  expect_identical(class(values[1:2, ]), "data.frame")
  expect_legible_at_any_size(values)
  expect_identical(nrow(drawn(plot(values, n = 2), 7, 7)$value), 4L)
  expect_output(print(shapley_values(1)), "0 inputs")
  values$estimate[[1]] <- NA
  expect_error(print(values), "damaged")
})

test_that("classes that are only named -1 and 1 count as 0 and 1", {
  d <- expand.grid(a = c(FALSE, TRUE), b = c(FALSE, TRUE))[rep(1:4, 5), ]
  d$y <- factor(ifelse(d$a & d$b, 1, -1))
  values <- tidy(shapley_values(learn_low_degree(y ~ ., d)))
  expect_equal(values$estimate, c(0.5, 0.5), tolerance = 0.01)
})
