// Tests of interaction: see R/interact-scan.R for the requests.
#include "columns.h"
#include "control.h"
#include "interact/clump.h"
#include "interact/scan.h"

// R's own limits are lower. These keep every size within an int.
enum { MOST_LEVELS = 500, MOST_CLASSES = 500, MOST_KEPT = 1 << 24 };

static void read_columns(study *data, SEXP given, arena *memory) {
  const column_table table =
      ffi_columns(memory, ffi_element(given, "predictors"));
  const R_xlen_t count = (R_xlen_t)table.count;
  const int *levels = INTEGER_RO(ffi_field(given, "levels", INTSXP, count));
  const int *nominal = LOGICAL_RO(ffi_field(given, "nominal", LGLSXP, count));
  SEXP cuts = ffi_field(given, "cuts", REALSXP, -1);
  cut_column *columns = ffi_alloc(memory, table.count, sizeof *columns);
  R_xlen_t first = 0;
  for (R_xlen_t j = 0; j < count; j++) {
    ffi_require(levels[j] >= 2 && levels[j] <= MOST_LEVELS &&
                    first + levels[j] - 1 <= Rf_xlength(cuts),
                "levels");
    columns[j] = (cut_column){table.columns[j], REAL_RO(cuts) + first,
                              levels[j], nominal[j]};
    first += levels[j] - 1;
  }
  ffi_require(count >= data->order && table.rows > 0 &&
                  table.rows <= MOST_CASES,
              "predictors");
  data->columns = columns;
  data->count = (int)count;
  data->rows = table.rows;
}

static void read_outcome(study *data, SEXP given) {
  const size_t rows = data->rows;
  bool sound = data->classes != 1;
  if (data->classes > 0) {
    data->label = INTEGER_RO(ffi_field(given, "y", INTSXP, (R_xlen_t)rows));
    for (size_t row = 0; row < rows; row++) {
      sound &= data->label[row] >= 1 && data->label[row] <= data->classes;
    }
  } else {
    data->y = ffi_finite(given, "y", rows);
    for (size_t row = 0; row < rows; row++) {
      sound &= fabs(data->y[row]) <= 1;
    }
  }
  ffi_require(sound, "y");
}

static study read_study(SEXP request, arena *memory) {
  SEXP given = ffi_element(request, "study");
  study data = {.order = ffi_whole(given, "order", 2, MOST_ORDER),
                .classes = ffi_whole(given, "classes", 0, MOST_CLASSES)};
  read_columns(&data, given, memory);
  data.counts = ffi_weights(ffi_element(given, "counts"), data.rows);
  double cases = 0;
  for (size_t row = 0; row < data.rows; row++) {
    ffi_require(study_count(&data, row) >= 1, "counts");
    cases += study_count(&data, row);
  }
  ffi_require(cases <= MOST_CASES, "counts");
  read_outcome(&data, given);
  return data;
}

static test_levels read_levels(SEXP request) {
  return (test_levels){ffi_number(request, "checked"),
                       ffi_number(request, "significant")};
}

// The matrix `sets`, with a set in each column, as positions from 0.
static const int *read_sets(SEXP request, const study *data, size_t *count,
                            arena *memory) {
  SEXP given = ffi_field(request, "sets", INTSXP, -1);
  const size_t size = (size_t)Rf_xlength(given);
  int *sets = ffi_alloc(memory, size + 1, sizeof *sets);
  for (size_t i = 0; i < size; i++) {
    const int j = INTEGER_RO(given)[i];
    ffi_require(j >= 1 && j <= data->count, "sets");
    sets[i] = j - 1;
  }
  *count = size / (size_t)data->order;
  return sets;
}

// A matrix with a column for each set: its columns, and then its test.
static void put_tests(SEXP list, const tested_set *sets, size_t count,
                      int order) {
  enum { FIGURES = 5 };
  double *next = REAL(SET_VECTOR_ELT(
      list, 0, Rf_allocMatrix(REALSXP, order + FIGURES, (int)count)));
  for (const tested_set *set = sets; set < sets + count; set++) {
    for (int f = 0; f < order; f++) {
      *next++ = set->column[f] + 1;
    }
    *next++ = set->statistic;
    *next++ = set->df;
    *next++ = set->log_p;
    *next++ = set->second_log_p;
    *next++ = set->cases;
  }
}

