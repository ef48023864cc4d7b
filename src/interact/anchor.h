// An anchor: all the columns of some sets but their last. It lists the rows of
// its cells once, and then counts the tables of one block after another.
#ifndef BOOLSPEC_ANCHOR_H
#define BOOLSPEC_ANCHOR_H

#include "lanes.h"

typedef struct {
  int place[MOST_ORDER - 1]; // ascending
  int cells;
  bool is_listed;
  uint32_t *rows;
  row_run *runs;
  size_t run_count;
  int32_t sizes[MOST_TOTALS];
  double lost; // the squares of the rows where it is incomplete
} anchor;

// What counting needs on each thread.
typedef struct {
  uint64_t *sets;
  int32_t *sums;
} anchor_space;

// The arena counts a refusal of these two.
anchor anchor_new(const lane_set *lanes, arena *memory);
anchor_space anchor_space_new(const lane_set *lanes, arena *memory);

uint64_t anchor_count(const study *data);

// Becomes anchor `number`. Their last places rise with their numbers.
void anchor_move(anchor *self, const lane_set *lanes, uint64_t number);

// Counts the block's tables, and describes them in `job`. False if the block is
// not packed or they are too large.
bool anchor_count_block(anchor *self, const lane_set *lanes,
                        const lane_block *block, anchor_space space,
                        cell_job *job);

#endif
