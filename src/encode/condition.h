// A test on one column: the rows where it holds, or how far it does.
#ifndef BOOLSPEC_CONDITION_H
#define BOOLSPEC_CONDITION_H

#include "column.h"

// The order is that of `condition_tests` in R/encode-pack.R.
typedef enum {
  TEST_ABOVE,
  TEST_AT_MOST,
  TEST_AMONG,
  TEST_NOT_AMONG,
  TEST_EQUAL,
  TEST_UNEQUAL,
  TEST_AT_LEAST,
  TEST_BELOW,
  TEST_RAMP,
  TEST_LINEAR
} test_kind;

// `test` decides for values, and `if_missing` where there is none. So a test
// for missing values is one for being among no codes.
typedef struct {
  test_kind test;
  bool if_missing;
  double threshold;
  const int *codes; // Ascending; only for a column of whole numbers.
  size_t code_count;
  double to;             // A graded test is 0 at `threshold`, and 1 here.
  const double *special; // Values that count as missing.
  size_t special_count;
} condition;

// A graded test gives a number, and holds everywhere. So the AND of a rule's
// conditions is the part of their product that is true or false.
static inline bool condition_is_graded(const condition *c) {
  return c->test == TEST_RAMP || c->test == TEST_LINEAR;
}

// Multiplies each row of `values` by a graded test's number. That of a linear
// one is NaN where the column's value is missing.
void condition_multiply(const condition *c, const column *x, double *values);

bool condition_holds(const condition *c, double value);

// Writes the bits of the rows of a dense column where `c` holds. `scratch` has
// room for as many.
void condition_bits(const condition *c, const column *x, uint64_t *bits,
                    uint64_t *scratch);

// Counts the rows where `c` differs from its answer for zero, and lists them
// unless `rows` is NULL.
size_t condition_rows(const condition *c, const column *x, int *rows);

#endif
