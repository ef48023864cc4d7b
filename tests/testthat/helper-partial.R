# Rao's statistic or the partial correlation of each row of `truth`, by a fit of
# the rule on the covariates.
reference_partial <- function(truth, y, design, weights, is_class) {
  weights <- weights / sum(weights)
  fit <- suppressWarnings(stats::glm.fit(
    design, y, weights * length(y),
    family = if (is_class) stats::quasibinomial() else stats::gaussian(),
    control = list(epsilon = 1e-14, maxit = 100)
  ))
  left <- y - fit$fitted.values
  variance <- if (is_class) {
    fit$fitted.values * (1 - fit$fitted.values)
  } else {
    sum(weights * left^2)
  }
  free <- stats::lm.wfit(design, t(truth) + 0, weights * variance)$residuals
  free <- as.matrix(free)
  room <- colSums(weights * variance * free^2)
  ifelse(room < 1e-13, 0, colSums(weights * left * free) / sqrt(room))
}

# The brute-force search, with that score in place of its own.
brute_partial <- function(problem, settings, design, is_class) {
  scope <- new.env(parent = environment(brute_search))
  for (name in paste0("brute_", c("search", "rules", "labels", "tabled"))) {
    scope[[name]] <- `environment<-`(get(name), scope)
  }
  scope$brute_scores <- function(problem, basis, literals) {
    truth <- brute_truth(problem$bits, basis, literals)
    score <- if (nrow(truth) > 0) {
      reference_partial(truth, problem$y, design, problem$weights, is_class)
    }
    data.frame(
      weight = drop(truth %*% problem$weights), score = as.double(score),
      key = round(abs(as.double(score)), 8)
    )
  }
  encoded <- encode_problem(problem)
  best <- do.call(scope$brute_search, c(settings, list(
    bits = encoded$bits, column = encoded$packed$column,
    plain_negation = encoded$packed$plain_negation, y = as.double(problem$y),
    weights = problem$weights
  )))
  best$rule <- rules_text(listed_rules(best, encoded$encoder, settings))
  best
}

# The covariates span `a`, and nearly span `b`.
confounded_problem <- function(rows) {
  site <- sample(c("n", "s", "w"), rows, TRUE)
  age <- stats::runif(rows, 20, 80)
  x <- data.frame(
    a = site == "n", b = age + stats::rnorm(rows, sd = 3) > 50,
    c = stats::rbinom(rows, 2, age / 100), d = stats::runif(rows) < 0.2,
    e = stats::runif(rows) < 0.5
  )
  y <- age / 60 + (x$d | x$e) + stats::rnorm(rows)
  list(
    x = x, y = one_of(y, y > 1.7), site = site, age = age,
    weights = one_of(rep(1, rows), sample(3, rows, TRUE), stats::runif(rows))
  )
}
