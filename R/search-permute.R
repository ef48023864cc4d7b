# Westfall-Young max-T p-values: each rule's strength is set against the highest
# strength of the whole search, under each permutation of the outcome.

most_permutations <- 1e6
# Strengths this close are ties, and a tie counts against the rule.
tie_tolerance <- 1e-9

check_permutations <- function(input, encoding) {
  check_weights_meaning(input)
  cases <- sum(input$counts)
  if (cases > most_units) {
    stop_boolspec(c(
      "{.arg counts} are permuted as repeated rows, so they may add up to
       {big_number(most_units)} at most.",
      i = "If they do not count cases, give them as {.arg weights}."
    ))
  }
  if (cases * NCOL(input$design) > 10 * most_units) {
    stop_boolspec(c(
      "{.arg counts} are permuted as repeated rows, so their sum times the terms
       of {.arg adjust} can't pass {big_number(10 * most_units)}.",
      i = "Adjust for fewer terms or levels."
    ))
  }
  if (!is.null(input$fits) && cuts_by_outcome(input, encoding)) {
    stop_boolspec(c(
      "Thresholds by entropy can't be used with both {.arg adjust} and
       {.arg permutations}.",
      i = "Use {.code bool_encoding(numeric = \"quantile\")}."
    ))
  }
  if (!is.null(input$groups)) {
    check_exchangeable(input)
  }
}

cuts_by_outcome <- function(input, encoding) {
  encoding$numeric == "entropy" &&
    !all(input$predictors$type %in% c("logical", "nominal"))
}

# Adds `p_value` to the statistics, and `permutations_stopped` to the status.
# Each permutation has a seed of its own, so any worker draws the same one.
with_p_values <- function(found, packed, input, encoder, encoding, settings,
                          limits, control) {
  strength <- abs(found$statistics$score)
  if (encoding$missing == "false") {
    strength <- strength * share_in_complete_rows(found, packed, input, encoder)
  }
  seeds <- sample.int(.Machine$integer.max, settings$permutations)
  needed <- strength * (1 - tie_tolerance)
  units <- without_copies(input)
  if (!is.null(units)) {
    input <- units
    packed <- pack_input(encoder, input)
  }
  input$odds <- dealing_odds(input)
  job <- list(
    settings = settings_for_c(settings), control = limits,
    weakest = min(needed, Inf), strongest = max(strength, 0),
    score = settings$score, input = input, schemes = null_schemes(input)
  )
  job$control["report"] <- list(NULL)
  if (cuts_by_outcome(input, encoding)) {
    job$encoding <- encoding
  } else {
    job$packed <- packed
    job$input$predictors <- NULL
  }
  results <- if (length(strength) == 0) {
    list()
  } else if (worker_count() > 0) {
    job$control <- worker_limits(limits, control)
    on_workers(worker_parts(seeds), permuted_maxima, job)
  } else {
    report <- progress_reporter(control, "Permuting")
    list(keep_random_state(permuted_maxima(seeds, job, report)))
  }
  by_scheme <- function(name) {
    matrix(as.double(pluck_each(results, name)), length(job$schemes))
  }
  # The larger p-value is valid if any scheme is.
  reached <- do.call(pmax, lapply(asplit(by_scheme("maximum"), 1), function(x) {
    length(x) - findInterval(needed, sort(x), left.open = TRUE)
  }))
  found$statistics$p_value <- (1 + reached) / (1 + length(seeds))
  found$status$permutations_stopped <- sum(colSums(by_scheme("stopped")) > 0)
  found
}

# For each seed, and within it each scheme: the `maximum`, as src/ffi/maxima.c
# gives it, and whether a search was `stopped`.
permuted_maxima <- function(seeds, job, report = NULL) {
  schemes <- rep(job$schemes, length(seeds))
  seeds <- rep(seeds, each = length(job$schemes))
  start <- function(i) {
    check_wanted()
    if (!is.null(report)) {
      report((i - 1) / length(seeds))
    }
    set.seed(seeds[[i]])
  }
  if (is.null(job$encoding)) {
    shuffle <- outcome_shuffler(job$input, job$score)
    job$count <- length(seeds)
    job$draw <- function(i) {
      start(i)
      shuffle(schemes[[i]])
    }
    return(.Call(ffi_maxima, job))
  }
  stack_tables(lapply(seq_along(seeds), function(i) {
    start(i)
    reencoded_maximum(job, schemes[[i]] == "moved")
  }))
}

# Thresholds that were chosen by the outcome are part of the search, so each
# permutation chooses its own.
reencoded_maximum <- function(job, moves_weights) {
  row <- unit_rows(job$input)
  from <- unit_permuter(job$input, row)()
  units <- input_rows(job$input, row)
  units$counts <- NULL
  if (moves_weights) {
    units$case_weights <- units$case_weights[from]
  }
  units <- with_weights(units)
  units$y <- units$y[from]
  encoder <- tryCatch(
    fit_encoder(units, job$encoding),
    boolspec_no_conditions = function(error) NULL
  )
  if (is.null(encoder)) {
    return(list(maximum = 0, stopped = FALSE))
  }
  job$packed <- pack_input(encoder, units)
  job$count <- 1L
  job$draw <- function(i) {
    lapply(signed_values(units), function(y) {
      list(y = y, weights = units$weights, scale = 1)
    })
  }
  .Call(ffi_maxima, job)
}
