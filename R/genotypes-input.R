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
  unknown <- rep(NA_character_, size[[2]])
  new_genotypes(
    calls, list2DF(list(id = names[[1]] %||% as.character(seq_len(size[[1]])))),
    list2DF(list(id = ids, allele1 = unknown, allele2 = unknown))
  )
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
