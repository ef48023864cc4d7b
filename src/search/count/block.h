// The sums of every cell of a prefix, for one block of pairs.
#ifndef BOOLSPEC_SEARCH_COUNT_BLOCK_H
#define BOOLSPEC_SEARCH_COUNT_BLOCK_H

#include "counter.h"

// With bins and no prefix the singles are known, so a block needs only the rows
// that are in one of its slots b.
static inline bool rows_depend_on_block(const counter *count) {
  return count->order == 2 && count->layout->kind == LAYOUT_BINS;
}

size_t most_block_pairs(const count_layout *layout);
bool count_scratch_init(count_scratch *out, const counter *count,
                        const search *run);
void list_cell_rows(const counter *count, worker *self, const count_place *at);
void sum_block(const counter *count, const worker *self, const count_place *at);

#endif
