# A control that forces the engine's choices (search_paths in request.h).
# Forced paths can be slow, and no test may depend on the clock.
forced_control <- function(method = 0, layout = 0, no_pair_table = FALSE,
                           wide_lanes = FALSE, no_leaves = FALSE,
                           tiny_tasks = FALSE, max_seconds = Inf, threads = 1,
                           ...) {
  control <- search_control(max_seconds = max_seconds, threads = threads, ...)
  control$paths <- list(
    method = method, layout = layout, no_pair_table = no_pair_table,
    wide_lanes = wide_lanes, no_leaves = no_leaves, tiny_tasks = tiny_tasks
  )
  control
}

one_of <- function(...) {
  choices <- list(...)
  choices[[sample.int(length(choices), 1)]]
}

random_paths <- function() {
  list(
    method = sample(0:2, 1), layout = sample(0:2, 1),
    no_pair_table = one_of(FALSE, FALSE, TRUE),
    wide_lanes = one_of(FALSE, TRUE), no_leaves = one_of(FALSE, TRUE),
    tiny_tasks = one_of(FALSE, TRUE)
  )
}

coin_flips <- function(rows, columns, chance = 0.5) {
  matrix(
    stats::runif(rows * columns) < chance, rows,
    dimnames = list(NULL, paste0("x", seq_len(columns)))
  )
}

random_column <- function(rows) {
  column <- one_of(
    stats::runif(rows) < 0.5, stats::runif(rows) < 0.15,
    as.integer(stats::runif(rows) < 0.8), sample(-1:1, rows, replace = TRUE),
    sample(c("a", "b", "c"), rows, replace = TRUE)
  )
  replace(column, stats::runif(rows) < one_of(0, 0, 0, 0, 0.1), NA)
}

# Outcomes and weights are small dyadic numbers, whose sums are exact in R too.
random_outcome <- function(x) {
  rows <- nrow(x)
  signal <- xor(x[[1]] %in% x[[1]][1], x[[2]] %in% x[[2]][2])
  noisy <- xor(signal, stats::runif(rows) < one_of(0, 0.2, 0.5))
  one_of(
    noisy, noisy & stats::runif(rows) < 0.4,
    ifelse(noisy, "p", sample(c("q", "r"), rows, replace = TRUE)),
    3 * noisy + sample(-2:2, rows, replace = TRUE),
    round(64 * stats::rnorm(rows, noisy)) / 16
  )
}

random_settings <- function() {
  max_order <- one_of(1, 2, 3, 3, 4, 5, Inf, Inf)
  list(
    top = one_of(1, 3, 10, 40, 500),
    bases = sample(c("and", "or", "xor"), one_of(1, 1, 2, 3)),
    min_order = min(max_order, one_of(0, 1, 1, 2, 4)), max_order = max_order,
    score = one_of("correlation", "covariance", "agreement"),
    min_support = one_of(NULL, 0, 0.1, 0.3),
    negations = one_of(TRUE, FALSE), redundant = one_of(TRUE, FALSE)
  )
}

# A small table, an outcome and weights, as arguments of find_correlated().
random_problem <- function(most_conditions = 8) {
  repeat {
    rows <- one_of(12, 63, 64, 65, 127, 128, 129)
    x <- list2DF(replicate(sample(3:7, 1), random_column(rows), FALSE))
    names(x) <- letters[seq_along(x)]
    x <- x[sample(one_of(rows, rows, 10), rows, replace = TRUE), ]
    weights <- one_of(
      NULL, NULL, sample(0:3, rows, replace = TRUE),
      sample(1:16, rows, replace = TRUE) / 8
    )
    problem <- list(x = x, y = random_outcome(x), weights = weights)
    count <- tryCatch(
      ncol(encode_problem(problem)$bits),
      boolspec_error = function(error) 0
    )
    if (count >= 3 && count <= most_conditions) {
      return(problem)
    }
  }
}

encode_problem <- function(problem) {
  input <- read_data(problem$x, problem$y, weights = problem$weights)
  encoder <- fit_encoder(input, bool_encoding())
  packed <- pack_input(encoder, input)
  bits <- unname(stats::predict(encoder, problem$x[input$kept, ]))
  list(input = input, encoder = encoder, packed = packed, bits = bits)
}

# What brute force finds for each class in turn, with the rules as text.
brute_problem <- function(problem, settings) {
  encoded <- encode_problem(problem)
  input <- encoded$input
  weights <- typed_weights(input) %||% rep(1, input$rows)
  size <- if (all(weights %% 1 == 0)) sum(weights) else input$rows
  settings$min_support <- settings$min_support %||%
    if (settings$score == "correlation") min(0.05, 10 / size) else 0
  outcomes <- switch(input$outcome$type,
    numeric = list(input$y),
    binary = list(2 * (input$y == 2) - 1),
    lapply(seq_along(input$outcome$classes), function(k) 2 * (input$y == k) - 1)
  )
  do.call(rbind, lapply(seq_along(outcomes), function(k) {
    best <- do.call(brute_search, c(settings, list(
      bits = encoded$bits, column = encoded$packed$column,
      plain_negation = encoded$packed$plain_negation, y = outcomes[[k]],
      weights = weights
    )))
    rules <- listed_rules(best, encoded$encoder, settings)
    best$rule <- rules_text(rules)
    best$order <- rules$order
    best$basis <- best$name
    best$target <- rep(k, nrow(best))
    best
  }))
}

# The rules of brute force, as a search lists them.
listed_rules <- function(best, encoder, settings) {
  true_for <- lapply(best$basis, function(basis) {
    if (!basis %in% rule_bases) which(brute_verdicts(basis)) - 1L
  })
  names <- best$name %||% best$basis
  plain_rules(
    new_rule_set(encoder, names, best$order, unlist(best$literal), true_for),
    if (isTRUE(settings$redundant)) Inf else settings$min_order %||% 1
  )
}

search_problem <- function(problem, settings, control = search_control()) {
  do.call(find_correlated, c(problem, settings, list(control = control)))
}

# Rows of weight zero may hold values that the rules never saw.
expect_text_matches_problem <- function(found, problem) {
  suppressWarnings(
    expect_text_matches(found$rules, problem$x),
    classes = "boolspec_warning"
  )
}

found_table <- function(found) {
  data.frame(
    rule = rules_text(found$rules), basis = found$rules$basis,
    order = found$rules$order,
    found$statistics[c("score", "support", "gain", "target")]
  )
}

expect_brute_result <- function(found, expected, label = "the search") {
  actual <- found_table(found)
  testthat::expect_equal(
    list(found$status$exact, as.list(actual)),
    list(TRUE, as.list(expected[names(actual)])),
    tolerance = 1e-9, label = label
  )
}

# Everything but the time, which is all that may differ between runs.
without_times <- function(found) {
  found$status[c("seconds", "seconds_left")] <- NULL
  found
}

thesis_search <- function(x, y, top, bases = "xor", ...) {
  find_correlated(
    x, y,
    top = top, bases = bases, min_order = 0, max_order = Inf,
    score = "agreement", negations = FALSE, redundant = TRUE, ...
  )
}

quietly_inexact <- function(expr) {
  suppressWarnings(suppressMessages(expr), classes = "boolspec_inexact")
}
