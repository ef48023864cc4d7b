#include "trace.h"

SEXP ffi_write_trace(const search_trace *trace) {
  if (trace == NULL) {
    return R_NilValue;
  }
  const char *names[] = {"origin", "bound",   "bound_0", "bound_1", "digit",
                         "basis",  "found_0", "found_1", ""};
  enum { COLUMNS = sizeof names / sizeof *names - 1 };
  SEXP list = PROTECT(Rf_mkNamed(VECSXP, names));
  double *column[COLUMNS];
  for (int i = 0; i < COLUMNS; i++) {
    column[i] = REAL(ffi_put(list, i, REALSXP, trace->count));
  }
  for (size_t row = 0; row < trace->count; row++) {
    const trace_step *step = trace->steps + row;
    const double values[COLUMNS] = {(double)step->origin, step->bound,
                                    step->child_bound[0], step->child_bound[1],
                                    step->digit + 1,      step->basis + 1,
                                    step->is_found[0],    step->is_found[1]};
    for (int i = 0; i < COLUMNS; i++) {
      column[i][row] = values[i];
    }
  }
  UNPROTECT(1);
  return list;
}
