// A yes/no test on one column, and the rows where it holds.
#ifndef BOOLSPEC_CONDITION_H
#define BOOLSPEC_CONDITION_H

#include "column.h"

// The order is that of `condition_tests` in R/encode-pack.R.
typedef enum { TEST_ABOVE, TEST_AT_MOST, TEST_AMONG, TEST_NOT_AMONG } test_kind;

// `test` decides for values, and `if_missing` where there is none. So a test
// for missing values is one for being among no codes.
typedef struct {
  test_kind test;
  bool if_missing;
  double threshold;
  const int *codes; // Ascending; only for a column of whole numbers.
  size_t code_count;
} condition;

bool condition_holds(const condition *c, double value);

// Writes the bits of the rows of a dense column where `c` holds. `scratch` has
// room for as many.
void condition_bits(const condition *c, const column *x, uint64_t *bits,
                    uint64_t *scratch);

// Counts the rows where `c` differs from its answer for zero, and lists them
// unless `rows` is NULL.
size_t condition_rows(const condition *c, const column *x, int *rows);

#endif
