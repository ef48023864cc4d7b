// Rows that agree on all the inputs still free form a group. Fixing one more
// input joins groups in pairs, which are found by hashing.
#ifndef BOOLSPEC_SEARCH_GROUPS_H
#define BOOLSPEC_SEARCH_GROUPS_H

#include "base/bits.h"
#include "search/state.h"

typedef struct {
  uint64_t key; // the XOR of the keys of its free inputs that are true
  double value;
  int32_t row; // one of its rows
} group;

typedef struct {
  size_t words; // in a pattern
  uint64_t *patterns;
  uint64_t *input_key;
  const uint64_t *free; // the free inputs
  const group *groups;  // those indexed
  int32_t *table;
  size_t mask;
} group_index;

// Makes the index, and one group for each distinct row with weight. `sums` gets
// each group's tally; the values are left to the caller. False without memory
// or when stopped.
bool group_rows(group_index *index, search *run, group **groups, tally **sums,
                size_t *count);

void index_groups(group_index *index, const group *groups, size_t count,
                  const uint64_t *free);

static inline const uint64_t *pattern_of(const group_index *index,
                                         int32_t row) {
  return index->patterns + (size_t)row * index->words;
}

static inline bool differ_only_in(const group_index *index, int32_t first,
                                  int32_t second, size_t input) {
  const uint64_t *a = pattern_of(index, first);
  const uint64_t *b = pattern_of(index, second);
  for (size_t w = 0; w < index->words; w++) {
    const uint64_t expected = (uint64_t)(w == input / 64) << (input % 64);
    if (((a[w] ^ b[w]) & index->free[w]) != expected) {
      return false;
    }
  }
  return true;
}

// The number of the group that differs from `g` in this input alone, or -1.
static inline int32_t find_partner(const group_index *index, const group *g,
                                   size_t input) {
  const uint64_t key = g->key ^ index->input_key[input];
  size_t at = (size_t)key & index->mask;
  for (; index->table[at] >= 0; at = (at + 1) & index->mask) {
    const group *other = index->groups + index->table[at];
    if (other->key == key && differ_only_in(index, g->row, other->row, input)) {
      return index->table[at];
    }
  }
  return -1;
}

#endif