static SEXP scan_sets(arena *memory, void *arguments) {
  SEXP request = arguments;
  SEXP control = ffi_element(request, "control");
  const study data = read_study(request, memory);
  const int shards = ffi_whole(request, "shards", 1, INT_MAX);
  const interaction_request wanted = {
      ffi_size(request, "keep", 1, MOST_KEPT), read_levels(request),
      machine_threads((int)fmin(fmax(ffi_number(control, "threads"), 1), 1024)),
      ffi_whole(request, "shard", 1, shards) - 1, shards};
  meter spent = ffi_meter(control);
  spent.expected_work = ffi_number(request, "sets") / shards;
  lane_set lanes;
  if (!lanes_make(&lanes, &data,
                  kernels_for(ffi_whole(control, "kernel", 0, LEVEL_AVX512)),
                  memory, &spent)) {
    ffi_stop("Not enough memory to pack the columns. Scan fewer at a time.");
  }
  arena_allow(memory, spent.all.bytes);
  interaction_result found;
  if (!scan_interactions(&lanes, wanted, memory, &spent, &found)) {
    ffi_stop_for_memory();
  }
  const char *names[] = {"tests", "seen", "untested", "exact", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  put_tests(result, found.best.sets, found.best.count, data.order);
  SET_VECTOR_ELT(result, 1, Rf_ScalarReal(found.seen));
  SET_VECTOR_ELT(result, 2, Rf_ScalarReal(found.untested));
  SET_VECTOR_ELT(result, 3, Rf_ScalarLogical(found.is_complete));
  UNPROTECT(1);
  return result;
}

SEXP ffi_interact_scan(SEXP request) {
  return ffi_with_arena(scan_sets, request);
}

static void put_cells(SEXP list, size_t index, const double *values, int lines,
                      size_t cells) {
  double *matrix = REAL(SET_VECTOR_ELT(
      list, (R_xlen_t)index, Rf_allocMatrix(REALSXP, lines, (int)cells)));
  for (size_t i = 0; i < cells * (size_t)lines; i++) {
    matrix[i] = values[i];
  }
}

static tester read_tester(SEXP request, const study *data, arena *memory) {
  SEXP given = ffi_field(request, "covariates", REALSXP, -1);
  const size_t covariates = (size_t)Rf_xlength(given) / data->rows;
  ffi_require(covariates < INT16_MAX, "covariates");
  const tester tests = tester_new(data, read_levels(request), REAL_RO(given),
                                  (int)covariates, memory);
  if (memory->refusals > 0) {
    ffi_stop("Not enough memory to test the sets. Adjust for fewer terms.");
  }
  return tests;
}

// Tests the given sets, with covariates if there are any. A set that is too
// thin has 0 degrees of freedom. Also gives each one's `totals` and those
// `expected` of main effects, with a column for each cell.
static SEXP test_sets(arena *memory, void *arguments) {
  SEXP request = arguments;
  const study data = read_study(request, memory);
  size_t count = 0;
  const int *sets = read_sets(request, &data, &count, memory);
  tested_set *tested = ffi_alloc(memory, count + 1, sizeof *tested);
  meter spent = ffi_meter(ffi_element(request, "control"));
  spent.expected_work = (double)count;
  tester tests = read_tester(request, &data, memory);
  tests.model.spent = &spent;

  const char *names[] = {"tests", "totals", "expected", ""};
  SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
  SEXP totals = ffi_put(result, 1, VECSXP, count);
  SEXP expected = ffi_put(result, 2, VECSXP, count);
  size_t done = 0;
  for (; done < count && (meter_tick(&spent) || done == 0); done++) {
    tested_set *set = tested + done;
    for (int f = 0; f < data.order; f++) {
      set->column[f] = *sets++;
      ffi_require(f == 0 || set->column[f] > set->column[f - 1], "sets");
    }
    table_fill(&tests.table, &data, set->column);
    set->df = test_table(&tests, set) ? set->df : 0;
    put_cells(totals, done, tests.table.totals, study_channels(&data),
              tests.table.cells);
    put_cells(expected, done, tests.expected, regression_fits(&tests.model),
              tests.table.cells);
    spent.work++;
  }
  put_tests(result, tested, done, data.order);
  UNPROTECT(1);
  return result;
}

SEXP ffi_interact_test(SEXP request) {
  return ffi_with_arena(test_sets, request);
}

static SEXP clump(arena *memory, void *arguments) {
  SEXP request = arguments;
  const study data = read_study(request, memory);
  clump_request wanted = {.top = ffi_size(request, "top", 1, MOST_KEPT),
                          .linked = ffi_number(request, "clump")};
  wanted.sets = read_sets(request, &data, &wanted.count, memory);
  int *listed = ffi_alloc(memory, wanted.top, sizeof *listed);
  meter spent = ffi_meter(ffi_element(request, "control"));
  const int count = clump_sets(&data, wanted, listed, memory, &spent);
  if (count < 0) {
    ffi_stop("Not enough memory to clump the sets.");
  }
  SEXP result = Rf_allocVector(INTSXP, count);
  for (int i = 0; i < count; i++) {
    INTEGER(result)[i] = listed[i] + 1;
  }
  return result;
}

SEXP ffi_interact_clump(SEXP request) {
  return ffi_with_arena(clump, request);
}
