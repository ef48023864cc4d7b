# A formula means at prediction what it meant when it was fitted.

d <- step_data()

# Evaluates `code` where the global environment has other `values`.
with_globals <- function(values, code) {
  rlang::with_bindings(code, !!!values, .env = globalenv())
}

test_that("a term keeps the constants and functions of the fit", {
  fit <- local({
    k <- 0.5
    learn_sparse(y ~ I(a > k), d)
  })
  expect_identical(tidy(fit)$rule, "I(a > 0.5)")
  with_globals(list(k = 0.99), {
    expect_identical(predict(fit, d) == "TRUE", d$a > 0.5)
    expect_identical(tidy(update(fit))$rule, "I(a > 0.5)")
    checked <- cross_validate(fit, d, folds = 2)
    expect_gt(glance(checked)$accuracy, 0.8)
  })

  encoder <- local({
    cap <- 0.8
    capped <- function(x, n = 1) if (n > 0) capped(pmin(x, cap), n - 1) else x
    trunc <- function(x) capped(x)
    bool_encoder(~ trunc(a), d)
  })
  expected <- bool_encoder(~ pmin(a, 0.8), d)
  with_globals(list(cap = 0, pmin = pmax), {
    expect_identical(unname(predict(encoder, d)), unname(predict(expected, d)))
  })
  expect_lt(length(serialize(encoder, NULL)), 1e4)
})

test_that("what a term learned from the rows is fixed", {
  d$g <- factor(rep(c("p", "q", "r", "q"), 100), c("r", "q", "p"))
  d$day <- as.Date("2020-01-01") + seq_len(400)
  limits <- list(high = 0.7)
  points <- c(p = 1, q = 5, r = 2)
  many <- round(d$a[1:150], 3)
  terms <- alist(
    I(a - mean(a)), base::scale(a), I(scale(a) > 1), I(a > quantile(a, 0.9)),
    cut(a, 3), cut(a, quantile(a), include.lowest = TRUE), poly(a, 2)[, 2],
    as.integer(g), as.integer(factor(as.character(g))), relevel(g, "q"),
    factor(a > 0.5, labels = c("low", "high")), I(a > limits$high),
    points[as.character(g)], sapply(a, function(v) v > limits[["high"]]),
    I(day - min(day)), I(Sys.Date() - day), I(round(a, 3) %in% many),
    sapply(a, function(v) {
      twice <- 2 * v
      twice + limits$high
    })
  )
  for (term in terms) {
    encoder <- bool_encoder(rlang::new_formula(NULL, term), d)
    holds <- unname(predict(encoder, d))
    plain <- data.frame(v = c(unname(eval(term, d))))
    expect_identical(holds, unname(predict(bool_encoder(plain), plain)))
    alone <- unname(predict(encoder, droplevels(d[7, ])))
    expect_identical(alone, holds[7, , drop = FALSE])
  }
})

test_that("a term that needs other rows is refused by name", {
  d$g <- rep(1:4, 100)
  capped <- function(x) pmin(x, quantile(x, 0.99))
  filled <- function(x) replace(x, is.na(x), mean(x, na.rm = TRUE))
  terms <- alist(
    rank(a), ave(y, g), cumsum(a), duplicated(g), capped(a), filled(a),
    I(a + runif(length(a))), tapply(y, g, mean)[g], ecdf(a)(a)
  )
  for (term in terms) {
    expect_error(
      find_correlated(rlang::new_formula(quote(y), term), d), deparse(term),
      fixed = TRUE, class = "boolspec_error"
    )
  }
  expect_refusal(learn_sparse(y ~ a, d, keep = ~ rank(b)), "one row alone")
  expect_refusal(learn_sparse(y ~ a + offset(rank(b)), d), "one row alone")
})

