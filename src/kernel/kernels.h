// The inner loops. Each is written once, in a body_*.h file, and compiled for
// every instruction set. All sets give the same results.
#ifndef BOOLSPEC_KERNELS_H
#define BOOLSPEC_KERNELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/machine.h"
#include "cells.h"
#include "walsh/walsh.h"

// Sums over pairs of conditions: see body_tiles.h.

enum {
  TILE_WIDTH = 64,
  TILE_HEIGHT = 256,
  TILE_GROUPS = 8,
  TILE_LOOKAHEAD = 64,
  TILE_SCRATCH_BYTES = 4 * (TILE_GROUPS * (16 * TILE_WIDTH + TILE_HEIGHT) +
                            TILE_HEIGHT * (TILE_WIDTH + 1) + TILE_WIDTH)
};

// The pairs (b, c) with first_b <= b < end_b and first_c <= c < end_c.
typedef struct {
  int first_b;
  int end_b;
  int first_c; // a multiple of TILE_WIDTH, as is end_c
  int end_c;
} pair_block;

typedef struct {
  const uint64_t *patterns; // each row's conditions, as a bit set
  size_t pattern_words;
  const int32_t *rows;   // the rows to add
  const int32_t *values; // one for each of them
  size_t count;
  pair_block block;
  int32_t *pairs;   // added to; row by row through the block
  int32_t *singles; // added to; by condition
  void *scratch;
} tile_job;

// Finding the pairs that may give a good rule: see body_sieve.h.

enum { CHANNELS = 2, MOST_CELLS = 16 };

typedef struct {
  int32_t *pairs[CHANNELS];
  int32_t *singles[CHANNELS];
  int32_t total[CHANNELS];
} cell_sums;

// A set of rows has a weight w and a lead x, both linear in its two sums. It
// passes when x^2 >= max(slope * w * (1 - w) - slack, floor).
typedef struct {
  float weight[CHANNELS];
  float lead[CHANNELS];
  float lead_offset;
  float slope;
  float slack;
  float floor;
} sieve_test;

// The rooms of the partial score. For each line of a block there is a line for
// each of the four parts of each cell, and then one for the parity.
typedef struct {
  float *first;
  size_t stride; // from one of those lines to the next
} room_lines;

static inline float *rooms_at(room_lines rooms, int cell_count, int line,
                              size_t column) {
  const size_t lines = 4 * (size_t)cell_count + 1;
  return rooms.first + (size_t)line * lines * rooms.stride + column;
}

typedef struct {
  const cell_sums *cells;
  int cell_count;
  pair_block block;
  sieve_test test;
  bool conjunctions;
  bool parities;
  uint64_t *passed; // one bit for each c of the block
  room_lines rooms;
} sieve_job;

// The same for the partial score: see body_partial.h. There a set of rows
// passes when x^2 >= slope * room - slack and w * (1 - w) >= floor.
typedef struct {
  const cell_sums *cells;
  int cell_count;
  pair_block block;
  float unit[CHANNELS];
  bool is_first; // its first channel is the variance, which starts the rooms
  room_lines rooms;
} room_job;

// Ruling out whole lines: see body_screen.h and body_screen_add.h.

enum { LEAD, WEIGHT, PLANES };
enum { SCREEN_HEIGHT = 256 };

// A screened block is one tile wide, and lies within SCREEN_HEIGHT lines of
// this one.
static inline int screen_base(pair_block block) {
  return block.first_b / SCREEN_HEIGHT * SCREEN_HEIGHT;
}

// The sums over a set of rows, modulo 2^16.
typedef struct {
  uint16_t pairs[SCREEN_HEIGHT][PLANES][TILE_WIDTH];
  uint16_t lanes[PLANES][TILE_WIDTH];    // where a slot c holds
  uint16_t lines[PLANES][SCREEN_HEIGHT]; // where a slot b does
  uint16_t total[PLANES];
} screen_table;

