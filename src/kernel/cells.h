// The tables of cells of many sets of columns at once: see body_cells.h.
//
// The sets share an *anchor*, which is all of their columns but the last. The
// last columns lie side by side, one in each *lane*.
#ifndef BOOLSPEC_KERNEL_CELLS_H
#define BOOLSPEC_KERNEL_CELLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  // A plane has one cache line for each row. Lane l is bit l / GROUP_LANES of
  // its word l % GROUP_LANES.
  BLOCK_LANES = 512,
  GROUP_LANES = 16,
  // A run is added eight rows at a time, into counters of eight bits.
  RUN_STEP = 8,
  LONGEST_RUN = 248,
  // The most numbers in one table, which lives on the stack.
  MOST_TOTALS = 256,
  MOST_ORDER = 3
};

// Rows that each add 2^shift to the same `slot`.
typedef struct {
  const uint32_t *rows;
  int count; // a multiple of RUN_STEP
  int slot;
  int shift;
} row_run;

// A table has a number for each cell and channel. The channels are the classes,
// or a quantity's count and sum. Level 0 of a column is its commonest, and is
// never counted: in `sums` and `totals`, its place holds the missing values.
typedef struct {
  int order;
  int anchor_cells;
  int lane_levels;
  int channels;
  bool is_quantity;
  // Each cell's levels, which are numbered through all the columns: those of
  // column f start at first_level[f].
  uint8_t level[MOST_TOTALS / 2][MOST_ORDER];
  int first_level[MOST_ORDER + 1];

  const int32_t *sums;   // by group, lane level, anchor cell, channel and lane
  const int32_t *totals; // the same over all rows, without the anchor cell
  const int32_t *sizes;  // by anchor cell and channel, whatever the lanes hold
  // A set passes unless its chi-squared is below cutoffs[its spare cells].
  const float *cutoffs;

  // For a quantity, which has been rounded: see interact/layers.h.
  int32_t centre;
  float squares;     // around the centre, where the anchor is complete
  const float *lost; // by lane: those of the rows that it lacks
  float error;       // at least the length of the vector of rounding errors
  float slack;       // at most this much of the squares is due to them

  int first; // the lanes that are left
  int end;
} cell_job;

// The lanes of one vector that passed, from lane `first`.
typedef struct {
  uint64_t passed;
  int first;
  int untested; // sets without a spare cell, in all the vectors that were seen
  int32_t *tables; // by cell, channel and lane, with GROUP_LANES for each
} cell_finds;

#endif
