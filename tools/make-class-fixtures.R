# Usage: Rscript tools/make-class-fixtures.R
# Saves the classes that make-fixtures.R leaves out, with what they predict, for
# test-fixtures.R. A saved format is a promise, so its file is never rewritten.
library(boolspec)

set.seed(1)
cars <- transform(mtcars, cyl = factor(cyl), am = factor(am))
cars$hp[c(3, 9)] <- NA
flags <- expand.grid(a = c(FALSE, TRUE), b = c(FALSE, TRUE), c = c(FALSE, TRUE))
bits <- stats::setNames(flags[c(1:3, 1)], c("x1", "x2", "y1", "y2"))
majority <- function(x) rowSums(x) > 1
sparse <- learn_sparse(mpg ~ wt + hp + cyl, cars, max_rules = 5)

saved <- function(object, newdata) {
  list(object = object, newdata = newdata, default = predict(object, newdata))
}
cases <- list(
  sparse = saved(sparse, cars),
  sparse_classes = saved(learn_sparse(am ~ wt + qsec + cyl, cars), cars),
  function_spectrum = saved(fourier_spectrum(~ a & b | c, p = 0.3), flags),
  data_spectrum = saved(fourier_spectrum(flags, (1:8)^2), flags),
  model_spectrum = saved(fourier_spectrum(sparse), cars),
  formula = saved(bool_function(~ a & !b | parity(b, c)), flags),
  table = saved(bool_function(1:8, names(flags)), flags),
  box = saved(bool_function(majority, names(flags)), flags),
  comparison = saved(bool_comparison(4), bits),
  addition = saved(bool_addition(4, 1), bits),
  tree = saved(bool_tree(~a, bool_tree(~b, ~c, FALSE), ~c), flags),
  rpart = saved(
    as_bool_tree(rpart::rpart(am ~ hp + cyl + qsec, cars, minsplit = 8)), cars
  ),
  circuit = saved(threshold_circuit(~ a & b | c), flags)
)
validation <- cross_validate(
  am ~ wt + qsec, cars,
  learner = learn_low_degree, folds = 3
)

path <- sprintf(
  "tests/testthat/fixtures/format-%d-classes.rds", sparse$format_version
)
if (file.exists(path)) {
  stop(path, " exists already.")
}
saveRDS(
  list(cases = cases, validation = validation, folds = tidy(validation)), path,
  compress = "xz"
)
