# What is particular to genotypes where data comes in.

# A SnpMatrix as packed genotypes, and anything else as it is. It is known by
# its attribute, since asking R for its class would need snpStats.
from_snp_matrix <- function(x) {
  if (!any(attr(x, "class") %in% c("SnpMatrix", "XSnpMatrix"))) {
    return(x)
  }
  calls <- .Call(ffi_snp_calls, x)
  size <- attr(x, "dim")
  names <- attr(x, "dimnames")
  ids <- names[[2]] %||% character(size[[2]])
  blank <- which(is.na(ids) | !nzchar(ids))
  ids[blank] <- sprintf("V%d", blank)
  if (!is.raw(calls)) {
    stop_boolspec(c(
      "The {.cls SnpMatrix} has uncertain (imputed) genotypes, first in
       {.var {ids[[calls]]}}, and only certain calls can be packed.",
      i = "Give the expected counts, {.code as(x, \"numeric\")}, or round them
           to make calls."
    ))
  }
  alleles <- rep(snp_matrix_allele, size[[2]])
  people <- list(id = names[[1]] %||% as.character(seq_len(size[[1]])))
  variants <- list(id = ids, allele1 = alleles, allele2 = alleles)
  if (length(attr(x, "diploid")) == size[[1]]) {
    people$sex <- factor(attr(x, "diploid"), c(FALSE, TRUE), sexes)
    variants$chromosome <- rep("X", size[[2]])
  }
  new_genotypes(calls, list2DF(people), list2DF(variants))
}

refuse_plink_path <- function(data, arg) {
  if (rlang::is_string(data) && grepl("[.](bed|bim|fam)$", data)) {
    stop_boolspec(
      "{.arg {arg}} is the name of a file. Read it with {.fn read_genotypes}."
    )
  }
}

# Without `y` the outcome is a column, and so is found again in other people.
phenotype_formula <- function(x) {
  phenotype <- open_saved(x)$people[["phenotype"]]
  if (all(is.na(phenotype))) {
    stop_boolspec(c(
      "The genotypes have no phenotype: it is missing for everyone.",
      i = "Give the outcome as {.arg y}, with one value for each person."
    ))
  }
  if (is.factor(phenotype) && all(phenotype %in% c("control", NA))) {
    stop_boolspec(c(
      "The phenotype has controls and no cases.",
      i = "In a .fam file 1 is a control, 2 a case and 0 missing. If yours has 0
           and 1, convert it with {.code plink --1 --make-bed}, or give
           {.arg y}."
    ))
  }
  rlang::new_formula(quote(phenotype), quote(.), baseenv())
}

# An outcome that came from another file than the genotypes of the `table`.
check_phenotype <- function(y, name, table) {
  if (is.null(table$genotypes) || !is.atomic(y) || is_in_fold()) {
    return()
  }
  people <- table$values[!are_variants(table)]
  check_people_order(names(y), as.character(people[["id"]]), name)
  code <- if (is.numeric(y)) missing_code(as.double(y), people[["phenotype"]])
  if (!is.null(code)) {
    stop_boolspec(c(
      "The outcome {.var {name}} has the value {code}, which looks like PLINK's
       code for a missing phenotype.",
      i = "Make it {.code NA}. For controls and cases, use
           {.code factor(y, 1:2)}.",
      i = "If it is a true value, add a constant to the outcome."
    ))
  }
}

check_people_order <- function(names, ids, name) {
  are_ids <- length(names) == length(ids) && mean(names %in% ids) > 0.5
  if (isTRUE(are_ids) && any(names != ids & names %in% ids, na.rm = TRUE)) {
    stop_boolspec(c(
      "The outcome {.var {name}} is named by the people's ids, but is not in
       their order.",
      i = "Match them with {.code y[rownames(x)]}. If the names are not ids, use
           {.code unname(y)}."
    ))
  }
}

# So many standard deviations below all other values, -9 is not one of them.
least_code_gap <- 2

# -9 or 0, if `y` seems to have it for "missing". A quantity may well be 0, 1
# or 2, so 0 is a code only where `y` repeats the .fam's `phenotype`.
missing_code <- function(y, phenotype) {
  rest <- y[is.finite(y) & y != -9]
  if (-9 %in% y && length(rest) > 1) {
    if (min(rest) >= 0 || min(rest) + 9 > least_code_gap * stats::sd(rest)) -9
  } else if (is.factor(phenotype) && anyNA(phenotype)) {
    if (identical(y, replace(as.double(phenotype), is.na(phenotype), 0))) 0
  }
}

# As learner_data(), for the genotypes `x`. Predictors that are not variants,
# and the `more` columns, become columns of `$people`.
learner_genotypes <- function(x, predictors, more) {
  is_variant <- variant_predictors(predictors)
  variants <- predictors$genotypes$variant[predictors$index[is_variant]]
  others <- stats::setNames(
    predictors$values[predictors$index[!is_variant]],
    predictors$name[!is_variant]
  )
  x <- x[, as.integer(variants)]
  x$people[c(names(others), names(more))] <- c(others, more)
  list(x = x, added = names(others))
}
