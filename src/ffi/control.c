#include "control.h"

#include <R_ext/Utils.h>
#include <math.h>

#include "conditions.h"

// A number from 0, and at most `most` even if it is given as more.
static int capped(SEXP list, const char *name, int most) {
  const double number = ffi_number(list, name);
  ffi_require(number >= 0, name);
  return (int)fmin(number, most);
}

meter_limits ffi_limits(SEXP control) {
  const meter_limits limits = {
      ffi_number(control, "max_nodes"), ffi_number(control, "max_work"),
      ffi_number(control, "max_seconds"), ffi_number(control, "max_memory")};
  ffi_require(limits.bytes >= 0, "max_memory");
  return limits;
}

static search_paths read_paths(SEXP paths) {
  if (Rf_isNull(paths)) {
    return (search_paths){0};
  }
  return (search_paths){capped(paths, "method", METHOD_TREES),
                        capped(paths, "layout", LAYOUT_BINS),
                        capped(paths, "no_pair_table", 1),
                        capped(paths, "wide_lanes", 1),
                        capped(paths, "no_leaves", 1),
                        capped(paths, "tiny_tasks", 1)};
}

search_data ffi_search_data(SEXP packed, SEXP control, arena *memory) {
  const search_data data = {
      .conditions = ffi_conditions(packed),
      .kernels = kernels_for(capped(control, "kernel", LEVEL_AVX512)),
      .engine = capped(control, "best_first", ENGINE_BEST_FIRST),
      .paths = read_paths(ffi_element(control, "paths")),
      .threads = machine_threads(capped(control, "threads", 1024)),
      .memory = memory};
  const condition_set *set = &data.conditions;
  bool sound = set->count > 0 && set->rows > 0 && set->rows < INT32_MAX / 2 &&
               set->plain_negation != NULL;
  for (int i = 0; i < set->count; i++) {
    sound &= set->column[i] >= (i > 0 ? set->column[i - 1] : 1);
  }
  ffi_require(sound, "packed");
  arena_allow(memory, ffi_limits(control).bytes);
  return data;
}

static void report(void *context, double done) {
  R_CheckUserInterrupt();
  SEXP progress = context;
  if (!Rf_isNull(progress)) {
    SEXP share = PROTECT(Rf_ScalarReal(done));
    Rf_eval(PROTECT(Rf_lang2(progress, share)), R_BaseEnv);
    UNPROTECT(2);
  }
}

meter ffi_meter(SEXP control) {
  return meter_start(ffi_limits(control),
                     (meter_listener){report, ffi_element(control, "report")});
}

static verdict_list read_verdicts(SEXP list) {
  if (Rf_isNull(list)) {
    return (verdict_list){0};
  }
  SEXP orders = ffi_field(list, "order", INTSXP, -1);
  const R_xlen_t count = Rf_xlength(orders);
  const verdict_list verdicts = {
      (int)count, INTEGER_RO(orders),
      INTEGER_RO(ffi_field(list, "table", INTSXP, count)),
      INTEGER_RO(ffi_field(list, "shorter", INTSXP, 2 * count))};
  int of_order = 0;
  for (R_xlen_t i = 0; i < count; i++) {
    const int order = verdicts.order[i];
    const int before = i > 0 ? verdicts.order[i - 1] : 1;
    of_order = order == before ? of_order + 1 : 1;
    ffi_require(
        order >= before && order <= MOST_TABLED_ORDER &&
            of_order <= TABLE_COUNT && verdicts.table[i] >> (order + 1) == 0 &&
            (verdicts.shorter[2 * i] | verdicts.shorter[2 * i + 1]) >> order ==
                0,
        "verdicts");
  }
  return verdicts;
}

search_request ffi_search_request(SEXP settings, int conditions) {
  const int *bases =
      LOGICAL_RO(ffi_field(settings, "bases", LGLSXP, BASIS_COUNT));
  const search_request request = {
      .top = (size_t)capped(settings, "top", INT32_MAX / 4),
      .basis = {bases[0], bases[1], bases[2]},
      .verdicts = read_verdicts(ffi_element(settings, "verdicts")),
      .min_order = capped(settings, "min_order", conditions + 1),
      .max_order = capped(settings, "max_order", conditions),
      .score = capped(settings, "score", SCORE_AGREEMENT),
      .min_support = ffi_number(settings, "min_support"),
      .negations = capped(settings, "negations", 1),
      .redundant = capped(settings, "redundant", 1),
      .direction = capped(settings, "direction", 2) - 1};
  ffi_require(request.top > 0, "top");
  return request;
}

const double *ffi_weights(SEXP weights, size_t rows) {
  if (Rf_isNull(weights)) {
    return NULL;
  }
  const double *weight =
      REAL_RO(ffi_check(weights, "weights", REALSXP, (R_xlen_t)rows));
  bool sound = true;
  bool has_weight = false;
  for (size_t i = 0; i < rows; i++) {
    sound &= isfinite(weight[i]) && weight[i] >= 0;
    has_weight |= weight[i] > 0;
  }
  ffi_require(sound && has_weight, "weights");
  return weight;
}

covariate_matrix ffi_covariates(SEXP matrix, size_t rows) {
  if (Rf_isNull(matrix)) {
    return (covariate_matrix){0};
  }
  const double *values = REAL_RO(ffi_check(matrix, "covariates", REALSXP, -1));
  const size_t size = (size_t)Rf_xlength(matrix);
  bool sound = size > 0 && size % rows == 0 && size / rows < INT32_MAX;
  for (size_t first = 0; sound && first < size; first += rows) {
    double total = 0;
    for (size_t i = first; i < first + rows; i++) {
      total += fabs(values[i]);
    }
    sound = total < 2; // at most 1, but for rounding
  }
  ffi_require(sound, "covariates");
  return (covariate_matrix){values, (int)(size / rows)};
}

const char *ffi_stop_name(stop_reason reason) {
  static const char *const names[] = {"none", "max_nodes", "max_work",
                                      "max_seconds", "max_memory"};
  return names[reason];
}

void ffi_stop_for_memory(void) {
  ffi_stop("There is too little memory to start on this data. "
           "Raise `max_memory` in `search_control()`.");
}
