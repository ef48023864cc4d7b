# The spectrum of a data set. Each row has a `mass`, and a coefficient is the
# sum of the masses times the basis function, times `scale`. The scale is apart
# so that whole numbers add up exactly.

data_spectrum <- function(rows, p, estimate, method, threshold, control) {
  inputs <- reader_names(rows$reader)
  width <- length(inputs)
  p <- check_p(p, inputs)
  method <- spectrum_method(method, width, threshold, control)
  if (width <= most_dense_inputs) {
    rows$cell <- input_sums(rows$packed, 2^(seq_len(width) - 1)) + 1
  }
  totals <- cell_weights(rows, width)
  is_even <- !is.null(totals) && min(totals) >= max(totals) * (1 - 1e-12)
  estimated <- estimate && !is_even
  if (!estimated && is.null(totals)) {
    stop_incomplete(rows, width)
  }
  if (!estimated && !is_even) {
    rows$weights <- rows$weights / totals[rows$cell]
  }
  unit <- 2^floor(log2(sum(rows$weights)))
  scale <- unit / sum(rows$weights)
  rows$mass <- rows$y * (rows$weights / unit)
  noise <- rounding_noise(sum(abs(rows$mass)))
  if (!estimated) {
    rows$mass <- rows$mass * relative_chances(rows$packed, p)
  }

  found <- if (method == "fast") {
    fast_spectrum(rows, p, control)
  } else {
    recursive_spectrum(rows, p, threshold / scale, control)
  }
  new_spectrum(
    scaled_coefficients(found, scale), inputs, p, rows$reader, noise, threshold,
    rows$subject, c(rows$notes, if (estimated) estimate_note(p)),
    exact = found$stop == "none", estimated = estimated, payoff = rows$payoff
  )
}

scaled_coefficients <- function(found, scale) {
  if (!is.null(found$terms)) {
    found$terms$estimate <- scale * found$terms$estimate
  } else if (scale != 1) {
    found$dense <- scale * found$dense
  }
  found
}

spectrum_method <- function(method, width, threshold, control) {
  if (method == "auto") {
    fits <- width <= most_dense_inputs && 16 * 2^width <= control$max_memory
    method <- if (fits || threshold == 0) "fast" else "recursive"
  }
  if (method == "fast" || threshold == 0) {
    check_dense(
      width,
      "A {.arg threshold} above 0 with {.code method = \"recursive\"} lists the
       large coefficients, and {.fn find_correlated} finds the largest."
    )
  }
  method
}

# The weight of each combination of the inputs, or NULL if one has no rows.
cell_weights <- function(rows, width) {
  if (!is.null(rows$cell) && 2^width <= length(rows$y)) {
    totals <- group_sums(rows$weights, rows$cell, 2^width)
    if (all(totals > 0)) totals
  }
}

stop_incomplete <- function(rows, width) {
  extent <- if (is.null(rows$cell)) {
    paste("has only", count_text(length(rows$y), "row"), "for the")
  } else {
    paste("lacks", big_number(2^width - length(unique(rows$cell))), "of the")
  }
  size <- if (width <= 40) big_number(2^width) else paste0("2^", width)
  problem <- paste("The table", extent, size, "combinations of its inputs,")
  stop_boolspec(c(
    paste(problem, "so it has no one spectrum."),
    i = "Take that of a learned model, as in
         {.code fourier_spectrum(learn_low_degree(...))}.",
    i = "Or, if the rows are a uniform sample,
         {.code fourier_spectrum(..., estimate = TRUE)} estimates each
         coefficient, though no norm or influence."
  ), class = "boolspec_incomplete")
}

estimate_note <- function(p) {
  paste(
    "The coefficients are estimates, which hold only if the rows are a",
    if (is_uniform(p)) "uniform sample." else "sample with the chances `p`."
  )
}

# Each row's chance under `p`, over its chance under the uniform distribution.
relative_chances <- function(packed, p) {
  exp(sum(log(2 * (1 - p))) + input_sums(packed, log(p / (1 - p))))
}

fast_spectrum <- function(rows, p, control) {
  size <- 2^length(p)
  values <- rows$mass / relative_chances(rows$packed, p) * size
  table <- group_sums(values, rows$cell, size)
  dense <- product_spectrum(table, p, control_for_c(control, NULL))
  list(dense = dense, stop = "none")
}

recursive_spectrum <- function(rows, p, threshold, control) {
  report <- progress_reporter(control, "Computing the spectrum")
  found <- .Call(ffi_spectrum_recursive, list(
    packed = rows$packed, mass = rows$mass, p = p, threshold = threshold,
    most = most_terms,
    control = control_for_c(control, report, default_seconds)
  ))
  if (found$stop == "max_terms") {
    stop_many_terms()
  }
  if (found$stop == "max_memory") {
    stop_boolspec(c(
      "The rows and the terms do not fit in {.arg max_memory}.",
      i = "Raise it in {.fn search_control}, or raise {.arg threshold}."
    ))
  }
  if (found$stop != "none") {
    warn_boolspec(c(
      "The spectrum stopped at {.arg {found$stop}}, so terms of any size may be
       missing.",
      i = "Raise that limit in {.fn search_control}, or raise {.arg threshold}.
           {.fn find_correlated} finds the largest terms faster."
    ), class = "boolspec_inexact")
  }
  found
}
