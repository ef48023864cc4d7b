# Held-out votes, for learners that tune nothing and so have no folds of their
# own. Votes on the training rows would make probabilities far too confident.

calibration_folds <- 5L
# More held-out rows would hardly move the one number that is fitted to them.
enough_held_out <- 2000

# Some `rows`, their held-out `totals`, and the limits that folds were
# `stopped_by`; NULL for a quantity, which has no probabilities.
# `fit(packed, input, limits)` gives the learner's `rule_sum` and `status`.
held_out_votes <- function(input, encoding, limits, fit) {
  if (input$outcome$type == "numeric") {
    return(NULL)
  }
  # A seed of its own, so that the same data gives the same model.
  keep_random_state({
    set.seed(1)
    fold <- input_folds(input, calibration_folds)
    enough <- ceiling(calibration_folds * enough_held_out / input$rows)
    count <- min(max(fold), enough)
    limits <- fold_limits(limits, 1 / count)
    limits["report"] <- list(NULL)
    votes <- lapply(seq_len(count), function(k) {
      fold_votes(input, fold == k, encoding, limits, fit)
    })
  })
  rows <- order(fold)[seq_len(sum(fold <= count))]
  list(
    rows = rows, totals = do.call(rbind, lapply(votes, `[[`, "totals")),
    stopped_by = pluck_each(votes, "stopped_by")
  )
}

# A fold with nothing to learn from casts no votes.
fold_votes <- function(input, is_held, encoding, limits, fit) {
  train <- input_rows(input, !is_held)
  encoder <- if (any(train$y != train$y[[1]])) {
    tryCatch(
      fit_encoder(train, encoding),
      boolspec_no_conditions = function(error) NULL
    )
  }
  if (is.null(encoder)) {
    return(list(totals = matrix(0, sum(is_held), total_count(input$outcome))))
  }
  own <- fit(pack_input(encoder, train), train, limits)
  held <- pack_input(encoder, input_rows(input, is_held))
  list(
    totals = sum_totals(own$rule_sum, held), stopped_by = own$status$stopped_by
  )
}
