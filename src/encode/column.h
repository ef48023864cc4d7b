// A view of one column of the user's data, read in place. Logical values,
// factor codes and dates are all numbers here.
#ifndef BOOLSPEC_COLUMN_H
#define BOOLSPEC_COLUMN_H

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A missing whole number, as R stores it. A missing real is any NaN.
#define MISSING_INT INT_MIN

// A dense column has an entry for each row. A sparse one has entries for the
// ascending rows in `row`, and is zero elsewhere. With neither `ints` nor
// `reals`, every entry is 1.
typedef struct {
  const int *ints;
  const double *reals;
  const int *row;
  size_t entries;
  size_t rows;
  bool sparse;
} column;

static inline double column_value(const column *x, size_t entry) {
  if (x->reals != NULL) {
    return x->reals[entry];
  }
  if (x->ints == NULL) {
    return 1;
  }
  return x->ints[entry] == MISSING_INT ? (double)NAN : (double)x->ints[entry];
}

static inline size_t column_row(const column *x, size_t entry) {
  return x->sparse ? (size_t)x->row[entry] : entry;
}

// Writes the bits of the rows of a dense column with low <= value <= high.
void column_between(const column *x, double low, double high, uint64_t *bits);

// Whether two columns hold the same value, or none, in every row.
bool column_equal(const column *a, const column *b);

#endif
