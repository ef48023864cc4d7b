// Evaluates rules on packed conditions: as bits, as a logical matrix, or as
// weighted sums. Rules may come from a saved file, so nothing is trusted.
#include <R_ext/Utils.h>
#include <string.h>

#include "base/bits.h"
#include "encode/rule.h"
#include "ffi_columns.h"

typedef struct {
  packed_conditions packed;
  rule_view *rules;
  size_t count;
  uint64_t *bits;
  uint64_t *scratch;
} evaluation;

static packed_conditions read_packed(SEXP list) {
  const R_xlen_t count = Rf_xlength(ffi_field(list, "column", INTSXP, -1));
  packed_conditions packed = {.rows = ffi_rows(list), .count = (size_t)count};
  if (Rf_isNull(ffi_element(list, "start"))) {
    const size_t bytes =
        packed.count * bits_words(packed.rows) * sizeof(uint64_t);
    packed.bits = (const uint64_t *)(const void *)RAW(
        ffi_field(list, "bits", RAWSXP, (R_xlen_t)bytes));
    return packed;
  }
  SEXP row = ffi_field(list, "row", INTSXP, -1);
  packed.row = INTEGER_RO(row);
  packed.start = REAL_RO(ffi_field(list, "start", REALSXP, count + 1));
  packed.flipped = LOGICAL_RO(ffi_field(list, "flipped", LGLSXP, count));
  bool sound =
      packed.start[0] == 0 && packed.start[count] == (double)Rf_xlength(row);
  for (R_xlen_t i = 0; i < count; i++) {
    sound &= packed.start[i] <= packed.start[i + 1];
  }
  ffi_require(sound, "start");
  return packed;
}

static void check_literal(const packed_conditions *packed, int literal) {
  const int64_t number = literal < 0 ? -(int64_t)literal : literal;
  ffi_require(number >= 1 && number <= (int64_t)packed->count, "condition");
  if (packed->start != NULL) {
    const size_t end = (size_t)packed->start[number];
    bool sound = true;
    for (size_t i = (size_t)packed->start[number - 1]; i < end; i++) {
      sound &= packed->row[i] >= 0 && (size_t)packed->row[i] < packed->rows;
    }
    ffi_require(sound, "row");
  }
}

static evaluation read_request(arena *memory, SEXP request) {
  const R_xlen_t count = Rf_xlength(ffi_element(request, "basis"));
  const int *basis = INTEGER_RO(ffi_field(request, "basis", INTSXP, count));
  const int *order = INTEGER_RO(ffi_field(request, "order", INTSXP, count));
  SEXP literals = ffi_field(request, "literal", INTSXP, -1);
  evaluation work = {.packed = read_packed(ffi_element(request, "packed")),
                     .count = (size_t)count};
  const size_t words = bits_words(work.packed.rows);
  work.rules = ffi_alloc(memory, work.count, sizeof(rule_view));
  work.bits = ffi_alloc(memory, words, sizeof(uint64_t));
  work.scratch = ffi_alloc(memory, words, sizeof(uint64_t));

  R_xlen_t used = 0;
  for (R_xlen_t i = 0; i < count; i++) {
    ffi_require(basis[i] >= RULE_AND && basis[i] <= RULE_XOR, "basis");
    ffi_require(order[i] >= 0 && order[i] <= Rf_xlength(literals) - used,
                "order");
    work.rules[i] = (rule_view){(rule_basis)basis[i], (size_t)order[i],
                                INTEGER_RO(literals) + used};
    used += order[i];
  }
  ffi_require(used == Rf_xlength(literals), "order");
  for (R_xlen_t i = 0; i < used; i++) {
    check_literal(&work.packed, INTEGER_RO(literals)[i]);
  }
  return work;
}

static const uint64_t *evaluate(const evaluation *work, size_t rule) {
  R_CheckUserInterrupt();
  rule_bits(work->rules + rule, &work->packed, work->bits, work->scratch);
  return work->bits;
}

static SEXP as_bits(arena *memory, void *request) {
  const evaluation work = read_request(memory, request);
  const size_t bytes = bits_words(work.packed.rows) * sizeof(uint64_t);
  SEXP result = PROTECT(Rf_allocVector(RAWSXP, (R_xlen_t)(work.count * bytes)));
  for (size_t rule = 0; rule < work.count && bytes > 0; rule++) {
    memcpy(RAW(result) + rule * bytes, evaluate(&work, rule), bytes);
  }
  UNPROTECT(1);
  return result;
}

static SEXP as_matrix(arena *memory, void *request) {
  const evaluation work = read_request(memory, request);
  const size_t rows = work.packed.rows;
  SEXP result = PROTECT(Rf_allocMatrix(LGLSXP, (int)rows, (int)work.count));
  int *holds = LOGICAL(result);
  for (size_t rule = 0; rule < work.count; rule++) {
    const uint64_t *bits = evaluate(&work, rule);
    for (size_t row = 0; row < rows; row++) {
      holds[rule * rows + row] = bits_get(bits, row);
    }
  }
  UNPROTECT(1);
  return result;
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
  for (size_t rule = 0; rule < work.count && rows > 0; rule++) {
    const uint64_t *bits = evaluate(&work, rule);
    for (size_t k = 0; k < width; k++) {
      add_where(bits, rows, weights[k * work.count + rule], sums + k * rows);
    }
  }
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
