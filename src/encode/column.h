// A view of one column of the user's data, read in place. Logical values,
// factor codes and dates are all numbers here.
#ifndef BOOLSPEC_COLUMN_H
#define BOOLSPEC_COLUMN_H

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "calls.h"

// A missing whole number, as R stores it. A missing real is any NaN.
#define MISSING_INT INT_MIN

// A dense column has an entry for each row. A sparse one has entries for the
// ascending rows in `row`, and is zero elsewhere. With no `ints`, `reals` or
// `calls`, every entry is 1.
//
// A variant is dense, and its value is the count of its first allele. Its
// `calls` are the user's own bytes, of all people: where some were dropped or
// repeated, `people` says whose call each row has, counted from 0. So read them
// through column_call(), or 64 rows at a time through column_kinds().
typedef struct {
  const int *ints;
  const double *reals;
  const uint8_t *calls;
  const int *people;
  const int *row;
  size_t entries;
  size_t rows;
  bool sparse;
} column;

static inline unsigned column_call(const column *x, size_t row) {
  return calls_get(x->calls, x->people == NULL ? row : (size_t)x->people[row]);
}

static inline double call_value(unsigned call) {
  static const double counts[CALL_KINDS] = {2, NAN, 1, 0};
  return counts[call];
}

static inline double column_value(const column *x, size_t entry) {
  if (x->reals != NULL) {
    return x->reals[entry];
  }
  if (x->ints == NULL) {
    return x->calls == NULL ? 1 : call_value(column_call(x, entry));
  }
  return x->ints[entry] == MISSING_INT ? (double)NAN : (double)x->ints[entry];
}

static inline size_t column_row(const column *x, size_t entry) {
  return x->sparse ? (size_t)x->row[entry] : entry;
}

// Of a variant's 64 rows in a full `word`, those with each kind of call.
static inline void column_kinds(const column *x, size_t word,
                                uint64_t kinds[CALL_KINDS]) {
  uint8_t chosen[16];
  if (x->people != NULL) {
    calls_gather(x->calls, x->people + 64 * word, 64, chosen);
  }
  calls_sort(x->people != NULL ? chosen : x->calls + 16 * word, kinds);
}

// Writes the bits of the rows of a dense column with low <= value <= high.
void column_between(const column *x, double low, double high, uint64_t *bits);

// Whether two columns hold the same value, or none, in every row.
bool column_equal(const column *a, const column *b);

#endif
