// Weighted pairs of rows, counted in O(n log n), for the concordance.
#ifndef BOOLSPEC_PAIRS_H
#define BOOLSPEC_PAIRS_H

#include <stddef.h>

// Rows in runs. A row's `lead` is paired with the `weight` of each row in the
// runs before its own.
typedef struct {
  size_t rows;
  const int *rank; // from 0, and below `rows`
  const int *starts_run;
  const double *weight;
  const double *lead;
  void (*poll)(void); // called now and then; it need not return
} ranked_rows;

// The share of those pairs in which the later row ranks higher, with ties as
// half; NaN without pairs. `scratch` holds 2 * rows numbers.
double pairs_share_higher(const ranked_rows *data, double *scratch);

#endif
