// Searches one table for each of some quantities, or for each of some classes
// against the rest. The searches share the limits equally.

#include <math.h>

#include "conditions.h"
#include "control.h"
#include "trace.h"

// R holds a cutoff as its strength and the two halves of its tie.
static const double HALF_TIE = 4294967296.0;

static SEXP write_cutoff(standing cutoff) {
  SEXP numbers = Rf_allocVector(REALSXP, 3);
  REAL(numbers)[0] = cutoff.strength;
  REAL(numbers)[1] = (double)(cutoff.tie >> 32);
  REAL(numbers)[2] = (double)(cutoff.tie & UINT32_MAX);
  return numbers;
}

static standing read_cutoff(SEXP numbers) {
  const double *value = REAL_RO(ffi_check(numbers, "floor", REALSXP, 3));
  ffi_require(isfinite(value[0]) && value[1] >= 0 && value[1] < HALF_TIE &&
                  value[2] >= 0 && value[2] < HALF_TIE,
              "floor");
  return (standing){value[0], (uint64_t)value[1] << 32 | (uint64_t)value[2]};
}

static double seconds_left(const search_result *result, const meter *spent) {
  return result->work_left * meter_seconds(spent) / fmax(spent->work, 1);
}

static SEXP write_shard(const search_result *result, const meter *spent,
                        double nodes) {
  const char *names[] = {"basis",       "order", "literal", "cutoff",
                         "exact_order", "bound", "nodes",   "seconds_left",
                         "stopped_by",  ""};
  SEXP list = PROTECT(Rf_mkNamed(VECSXP, names));
  const pool *best = &result->best;
  // Not from the arena, which may be full.
  rule *rules = (void *)R_alloc(best->count + 1, sizeof *rules);
  for (size_t i = 0; i < best->count; i++) {
    rules[i] = pool_rule(best, best->entry + i);
  }
  ffi_write_rules(list, rules, sizeof *rules, best->count);
  SET_VECTOR_ELT(list, 3, write_cutoff(best->cutoff));
  SET_VECTOR_ELT(list, 4, Rf_ScalarInteger(result->exact_order));
  SET_VECTOR_ELT(list, 5, Rf_ScalarReal(result->open_bound));
  SET_VECTOR_ELT(list, 6, Rf_ScalarReal(nodes));
  SET_VECTOR_ELT(list, 7, Rf_ScalarReal(seconds_left(result, spent)));
  SET_VECTOR_ELT(list, 8, Rf_mkString(ffi_stop_name(spent->stop)));
  UNPROTECT(1);
  return list;
}

static SEXP write_result(const search_result *result, const meter *spent,
                         double nodes, const search_trace *trace) {
  const char *names[] = {"basis",
                         "order",
                         "literal",
                         "score",
                         "gain",
                         "support",
                         "mean_true",
                         "mean_false",
                         "exact_order",
                         "bound",
                         "nodes",
                         "seconds_left",
                         "stopped_by",
                         "exact",
                         "weakest",
                         "trace",
                         ""};
  SEXP list = PROTECT(Rf_mkNamed(VECSXP, names));
  ffi_write_rules(list, &result->found->rule, sizeof *result->found,
                  result->count);
  double *column[5];
  for (int i = 0; i < 5; i++) {
    column[i] = REAL(ffi_put(list, 3 + i, REALSXP, result->count));
  }
  int *weakest = INTEGER(ffi_put(list, 14, INTSXP, result->count));
  for (size_t row = 0; row < result->count; row++) {
    const found_rule *found = result->found + row;
    weakest[row] = (literal_condition(found->weakest) + 1) *
                   (literal_negated(found->weakest) ? -1 : 1);
    const double values[] = {found->score, found->gain, found->support,
                             found->mean_true, found->mean_false};
    for (int i = 0; i < 5; i++) {
      column[i][row] = isnan(values[i]) ? NA_REAL : values[i];
    }
  }
  SET_VECTOR_ELT(list, 8, Rf_ScalarInteger(result->exact_order));
  SET_VECTOR_ELT(list, 9, Rf_ScalarReal(result->bound));
  SET_VECTOR_ELT(list, 10, Rf_ScalarReal(nodes));
  SET_VECTOR_ELT(list, 11, Rf_ScalarReal(seconds_left(result, spent)));
  SET_VECTOR_ELT(
      list, 12,
      Rf_mkString(ffi_stop_name(result->exact ? STOP_NONE : spent->stop)));
  SET_VECTOR_ELT(list, 13, Rf_ScalarLogical(result->exact));
  SET_VECTOR_ELT(list, 15, ffi_write_trace(trace));
  UNPROTECT(1);
  return list;
}

