# The rows of an input (data-input.R): parts of them, their weights, their
# repeats and their folds.

row_fields <- c(
  "y", "trials", "event", "offset", "case_weights", "counts", "groups", "kept"
)

# The outcome keeps its classes, even those that these rows lack.
input_rows <- function(input, rows) {
  part <- take_rows(input, seq_len(input$rows)[rows])
  part$quiet <- TRUE
  with_weights(part)
}

take_rows <- function(input, rows) {
  if (!is.null(input$predictors)) {
    input$predictors <- predictors_rows(input$predictors, rows)
  }
  fields <- intersect(row_fields, names(input))
  input[fields] <- take(input[fields], rows)
  input$rows <- length(rows)
  input
}

# Sets `weights` from `case_weights` and `counts`, and drops what says nothing.
with_weights <- function(input) {
  input["counts"] <- list(unless_all_one(input$counts))
  if (all(input$case_weights == input$case_weights[1])) {
    input[c("case_weights", "may_be_counts")] <- list(NULL, FALSE)
  }
  groups <- input$groups
  input["groups"] <- list(if (!is.null(groups)) match(groups, unique(groups)))
  weights <- (scaled_weights(input) %||% 1) * (input$counts %||% 1)
  input["weights"] <- list(unless_all_one(weights))
  input
}

unless_all_one <- function(weights) {
  if (!all(weights == 1)) weights
}

# A smaller ratio of weights would vanish in products, and a weight is positive.
least_weight_ratio <- 1e-150

# The weight of one case in each row, with a mean of 1 over the cases. Those
# that may be counts stay whole, so that their sums are exact.
scaled_weights <- function(input) {
  weights <- input$case_weights
  if (is.null(weights) || input$may_be_counts) {
    return(weights)
  }
  weights <- pmax(weights / max(weights), least_weight_ratio)
  # Rounded, so that counted and repeated rows get the very same weights.
  weights / signif(sum(weights * (input$counts %||% 1)) / case_count(input), 12)
}

# The number of rows, each as often as its count says.
case_count <- function(input) {
  if (is.null(input$counts)) input$rows else sum(input$counts)
}

# The same, but whole weights are taken for counts where they are allowed.
whole_weight <- function(input) {
  if (isTRUE(input$may_be_counts)) sum(input$weights) else case_count(input)
}

# What a result says of its data: `rows`, and if they are weighted their total
# `weight`.
input_size <- function(input) {
  rows <- case_count(input)
  list(
    rows = if (rows <= .Machine$integer.max) as.integer(rows) else rows,
    weight = if (!is.null(input$case_weights)) sum(input$weights)
  )
}

row_cases <- function(input) {
  as.double(input$counts %||% rep(1, input$rows))
}

row_shares <- function(input) {
  weights <- input$weights %||% rep(1, input$rows)
  weights / sum(weights)
}

# Up to this many cases, counted rows are written out.
most_repeated <- 1e6
# Past that, the fewest and the most pieces of a row: enough to reach several
# folds, and few enough to stay quick.
row_pieces <- c(4, 100)

# The input with each counted row repeated in place. Where those would be too
# many, a row is cut into pieces that share its count.
repeat_rows <- function(input) {
  counts <- input$counts
  if (is.null(counts)) {
    return(input)
  }
  pieces <- counts
  if (sum(counts) > most_repeated) {
    room <- most_repeated %/% input$rows
    pieces <- pmin(counts, min(max(room, row_pieces[[1]]), row_pieces[[2]]))
  }
  row <- rep.int(seq_len(input$rows), pieces)
  repeated <- take_rows(input, row)
  repeated$counts <-
    (counts %/% pieces)[row] + (sequence(pieces) <= (counts %% pieces)[row])
  with_weights(repeated)
}

# Each row's fold, from 1 to at most `count`. A counted row stays whole, so call
# repeat_rows() first.
input_folds <- function(input, count) {
  key <- outcome_family(input$outcome)$strata(input)
  groups <- input$groups
  if (is.null(groups)) {
    return(stratified_folds(key, count))
  }
  sizes <- tabulate(groups)
  if (length(sizes) == 1) {
    stop_boolspec(c(
      "The training rows are all in one group, so none can be held out.",
      i = "Validation needs more {.arg groups}. Leave them out if the rows are
           independent."
    ))
  }
  if (length(sizes) == input$rows) {
    return(stratified_folds(key, count))
  }
  # Groups are spread by their mean outcome, and then by their size.
  means <- signif(as.vector(rowsum(key / sizes[groups], groups)), 10)
  key <- match(means, sort(unique(means))) + sizes / (max(sizes) + 1)
  stratified_folds(key, count)[groups]
}

# Classes, or the range of a quantity, are spread evenly.
stratified_folds <- function(y, count) {
  rows <- length(y)
  count <- min(count, rows)
  sorted <- order(y, stats::runif(rows))
  # Neighbours in that order are dealt to different folds, at random.
  block <- (seq_len(rows) - 1L) %/% count
  shuffled <- sorted[order(block, stats::runif(rows))]
  fold <- integer(rows)
  fold[shuffled] <- rep_len(seq_len(count), rows)
  fold
}
