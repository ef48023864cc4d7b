# What must not change a result: the other rows, the session, and how the same
# data is written. To search further, set BOOLSPEC_SEEDS=50.

fitters <- c(
  list(
    bool_encoder = list(fit = bool_encoder), find_correlated = searcher,
    fourier_spectrum = list(
      fit = fourier_spectrum,
      quick = list(estimate = TRUE, encoding = bool_encoding(cuts = 1))
    )
  ),
  learners
)

plain_table <- function(rows = 80) {
  d <- data.frame(
    a = stats::runif(rows), n = draw(-20:20, rows),
    g = draw(c("p", "q", "r"), rows)
  )
  signal <- (d$a > 0.5) + (d$n > 0) + (d$g == "p")
  d$y <- signal + stats::rnorm(rows, sd = 0.3) > 1.5
  d
}

term_choices <- list(
  alist(sqrt(a), I(a > k - 0.2), I(a - mean(a)), base::scale(a)),
  alist(n, I(n > median(n)), cut(n, 2), I(k * n)),
  alist(g, I(g == "p"), as.integer(factor(g)))
)

# Its terms read a variable and a function of their own, or learn from the rows.
local_formula <- function() {
  k <- stats::runif(1, 0.6, 0.9)
  env <- rlang::env(k = k, sqrt = function(x) pmin(x, k))
  rlang::new_formula(quote(y), sum_code(sapply(term_choices, draw)), env)
}

predicted_rows <- function(object, newdata) {
  type <- if (inherits(object, "basis_model")) list("link")
  values <- suppressWarnings(do.call(predict, c(list(object, newdata), type)))
  unname(as.matrix(values))
}

test_that("a row predicts the same alone, in a batch and in a new process", {
  cases <- list()
  for (method in fitters) {
    for (seed in property_seeds(2) + length(cases)) {
      withr::local_seed(seed)
      d <- plain_table()
      object <- rlang::inject(method$fit(local_formula(), d, !!!method$quick))
      new <- plain_table(4)
      new$a[[1]] <- NA
      new$g[2:3] <- c("P", "unseen")
      batch <- predicted_rows(object, new)
      alone <- lapply(1:4, function(i) predicted_rows(object, new[i, ]))
      expect_equal(do.call(rbind, alone), batch)
      cases <- c(cases, list(list(object = object, new = new, batch = batch)))
    }
  }

  skip_on_cran()
  worker <- parallel::makePSOCKcluster(1)
  withr::defer(parallel::stopCluster(worker))
  predict_there <- function(libraries, cases, predicted_rows) {
    .libPaths(libraries)
    loadNamespace("boolspec")
    globals <- list(k = -1, a = 0, sqrt = exp, pmin = pmax, median = max)
    list2env(globals, globalenv())
    lapply(cases, function(case) predicted_rows(case$object, case$new))
  }
  environment(predict_there) <- environment(predicted_rows) <- globalenv()
  there <- parallel::clusterCall(
    worker, predict_there, .libPaths(), cases, predicted_rows
  )
  expect_identical(there[[1]], lapply(cases, `[[`, "batch"))
})

# For the search and the learners, see test-inputs.R.
test_that("counts give what repeated rows give", {
  uses <- list(
    function(...) suppressMessages(bool_encoder(y ~ . - times, ...))$conditions,
    function(...) coef(fourier_spectrum(y ~ I(a > 0.5) + I(n > 0), ...)),
    function(...) {
      tidy(find_correlated(y ~ a + g, ..., max_order = 2, permutations = 19))
    },
    function(...) {
      checked <- cross_validate(
        y ~ a + g, ...,
        learner = learn_low_degree, max_order = 1, folds = 3
      )
      tidy(checked)[c("accuracy", "auc", "brier")]
    }
  )
  for (seed in property_seeds(2)) {
    withr::local_seed(seed)
    d <- plain_table()
    d$id <- paste0("id", 1:80)
    d$times <- draw(0:3, 80)
    for (use in uses) {
      expect_equal(
        withr::with_seed(1, use(d, counts = "times")),
        withr::with_seed(1, use(d[rep(1:80, d$times), ]))
      )
    }
  }
})

test_that("a column's class, and the order of the table, change no score", {
  as_labelled <- function(x) {
    structure(x, labels = c(first = x[[1]]), class = "haven_labelled")
  }
  as_shuffled <- function(x) factor(x, sample(c(unique(x[!is.na(x)]), "idle")))
  scores <- function(d) {
    abs(tidy(find_correlated(y ~ ., d, top = 3, redundant = TRUE))$score)
  }
  for (seed in property_seeds(6)) {
    withr::local_seed(seed)
    d <- plain_table()
    d$pair <- draw(c("no", "yes"), 80)
    d$n[sample(80, draw(c(0, 8)))] <- NA
    d$g[sample(80, draw(c(0, 8)))] <- NA
    other <- d
    other$n <- draw(c(as.double, as_labelled, as_integer64))[[1]](d$n)
    other$g <- draw(c(as_shuffled, as_labelled))[[1]](d$g)
    other$pair <- as_shuffled(d$pair)
    expect_equal(scores(other), scores(d))
    expect_equal(scores(d[sample(80), sample(5)]), scores(d))
  }
})
