// Runs the descent on the first rules, for each of several numbers of them.
// Each gives a matrix: the intercept and the coefficients, with one column for
// each of the ascending numbers of steps.
#include <R_ext/Utils.h>
#include <string.h>

#include "base/bits.h"
#include "control.h"
#include "learn/descent.h"

static descent_data read_data(SEXP request) {
  SEXP y = ffi_field(request, "y", REALSXP, -1);
  SEXP bits = ffi_field(request, "bits", RAWSXP, -1);
  const size_t rows = (size_t)Rf_xlength(y);
  const size_t bytes = bits_words(rows) * sizeof(uint64_t);
  if (bytes == 0 || (size_t)Rf_xlength(bits) % bytes != 0) {
    ffi_stop("The rules and the outcome have different numbers of rows.");
  }
  return (descent_data){.bits = (const uint64_t *)(const void *)RAW(bits),
                        .rules = (size_t)Rf_xlength(bits) / bytes,
                        .rows = rows,
                        .y = REAL_RO(y),
                        .weights =
                            ffi_weights(ffi_element(request, "weights"), rows),
                        .poll = R_CheckUserInterrupt};
}

static SEXP trace_path(descent *fit, int size, SEXP steps) {
  SEXP path = PROTECT(Rf_allocMatrix(REALSXP, size + 1, Rf_length(steps)));
  double *column = REAL(path);
  int taken = 0;
  descent_restart(fit, (size_t)size);
  for (int i = 0; i < Rf_length(steps); i++) {
    const int wanted = INTEGER_RO(steps)[i];
    ffi_require(wanted >= taken, "steps");
    descent_advance(fit, wanted - taken);
    taken = wanted;
    column[0] = descent_intercept(fit);
    memcpy(column + 1, fit->coefficient, (size_t)size * sizeof *column);
    column += size + 1;
  }
  UNPROTECT(1);
  return path;
}

static SEXP descend(arena *memory, void *request) {
  const descent_data data = read_data(request);
  SEXP sizes = ffi_field(request, "sizes", INTSXP, -1);
  SEXP steps = ffi_field(request, "steps", INTSXP, -1);
  descent fit;
  if (!descent_init(&fit, &data, memory)) {
    ffi_stop("There is too little memory to fit so many rules. Lower `top`.");
  }
  SEXP paths = PROTECT(Rf_allocVector(VECSXP, Rf_xlength(sizes)));
  for (R_xlen_t i = 0; i < Rf_xlength(sizes); i++) {
    const int size = INTEGER_RO(sizes)[i];
    ffi_require(size >= 0 && (size_t)size <= data.rules, "sizes");
    SET_VECTOR_ELT(paths, i, trace_path(&fit, size, steps));
  }
  UNPROTECT(1);
  return paths;
}

SEXP ffi_descent(SEXP request) {
  return ffi_with_arena(descend, request);
}
