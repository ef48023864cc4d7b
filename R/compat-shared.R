# What the adapters to other packages share. Fitted objects that users save call
# these functions by name, so the names stay.

check_installed <- function(package) {
  if (!requireNamespace(package, quietly = TRUE)) {
    stop_boolspec(c(
      "The package {package} is needed.",
      i = "Install it with {.code install.packages({quoted(package)})}."
    ))
  }
}

# The frameworks want a column for every level, even one that had no rows.
level_probabilities <- function(shares, model) {
  levels <- model$outcome$levels
  all <- matrix(0, nrow(shares), length(levels), dimnames = list(NULL, levels))
  all[, colnames(shares)] <- shares
  all[is.na(shares[, 1]), ] <- NA
  as.data.frame(all)
}

# A regression on 0/1 or -1/1 is fitted as two classes, whose response is a
# probability. This gives the expected number.
expected_quantity <- function(response, model) {
  outcome <- model$outcome
  if (!outcome_family(outcome)$has_classes) {
    return(response)
  }
  positive <- as.double(outcome$positive)
  negative <- as.double(setdiff(outcome$classes, outcome$positive))
  negative + (positive - negative) * response
}
