# The loop that learn_km() and learn_sieve() share, and its model. A goal is a
# list of `epsilon`, `delta`, `p` and the `norm` if the user gave one.

most_query_inputs <- 1e5

read_query_function <- function(f) {
  check_given(missing(f), "f")
  f <- as_bool_function(f)
  width <- length(f$inputs)
  if (width == 0 || width > most_query_inputs) {
    stop_boolspec(c(
      "{.arg f} must have from 1 to {big_number(most_query_inputs)} inputs, not
       {big_number(width)}.",
      i = "Set them with {.code bool_function(f, inputs)}."
    ))
  }
  f
}

new_goal <- function(epsilon, delta, p) {
  goal <- list(epsilon = epsilon, delta = delta, p = p)
  for (arg in c("epsilon", "delta")) {
    x <- goal[[arg]]
    if (!is.numeric(x) || !isTRUE(x > 0 & x < 1)) {
      stop_argument(x, "a number above 0 and below 1", arg)
    }
  }
  check_number(epsilon, least_epsilon)
  goal
}

# Advances whichever track has spent least, until one is certified or the
# queries run out. Gives that track, or the best, with its `check`.
run_tracks <- function(tracks, oracle, goal) {
  limit <- oracle$limit
  # Held back for the last check, which must not be the one that chose the best.
  usable <- limit - min(limit %/% 4, ceiling(200 / goal$epsilon))
  # And for add_simple_terms(), should the searches come to nothing.
  spare <- min(limit %/% 4, 16 * length(goal$p), max(usable - 128, 0))
  oracle$limit <- usable - spare
  glimpse <- ceiling(min(20 / goal$epsilon, limit / 16, most_checked))
  best <- NULL
  attempt <- 1
  at <- 1
  track <- add_terms(tracks[[1]], list(), oracle, goal)
  tryCatch(
    repeat {
      track$error <- measure_term_sum(track, oracle, goal$p, glimpse)$error
      if (is.null(best) || track$error <= best$error) {
        best <- track
      }
      if (track$error <= 0.8 * goal$epsilon) {
        track$check <- certify_sum(track, oracle, goal, attempt)
        if (track$check$bound <= goal$epsilon) {
          return(track)
        }
        attempt <- attempt + 1
      }
      if (!track$is_tabled) {
        tracks[[at]] <- track
      }
      at <- which.min(vapply(tracks, `[[`, 0, "spent"))
      track <- tabled_track(tracks[[1]], oracle, goal) %||%
        advance_track(tracks[[at]], oracle, goal)
    },
    boolspec_spent = function(condition) NULL
  )
  oracle$limit <- usable
  searched <- if (best$is_tabled) tracks[[1]] else best
  simple <- add_simple_terms(searched, oracle, goal)
  oracle$limit <- limit
  if (measure_term_sum(simple, oracle, goal$p, glimpse)$error < best$error) {
    best <- simple
  }
  best$check <- certify_sum(best, oracle, goal, attempt)
  best
}

learn_by_queries <- function(tracks, oracle, goal, learner, settings) {
  track <- run_tracks(tracks, oracle, goal)
  is_spent <- track$check$bound > goal$epsilon
  track$check <- final_check(track, oracle, goal)
  model <- track_model(track, oracle, goal, learner, settings)
  if (!model$exact && !is_spent && is.finite(track$check$bound)) {
    warn_boolspec(c(
      "{.arg f} has rare, large values that random queries missed.",
      i = "{check_text(model)}",
      i = "{.fn fourier_spectrum} gives all of its terms."
    ), class = "boolspec_inexact")
  } else if (!model$exact && is_spent) {
    warn_boolspec(c(
      "{.arg max_queries} ({big_number(settings$max_queries)}) was reached, so
       this is the best model so far.",
      i = "{check_text(model)}",
      i = "Raise {.arg max_queries} or {.arg epsilon}.",
      i = if (!is.null(goal[["norm"]])) {
        "If the spectral norm may be above {.arg norm}, leave that out."
      }
    ), class = "boolspec_inexact")
  }
  model
}

track_model <- function(track, oracle, goal, learner, settings) {
  inputs <- oracle$f$inputs
  coefficients <- track$coefficients * oracle$unit
  terms <- track$terms[-1]
  if (is_uniform(track$p)) {
    # A parity's term is 1 - 2 XOR.
    rules <- input_rule_set(inputs, terms, "xor")
    coefficients <- c(sum(coefficients), -2 * coefficients[-1])
  } else {
    rules <- input_rule_set(inputs, terms, "product", track$p)
  }
  support <- vapply(terms, function(at) (1 - prod(1 - 2 * goal$p[at])) / 2, 0)
  outcome <- oracle_outcome(oracle)
  model <- new_basis_model(
    rules, coefficients[[1]], coefficients[-1], support, outcome,
    track_link(track, outcome, oracle$boost), learner, settings,
    exact = track$check$bound <= goal$epsilon, queries = oracle$used
  )
  model$check <- track$check
  model$inputs <- saved_inputs(inputs)
  model
}

oracle_outcome <- function(oracle) {
  if (!oracle$is_logical) {
    return(list(name = "f", type = "numeric"))
  }
  labels <- c("FALSE", "TRUE")
  list(
    name = "f", type = "binary", levels = labels, classes = labels,
    positive = "TRUE"
  )
}

# A count stands for x1, x2, ..., which keeps a wide function's model small.
saved_inputs <- function(inputs) {
  is_numbered <- identical(inputs, input_names(length(inputs)))
  if (is_numbered) length(inputs) else inputs
}

track_link <- function(track, outcome, boost) {
  if (boost) {
    return(new_link("logit"))
  }
  rows <- min(length(track$sample$y), 2^14)
  y <- 1L + (track$sample$y[seq_len(rows)] > 0)
  totals <- term_totals(track, track$sample$bits, rows)
  vote_link(matrix(totals), list(outcome = outcome, y = y, rows = rows))
}
