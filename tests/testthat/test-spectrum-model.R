test_that("every basis gives the spectrum of the link's truth table", {
  set.seed(1)
  grid <- all_inputs(6, paste0("x", 1:6))
  for (basis in c("and", "or", "xor", "product")) {
    own <- runif(6, 0.1, 0.9)
    terms <- c(list(1:6), replicate(8, sample(6, sample(4, 1)), FALSE))
    model <- model_of_terms(6, terms, basis, rnorm(9), own)
    for (p in list(0.5, own, runif(6, 0.1, 0.9))) {
      expect_equal(
        coef(fourier_spectrum(model, p = p)),
        defined_spectrum(predict(model, grid), p)
      )
    }
  }
})

test_that("a condition and its negation are one input", {
  set.seed(2)
  grid <- all_inputs(4)
  x <- data.frame(
    a = grid$a, b = grid$b + 0, c = factor(grid$c), d = ordered(grid$d)
  )
  y <- with(grid, 3 * (!a & !b & !c) + 2 * (a & !d) + (b & c & d) + 5 * !c)
  rows <- rep(1:16, 10)
  model <- learn_sparse(x[rows, ], y[rows], penalty = 1e-3, bases = "and")
  expect_match(tidy(model)$rule, "!a|<=|\"FALSE\"", all = FALSE)
  expect_silent(spectrum <- fourier_spectrum(model, p = 0.3))
  expect_identical(spectrum$inputs, names(x))
  expect_equal(coef(spectrum), defined_spectrum(predict(model, x), 0.3))
})

test_that("thresholds, levels and missing values give back the link", {
  data <- patients()
  data$age[1:15] <- NA
  data$smoker[10:25] <- NA
  for (encoding in list(bool_encoding(), bool_encoding(nominal = "binary"))) {
    set.seed(3)
    model <- learn_sparse(
      data[-ncol(data)], data[[ncol(data)]],
      penalty = 1e-3, encoding = encoding
    )
    spectrum <- fourier_spectrum(model, p = 0.4, positive = link_class(model))
    expect_equal(predict(spectrum, data), predict(model, data, type = "link"))
  }
})

test_that("an input that a rule holds twice is one factor", {
  for (basis in c("and", "or", "xor")) {
    model <- model_of_terms(2, list(c(1, 2, 1)), basis, 2)
    values <- predict(model, all_inputs(2, c("x1", "x2")))
    expect_equal(
      coef(fourier_spectrum(model, p = 0.3)), defined_spectrum(values, 0.3)
    )
  }
})

test_that("long parities and products are single terms at their own p", {
  terms <- list(1:300, c(2, 400))
  model <- model_of_terms(500, terms, "xor", c(4, 2))
  expect_identical(tidy(fourier_spectrum(model))$estimate, c(3.25, -2, -1))
  expect_identical(tidy(fourier_spectrum(model))$order, c(0L, 300L, 2L))
  expect_error(fourier_spectrum(model, p = 0.2), class = "boolspec_too_many")

  p <- seq(0.1, 0.9, length.out = 500)
  model <- model_of_terms(500, terms, "product", c(4, 2), p)
  model$inputs <- 500L
  expect_equal(tidy(fourier_spectrum(model, p = p))$estimate, c(4, 2, 0.25))
  constant <- model_of_terms(3, list(1), "and", 0)
  expect_identical(coef(fourier_spectrum(constant)), 0.25)
})

test_that("many rules stop at the limit of terms", {
  local_most_terms(10)
  model <- model_of_terms(6, list(1:3, 4:6), "and", 1:2)
  expect_error(fourier_spectrum(model), class = "boolspec_too_many")
})

test_that("a model of many classes needs one named", {
  model <- learn_low_degree(Species ~ ., iris, refine = FALSE)
  expect_error(fourier_spectrum(model), "positive", class = "boolspec_error")
  expect_error(
    fourier_spectrum(model, positive = "rose"), "setosa",
    class = "boolspec_error"
  )
  spectrum <- fourier_spectrum(model, positive = "virginica")
  expect_equal(
    predict(spectrum, iris), predict(model, iris, type = "link")[, "virginica"]
  )
})

