# Without conditions for missing values, a rule's rows depend on which values
# are missing, and a failed reading among the cases would pass for an effect. So
# a rule is tested on no more strength than it has in its complete rows.

# For each rule, the share of its strength that those rows bear out.
share_in_complete_rows <- function(found, packed, input, encoder) {
  share <- rep(1, length(found$order))
  rule <- factor(rep(seq_along(share), found$order), seq_along(share))
  column <- packed$column[abs(found$literal)]
  has_gaps <- encoder$columns$has_missing[column]
  gaps <- split(column[has_gaps], rule[has_gaps])
  fits <- input$fits %||% lapply(searched_values(input), intercept_fit, input)
  design <- input$design %||% matrix(1, input$rows)
  weights <- row_shares(input)
  for (i in which(lengths(gaps) > 0)) {
    literal <- take_runs(found$literal, found$order, i)
    holds <- rule_holds(packed, found$basis[[i]], literal, found$true_for[i])
    missing <- pack_conditions(
      new_conditions(sort(unique(gaps[[i]])), "is.na", if_missing = TRUE),
      input$predictors, encoder$columns$special
    )
    complete <- !rule_holds(missing, "or", seq_along(missing$column))
    fit <- fits[[found$statistics$target[[i]]]]
    share[[i]] <- score_statistic(holds, complete, fit, design, weights) /
      score_statistic(holds, TRUE, fit, design, weights)
  }
  pmin(pmax(share, 0, na.rm = TRUE), 1)
}

intercept_fit <- function(y, input) {
  list(residuals = y - weighted_average(y, input))
}

rule_holds <- function(packed, basis, literal, true_for = NULL) {
  request <- rules_request(packed, basis, length(literal), literal, true_for)
  as.vector(.Call(ffi_rules_matrix, request))
}

# Up to a factor that is the same for any `rows`.
score_statistic <- function(holds, rows, fit, design, weights) {
  if (!any(rows)) {
    return(0)
  }
  variance <- (weights * (fit$variance %||% 1))[rows]
  free <- residuals_on(design[rows, , drop = FALSE], holds[rows], variance)
  room <- sum(variance * free^2)
  if (room < least_room * sum(variance)) {
    return(0)
  }
  sum((weights * fit$residuals)[rows] * free) / sqrt(room)
}

# As in src/search/covariates.c.
least_room <- 1e-11