static const double *class_signs(SEXP y, size_t rows, int target,
                                 double *signs) {
  const int *class = INTEGER_RO(ffi_check(y, "y", INTSXP, (R_xlen_t)rows));
  for (size_t i = 0; i < rows; i++) {
    signs[i] = 2 * (class[i] == target) - 1;
  }
  return signs;
}

static shard read_shard(SEXP numbers) {
  if (Rf_isNull(numbers)) {
    return (shard){0};
  }
  const int *value = INTEGER_RO(ffi_check(numbers, "shard", INTSXP, 2));
  ffi_require(value[0] >= 1 && value[0] <= value[1], "shard");
  return (shard){value[0] - 1, value[1]};
}

// `start` is a list of rules. With a `floor`, they are only merged.
static void read_start(SEXP start, const search_data *data,
                       search_request *settings, standing *cutoff) {
  // They were found within the limit on memory, and are let past it.
  const size_t room = arena_room(data->memory);
  arena_allow(data->memory, INFINITY);
  settings->seeds = ffi_read_rules(start, data->conditions.count, data->memory,
                                   &settings->seed_count);
  arena_allow(data->memory, (double)room);
  settings->only_seeds = !Rf_isNull(ffi_element(start, "floor"));
  if (settings->only_seeds) {
    *cutoff = read_cutoff(ffi_element(start, "floor"));
    settings->floor = cutoff;
  }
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
  search_request whole = ffi_search_request(ffi_element(request, "settings"),
                                            data.conditions.count);
  whole.part = read_shard(ffi_element(request, "shard"));
  const double *weights = ffi_weights(ffi_element(request, "weights"), rows);
  const bool has_classes = Rf_xlength(targets) > 0;
  const R_xlen_t searches =
      Rf_xlength(has_classes ? targets : ffi_check(y, "y", VECSXP, -1));
  SEXP starts = ffi_element(request, "starts");
  SEXP adjusted = ffi_element(request, "covariates");
  double *signs = arena_alloc(memory, has_classes ? rows : 0, sizeof *signs);
  if (signs == NULL) {
    ffi_stop_for_memory();
  }
  search_prepare(&data, whole.max_order, &spent);

  SEXP results = PROTECT(Rf_allocVector(VECSXP, searches));
  for (R_xlen_t i = 0; i < searches; i++) {
    const double *outcome =
        has_classes ? class_signs(y, rows, INTEGER_RO(targets)[i], signs)
                    : ffi_check_finite(VECTOR_ELT(y, i), "y", rows);
    search_request settings = whole;
    search_trace trace = {0};
    settings.trace = Rf_isNull(ffi_element(request, "trace")) ? NULL : &trace;
    if (!Rf_isNull(adjusted)) {
      settings.covariates = ffi_covariates(
          VECTOR_ELT(ffi_check(adjusted, "covariates", VECSXP, searches), i),
          rows);
    }
    standing cutoff;
    if (!Rf_isNull(starts)) {
      read_start(VECTOR_ELT(ffi_check(starts, "starts", VECSXP, searches), i),
                 &data, &settings, &cutoff);
    }
    const double nodes = spent.nodes;
    meter_share(&spent, (double)(searches - i));
    search_result result;
    if (!search_run(&data, &settings, outcome, weights, &spent, &result)) {
      ffi_stop_for_memory();
    }
    SET_VECTOR_ELT(results, i,
                   is_shard(whole.part)
                       ? write_shard(&result, &spent, spent.nodes - nodes)
                       : write_result(&result, &spent, spent.nodes - nodes,
                                      settings.trace));
    search_release(&data, &result);
  }
  UNPROTECT(1);
  return results;
}

SEXP ffi_search(SEXP request) {
  return ffi_with_arena(search_each, request);
}
