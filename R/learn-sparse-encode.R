# The sparse learner's thresholds. Quantiles alone miss the tail of a skewed
# column, which is often where the outcome changes.

sparse_encoder <- function(input, encoding, call) {
  if (encoding$numeric != "quantile" || !is.null(encoding$cuts)) {
    return(fit_encoder(input, encoding, call))
  }
  rows <- max(input$rows, whole_weight(input))
  encoding$cuts <- min(30, max(default_cuts, rows %/% 1000))
  encoder <- fit_encoder(input, encoding, call)
  # With fewer thresholds than allowed, a column has one at every gap.
  is_cut <- encoder$conditions$operator == ">"
  if (any(tabulate(encoder$conditions$column[is_cut]) == encoding$cuts)) {
    best <- telling_thresholds(input, encoding, rows, call)
    encoder$conditions <- with_thresholds(encoder$conditions, best)
  }
  encoder
}

# Each column's best threshold, where it is so far beyond chance that choosing
# it from all the rows cannot mislead the folds.
telling_thresholds <- function(input, encoding, rows, call) {
  input$quiet <- TRUE
  encoding[c("numeric", "cuts")] <- list("entropy", NULL)
  encoder <- fit_encoder(input, encoding, call)
  settings <- list(
    top = min(most_top, length(encoder$conditions$column)),
    bases = "and", min_order = 1, max_order = 1,
    score = "correlation", min_support = min(0.5, 5 / rows), negations = FALSE,
    redundant = TRUE
  )
  control <- search_control(max_memory = Inf, threads = 1)
  limits <- control_for_c(control, NULL, call)
  found <- search_packed(pack_input(encoder, input), input, settings, limits)
  telling <- found$literal[rows * found$statistics$score^2 > 30]
  is_cut <- encoder$conditions$operator[telling] %in% c(">", "<=")
  take(encoder$conditions, unique(telling[is_cut]))
}

# Keeps each column's thresholds in their runs: see fit_encoder().
with_thresholds <- function(conditions, more) {
  all <- Map(c, conditions, more)
  run <- match(all$operator, c(">", "<="), nomatch = 3L)
  key <- paste(all$column, run, sprintf("%a", all$threshold))
  kept <- which(run == 3L | !duplicated(key))
  threshold <- ifelse(run == 3L, 0, all$threshold)
  take(all, kept[order(all$column[kept], run[kept], threshold[kept])])
}
