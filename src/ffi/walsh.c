// The dense transforms. Each allocates its result and nothing else.
#include "walsh.h"

#include <R_ext/Utils.h>
#include <math.h>

#include "kernel/kernels.h"

enum { VALUES_A_POLL = 1 << 21 };

// The same order as `transform_codes` in R.
enum { TRANSFORM_WALSH, TRANSFORM_MOBIUS, TRANSFORM_ZETA };

static walsh_plan read_plan(SEXP control, int transform) {
  const double kernel = ffi_number(control, "kernel");
  const double threads = ffi_number(control, "threads");
  ffi_require(kernel >= 0 && kernel <= LEVEL_AVX512 && threads >= 1, "control");
  ffi_require(transform >= 0 && transform <= TRANSFORM_ZETA, "transform");
  const kernel_set *set = kernels_for((machine_level)kernel);
  const walsh_kernels *kernels[] = {&set->walsh, &set->mobius, &set->zeta};
  return (walsh_plan){kernels[transform],
                      machine_threads((int)fmin(threads, 1024)),
                      R_CheckUserInterrupt};
}

walsh_plan ffi_walsh_plan(SEXP control) {
  return read_plan(control, TRANSFORM_WALSH);
}

SEXP ffi_long_doubles(size_t length) {
  SEXP result = Rf_allocVector(REALSXP, (R_xlen_t)length);
  machine_will_fill(REAL(result), length * sizeof(double));
  return result;
}

// `x` as doubles, which are written to `room` unless it holds them already.
// Logical values count as 1 and 0, or `as_signs` as -1 and +1.
static const double *as_doubles(SEXP x, double *room, bool as_signs) {
  if (TYPEOF(x) == REALSXP) {
    return REAL_RO(x);
  }
  const bool logical = TYPEOF(x) == LGLSXP;
  const bool signs = logical && as_signs;
  const int *value =
      logical ? LOGICAL_RO(x) : INTEGER_RO(ffi_check(x, "x", INTSXP, -1));
  const R_xlen_t length = Rf_xlength(x);
  for (R_xlen_t i = 0; i < length; i++) {
    const int number = signs ? 1 - 2 * (value[i] != 0) : value[i];
    room[i] = value[i] == NA_INTEGER ? NA_REAL : number;
  }
  return room;
}

SEXP ffi_walsh(SEXP request) {
  const int transform =
      INTEGER_RO(ffi_field(request, "transform", INTSXP, 1))[0];
  const walsh_plan plan = read_plan(request, transform);
  SEXP x = ffi_element(request, "x");
  const size_t length = (size_t)Rf_xlength(x);
  const size_t rows = ffi_size(request, "rows", 1, R_XLEN_T_MAX);
  ffi_require((rows & (rows - 1)) == 0 && length % rows == 0, "rows");
  SEXP result = PROTECT(ffi_long_doubles(length));
  double *out = REAL(result);
  const double *in = as_doubles(x, out, transform == TRANSFORM_WALSH);
  for (size_t at = 0; at < length; at += rows) {
    walsh_scaled(&plan, in + at, out + at, rows, 1);
    if ((at + rows) % VALUES_A_POLL == 0) {
      R_CheckUserInterrupt();
    }
  }
  UNPROTECT(1);
  return result;
}

SEXP ffi_walsh_product(SEXP request) {
  const walsh_plan plan = ffi_walsh_plan(request);
  SEXP x = ffi_element(request, "x");
  SEXP p = ffi_field(request, "p", REALSXP, -1);
  const int inputs = Rf_length(p);
  ffi_require((double)Rf_xlength(x) == ldexp(1, inputs), "values");
  const bool inverse = ffi_flag(request, "inverse");
  SEXP result = PROTECT(ffi_long_doubles((size_t)Rf_xlength(x)));
  walsh_product(&plan, as_doubles(x, REAL(result), true), REAL(result),
                REAL_RO(p), inputs, inverse);
  UNPROTECT(1);
  return result;
}
