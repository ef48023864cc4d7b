// Finds the sets of columns that interact most, by going through them all.
//
// The kernels pass on every set that could enter the best or that needs a
// second opinion, and each of those is tested alone. So neither the best sets
// nor the counts depend on the order of the work, the threads or the kernel.
#ifndef BOOLSPEC_INTERACT_SCAN_H
#define BOOLSPEC_INTERACT_SCAN_H

#include "best.h"
#include "lanes.h"

typedef struct {
  size_t keep;
  test_levels levels;
  int threads;
  int shard; // from 0
  int shards;
} interaction_request;

typedef struct {
  best_sets best;
  double seen;     // sets
  double untested; // among those
  bool is_complete;
} interaction_result;

// The meter's work is in sets. False when memory runs out.
bool scan_interactions(const lane_set *lanes, interaction_request request,
                       arena *memory, meter *spent, interaction_result *result);

#endif
