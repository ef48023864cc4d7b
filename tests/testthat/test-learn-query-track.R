test_that("sums of terms equal their definition", {
  set.seed(1)
  p <- c(0.5, 0.2, 0.5, 0.9)
  bits <- draw_queries(p, 2112)
  terms <- list(integer(), c(1L, 3L), 2L, 1:4)
  sum <- list(terms = terms, coefficients = rnorm(4), p = p)
  expect_equal(
    term_totals(sum, bits, 2112),
    c(slow_terms(terms, bits, p) %*% sum$coefficients)
  )
  sum$terms[[2]] <- 5L
  expect_refusal(term_totals(sum, bits, 2112), "damaged")
})

test_that("a refit nears the regression, and leaves out what is noise", {
  set.seed(1)
  terms <- list(integer(), 1L, 2:3, 1:4, 4L)
  for (boost in c(FALSE, TRUE)) {
    p <- if (boost) rep(0.5, 4) else c(0.5, 0.2, 0.6, 0.3)
    bits <- draw_queries(p, 4096)
    x <- slow_terms(terms, bits, p)[, 1:4]
    link <- c(x %*% c(0.2, 0.6, -0.5, 0.4))
    y <- if (boost) 2 * rbinom(4096, 1, plogis(link)) - 1 else rnorm(4096, link)
    refit <- function(start) {
      .Call(ffi_query_refit, list(
        bits = bits, p = p, y = y, terms = terms, coefficients = start,
        boost = boost, least = 0
      ))
    }
    fit <- refit(double(5))
    for (again in 1:5) {
      fit <- refit(fit$coefficients)
    }
    slow <- if (boost) glm.fit(x, y > 0, family = binomial()) else glm.fit(x, y)
    expect_equal(fit$coefficients, c(slow$coefficients, 0), tolerance = 1e-3)
    expect_equal(fit$loss, slow$deviance / 4096 / (1 + boost), tolerance = 1e-6)
  }
})
