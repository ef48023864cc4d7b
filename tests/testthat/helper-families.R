# Two yes/no columns that matter, and an outcome of every kind. Times are tied.
family_data <- function(rows = 200) {
  withr::local_seed(11)
  d <- data.frame(
    a = stats::runif(rows) < 0.5, b = stats::runif(rows) < 0.3,
    z = stats::runif(rows), w = stats::runif(rows, 0.2, 3),
    n = sample(3, rows, TRUE)
  )
  link <- d$a - 0.7 * d$b + d$z - 0.5
  d$quantity <- link + stats::rnorm(rows)
  d$class <- stats::runif(rows) < stats::plogis(link)
  d$count <- stats::rpois(rows, exp(link))
  d$won <- stats::rbinom(rows, 5, stats::plogis(link))
  d$lost <- 5 - d$won + (d$n == 1)
  d$time <- ceiling(8 * stats::rexp(rows, exp(link)))
  d$event <- stats::runif(rows) < 0.7
  d
}

# A formula of each kind, with its `family`.
family_cases <- list(
  list(formula = quantity ~ a + b + offset(z), family = "gaussian"),
  list(formula = class ~ a + b + offset(z), family = "binomial"),
  list(formula = count ~ a + b + offset(log(z + 1)), family = "poisson"),
  list(formula = cbind(won, lost) ~ a + b + offset(z), family = "binomial"),
  list(
    formula = survival::Surv(time, event) ~ a + b + offset(z), family = "cox"
  )
)

read_family <- function(x, y, ..., family = NULL, weights = NULL, counts = NULL,
                        groups = NULL, positive = NULL) {
  read_family_input(
    x, y, ...,
    roles = rlang::enquos(weights = weights, counts = counts, groups = groups),
    family = family, positive = positive
  )
}

# A model with these coefficients for the first conditions.
model_with <- function(input, intercept, coefficients, ...) {
  at <- seq_len(NROW(coefficients))
  encoder <- fit_encoder(input, bool_encoding())
  rules <- new_rule_set(encoder, rep("and", length(at)), rep(1, length(at)), at)
  fitted_model(rules, intercept, coefficients, input, "by_hand", ...)
}

# A learner that fits nothing, for any family: its rules are `a` and `b`.
fixed_learner <- function(x, y, ..., keep = NULL) {
  model_with(read_family(x, y, ...), 0.1, c(1, -0.7))
}

# The fit of glm() or coxph(), with weights `w` of mean 1.
reference_fit <- function(case, data) {
  data$w <- data$w / mean(data$w)
  arguments <- list(case$formula, data = data, weights = quote(w))
  if (case$family == "cox") {
    return(do.call(survival::coxph, c(arguments, model = TRUE)))
  }
  # It warns of weights that are not whole.
  suppressWarnings(do.call(stats::glm, c(arguments, family = case$family)))
}

model_like <- function(fit, input, ...) {
  slopes <- stats::coef(fit)[c("aTRUE", "bTRUE")]
  model_with(input, stats::coef(fit)[[1]], slopes, ...)
}