typedef struct {
  const uint64_t *patterns; // as for a tile
  size_t pattern_words;
  const int32_t *rows;
  size_t count;
  uint16_t each[PLANES];         // what every row adds,
  const int16_t *values[PLANES]; // and NULL or what each adds besides
  pair_block block;
  screen_table *table;
  bool is_first; // the table starts from nothing
  void *scratch; // of a tile
} screen_rows;

// A set of rows with weight w and lead x passes when |x| > safe and
// (|x| + error)^2 >= max(slope * w * (total - w), floor), where each product
// loses its lower 16 bits.
typedef struct {
  uint16_t total;
  uint16_t error;
  uint16_t slope;
  uint16_t floor;
  int16_t safe;
} screen_test;

typedef struct {
  // Of all rows and of one slot's; then NULL, or of another's and of both.
  const screen_table *tables[4];
  pair_block block;
  screen_test test;
  bool conjunctions;
  bool parities;
  uint64_t *marked; // one bit for each line of a table
  void *scratch;    // of a tile
} screen_job;

// Many parities at once: see body_parity.h.

enum { LANE_INPUTS = 5, LANE_COUNT = 1 << LANE_INPUTS };

// Pairs of values that merge. Merge i reads the two values at source[2 i] and
// source[2 i + 1], and writes the value at first_target + i.
typedef struct {
  const int32_t *source;
  const uint64_t *difference; // of the two patterns
  size_t count;
  size_t first_target;
} merge_list;

// The values that are left when `inputs` inputs are free, by those inputs.
// There are at least eight.
typedef struct {
  const int32_t *source;
  const uint64_t *pattern;
  int inputs;
} leaf_list;

typedef struct {
  const uint64_t *bits;
  size_t words;
} parity_label;

// Kernels for lanes of one width. A "value" is LANE_COUNT lanes.
typedef struct {
  size_t lane_bytes;
  void (*add_tile)(const tile_job *job);
  void (*merge)(void *values, const merge_list *merges, parity_label label);
  void (*split)(void *values, const merge_list *merges, parity_label label,
                const void *bound, void *child_bounds, int32_t peak[2]);
  bool (*transform)(const void *values, const leaf_list *leaf,
                    parity_label label, int32_t limit, void *spectrum);
  size_t (*next_above)(const void *spectrum, size_t from, size_t count,
                       int32_t limit);
} lane_kernels;

typedef struct {
  // out = a & (b ^ flip)
  void (*intersect)(uint64_t *out, const uint64_t *a, const uint64_t *b,
                    uint64_t flip, size_t words);
  // out = a ^ b
  void (*toggle)(uint64_t *out, const uint64_t *a, const uint64_t *b,
                 size_t words);
  // How many of `rows` are in each of two sets.
  void (*count)(const uint64_t *rows, const uint64_t *first,
                const uint64_t *second, size_t words, double counts[2]);
  // The sums of two arrays over `rows`. They hold whole numbers, so the order
  // of adding does not matter, and come from the arena, 64 to a word.
  void (*sum)(const uint64_t *rows, const double *first, const double *second,
              size_t words, double sums[2]);
  // out = a - b, for a multiple of TILE_WIDTH numbers.
  void (*subtract)(int32_t *out, const int32_t *a, const int32_t *b,
                   size_t count);
  void (*sieve)(const sieve_job *job, int b);
  void (*narrow_rooms)(const room_job *job);
  void (*sieve_partial)(const sieve_job *job, int b);
  void (*screen_add)(const screen_rows *job);
  void (*screen_lines)(const screen_job *job);
  void (*add_runs)(const uint32_t *plane, const row_run *runs, size_t count,
                   int32_t *sums, size_t stride);
  void (*sieve_cells)(cell_job *job, cell_finds *finds);
  walsh_kernels walsh;
  walsh_kernels mobius;
  walsh_kernels zeta;  // the inverse of mobius
  lane_kernels narrow; // 16 bits
  lane_kernels wide;   // 32 bits
} kernel_set;

// The kernels of the highest level up to `wanted` that this processor runs.
const kernel_set *kernels_for(machine_level wanted);

#endif
