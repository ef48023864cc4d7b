# Usage: Rscript tools/make-fixtures.R
# Saves objects of the installed package's format, with what they predict, for
# test-fixtures.R. A saved format is a promise, so its file is never rewritten.
library(boolspec)

set.seed(1)
rows <- 200
pick <- function(values) sample(values, rows, replace = TRUE)
data <- data.frame(
  age = pick(20:80), dose = replace(pick(1:40) / 4, 1:20 * 7, NA),
  smoker = pick(c(TRUE, FALSE)), job = pick(c("clerk", "cook", "nurse", NA)),
  stage = ordered(pick(c("I", "II", "III"))),
  seen = as.Date("2020-01-01") + pick(0:300),
  woke = as.POSIXct("2021-03-01", tz = "UTC") + 3600 * pick(0:99),
  wait = as.difftime(pick(1:20), units = "hours")
)
risk <- with(data, {
  2 * (age > 50 & smoker) + xor(job %in% "cook", stage > "I") + is.na(dose) +
    (seen > as.Date("2020-06-01")) + stats::rnorm(rows, sd = 0.3)
})
ill <- factor(ifelse(risk > 1.7, "yes", "no"), c("yes", "unknown", "no"))
grade <- cut(risk, c(-Inf, 1, 2.2, Inf), c("low", "middle", "high"))

learn <- function(y, ...) {
  encoding <- bool_encoding(cuts = 3)
  learn_largest(data, y, top = 12, max_order = 3, encoding = encoding, ...)
}
with_link <- function(model, name) {
  model$link <- list(name = name, scale = 1)
  model
}
models <- list(
  binary = learn(ill, positive = "yes"), votes = learn(ill, refine = FALSE),
  multiclass = learn(grade), numeric = learn(risk),
  constant = learn_largest(data, ill, max_order = 0)
)
models$logit <- with_link(models$binary, "logit")
models$softmax <- with_link(models$multiclass, "softmax")

newdata <- data[1:40, ]
saved <- function(object, types = NULL) {
  predictions <- lapply(types, function(type) predict(object, newdata, type))
  list(
    object = object, default = predict(object, newdata),
    by_type = stats::setNames(predictions, types)
  )
}
cases <- lapply(models, function(model) {
  has_classes <- model$outcome$type != "numeric"
  saved(model, c("link", "response", if (has_classes) "prob"))
})
cases$encoder <- saved(
  bool_encoder(~ . + log(age), data, encoding = bool_encoding(cuts = 2))
)
cases$search <- saved(find_correlated(data, ill))

path <- sprintf(
  "tests/testthat/fixtures/format-%d.rds", models$binary$format_version
)
if (file.exists(path)) {
  stop(path, " exists already.")
}
saveRDS(list(newdata = newdata, cases = cases), path, compress = "xz")
