// The outcome and the case weights, scaled to whole numbers. Their totals stay
// far below 2^53, so sums of them in doubles are exact in any order, and ties,
// threads and kernels all agree.
#ifndef BOOLSPEC_SEARCH_OUTCOME_H
#define BOOLSPEC_SEARCH_OUTCOME_H

#include "base/arena.h"
#include "kernel/kernels.h"

// What a set of rows adds up to.
typedef struct {
  double weight;
  double signal; // weight times outcome
} tally;

typedef struct {
  size_t rows;
  size_t words;
  double *weight;
  double *signal;
  uint64_t *active;   // the rows with weight
  uint64_t *positive; // those with a signal above zero
  uint64_t *negative; // those with a signal below zero
  tally total;
  double least_weight;
  bool two_classes; // every signal is plus or minus the weight
  bool countable;   // two classes and equal weights: popcount serves
  // An outcome is centre + unit * signal / weight.
  double centre;
  double unit;
} outcome;

// `y` is finite. `weights` is NULL, or finite, not negative and not all zero.
// With `may_centre`, a quantity is measured from a value near its mean, which
// keeps its precision. False without memory.
bool outcome_init(outcome *out, const double *y, const double *weights,
                  size_t rows, bool may_centre, arena *memory);

tally outcome_tally(const outcome *y, const kernel_set *kernels,
                    const uint64_t *rows);

static inline tally tally_sum(tally a, tally b) {
  return (tally){a.weight + b.weight, a.signal + b.signal};
}

static inline tally tally_without(tally whole, tally part) {
  return (tally){whole.weight - part.weight, whole.signal - part.signal};
}

// The mean outcome of a set of rows; NaN when it has no weight.
double outcome_mean(const outcome *y, tally rows);

#endif
