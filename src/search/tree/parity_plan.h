// One order of the inputs for the whole parity tree, and with it the list of
// groups that merge at each level, which is then the same for every node.
//
// The first inputs go to the lanes and the rest are the levels. Each group of
// rows at each level has a value: the first values are those of the groups that
// the lanes' inputs leave, and each merge adds one.
#ifndef BOOLSPEC_SEARCH_PARITY_PLAN_H
#define BOOLSPEC_SEARCH_PARITY_PLAN_H

#include "groups.h"

// A dense leaf of 2^9 values fits the first-level cache.
enum { MOST_LEAF_INPUTS = 9 };

typedef struct {
  size_t words; // in a label
  int lane_inputs;
  int levels;
  int32_t *input; // those of the lanes, then those of the levels
  merge_list *merges;
  leaf_list leaves[MOST_LEAF_INPUTS + 1]; // by the number of free inputs
  size_t first_values;
  size_t values; // the last is always zero
  // For each distinct row:
  size_t rows;
  tally *sums;
  int32_t *first_value;
  uint8_t *lane_pattern;
} parity_plan;

// False without memory or when stopped.
bool parity_plan_init(parity_plan *plan, search *run);

// Roughly what that costs.
double parity_plan_work(const search *run);

#endif