test_that("a query learner's model has the spectrum of its function", {
  set.seed(1)
  f <- bool_function(~ z & `b b` | c, c("z", "unused", "b b", "c"))
  for (p in list(0.5, c(c = 0.7, z = 0.2, unused = 0.4, `b b` = 0.3))) {
    fit <- learn_km(f, p = p, epsilon = 0.001)
    truth <- coef(fourier_spectrum(f, p = p))
    expect_equal(coef(fourier_spectrum(fit, p = p)), truth, tolerance = 1e-4)
    expect_equal(
      coef(fourier_spectrum(fit, p = p, positive = FALSE)), truth,
      tolerance = 1e-4
    )
    expect_equal(influences(fit), influences(f), tolerance = 1e-4)
    expect_equal(spectral_norm(fit, p = p), sum(abs(truth)), tolerance = 1e-4)
  }
  fit$inputs <- rev(fit$inputs)
  expect_error(fourier_spectrum(fit), "inputs", class = "boolspec_error")
})

test_that("a wide function's model keeps its inputs as a count", {
  set.seed(1)
  fit <- learn_sieve(bool_function(~ x900 & !x7, 2000))
  expect_lt(object.size(fit), 2e4)
  expect_identical(which(influences(fit) > 0), c(x7 = 7L, x900 = 900L))
  x <- matrix(stats::runif(2e4) < 0.5, 10)
  expect_equal(
    predict(fourier_spectrum(fit), x), -predict(fit, x, type = "link")
  )
})

test_that("a model's spectrum states its scale and its sign", {
  set.seed(1)
  notes <- function(...) fourier_spectrum(...)$notes
  expect_match(notes(learn_sieve(~a)), "log-odds.*higher for \"FALSE\"")
  expect_identical(
    notes(learn_km(~a), positive = FALSE),
    "Values: the model's link, signed to be higher for \"FALSE\"."
  )
  expect_error(
    notes(learn_km(~a), positive = "yes"), "positive",
    class = "boolspec_error"
  )
})

test_that("a ramp is one more input, and a plain number is refused", {
  withr::local_seed(1)
  for (missing in c(0, 0.1)) {
    d <- coded_data(60, missing)
    model <- model_of(graded_rules(d, coded_encoding), d)
    spectrum <- suppressMessages(fourier_spectrum(model, p = 0.3))
    expect_true(any(startsWith(spectrum$inputs, "ramp(")))
    expect_equal(predict(spectrum, d), predict(model, d))
  }
  for (keep in c(~wt, ~ ramp(wt, 2, 4):ramp(wt, 4, 2))) {
    model <- model_of(kept_in(keep, mtcars)$rules, mtcars)
    expect_refusal(fourier_spectrum(model), "no spectrum.*wt")
  }
})

test_that("a negated set of levels with missing values keeps its meaning", {
  d <- data.frame(size = ordered(c(1:3, NA)))
  model <- model_of(new_rule_set(bool_encoder(d), "and", 1, -1), d, 1)
  expect_equal(predict(fourier_spectrum(model), d), predict(model, d))
  model$rules$columns$levels <- list(NULL)
  expect_equal(predict(fourier_spectrum(model), d), predict(model, d))
})

test_that("either way of naming one of two levels gives one spectrum", {
  for (as_type in list(identity, factor, ordered)) {
    d <- data.frame(b = as_type(rep(c("no", "yes"), 20)), y = c(0, 2.5))
    keeps <- c(~ I(b == "yes"), ~ I(b != "no"), ~ I(b == "no"), ~ I(b != "yes"))
    for (keep in keeps) {
      model <- learn_sparse(y ~ b, d, keep = keep, max_rules = 0)
      expect_equal(tidy(shapley_values(model))$estimate, 2.5)
    }
  }
})

test_that("a spectrum prints a level with a colon as it is", {
  d <- data.frame(q = c("Q: no", "Q: yes", "none"), y = rep(c(0, 2.5, 0), 9))
  model <- learn_sparse(y ~ q, d, keep = ~ I(q == "Q: yes"), max_rules = 0)
  expect_output(print(fourier_spectrum(model)), "Q: yes", fixed = TRUE)
})
