# A first session with the package, from a data frame to rules and a model.
library(boolspec)

found <- find_correlated(class ~ . - ID, MASS::biopsy)
print(found)
features <- predict(found, MASS::biopsy)
stopifnot(
  glance(found)$exact,
  is.logical(features),
  identical(dim(features), c(nrow(MASS::biopsy), 10L))
)

data(HouseVotes84, package = "mlbench")
fit <- learn_largest(Class ~ ., HouseVotes84)
print(summary(fit))
probabilities <- predict(fit, HouseVotes84, type = "prob")
stopifnot(
  identical(dim(probabilities), c(nrow(HouseVotes84), 2L)),
  abs(rowSums(probabilities) - 1) < 1e-9
)
