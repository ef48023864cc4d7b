// Searches one table for a quantity, or for each of some classes against the
// rest. The searches share the limits equally.

#include <math.h>

#include "ffi_columns.h"
#include "ffi_conditions.h"
#include "ffi_control.h"

static SEXP write_result(const search_result *result, const meter *spent,
                         double nodes) {
  const char *names[] = {"basis",       "order",   "literal",   "score",
                         "gain",        "support", "mean_true", "mean_false",
                         "exact_order", "bound",   "nodes",     "seconds_left",
                         "stopped_by",  ""};
  SEXP list = PROTECT(Rf_mkNamed(VECSXP, names));
  ffi_write_rules(list, &result->found->rule, sizeof *result->found,
                  result->count);
  double *column[5];
  for (int i = 0; i < 5; i++) {
    column[i] = REAL(SET_VECTOR_ELT(
        list, 3 + i, Rf_allocVector(REALSXP, (R_xlen_t)result->count)));
  }
  for (size_t row = 0; row < result->count; row++) {
    const found_rule *found = result->found + row;
    const double values[] = {found->score, found->gain, found->support,
                             found->mean_true, found->mean_false};
    for (int i = 0; i < 5; i++) {
      column[i][row] = isnan(values[i]) ? NA_REAL : values[i];
    }
  }
  const double pace = meter_seconds(spent) / fmax(spent->work, 1);
  SET_VECTOR_ELT(list, 8, Rf_ScalarInteger(result->exact_order));
  SET_VECTOR_ELT(list, 9, Rf_ScalarReal(result->bound));
  SET_VECTOR_ELT(list, 10, Rf_ScalarReal(nodes));
  SET_VECTOR_ELT(list, 11, Rf_ScalarReal(result->work_left * pace));
  SET_VECTOR_ELT(
      list, 12,
      Rf_mkString(ffi_stop_name(result->exact ? STOP_NONE : spent->stop)));
  UNPROTECT(1);
  return list;
}

static const double *read_quantity(SEXP y, size_t rows) {
  const double *values = REAL_RO(ffi_check(y, "y", REALSXP, (R_xlen_t)rows));
  bool sound = true;
  for (size_t i = 0; i < rows; i++) {
    sound &= isfinite(values[i]) != 0;
  }
  ffi_require(sound, "y");
  return values;
}

static const double *class_signs(SEXP y, size_t rows, int target,
                                 double *signs) {
  const int *class = INTEGER_RO(ffi_check(y, "y", INTSXP, (R_xlen_t)rows));
  for (size_t i = 0; i < rows; i++) {
    signs[i] = 2 * (class[i] == target) - 1;
  }
  return signs;
}

static SEXP search_each(arena *memory, void *arguments) {
  SEXP request = arguments;
  SEXP control = ffi_element(request, "control");
  SEXP y = ffi_element(request, "y");
  SEXP targets = ffi_field(request, "targets", INTSXP, -1);
  meter spent = ffi_meter(control);
  search_data data =
      ffi_search_data(ffi_element(request, "packed"), control, memory);
  const size_t rows = data.conditions.rows;
  const search_request settings = ffi_search_request(
      ffi_element(request, "settings"), data.conditions.count);
  const double *weights = ffi_weights(ffi_element(request, "weights"), rows);
  const bool has_classes = Rf_xlength(targets) > 0;
  const R_xlen_t searches = has_classes ? Rf_xlength(targets) : 1;
  double *signs = arena_alloc(memory, has_classes ? rows : 0, sizeof *signs);
  if (signs == NULL) {
    ffi_stop_for_memory();
  }
  search_prepare(&data, settings.max_order, &spent);

  const meter_limits limits = spent.limits;
  SEXP results = PROTECT(Rf_allocVector(VECSXP, searches));
  for (R_xlen_t i = 0; i < searches; i++) {
    const double *outcome =
        has_classes ? class_signs(y, rows, INTEGER_RO(targets)[i], signs)
                    : read_quantity(y, rows);
    const double nodes = spent.nodes;
    meter_share(&spent, limits, (double)(searches - i));
    search_result result;
    if (!search_run(&data, &settings, outcome, weights, &spent, &result)) {
      ffi_stop_for_memory();
    }
    SET_VECTOR_ELT(results, i,
                   write_result(&result, &spent, spent.nodes - nodes));
    search_release(&data, &result);
  }
  UNPROTECT(1);
  return results;
}

SEXP ffi_search(SEXP request) {
  return ffi_with_arena(search_each, request);
}
