#include "study.h"

#include <string.h>

#include "base/bits.h"

set_sizes study_sizes(const study *data) {
  int most[MOST_ORDER] = {0};
  for (int j = 0; j < data->count; j++) {
    int levels = data->columns[j].levels;
    for (int f = 0; f < data->order; f++) {
      if (levels > most[f]) {
        const int displaced = most[f];
        most[f] = levels;
        levels = displaced;
      }
    }
  }
  set_sizes sizes = {.levels = most[0], .cells = 1};
  for (int f = 0; f < data->order; f++) {
    sizes.all_levels += most[f];
    sizes.cells *= (size_t)most[f];
  }
  return sizes;
}

// A missing value has the level after the last.
static size_t level_of(const cut_column *x, double value) {
  if (isnan(value)) {
    return (size_t)x->levels;
  }
  size_t level = 0;
  for (int i = 0; i + 1 < x->levels; i++) {
    level += value > x->cuts[i];
  }
  return level;
}

static void sparse_sets(const cut_column *x, size_t words, uint64_t *sets) {
  uint64_t *zeros = sets + level_of(x, 0) * words;
  memset(sets, 0, (size_t)(x->levels + 1) * words * sizeof *sets);
  bits_fill(zeros, x->values.rows);
  for (size_t entry = 0; entry < x->values.entries; entry++) {
    const size_t row = column_row(&x->values, entry);
    bits_flip(zeros, row);
    bits_set(sets + level_of(x, column_value(&x->values, entry)) * words, row);
  }
}

// One pass over the calls serves every level.
static void variant_sets(const cut_column *x, size_t words, uint64_t *sets) {
  uint64_t *own[CALL_KINDS];
  for (unsigned call = 0; call < CALL_KINDS; call++) {
    own[call] = sets + level_of(x, call_value(call)) * words;
  }
  memset(sets, 0, (size_t)(x->levels + 1) * words * sizeof *sets);
  const size_t full = x->values.rows / 64;
  for (size_t word = 0; word < full; word++) {
    uint64_t kinds[CALL_KINDS];
    column_kinds(&x->values, word, kinds);
    for (unsigned call = 0; call < CALL_KINDS; call++) {
      own[call][word] |= kinds[call];
    }
  }
  for (size_t row = 64 * full; row < x->values.rows; row++) {
    bits_set(own[column_call(&x->values, row)], row);
  }
}

void level_sets(const cut_column *x, uint64_t *sets) {
  const size_t words = bits_words(x->values.rows);
  if (x->values.sparse) {
    sparse_sets(x, words, sets);
    return;
  }
  if (x->values.calls != NULL) {
    variant_sets(x, words, sets);
    return;
  }
  uint64_t *missing = sets + (size_t)x->levels * words;
  bits_fill(missing, x->values.rows);
  for (int level = 0; level < x->levels; level++, sets += words) {
    const double high = level + 1 < x->levels ? x->cuts[level] : INFINITY;
    column_between(&x->values, -INFINITY, high, sets);
    for (size_t word = 0; word < words; word++) {
      sets[word] &= missing[word];
      missing[word] ^= sets[word];
    }
  }
}
