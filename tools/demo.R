library(boolspec)

# Which of 332 women have diabetes: a model, and then the best single rules.
set.seed(1)
print(learn_sparse(type ~ ., MASS::Pima.te, max_rules = 4))
cat("\n")
print(find_correlated(type ~ ., MASS::Pima.te, top = 3))
