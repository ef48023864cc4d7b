// Boolean functions on packed queries: `bits` holds a set of `count` members
// for each input in turn.
#include <R_ext/Utils.h>
#include <limits.h>

#include "base/bits.h"
#include "boolean/degree.h"
#include "boolean/program.h"
#include "lists.h"

enum { MOST_TABLE_INPUTS = 30 };

typedef struct {
  const uint64_t *bits;
  size_t count;
  size_t words;
  size_t width;
} queries;

static queries read_queries(SEXP request) {
  const size_t count = ffi_size(request, "count", 0, INT_MAX);
  const size_t width = ffi_size(request, "width", 0, INT_MAX);
  const size_t words = bits_words(count);
  SEXP bits = ffi_field(request, "bits", RAWSXP, (R_xlen_t)(8 * words * width));
  return (queries){(const uint64_t *)(void *)RAW(bits), count, words, width};
}

// The set of the input that `columns` names in place `j`.
static const uint64_t *read_column(const queries *asked, SEXP columns,
                                   R_xlen_t j) {
  const int column = INTEGER_RO(columns)[j];
  ffi_require(column >= 1 && (size_t)column <= asked->width, "columns");
  return asked->bits + (size_t)(column - 1) * asked->words;
}

static SEXP new_sets(size_t count, size_t width) {
  return Rf_allocVector(RAWSXP, (R_xlen_t)(8 * bits_words(count) * width));
}

static uint64_t *words_of(SEXP sets) {
  return (uint64_t *)(void *)RAW(sets);
}

static SEXP run(arena *memory, void *request) {
  const queries asked = read_queries(request);
  SEXP kind = ffi_field(request, "kind", INTSXP, -1);
  SEXP arity = ffi_field(request, "arity", INTSXP, Rf_xlength(kind));
  SEXP operand = ffi_field(request, "operand", INTSXP, -1);
  const program code = {.inputs = asked.width,
                        .gates = (size_t)Rf_xlength(kind),
                        .operands = (size_t)Rf_xlength(operand),
                        .kind = INTEGER_RO(kind),
                        .arity = INTEGER_RO(arity),
                        .operand = INTEGER_RO(operand)};
  ffi_require(code.inputs + code.gates < INT_MAX && program_is_sound(&code),
              "program");
  SEXP result = PROTECT(new_sets(asked.count, 1));
  if (!program_run(&code, asked.bits, asked.count, words_of(result), memory,
                   R_CheckUserInterrupt)) {
    ffi_stop("Not enough memory to evaluate the function.");
  }
  UNPROTECT(1);
  return result;
}

SEXP ffi_boolean_run(SEXP request) {
  return ffi_with_arena(run, request);
}

// Every row of a truth table, as queries.
SEXP ffi_boolean_grid(SEXP request) {
  const size_t width = ffi_size(request, "width", 0, MOST_TABLE_INPUTS);
  const size_t count = (size_t)1 << width;
  SEXP result = PROTECT(new_sets(count, width));
  for (size_t input = 0; input < width; input++) {
    R_CheckUserInterrupt();
    program_grid(input, count, words_of(result) + input * bits_words(count));
  }
  UNPROTECT(1);
  return result;
}

// One set as numbers: -1 for its members and +1 for the rest.
SEXP ffi_boolean_signs(SEXP request) {
  const queries asked = read_queries(request);
  ffi_require(asked.width == 1, "width");
  SEXP result = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)asked.count));
  double *signs = REAL(result);
  for (size_t row = 0; row < asked.count; row++) {
    ffi_poll_at(row);
    signs[row] = 1 - 2 * (int)bits_get(asked.bits, row);
  }
  UNPROTECT(1);
  return result;
}

// A logical vector as one set. NA is no member.
SEXP ffi_boolean_pack(SEXP values) {
  const size_t count = (size_t)Rf_xlength(ffi_check(values, "x", LGLSXP, -1));
  const int *holds = LOGICAL_RO(values);
  SEXP result = PROTECT(new_sets(count, 1));
  uint64_t *set = words_of(result);
  for (size_t word = 0; word < bits_words(count); word++) {
    ffi_poll_at(64 * word);
    uint64_t members = 0;
    for (size_t row = 64 * word; row < count && row / 64 == word; row++) {
      members |= (uint64_t)(holds[row] > 0) << (row % 64);
    }
    set[word] = members;
  }
  UNPROTECT(1);
  return result;
}

// Some `columns` of the `rows` queries after the `first`, as a logical matrix.
SEXP ffi_boolean_unpack(SEXP request) {
  const queries asked = read_queries(request);
  SEXP columns = ffi_field(request, "columns", INTSXP, -1);
  const size_t first = ffi_size(request, "first", 0, asked.count);
  const size_t rows = ffi_size(request, "rows", 0, asked.count - first);
  SEXP result = PROTECT(Rf_allocMatrix(LGLSXP, (int)rows, Rf_length(columns)));
  int *holds = LOGICAL(result);
  for (R_xlen_t j = 0; j < Rf_xlength(columns); j++) {
    const uint64_t *set = read_column(&asked, columns, j);
    for (size_t row = 0; row < rows; row++) {
      *holds++ = bits_get(set, first + row);
    }
  }
  UNPROTECT(1);
  return result;
}

// Each query's row, from 1, in a truth table of some `columns`.
SEXP ffi_boolean_rows(SEXP request) {
  const queries asked = read_queries(request);
  SEXP columns = ffi_field(request, "columns", INTSXP, -1);
  const int width = Rf_length(columns);
  ffi_require(width <= MOST_TABLE_INPUTS, "columns");
  const uint64_t *sets[MOST_TABLE_INPUTS];
  for (int j = 0; j < width; j++) {
    sets[j] = read_column(&asked, columns, j);
  }
  SEXP result = PROTECT(Rf_allocVector(INTSXP, (R_xlen_t)asked.count));
  int *rows = INTEGER(result);
  for (size_t query = 0; query < asked.count; query++) {
    ffi_poll_at(query);
    int row = 1;
    for (int j = 0; j < width; j++) {
      row += (int)bits_get(sets[j], query) << j;
    }
    rows[query] = row;
  }
  UNPROTECT(1);
  return result;
}

static SEXP largest_norm(arena *memory, void *request) {
  SEXP p = ffi_field(request, "p", REALSXP, -1);
  ffi_require(Rf_xlength(p) <= DEGREE_MOST_INPUTS, "p");
  const size_t inputs = (size_t)Rf_xlength(p);
  SEXP values = ffi_field(request, "values", REALSXP, (R_xlen_t)1 << inputs);
  const double largest = degree_largest_norm(
      REAL_RO(values), REAL_RO(p), inputs, memory, R_CheckUserInterrupt);
  if (largest < 0) {
    ffi_stop("Not enough memory to compute the degree.");
  }
  return Rf_ScalarReal(largest);
}

SEXP ffi_boolean_largest_norm(SEXP request) {
  return ffi_with_arena(largest_norm, request);
}
