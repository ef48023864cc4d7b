#include "base/pairs.h"
#include "lists.h"

static SEXP count_pairs(arena *memory, void *request) {
  SEXP rank = ffi_field(request, "rank", INTSXP, -1);
  const R_xlen_t rows = Rf_xlength(rank);
  ffi_require(rows > 0, "rank");
  const ranked_rows data = {
      .rows = (size_t)rows,
      .rank = INTEGER_RO(rank),
      .starts_run = LOGICAL_RO(ffi_field(request, "starts_run", LGLSXP, rows)),
      .weight = REAL_RO(ffi_field(request, "weight", REALSXP, rows)),
      .lead = REAL_RO(ffi_field(request, "lead", REALSXP, rows)),
      .poll = R_CheckUserInterrupt};
  for (R_xlen_t i = 0; i < rows; i++) {
    ffi_require(data.rank[i] >= 0 && data.rank[i] < rows, "rank");
  }
  double *scratch = ffi_alloc(memory, 2 * data.rows, sizeof *scratch);
  return Rf_ScalarReal(pairs_share_higher(&data, scratch));
}

SEXP ffi_concordance(SEXP request) {
  return ffi_with_arena(count_pairs, request);
}
