// The columns in the order of the scan, and packed side by side in blocks for
// the kernels of kernel/cells.h.
#ifndef BOOLSPEC_LANES_H
#define BOOLSPEC_LANES_H

#include "base/meter.h"
#include "kernel/kernels.h"
#include "layers.h"

// Each level takes a cache line a row, however few lanes use it.
enum { MOST_LANE_LEVELS = 5 };

typedef struct {
  int column;
  int levels;
  int commonest; // level
  double others; // rows
  bool has_gaps;
} placed_column;

typedef struct {
  int first; // place
  int count;
  int levels; // the most of any lane; 0 if the block is not packed
  // By level as in a cell_job; NULL without missing values. After the last row
  // comes one of zeros.
  uint32_t *planes[MOST_LANE_LEVELS];
  int32_t *totals;
  float *lost;
} lane_block;

typedef struct {
  const study *data;
  const kernel_set *kernels;
  layer_set layers;
  // By falling levels, then the most lopsided first: those make quick anchors.
  placed_column *places;
  lane_block *blocks;
  int block_count;
} lane_set;

// False when memory runs out.
bool lanes_make(lane_set *lanes, const study *data, const kernel_set *kernels,
                arena *memory, meter *spent);

// As level_sets(), with the commonest level and the first exchanged.
void placed_sets(const lane_set *lanes, int place, uint64_t *sets);

#endif
