# Usage: Rscript tools/make-query-fixtures.R
# Like make-fixtures.R, for models learned from queries and the product basis.
library(boolspec)

set.seed(1)
inputs <- c("a", "b c", "unused", "d", "e")
f <- bool_function(~ a & !`b c` | parity(d, e), inputs)
amount <- bool_function(function(x) 5 + 3 * x[, 1] * x[, 4] - x[, 5], inputs)
models <- list(
  product = learn_km(f, p = c(0.2, 0.3, 0.4, 0.5, 0.9), epsilon = 0.01),
  numeric = learn_km(amount, p = 0.2), sieve = learn_sieve(f)
)

newdata <- as.matrix(expand.grid(rep(list(c(FALSE, TRUE)), 5)))
colnames(newdata) <- inputs
cases <- lapply(models, function(model) {
  has_classes <- model$outcome$type != "numeric"
  types <- c("link", "response", if (has_classes) c("class", "prob"))
  predictions <- lapply(types, function(type) predict(model, newdata, type))
  list(object = model, by_type = stats::setNames(predictions, types))
})

path <- sprintf(
  "tests/testthat/fixtures/format-%d-queries.rds", models$sieve$format_version
)
if (file.exists(path)) {
  stop(path, " exists already.")
}
saveRDS(list(newdata = newdata, cases = cases), path, compress = "xz")
