// What the parts of counting share.
#ifndef BOOLSPEC_SEARCH_COUNT_COUNTER_H
#define BOOLSPEC_SEARCH_COUNT_COUNTER_H

#include "outcome.h"

enum { MOST_COUNTED_ORDER = 6, MOST_PREFIX = MOST_COUNTED_ORDER - 2 };

typedef struct verdict_job verdict_job;

// One thread's sums for a block.
typedef struct {
  int order; // that it has room for
  cell_sums cells[MOST_CELLS];
  int32_t *rows[CHANNELS]; // cell after cell
  int32_t *values[CHANNELS];
  size_t first_row[CHANNELS][MOST_CELLS + 1];
  int32_t *sums;
  uint64_t *passed;
  void *tile;
  float *rooms;          // for the partial score: see room_job
  verdict_job *verdicts; // NULL until an order has tabled ones
} count_scratch;

typedef struct screen screen;

typedef struct {
  const count_layout *layout;
  count_outcome y;
  count_outcome *passes;  // the covariates of the partial score, in pairs
  int pass_count;         // 0 once the rooms are all kept
  room_table *kept;       // NULL if they are not
  double covariate_error; // the most that rounding moves a sum of one
  screen *screen;         // NULL until an order needs it
  int order;
  bool is_screened;       // this order
  shard part;             // of this order
  count_scratch *scratch; // by thread, and see scratch_count()
} counter;

// A block of pairs under a prefix.
typedef struct {
  int32_t prefix[MOST_PREFIX];
  pair_block block;
} count_place;

#endif
