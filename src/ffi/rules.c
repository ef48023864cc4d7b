// Evaluates rules on packed conditions: as bits, as a logical or numeric
// matrix, or as weighted sums. Rules may come from a saved file, so nothing is
// trusted.
#include <R_ext/Utils.h>
#include <string.h>

#include "base/bits.h"
#include "columns.h"
#include "conditions.h"
#include "pack.h"

typedef struct {
  condition_set packed;
  const rule *rules;
  size_t count;
  uint64_t *all;
  uint64_t *bits;
  uint64_t *scratch;
  const bound_condition *bound; // NULL unless some condition is graded
} evaluation;

static evaluation read_request(arena *memory, SEXP request) {
  evaluation work = {.packed = ffi_conditions(ffi_element(request, "packed"))};
  const size_t words = work.packed.words;
  work.rules = ffi_read_rules(request, work.packed.count, memory, &work.count);
  work.all = ffi_alloc(memory, words, sizeof(uint64_t));
  work.bits = ffi_alloc(memory, words, sizeof(uint64_t));
  work.scratch = ffi_alloc(memory, words, RULE_SCRATCH_SETS * sizeof(uint64_t));
  bits_fill(work.all, work.packed.rows);
  SEXP graded = ffi_element(request, "graded");
  if (!Rf_isNull(graded)) {
    const column_table table =
        ffi_columns(memory, ffi_element(graded, "predictors"));
    ffi_require(table.rows == work.packed.rows, "rows");
    work.bound = ffi_bind_conditions(memory, graded, &table, work.packed.count);
  }
  return work;
}

static const uint64_t *evaluate(const evaluation *work, size_t number) {
  R_CheckUserInterrupt();
  rule_rows_among(&work->packed, kernels_for(LEVEL_PORTABLE),
                  work->rules[number], work->all, work->bits, work->scratch);
  return work->bits;
}

// The rule's condition at `place` if that is graded, and else NULL.
static const bound_condition *graded_at(const evaluation *work, rule r,
                                        int place) {
  if (work->bound == NULL) {
    return NULL;
  }
  const bound_condition *c = work->bound + literal_condition(r.literal[place]);
  return condition_is_graded(&c->test) ? c : NULL;
}

static bool is_graded(const evaluation *work, rule r) {
  for (int place = 0; place < r.order; place++) {
    if (graded_at(work, r, place) != NULL) {
      return true;
    }
  }
  return false;
}

static void write_values(const evaluation *work, size_t number,
                         double *values) {
  const uint64_t *bits = evaluate(work, number);
  for (size_t row = 0; row < work->packed.rows; row++) {
    values[row] = bits_get(bits, row);
  }
  const rule r = work->rules[number];
  for (int place = 0; place < r.order; place++) {
    const bound_condition *c = graded_at(work, r, place);
    if (c != NULL) {
      condition_multiply(&c->test, c->x, values);
    }
  }
}

// R prints the core's NaN as such, where a missing value is meant.
static void mark_missing(double *values, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (isnan(values[i])) {
      values[i] = NA_REAL;
    }
  }
}

static SEXP as_bits(arena *memory, void *request) {
  const evaluation work = read_request(memory, request);
  const size_t bytes = bits_words(work.packed.rows) * sizeof(uint64_t);
  SEXP result = PROTECT(Rf_allocVector(RAWSXP, (R_xlen_t)(work.count * bytes)));
  for (size_t i = 0; i < work.count && bytes > 0; i++) {
    memcpy(RAW(result) + i * bytes, evaluate(&work, i), bytes);
  }
  UNPROTECT(1);
  return result;
}

static SEXP as_matrix(arena *memory, void *request) {
  const evaluation work = read_request(memory, request);
  const size_t rows = work.packed.rows;
  SEXP result = PROTECT(Rf_allocMatrix(LGLSXP, (int)rows, (int)work.count));
  int *holds = LOGICAL(result);
  for (size_t i = 0; i < work.count; i++) {
    const uint64_t *bits = evaluate(&work, i);
    for (size_t row = 0; row < rows; row++) {
      holds[i * rows + row] = bits_get(bits, row);
    }
  }
  UNPROTECT(1);
  return result;
}

static SEXP as_values(arena *memory, void *request) {
  const evaluation work = read_request(memory, request);
  const size_t rows = work.packed.rows;
  SEXP result = PROTECT(Rf_allocMatrix(REALSXP, (int)rows, (int)work.count));
  for (size_t i = 0; i < work.count && rows > 0; i++) {
    write_values(&work, i, REAL(result) + i * rows);
    mark_missing(REAL(result) + i * rows, rows);
  }
  UNPROTECT(1);
  return result;
}

static void add_times(const double *values, size_t rows, double weight,
                      double *sums) {
  for (size_t row = 0; row < rows; row++) {
    sums[row] += weight * values[row];
  }
}

static void add_where(const uint64_t *bits, size_t rows, double weight,
                      double *sums) {
  for (size_t word = 0; word < bits_words(rows); word++) {
    for (uint64_t left = bits[word]; left != 0; left &= left - 1) {
      sums[64 * word + bits_lowest(left)] += weight;
    }
  }
}

static SEXP as_sums(arena *memory, void *request) {
  const evaluation work = read_request(memory, request);
  const size_t rows = work.packed.rows;
  SEXP matrix = ffi_field(request, "weights", REALSXP, -1);
  ffi_require(Rf_isMatrix(matrix) && (size_t)Rf_nrows(matrix) == work.count,
              "weights");
  const double *weights = REAL_RO(matrix);
  const size_t width = (size_t)Rf_ncols(matrix);
  SEXP result = PROTECT(Rf_allocMatrix(REALSXP, (int)rows, (int)width));
  double *sums = REAL(result);
  for (size_t i = 0; i < rows * width; i++) {
    sums[i] = 0;
  }
  double *values =
      ffi_alloc(memory, work.bound == NULL ? 0 : rows, sizeof *values);
  for (size_t i = 0; i < work.count && rows > 0; i++) {
    if (is_graded(&work, work.rules[i])) {
      write_values(&work, i, values);
      for (size_t k = 0; k < width; k++) {
        add_times(values, rows, weights[k * work.count + i], sums + k * rows);
      }
    } else {
      const uint64_t *bits = evaluate(&work, i);
      for (size_t k = 0; k < width; k++) {
        add_where(bits, rows, weights[k * work.count + i], sums + k * rows);
      }
    }
  }
  mark_missing(sums, rows * width);
  UNPROTECT(1);
  return result;
}

SEXP ffi_rules_bits(SEXP request) {
  return ffi_with_arena(as_bits, request);
}

SEXP ffi_rules_matrix(SEXP request) {
  return ffi_with_arena(as_matrix, request);
}

SEXP ffi_rules_sum(SEXP request) {
  return ffi_with_arena(as_sums, request);
}

SEXP ffi_rules_values(SEXP request) {
  return ffi_with_arena(as_values, request);
}
