# A spectrum is a list of:
#   format_version  see saved-open.R
#   inputs, p       the inputs' names, and each one's chance of being true
#   reader          a rule set with one rule an input, to read new data; NULL
#                   for a function
#   by_position     whether the names were made up
#   dense           all 2^n coefficients (see spectrum-product.R), or NULL
#   terms           or else the nonzero ones, as `estimate`, `order`, and
#                   `input`: positions in `inputs`, ascending, term after term
#   noise           the size up to which a coefficient is taken for rounding
#   threshold       only coefficients above it were kept
#   thinned         whether the threshold may have left any out
#   exact           FALSE if a limit stopped the recursive method
#   estimated       whether the coefficients are means over a sample
#   dependent       a model's columns that are not one yes/no input each
#   payoff          see shapley-game.R; NULL from format 1
#   subject, notes  words for print()

most_terms <- 2^22

new_spectrum <- function(found, inputs, p, reader, noise, threshold, subject,
                         notes, exact = TRUE, by_position = FALSE,
                         estimated = FALSE, dependent = character(),
                         payoff = NULL) {
  if (!all_finite(found$dense %||% found$terms$estimate)) {
    stop_boolspec(
      "The coefficients overflow. Scale the values down, or keep {.arg p}
       further from 0 and 1."
    )
  }
  # So that rounding does not decide a tie with the threshold.
  floor <- threshold + noise
  nonzero <- if (threshold > 0) nonzero_count(found, noise)
  if (!is.null(found$terms)) {
    kept <- which(abs(found$terms$estimate) > floor)
    found <- list(terms = terms_subset(found$terms, kept))
  } else if (threshold > 0) {
    found <- list(terms = dense_terms(found$dense, floor))
  }
  spectrum <- list(
    format_version = current_format, inputs = inputs, p = p, reader = reader,
    by_position = by_position, dense = found$dense, terms = found$terms,
    noise = noise, threshold = threshold, exact = exact, subject = subject,
    notes = notes, estimated = estimated, dependent = dependent,
    thinned = threshold > 0 && length(found$terms$order) < nonzero,
    payoff = payoff
  )
  class(spectrum) <- "fourier_spectrum"
  spectrum
}

# The recursive method, which has a reason to `stop`, skips small terms unseen.
nonzero_count <- function(found, noise) {
  if (!is.null(found$dense)) {
    return(sum(scan_dense(found$dense, noise)$count))
  }
  if (is.null(found$stop)) sum(abs(found$terms$estimate) > noise) else Inf
}

# The rounding error of a coefficient, for values of this typical size.
rounding_noise <- function(size) {
  4 * .Machine$double.eps * size
}

terms_subset <- function(terms, which) {
  list(
    estimate = terms$estimate[which], order = terms$order[which],
    input = take_runs(terms$input, terms$order, which)
  )
}

# The term of each element of `terms$input`.
term_owners <- function(terms) {
  rep.int(seq_along(terms$order), terms$order)
}

# The coefficients above `floor`.
dense_terms <- function(dense, floor) {
  if (sum(scan_dense(dense, floor)$count) > most_terms) {
    stop_many_terms()
  }
  terms_at(dense, which(abs(dense) > floor))
}

stop_many_terms <- function() {
  stop_boolspec(c(
    "There are more than {big_number(most_terms)} terms to list.",
    i = "Give {.fn fourier_spectrum} a higher {.arg threshold}."
  ), class = "boolspec_too_many")
}

terms_at <- function(dense, at) {
  sets <- as.integer(at - 1)
  inputs <- seq_len(log2(length(dense)))
  holders <- lapply(inputs, function(i) which(bitwAnd(sets, 2^(i - 1)) > 0))
  owner <- as.integer(unlist(holders))
  list(
    estimate = dense[at], order = tabulate(owner, length(at)),
    input = rep.int(inputs, lengths(holders))[order(owner)]
  )
}

scan_dense <- function(dense, floor) {
  .Call(ffi_spectrum_scan, list(dense = dense, floor = floor))
}

# The nonzero terms, largest first. Ties go by order, then as in coef().
ranked_terms <- function(spectrum) {
  terms <- spectrum$terms %||% dense_terms(spectrum$dense, spectrum$noise)
  owner <- term_owners(terms)
  words <- split(seq_along(owner), (terms$input - 1L) %/% 50L)
  places <- lapply(rev(unname(words)), function(at) {
    bits <- 2^((terms$input[at] - 1L) %% 50L)
    group_sums(bits, owner[at], length(terms$order))
  })
  size <- signif(abs(terms$estimate), 12)
  terms_subset(terms, do.call(order, c(list(-size, terms$order), places)))
}

terms_text <- function(terms, inputs) {
  text <- rep("(Intercept)", length(terms$order))
  before <- cumsum(terms$order) - terms$order
  for (order in setdiff(terms$order, 0L)) {
    at <- which(terms$order == order)
    parts <- lapply(seq_len(order), function(place) {
      inputs[terms$input[before[at] + place]]
    })
    text[at] <- do.call(paste, c(parts, sep = ":"))
  }
  text
}

# The `count` of nonzero terms and the sum of their `squares`, by order from 0;
# the squares by input (`influence`); and the `norm`.
spectrum_sums <- function(spectrum) {
  terms <- spectrum$terms
  if (is.null(terms)) {
    return(scan_dense(spectrum$dense, spectrum$noise))
  }
  width <- length(spectrum$inputs)
  squares <- terms$estimate^2
  list(
    count = as.double(tabulate(terms$order + 1L, width + 1L)),
    squares = group_sums(squares, terms$order + 1L, width + 1L),
    influence = group_sums(squares[term_owners(terms)], terms$input, width),
    norm = sum(abs(terms$estimate))
  )
}

is_whole <- function(spectrum) {
  !spectrum$thinned && spectrum$exact && !spectrum$estimated
}

# For a `figure` that is about the whole function.
check_whole <- function(spectrum, figure) {
  if (spectrum$estimated) {
    stop_boolspec(c(
      "An estimated spectrum gives no {figure}: the sampling errors of its
       coefficients would add up.",
      i = "Take the spectrum of a model, such as {.fn learn_low_degree}."
    ))
  }
  if (!is_whole(spectrum)) {
    stop_boolspec(c(
      "The spectrum holds only some of the coefficients, so it gives no
       {figure}.",
      i = "Compute it in full, with {.code threshold = 0} and no limit."
    ))
  }
}

check_independent <- function(spectrum, figure) {
  if (length(spectrum$dependent) > 0) {
    stop_boolspec(c(
      "The model has no {figure}, which needs each column to be one yes/no
       input.",
      x = "It has a ramp or several conditions on
           {some_of(spectrum$dependent)}.",
      i = "{.fn column_importance} ranks the columns of any model."
    ))
  }
}
