# How well predictions fit, and the words for that. `shares` are the rows'
# weights, and add up to 1.

root_mean_square <- function(errors, shares) {
  # In units whose squares neither overflow nor vanish.
  size <- max(abs(errors), .Machine$double.xmin)
  size * sqrt(sum(shares * (errors / size)^2))
}

# Of a predicted `chance` of success, and a `verdict` that there will be one.
# `success` is each row's share of successes.
chance_measures <- function(chance, verdict, success, shares) {
  failure <- 1 - success
  c(
    auc = area_under_curve(chance, success, shares),
    accuracy = sum(shares * (verdict * success + (1 - verdict) * failure)),
    brier = sum(shares * (success * (1 - chance)^2 + failure * chance^2))
  )
}

# Each class against the rest: the mean AUC, and the sum of the Brier scores.
multiclass_measures <- function(predicted, input) {
  shares <- row_shares(input)
  each <- vapply(seq_len(ncol(predicted$shares)), function(k) {
    chance_measures(
      predicted$shares[, k], predicted$value == k, input$y == k, shares
    )
  }, double(3))
  c(
    auc = mean_present(each["auc", ]),
    accuracy = sum(shares[predicted$value == input$y]),
    brier = sum(each["brier", ])
  )
}

# The weighted share of the pairs of a success and a failure in which the
# success scores higher. A tie counts half.
area_under_curve <- function(score, success, shares) {
  if (all(success == 1) || all(success == 0) || anyNA(score)) {
    return(NA_real_)
  }
  sorted <- order(score)
  last_of_score <- c(diff(score[sorted]) != 0, TRUE)
  up_to <- function(x) {
    sums <- cumsum((shares * x)[sorted])[last_of_score]
    c(0, sums / sums[[length(sums)]])
  }
  failures <- up_to(1 - success)
  sum(diff(up_to(success)) * (failures[-1] - diff(failures) / 2))
}

# Harrell's: of the pairs in which one row is known to have had its event first,
# the weighted share in which that row scores higher. A tie counts half.
concordance_index <- function(score, input) {
  if (anyNA(score)) {
    return(NA_real_)
  }
  # An event is then first among the rows before its own time's run of events.
  sorted <- order(-input$y, input$event)
  weight <- row_shares(input)[sorted]
  event <- input$event[sorted]
  share <- .Call(ffi_concordance, list(
    rank = dense_rank(score)[sorted], weight = weight, lead = weight * event,
    starts_run = c(TRUE, diff(input$y[sorted]) != 0 | diff(event) != 0)
  ))
  if (is.nan(share)) NA_real_ else share
}

# From 0, with equal values ranked alike and no gaps.
dense_rank <- function(x) {
  sorted <- order(x)
  x <- x[sorted]
  rank <- integer(length(x))
  rank[sorted] <- cumsum(c(0L, x[-1] != x[-length(x)]))
  rank
}

mean_present <- function(x) {
  if (all(is.na(x))) NA_real_ else mean(x, na.rm = TRUE)
}

# For each measure, its label in a table and what it means, if that needs words.
measure_words <- list(
  auc = c(
    "AUC",
    "how well the probabilities rank the rows: 0.5 is chance and 1 is best"
  ),
  accuracy = c("accuracy", NA),
  brier = c("Brier score", "the squared error of the probabilities: 0 is best"),
  r_squared = c("R squared", "the share of the variance that is explained"),
  rmse = c("RMSE", "the root mean squared error"),
  deviance_explained = c(
    "deviance explained", "the share of the deviance that the rules remove"
  ),
  deviance = c("mean deviance", "the Poisson deviance for each row: 0 is best"),
  concordance = c(
    "concordance",
    "how often, of two rows, the one with the higher total has its event first:
     0.5 is chance and 1 is best"
  )
)

measure_labels <- function(names) {
  vapply(measure_words[names], `[[`, "", 1)
}

# Named by the measures, for print_legend().
measure_meanings <- function(names) {
  meanings <- vapply(measure_words[names], `[[`, "", 2)
  meanings[!is.na(meanings)]
}

measure_text <- function(values, name) {
  if (name == "accuracy") percent_text(values) else decimal_text(values)
}
