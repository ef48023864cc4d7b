// The outcome as two rounded channels: the weights of the two classes, or the
// weight and the signal of a quantity.
#ifndef BOOLSPEC_SEARCH_COUNT_OUTCOME_H
#define BOOLSPEC_SEARCH_COUNT_OUTCOME_H

#include "search/rounding.h"
#include "search/state.h"

typedef struct {
  channel channel[CHANNELS];
  tally unit[CHANNELS];
  uint64_t *rows[CHANNELS]; // where the channel is not zero
  bool all_one[CHANNELS];   // in those rows
  cell_sums whole;          // all rows; `pairs` is NULL if it did not fit
  double weight_error;      // the most that a set of rows can be off by
  double lead_error;
  double lead_error_a_weight;
  double lead_scale; // no term of a lead is larger
  // NULL, or for each slot a table like `whole.pairs` of the rows where it
  // holds. Order 3 fills it, and order 4 then counts one cell in place of
  // three.
  int32_t *triples[CHANNELS];
} count_outcome;

// These two are false without memory.
bool count_outcome_init(count_outcome *out, search *run);
bool count_covariates_init(count_outcome *out, search *run, int first_column);

void count_triples_init(count_outcome *out, search *run);

#endif
