// The values at the root of the parity tree: each distinct row's lead and
// weight, rounded and spread over the lanes.
#ifndef BOOLSPEC_SEARCH_PARITY_VALUES_H
#define BOOLSPEC_SEARCH_PARITY_VALUES_H

#include "parity_plan.h"
#include "search/rounding.h"

typedef struct {
  const lane_kernels *lanes;
  size_t value_bytes;
  int channels; // the lead, and for correlation the weight
  channel channel[CHANNELS];
  void *first_values[CHANNELS];
  void *root_bound[CHANNELS];
} parity_values;

// False without memory.
bool parity_values_init(parity_values *root, const parity_plan *plan,
                        const search *run);

int32_t lane_value(const parity_values *root, const void *values, size_t lane);

#endif
