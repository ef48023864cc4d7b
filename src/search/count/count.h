// Scores every rule of one low order by counting, with no pruning.
//
// The first order - 2 slots of a set are its prefix, and split the rows into
// cells. For each cell, the sums over all pairs of later slots give by
// subtraction every pattern of negations, the ORs and the XOR.
#ifndef BOOLSPEC_SEARCH_COUNT_H
#define BOOLSPEC_SEARCH_COUNT_H

#include "search/rounding.h"
#include "search/rounds.h"

enum { MOST_COUNTED_ORDER = 6, MOST_PREFIX = MOST_COUNTED_ORDER - 2 };

// The outcome as two rounded channels: the weights of the two classes, or the
// weight and the signal of a quantity.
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
  float *rooms; // for the partial score: see room_job
} count_scratch;

typedef struct {
  const count_layout *layout;
  count_outcome y;
  count_outcome *passes;  // the covariates of the partial score, in pairs
  int pass_count;         // 0 once the rooms are all kept
  room_table *kept;       // NULL if they are not
  double covariate_error; // the most that rounding moves a sum of one
  int order;
  shard part;             // of this order
  count_scratch *scratch; // by thread
} counter;

// A block of pairs under a prefix.
typedef struct {
  int32_t prefix[MOST_PREFIX];
  pair_block block;
} count_place;

// With bins and no prefix the singles are known, so a block needs only the rows
// that are in one of its slots b.
static inline bool rows_depend_on_block(const counter *count) {
  return count->order == 2 && count->layout->kind == LAYOUT_BINS;
}

// outcome.c; false without memory.
bool count_outcome_init(count_outcome *out, search *run);
void count_triples_init(count_outcome *out, search *run);
bool count_covariates_init(count_outcome *out, search *run, int first_column);

// rooms.c
bool count_rooms_init(counter *count, search *run);
// It leaves other rows listed than the outcome's.
void count_rooms(const counter *count, worker *self, const count_place *at);
room_lines block_rooms(const counter *count, const worker *self,
                       pair_block block);
double room_error(const counter *count, const scorer *score);

// block.c
size_t most_block_pairs(const count_layout *layout);
bool count_scratch_init(count_scratch *out, const counter *count,
                        const search *run);
void list_cell_rows(const counter *count, worker *self, const count_place *at);
void sum_block(const counter *count, const worker *self, const count_place *at);

// score.c. Returns the line that it got to, within the worker's share.
int score_block(const counter *count, worker *self, const count_place *at);

// count.c
bool counter_init(counter *count, search *run);
double count_work(const search *run, int order);
// Order 2 comes first. False when stopped.
bool count_order(counter *count, search *run, int order);

#endif
