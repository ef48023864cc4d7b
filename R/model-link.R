# From a model's totals (a matrix, one row a row) to predictions. A link's name
# says what the totals are:
#   identity  the predicted quantity
#   logit     the log-odds of the positive class, or of a success
#   log       the log of the expected count
#   hazard    the log of the hazard, but for the baseline
#   softmax   each class's log-probability, but for a constant
#   vote      scores that become "logit" or "softmax" when multiplied by `scale`
# The scale is positive, and is 1 except for a vote.

new_link <- function(name, scale = 1) {
  list(name = name, scale = scale)
}

# Positions in outcome$classes. A tie goes to the negative or the first class.
total_classes <- function(totals, outcome) {
  if (outcome$type == "multiclass") {
    return(max.col(totals, "first"))
  }
  positive <- match(outcome$positive, outcome$classes)
  c(3L - positive, positive)[(totals[, 1] > 0) + 1L]
}

# One column for each of outcome$classes.
log_probabilities <- function(totals, outcome, scale) {
  if (outcome$type == "binary") {
    totals <- outer(totals[, 1], outcome$classes == outcome$positive)
  }
  largest <- totals[cbind(seq_len(nrow(totals)), max.col(totals, "first"))]
  logs <- scale * (totals - largest)
  logs - log(rowSums(exp(logs)))
}

total_probabilities <- function(totals, outcome, link) {
  shares <- exp(log_probabilities(totals, outcome, link$scale))
  dimnames(shares) <- list(NULL, outcome$classes)
  shares
}

# A matrix with one column a total, as users get it.
by_total <- function(values, outcome) {
  names <- outcome_family(outcome)$total_names
  if (is.null(names)) {
    return(stats::setNames(values[, 1], rownames(values)))
  }
  colnames(values) <- names
  values
}
