test_that("the partial search equals brute force, by every path", {
  withr::local_seed(110)
  for (i in 1:25) {
    problem <- confounded_problem(one_of(127, 128, 200))
    site <- problem$site
    age <- problem$age
    form <- one_of(
      c(~site, ~site), c(~ site + I(age), ~ site + age),
      c(~ age + site, ~ splines::ns(age, 4) + site)
    )
    settings <- random_settings()
    settings$score <- NULL
    settings$min_support <- one_of(0, 0.05, 0.3)
    expected <- brute_partial(
      problem, settings, stats::model.matrix(form[[2]]), is.logical(problem$y)
    )
    for (kernel in sample(kernel_levels, 2)) {
      withr::local_options(boolspec.kernel = kernel)
      paths <- c(random_paths(), threads = one_of(1, 2))
      found <- found_table(search_problem(
        problem[c("x", "y", "weights")], c(settings, adjust = form[[1]]),
        do.call(forced_control, paths)
      ))
      shown <- c("rule", "score", "support", "gain")
      expect_equal(
        as.list(found[shown]), as.list(expected[shown]),
        tolerance = 1e-6
      )
    }
  }
})

test_that("the score is that of lm() and of Rao's test", {
  data <- infert
  found <- find_correlated(case ~ induced + spontaneous, data, adjust = ~age)
  data$rule <- predict(found, data)[, 1]
  base <- stats::glm(
    case ~ splines::ns(age, 4), "binomial", data,
    control = list(epsilon = 1e-14)
  )
  rao <- stats::anova(base, stats::update(base, ~ . + rule), test = "Rao")$Rao
  expect_equal(tidy(found)$score[[1]]^2 * 248, rao[[2]], tolerance = 1e-6)

  found <- find_correlated(mpg ~ hp + qsec, mtcars, adjust = ~ I(wt))
  fit <- stats::lm(mpg ~ wt + predict(found, mtcars)[, 1], mtcars)
  t <- stats::coef(summary(fit))[3, 3]
  expect_equal(tidy(found)$score[[1]], t / sqrt(t^2 + 29))
  expect_identical(
    tidy(find_correlated(mpg ~ ., mtcars, score = "partial")),
    tidy(find_correlated(mpg ~ ., mtcars))
  )
})

test_that("a wide search misses no pair, and a stopped one has a true bound", {
  withr::local_seed(111)
  z <- stats::rnorm(300)
  x <- coin_flips(300, 70, stats::plogis(outer(z, seq(0, 20, length.out = 70))))
  y <- z + stats::rnorm(300)
  search <- function(..., control = search_control()) {
    find_correlated(x, y, ..., adjust = ~z, redundant = TRUE, control = control)
  }
  pairs <- utils::combn(70, 2)
  scores <- reference_partial(
    t(xor(x[, pairs[1, ]], x[, pairs[2, ]])), y, cbind(1, splines::ns(z, 4)),
    rep(1, 300), FALSE
  )
  found <- search(bases = "xor", min_order = 2, max_order = 2, min_support = 0)
  expect_equal(abs(tidy(found)$score), sort(abs(unname(scores)), TRUE)[1:10])
  best <- tidy(search(bases = "and"))
  for (method in 1:2) {
    stopped <- quietly_inexact(
      search(bases = "and", control = forced_control(method, max_nodes = 100))
    )
    missed <- !best$rule %in% tidy(stopped)$rule
    expect_gte(glance(stopped)$bound, max(abs(best$score[missed])))
  }
})

test_that("counts give the spline and the scores of the repeated rows", {
  withr::local_seed(112)
  counts <- sample(4, 32, TRUE)
  repeated <- mtcars[rep(1:32, counts), ]
  for (formula in c(mpg ~ hp + qsec, vs ~ wt + gear)) {
    expect_equal(
      tidy(find_correlated(formula, mtcars, counts = counts, adjust = ~drat)),
      tidy(find_correlated(formula, repeated, adjust = ~drat))
    )
  }
  mostly_zero <- natural_spline(c(rep(0, 90), 1:10), rep(1, 100))
  expect_identical(qr(mostly_zero)$rank, 4L)
})

test_that("permutations that keep their rooms find what a search would", {
  withr::local_seed(113)
  z <- stats::rnorm(200)
  x <- data.frame(coin_flips(200, 70, stats::plogis(3 * z)), z)
  for (y in list(z + stats::rnorm(200), cut(z + stats::rnorm(200), 3))) {
    input <- read_adjusted(x, y, adjust = ~z, roles = list(), positive = NULL)
    input$odds <- dealing_odds(input)
    draws <- replicate(4, outcome_shuffler(input, "partial")("fixed"), FALSE)
    settings <- search_settings(
      1, rule_bases, 1, 2, "correlation", 0.05, TRUE, FALSE
    )
    for (layout in 1:2) {
      control <- forced_control(1, layout, tiny_tasks = TRUE, threads = 2)
      job <- list(
        packed = pack_input(fit_encoder(input, bool_encoding()), input),
        settings = settings_for_c(settings), weakest = 0, strongest = 99,
        control = control_for_c(control, NULL)
      )
      maxima <- function(at) {
        drawn <- list(count = length(at), draw = function(i) draws[[at[[i]]]])
        .Call(ffi_maxima, c(job, drawn))$maximum
      }
      expect_identical(maxima(1:4), vapply(1:4, maxima, 0))
    }
  }
})
