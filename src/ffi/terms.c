#include "terms.h"

#include <R_ext/Utils.h>

term_rows ffi_term_rows(SEXP request) {
  SEXP bits = ffi_field(request, "bits", RAWSXP, -1);
  SEXP p = ffi_field(request, "p", REALSXP, -1);
  const size_t inputs = (size_t)Rf_xlength(p);
  const size_t bytes = (size_t)Rf_xlength(bits);
  const size_t words = inputs > 0 ? bytes / inputs / sizeof(uint64_t) : 0;
  ffi_require(bytes == words * inputs * sizeof(uint64_t), "bits");
  return (term_rows){.bits = (const uint64_t *)(const void *)RAW(bits),
                     .p = REAL_RO(p),
                     .inputs = inputs,
                     .words = words};
}

term ffi_term(SEXP vector, size_t inputs) {
  ffi_check(vector, "terms", INTSXP, -1);
  const term t = {INTEGER_RO(vector), (size_t)Rf_xlength(vector)};
  for (size_t k = 0; k < t.order; k++) {
    ffi_require(t.input[k] >= 1 && (size_t)t.input[k] <= inputs, "terms");
  }
  return t;
}

term_sum ffi_term_sum(SEXP request, size_t inputs, arena *memory) {
  SEXP list = ffi_field(request, "terms", VECSXP, -1);
  SEXP given = ffi_field(request, "coefficients", REALSXP, Rf_xlength(list));
  const size_t count = (size_t)Rf_xlength(list);
  term *terms = ffi_alloc(memory, count, sizeof *terms);
  double *coefficient = ffi_alloc(memory, count, sizeof *coefficient);
  for (size_t i = 0; i < count; i++) {
    terms[i] = ffi_term(VECTOR_ELT(list, (R_xlen_t)i), inputs);
    coefficient[i] = REAL_RO(given)[i];
  }
  return (term_sum){terms, coefficient, count};
}

static SEXP totals(arena *memory, void *request) {
  const term_rows rows = ffi_term_rows(request);
  const term_sum sum = ffi_term_sum(request, rows.inputs, memory);
  SEXP result = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)(64 * rows.words)));
  term_totals(&rows, &sum, REAL(result), R_CheckUserInterrupt);
  UNPROTECT(1);
  return result;
}

SEXP ffi_term_totals(SEXP request) {
  return ffi_with_arena(totals, request);
}