test_that("kept terms and offsets are closed too", {
  fit <- local({
    k <- 2
    log <- function(x) x / 2
    learn_sparse(
      y ~ offset(log(b) - mean(b)), d,
      keep = ~ I(a^k - mean(a)), max_rules = 0
    )
  })
  peer <- glm(y ~ I(a^2) + offset(b / 2), binomial, d)
  with_globals(list(k = 9), {
    alone <- predict(fit, d[3, ], "link")
    expect_equal(alone, predict(peer)[[3]], tolerance = 1e-5)
  })
})

test_that("a term's columns keep their types, units and levels", {
  d$n <- round(200 * d$a)
  d$size <- ordered(c("S", "M", "L", "M"), c("S", "M", "L"))
  d$wait <- as.difftime(d$n, units = "hours")
  d$time <- .POSIXct(3600 * d$n, "Asia/Tokyo")
  d$word <- c("yes", "no")
  encoder <- bool_encoder(
    ~ I(n > 100) + I(size > "M") + as.numeric(wait) + format(time, "%H") +
      I(word == "yes"),
    d
  )
  new <- transform(d, size = as.character(size), word = toupper(word))
  units(new$wait) <- "mins"
  attr(new$time, "tzone") <- "UTC"
  expect_identical(predict(encoder, new), predict(encoder, d))
  new$n <- as.character(new$n)
  expect_refusal(predict(encoder, new), "`n` of `newdata` holds text")
})

test_that("a term that can't follow new data is an error at predict", {
  for (formula in c(d$y ~ d$a + d$b, y ~ I(a + 0 * d$b), y ~ d[["a"]])) {
    found <- find_correlated(formula, d, top = 1)
    expect_refusal(predict(found, d[400:1, ]), "outside the data")
  }
})

test_that("only a column or a term can be removed", {
  d$leak <- d$y + 0
  unwanted <- "leak"
  expect_refusal(learn_sparse(y ~ . - unwanted, d), "removes `unwanted`")
  expect_refusal(learn_sparse(y ~ . - c("leak"), d), "setdiff")
  expect_refusal(find_correlated(y ~ . - log(leak), d), "not a column")
})

test_that("in the x/y form a variable in scope wins, even a NULL one", {
  x <- cbind(d[1:2], w = d$b^4)
  search <- function(x, w = NULL) tidy(find_correlated(x, d$y, weights = w))
  expect_identical(search(x), tidy(find_correlated(x, d$y)))
  expect_identical(
    tidy(find_correlated(x, d$y, weights = w)), search(x[1:2], x$w)
  )
})

test_that("the training figures are not passed off as those of new rows", {
  for (object in list(find_correlated(y ~ ., d), hand_model())) {
    expect_refusal(tidy(object, newdata = d), "confirm_rules")
    expect_refusal(glance(object, d), "confirm_rules")
    expect_identical(tidy(object, conf.int = FALSE), tidy(object))
  }
})

test_that("a term of format 1 still predicts", {
  encoder <- bool_encoder(~ log(a), d)
  old <- encoder
  old$columns$term[[1]][c("kinds", "scope")] <- NULL
  expect_identical(predict(old, d), predict(encoder, d))
  encoder$columns$term[[1]]$scope <- NULL
  expect_refusal(predict(encoder, d), "damaged")
})

test_that("another package's special terms are refused in every formula", {
  d <- data.frame(y = 1:20, age = 20:1 %% 7, id = 1:10, z = 0:1)
  advice <- c(
    "cluster(id)" = "groups", "survival::cluster(id)" = "groups",
    "frailty.gamma(id)" = "groups", "strata(id)" = "baseline",
    "tt(age)" = "with time", "survival::pspline(age)" = "penalty",
    "(1 | id)" = "random", "(age | id)" = "random", "(1 + age || id)" = "random"
  )
  for (term in names(advice)) {
    right <- reformulate(term)
    whole <- reformulate(c("z", term), "y")
    expect_refusal(learn_sparse(whole, d), advice[[term]])
    expect_refusal(learn_sparse(y ~ z, d, keep = right), advice[[term]])
    expect_refusal(find_correlated(y ~ z, d, adjust = right), advice[[term]])
    expect_refusal(find_interacting(y ~ ., d, adjust = right), advice[[term]])
  }
})
