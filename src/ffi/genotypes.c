// Unpacks, repacks and counts the variants of a view (see R/genotypes-view.R).
#include <R_ext/Utils.h>

#include "base/bits.h"
#include "columns.h"

static const int *view_variants(SEXP view, int *count) {
  SEXP variants = ffi_field(view, "variant", INTSXP, -1);
  *count = Rf_length(variants);
  return INTEGER_RO(variants);
}

SEXP ffi_variant_counts(SEXP view) {
  static const int counts[CALL_KINDS] = {2, MISSING_INT, 1, 0};
  const genotype_view all = ffi_genotypes(view);
  int count = 0;
  const int *variants = view_variants(view, &count);
  SEXP result = PROTECT(Rf_allocMatrix(INTSXP, (int)all.first.rows, count));
  int *cell = INTEGER(result);
  for (int j = 0; j < count; j++) {
    R_CheckUserInterrupt();
    const column x = ffi_variant(&all, variants[j]);
    for (size_t row = 0; row < x.rows; row++) {
      *cell++ = counts[column_call(&x, row)];
    }
  }
  UNPROTECT(1);
  return result;
}

// The view must choose its people.
SEXP ffi_variant_calls(SEXP view) {
  const genotype_view all = ffi_genotypes(view);
  ffi_field(view, "people", INTSXP, -1);
  int count = 0;
  const int *variants = view_variants(view, &count);
  const size_t bytes = calls_bytes(all.first.rows);
  SEXP result = PROTECT(Rf_allocMatrix(RAWSXP, (int)bytes, count));
  for (int j = 0; j < count; j++) {
    R_CheckUserInterrupt();
    const column x = ffi_variant(&all, variants[j]);
    calls_gather(x.calls, x.people, x.rows, RAW(result) + (size_t)j * bytes);
  }
  UNPROTECT(1);
  return result;
}

// For each variant, how many people have at least 0, 1 and 2 copies.
static SEXP variant_totals(arena *memory, void *arguments) {
  const genotype_view all = ffi_genotypes(arguments);
  int count = 0;
  const int *variants = view_variants(arguments, &count);
  const size_t words = bits_words(all.first.rows);
  uint64_t *bits = ffi_alloc(memory, words, sizeof *bits);
  SEXP result = PROTECT(Rf_allocMatrix(INTSXP, 3, count));
  int *total = INTEGER(result);
  for (int j = 0; j < count; j++) {
    R_CheckUserInterrupt();
    const column x = ffi_variant(&all, variants[j]);
    for (int least = 0; least < 3; least++, total++) {
      column_between(&x, least, 2, bits);
      *total = 0;
      for (size_t word = 0; word < words; word++) {
        *total += __builtin_popcountll(bits[word]);
      }
    }
  }
  UNPROTECT(1);
  return result;
}

SEXP ffi_variant_totals(SEXP view) {
  return ffi_with_arena(variant_totals, view);
}

// The calls of a SnpMatrix; or the number of its first column that holds an
// uncertain genotype.
SEXP ffi_snp_calls(SEXP snps) {
  ffi_require(TYPEOF(snps) == RAWSXP && Rf_isMatrix(snps), "SnpMatrix");
  const size_t rows = (size_t)Rf_nrows(snps);
  const int count = Rf_ncols(snps);
  ffi_require(rows * (size_t)count == (size_t)Rf_xlength(snps), "SnpMatrix");
  const size_t bytes = calls_bytes(rows);
  SEXP result = PROTECT(Rf_allocMatrix(RAWSXP, (int)bytes, count));
  for (int j = 0; j < count; j++) {
    R_CheckUserInterrupt();
    if (!calls_from_bytes(RAW_RO(snps) + (size_t)j * rows, rows,
                          RAW(result) + (size_t)j * bytes)) {
      result = Rf_ScalarInteger(j + 1);
      break;
    }
  }
  UNPROTECT(1);
  return result;
}
