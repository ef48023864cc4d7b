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
  row_run *runs; // by where they end
  size_t run_count;
  size_t runs_added;
  int32_t sizes[MOST_TOTALS];
  double lost; // the squares of the rows where it is incomplete
  int32_t *sums;
} anchor;

// The rows of a plane that stay in any processor's second cache.
enum { CACHED_ROWS = 2048 };

// The arena counts a refusal of these two. Anchors that are never counted
// together may share their `sums`; NULL makes new ones.
anchor anchor_new(const lane_set *lanes, int32_t *sums, arena *memory);
uint64_t *anchor_scratch(const lane_set *lanes, arena *memory);

uint64_t anchor_count(const study *data);

// Becomes anchor `number`. Their last places rise with their numbers.
void anchor_move(anchor *self, const lane_set *lanes, uint64_t number);

// The first lane of a block that makes a set with the anchor.
int anchor_first_lane(const anchor *self, const lane_set *lanes,
                      const lane_block *block);

// Whether it has any such set, and the kernels can take their tables.
bool anchor_suits(const anchor *self, const lane_set *lanes,
                  const lane_block *block);

// Counts the block's tables for those of `count` anchors that suit it. They
// take turns, so that each part of a tall plane is fetched once.
void anchors_count(anchor *anchors, int count, const lane_set *lanes,
                   const lane_block *block, uint64_t *scratch);

void anchor_describe(const anchor *self, const lane_set *lanes,
                     const lane_block *block, cell_job *job);

#endif
