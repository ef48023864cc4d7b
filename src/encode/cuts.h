// Where to cut a column. Gap i lies between items i and i + 1 of its tally.
#ifndef BOOLSPEC_CUTS_H
#define BOOLSPEC_CUTS_H

#include "tally.h"

// Classes have `label`, from 1 to `width`. A quantity has `value` and width 1.
typedef struct {
  const int *label;
  const double *value;
  size_t width;
  double *totals; // `width` zeros, for cuts_total_outcome() to fill.
} cut_outcome;

// Writes ascending gaps, and returns their number: `most` that part the weight
// evenly, and those of gaps_marked(), which take the place of some unless they
// `may_exceed` that number. `gaps` has room for both.
size_t cuts_by_quantile(const column_tally *values, size_t most,
                        bool may_exceed, size_t *gaps);

void cuts_total_outcome(const column_tally *values, size_t rows,
                        cut_outcome *y);

// Finds the gap that tells most about the outcome, in a tally of two or more
// items. Returns false when memory runs out.
bool cuts_by_entropy(const column_tally *values, const column *x,
                     const cut_outcome *y, size_t *gap);

#endif
