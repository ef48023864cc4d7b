// How strong can a rule be whose rows are among a given set?
//
// Each score is convex in the rule's weight and signal, so its largest value
// over the subsets is at a corner. With two classes the corners that matter are
// "only the positive rows" and "only the negative rows". A quantity's lead is
// likewise largest on the rows that lead one way. For its correlation,
// Cauchy-Schwarz adds that a subset of weight w leads by at most
// sqrt(w * squares), which puts a floor under the spread of a large lead.
#ifndef BOOLSPEC_SEARCH_REACH_H
#define BOOLSPEC_SEARCH_REACH_H

#include "state.h"

// For a quantity: each row's lead above and below zero, and its square over its
// weight. All are rounded up to whole numbers. For the partial score, the first
// lead is the row's leverage.
typedef struct {
  double *lead[2];
  double *square[2];
  double square_unit;
} reach_table;

// False without memory.
bool reach_init(reach_table *out, const search *run);

// The sums over a set of rows that bound its subsets, and grow with it. With
// two classes the leads are their weights. Not for the partial score.
typedef struct {
  double weight;
  double lead[2];
  double square[2];
} reach_sums;

reach_sums reach_sums_of(const reach_table *table, const search *run,
                         const uint64_t *rows, tally sums);

// It holds for every set of rows whose sums are no larger.
double reach_from(const reach_table *table, const search *run, reach_sums sums);

double reach_of(const reach_table *table, const search *run,
                const uint64_t *rows, tally sums);

#endif
