library(boolspec)

print(find_correlated(class ~ . - ID, MASS::biopsy))
