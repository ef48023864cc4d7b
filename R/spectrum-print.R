#' @rdname spectrum_methods
#' @export
print.fourier_spectrum <- function(x, n = 10, ...) {
  check_count(n, allow_inf = TRUE)
  x <- open_saved(x)
  sums <- spectrum_sums(x)
  count <- sum(sums$count)
  shown <- seq_len(min(n, count))
  terms <- if (length(shown) > 0) largest_terms(x, sums, n)
  print_text(spectrum_heading(x, sums))
  if (length(shown) > 0) {
    variance <- if (is_whole(x)) sum(sums$squares[-1])
    writeLines(c("", term_lines(terms, x$inputs, variance)))
  }
  if (count > length(shown)) {
    print_text(sprintf(
      "... and %s more: see as.data.frame().", big_number(count - length(shown))
    ))
  }
  writeLines("")
  print_legend(c(
    estimate = paste(
      "the weight of the product, over the term's inputs, of",
      if (is_uniform(x$p)) {
        "-1 where true and +1 where false."
      } else {
        "(p - x) / sqrt(p (1 - p)), with x = 1 where true and 0 where false."
      }
    ),
    share = if (is_whole(x)) share_meaning
  ))
  invisible(x)
}

share_meaning <- "its part of the variance."

# The first `n` of ranked_terms(). Among very many, the scan has found them.
largest_terms <- function(spectrum, sums, n) {
  count <- sum(sums$count)
  shown <- seq_len(min(n, count))
  if (count > 1e4 && length(shown) <= length(sums$largest)) {
    terms_at(spectrum$dense, sums$largest[shown])
  } else {
    terms_subset(ranked_terms(spectrum), shown)
  }
}

spectrum_heading <- function(spectrum, sums) {
  p <- unique(signif(range(spectrum$p, if (!length(spectrum$p)) 0.5), 3))
  columns <- spectrum$reader$columns
  c(
    sprintf(
      "Fourier spectrum of %s: %s at p = %s, %s%s.", spectrum$subject,
      count_text(length(spectrum$inputs), "input"), paste(p, collapse = " to "),
      count_text(sum(sums$count), "nonzero term"),
      if (spectrum$threshold > 0) {
        paste(" above", format(spectrum$threshold))
      } else {
        ""
      }
    ),
    if (!spectrum$exact) "Not exact: it met a limit, and may lack terms.",
    spectrum$notes,
    if (any(spectrum$inputs %in% columns$name[columns$type != "logical"])) {
      "An input named by its column is true above 0, or at the second level."
    }
  )
}

# A long term breaks after a colon. Without a `variance` there are no shares.
term_lines <- function(terms, inputs, variance) {
  varying <- terms$estimate[terms$order > 0 | all(terms$order == 0)]
  scale <- max(abs(varying))
  share <- if (!is.null(variance)) {
    percent_text(replace(terms$estimate^2 / variance, terms$order == 0, NA))
  }
  left <- aligned_lines(Filter(length, list(
    estimate = decimal_text(terms$estimate, scale = scale), share = share,
    order = terms$order
  )))
  indent <- text_width(left[[1]])
  names <- split_runs(encodeString(inputs[terms$input]), terms$order)
  lines <- lapply(names, function(parts) {
    if (length(parts) == 0) {
      return("(Intercept)")
    }
    parts <- paste0(parts, rep(c(":", ""), c(length(parts) - 1, 1)))
    fill_lines(parts, max(line_width() - indent - 2, 20), gap = "")
  })
  lines <- c("term", lines)
  margin <- rep(strrep(" ", indent), sum(lengths(lines)))
  margin[cumsum(lengths(lines)) - lengths(lines) + 1] <- left
  paste0(margin, "  ", unlist(lines))
}

#' @export
print.summary.fourier_spectrum <- function(x, ...) {
  if (!identical(names(x), c("order", "terms", "variance", "share"))) {
    return(NextMethod())
  }
  print_text(attr(x, "heading"))
  if (nrow(x) == 0) {
    print_text("There is no term but the constant, so no variance.")
    return(invisible(x))
  }
  shown <- x[x$terms > 0, ]
  writeLines(c("", aligned_lines(list(
    order = shown$order, terms = vapply(shown$terms, big_number, ""),
    variance = decimal_text(shown$variance, 4),
    share = percent_text(shown$share)
  )), ""))
  print_legend(c(
    variance = "the sum of the squared coefficients with that many inputs.",
    share = share_meaning
  ))
  invisible(x)
}
