# The people and the variants in the corner that print() shows.
most_printed_calls <- 6

#' @rdname packed_genotypes
#' @export
print.packed_genotypes <- function(x, ...) {
  x <- open_saved(x)
  write_wrapped(genotype_lines(x))
  if (all(x$size > 0)) {
    shown <- lapply(pmin(x$size, most_printed_calls), seq_len)
    writeLines(c("", paste0(
      "Copies of the first allele",
      if (any(x$size > most_printed_calls)) ", in the first rows and columns",
      ":"
    )))
    print(as.matrix(x[shown[[1]], shown[[2]]]))
  }
  invisible(x)
}

#' @rdname packed_genotypes
#' @export
summary.packed_genotypes <- function(object, ...) {
  object <- open_saved(object)
  totals <- .Call(ffi_variant_totals, genotype_view(object))
  frequency <- (totals[2, ] / 2 + totals[3, ] / 2) / totals[1, ]
  variants <- list2DF(list(
    id = object$variants$id, frequency = frequency,
    maf = pmin(frequency, 1 - frequency),
    call_rate = totals[1, ] / object$size[[1]]
  ))
  structure(
    list(lines = genotype_lines(object), variants = variants),
    class = "summary.packed_genotypes"
  )
}

#' @export
print.summary.packed_genotypes <- function(x, ...) {
  write_wrapped(x$lines)
  figures <- lapply(x$variants[c("maf", "call_rate")], function(shares) {
    c(stats::quantile(shares, na.rm = TRUE), mean(shares, na.rm = TRUE))
  })
  figures <- matrix(unlist(figures), 2, byrow = TRUE, dimnames = list(
    c("Minor allele frequency", "Call rate"),
    c("Min.", "1st Qu.", "Median", "3rd Qu.", "Max.", "Mean")
  ))
  writeLines("")
  print(round(figures, 3))
  writeLines(c("", paste(
    "Variants with only one allele:",
    big_number(sum(x$variants$maf == 0, na.rm = TRUE))
  )))
  invisible(x)
}

write_wrapped <- function(lines) {
  writeLines(strwrap(lines, exdent = 2))
}

genotype_lines <- function(x) {
  people <- x$people
  chromosomes <- length(unique(x$variants[["chromosome"]]))
  counted <- function(count, one, more = paste0(one, "s")) {
    paste(big_number(count), if (count == 1) one else more)
  }
  c(
    paste0(
      "Genotypes of ", counted(x$size[[1]], "person", "people"), " at ",
      counted(x$size[[2]], "variant"),
      if (chromosomes > 0) paste(" on", counted(chromosomes, "chromosome"))
    ),
    paste("Phenotype:", values_line(people[["phenotype"]])),
    paste("Sex:", values_line(people[["sex"]])),
    paste("Columns of $people:", toString(names(people)))
  )
}

values_line <- function(x) {
  if (!is.atomic(x) || all(is.na(x))) {
    return("unknown")
  }
  known <- if (is.numeric(x)) {
    ends <- vapply(range(x, na.rm = TRUE), format, "", digits = 3)
    paste("from", ends[[1]], "to", ends[[2]])
  } else {
    sizes <- summary(factor(x[!is.na(x)]), maxsum = most_printed_calls)
    paste(vapply(sizes, big_number, ""), names(sizes))
  }
  toString(c(known, if (anyNA(x)) paste(big_number(sum(is.na(x))), "missing")))
}
