// Turns conditions on columns into the packed sets of R/encode-pack.R.
#include "pack.h"

#include <R_ext/Utils.h>

#include "base/bits.h"

const bound_condition *ffi_bind_conditions(arena *memory, SEXP request,
                                           const column_table *table,
                                           R_xlen_t count) {
  const int *index = INTEGER_RO(ffi_field(request, "column", INTSXP, count));
  const int *test = INTEGER_RO(ffi_field(request, "test", INTSXP, count));
  const int *if_missing =
      LOGICAL_RO(ffi_field(request, "if_missing", LGLSXP, count));
  const double *threshold =
      REAL_RO(ffi_field(request, "threshold", REALSXP, count));
  const double *to = REAL_RO(ffi_field(request, "to", REALSXP, count));
  SEXP special = ffi_field(request, "special", VECSXP, count);
  SEXP codes = ffi_field(request, "codes", VECSXP, count);

  bound_condition *bound = ffi_alloc(memory, (size_t)count, sizeof *bound);
  for (R_xlen_t i = 0; i < count; i++) {
    ffi_require(index[i] >= 1 && (size_t)index[i] <= table->count, "column");
    ffi_require(test[i] >= TEST_ABOVE && test[i] <= TEST_LINEAR, "operator");
    condition c = {.test = (test_kind)test[i],
                   .if_missing = if_missing[i] != 0,
                   .threshold = threshold[i],
                   .to = to[i]};
    const bool is_set = c.test == TEST_AMONG || c.test == TEST_NOT_AMONG;
    ffi_require(is_set || c.test == TEST_LINEAR || !isnan(c.threshold),
                "threshold");
    SEXP own = VECTOR_ELT(special, i);
    if (!Rf_isNull(own)) {
      c.special = REAL_RO(ffi_check(own, "special", REALSXP, -1));
      c.special_count = (size_t)Rf_xlength(own);
    }
    SEXP set = VECTOR_ELT(codes, i);
    if (!Rf_isNull(set)) {
      c.codes = INTEGER_RO(ffi_check(set, "codes", INTSXP, -1));
      c.code_count = (size_t)Rf_xlength(set);
    }
    bound[i] = (bound_condition){c, table->columns + index[i] - 1};
  }
  return bound;
}

static SEXP pack_dense(arena *memory, const bound_condition *bound,
                       size_t count, size_t rows) {
  const size_t words = bits_words(rows);
  uint64_t *scratch = ffi_alloc(memory, words, sizeof *scratch);
  const char *names[] = {"bits", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  SEXP raw = ffi_put(result, 0, RAWSXP, count * words * sizeof(uint64_t));
  for (size_t i = 0; i < count && words > 0; i++) {
    R_CheckUserInterrupt();
    uint64_t *bits = (uint64_t *)(void *)RAW(raw) + i * words;
    condition_bits(&bound[i].test, bound[i].x, bits, scratch);
  }
  UNPROTECT(1);
  return result;
}

static SEXP pack_sparse(const bound_condition *bound, size_t count) {
  const char *names[] = {"start", "row", "flipped", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  double *start = REAL(ffi_put(result, 0, REALSXP, count + 1));
  int *flipped = LOGICAL(ffi_put(result, 2, LGLSXP, count));
  size_t total = 0;
  for (size_t i = 0; i < count; i++) {
    R_CheckUserInterrupt();
    start[i] = (double)total;
    flipped[i] = condition_holds(&bound[i].test, 0);
    total += condition_rows(&bound[i].test, bound[i].x, NULL);
  }
  start[count] = (double)total;
  int *row = INTEGER(ffi_put(result, 1, INTSXP, total));
  for (size_t i = 0; i < count; i++) {
    R_CheckUserInterrupt();
    condition_rows(&bound[i].test, bound[i].x, row + (size_t)start[i]);
  }
  UNPROTECT(1);
  return result;
}

static SEXP pack(arena *memory, void *arguments) {
  SEXP request = arguments;
  const column_table table =
      ffi_columns(memory, ffi_element(request, "predictors"));
  const R_xlen_t count = Rf_xlength(ffi_element(request, "column"));
  const bound_condition *bound =
      ffi_bind_conditions(memory, request, &table, count);
  return table.sparse ? pack_sparse(bound, (size_t)count)
                      : pack_dense(memory, bound, (size_t)count, table.rows);
}

SEXP ffi_pack_conditions(SEXP request) {
  return ffi_with_arena(pack, request);
}
