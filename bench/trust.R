# How hopeful the path of learn_sparse() is, and whether the intervals of
# confirm_rules() hold where the rules were found in noise.
# Usage: Rscript bench/trust.R

library(boolspec)
options(boolspec.threads = 1)
grDevices::pdf(NULL)

path_hope <- function(name, formula, data) {
  set.seed(1)
  fit <- learn_sparse(formula, data)
  path <- plot(fit, type = "path")
  measure <- names(path)[[2]]
  at <- unique(c(match(3, path$rules), nrow(path)))
  validated <- vapply(path$rules[at], function(size) {
    cross_validate(fit, data, max_rules = size, folds = 5)$pooled[[measure]]
  }, 0)
  data.frame(
    name, measure,
    rules = path$rules[at], path = path[at, 2], validated,
    long_model = fit$path$teacher
  )
}

print(digits = 3, rbind(
  path_hope("Pima.te", type ~ ., MASS::Pima.te),
  path_hope("Boston", medv ~ ., MASS::Boston),
  path_hope("quakes", mag ~ ., quakes)
))

noise <- function(rows = 400) {
  data.frame(matrix(runif(rows * 10) < 0.5, rows), y = runif(rows) < 0.3)
}

set.seed(1)
is_covered <- replicate(400, {
  checked <- confirm_rules(find_correlated(y ~ ., noise(), top = 1), noise())
  checked$conf.low < 0 && checked$conf.high > 0
})
cat("Intervals that hold the true effect:", mean(is_covered), "\n")
