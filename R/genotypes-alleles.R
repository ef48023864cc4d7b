# Which allele a variant counts. PLINK puts the rarer one first unless it is
# told not to, so two files of one study often differ. Rules therefore keep the
# allele as the column's `unit`, and new data is counted in that unit.

# What a .bim has for an allele that nobody carries.
unknown_alleles <- c("0", ".")

# A SnpMatrix names no alleles, so it has this for both.
snp_matrix_allele <- "(SnpMatrix)"

# For each of a table's columns with these `names`; NA if it is not known.
counted_alleles <- function(table, names) {
  variant <- table$genotypes$variant[match(names, table$names)]
  alleles <- table$alleles$allele1[variant] %||% rep(NA, length(names))
  replace(as.character(alleles), alleles %in% unknown_alleles, NA)
}

# The table, in which the columns with these `names` count those `alleles`.
recount_alleles <- function(table, names, alleles) {
  if (is.null(table$alleles)) {
    return(table)
  }
  index <- match(names, table$names)
  first <- counted_alleles(table, names)
  second <- table$alleles$allele2[table$genotypes$variant[index]]
  check_one_source(alleles, second)
  is_turned <- alleles == second & !(alleles == first) %in% TRUE
  for (k in which(alleles != first & !is_turned)) {
    stop_boolspec(c(
      "The rules count the allele {quoted(alleles[[k]])} of {.var {names[[k]]}},
       but in {.arg newdata} its alleles are {quoted(first[[k]])} and
       {quoted(second[[k]])}.",
      i = "If it was read on the other strand, use {.code plink --flip}."
    ))
  }
  turned <- index[which(is_turned)]
  table$values[turned] <- lapply(turned, \(j) 2L - listed_column(j, table))
  table
}

check_one_source <- function(trained, new) {
  if (any((trained == snp_matrix_allele) != (new == snp_matrix_allele),
    na.rm = TRUE
  )) {
    stop_boolspec(c(
      "Rules from {.fn read_genotypes} can't be used on a {.cls SnpMatrix}, or
       the reverse: it does not say which allele it counts.",
      i = "Read {.arg newdata} as the training data was read.",
      i = "Or give a matrix that counts the same alleles. Of one file,
           {.fn read_genotypes} counts the first and {.fn snpStats::read.plink}
           the second, so each is 2 minus the other."
    ))
  }
}
